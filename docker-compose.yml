# Reads its variables from a .env file beside it. See docs/hosts/hosting.md.
name: supplyline

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  environment:
    SITE_URL: ${SITE_URL:-http://localhost:${PORT:-8000}}
    SIGN_UP_OPEN: ${SIGN_UP_OPEN:-1}
    EMAIL_URL: ${EMAIL_URL:-}
    REPLY_ADDRESS: ${REPLY_ADDRESS:-}
    IMAP_URL: ${IMAP_URL:-}
    ANYMAIL_WEBHOOK_SECRET: ${ANYMAIL_WEBHOOK_SECRET:-}
    ANYMAIL_MAILGUN_WEBHOOK_SIGNING_KEY: ${ANYMAIL_MAILGUN_WEBHOOK_SIGNING_KEY:-}
    CHAT_HOSTS: ${CHAT_HOSTS-discord.com,discordapp.com,hooks.slack.com}
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-}
    DATABASE_URL: postgres://supplyline:${POSTGRES_PASSWORD:?set it in .env}@postgres/supplyline
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  migrate:
    <<: *site
    command: python manage.py migrate --no-input
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *site
    ports:
      - ${LISTEN:-127.0.0.1}:${PORT:-8000}:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/healthz", timeout=5)
      interval: 15s
      start_period: 30s

  worker:
    <<: *site
    command: celery -A supplyline worker --without-gossip --without-mingle
    stop_grace_period: 30s
    healthcheck:
      # Not `celery -A supplyline inspect ping`, which would load the whole site each time.
      test:
        - CMD
        - python
        - -c
        - |
          import celery, os, socket
          options = {"global_keyprefix": os.environ.get("REDIS_PREFIX", "")}
          app = celery.Celery(broker=os.environ["REDIS_URL"], broker_transport_options=options, fixups=())
          [answer] = app.control.ping([f"celery@{socket.gethostname()}"], timeout=5)
          print(answer)
      interval: 60s
      start_period: 30s

  beat:
    <<: *site
    command: celery -A supplyline beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: supplyline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume answers on the socket only.
      test: pg_isready --host 127.0.0.1 --username supplyline
      interval: 5s
      retries: 12

  # Only the broker. The database remembers what is due, so Redis keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    healthcheck:
      test: redis-cli ping
      interval: 5s

volumes:
  data:
  postgres:
