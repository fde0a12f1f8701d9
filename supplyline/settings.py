"""One set of settings for every stack. docs/hosts/hosting.md lists the environment variables."""

import re
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from supplyline import secret_key
from supplyline.accounts.settings import *  # noqa: F403
from supplyline.server_urls import server_url

# Lets annotations such as ModelAdmin[Zone] run.
django_stubs_ext.monkeypatch()

env = environ.Env()

# A wheel has templates/, static/, docs/ and locale/ inside the package, and a checkout beside it.
_package = Path(__file__).resolve().parent
_is_installed = (_package / "locale").is_dir()
BASE_DIR = _package if _is_installed else _package.parent
_usual_data = "~/.supplyline" if _is_installed else BASE_DIR / "data"
DATA_DIR = Path(env.str("DATA_DIR", "") or _usual_data).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = env.bool("SUPPLYLINE_DEBUG", False)
SECRET_KEY = env.str("SECRET_KEY", "") or secret_key.kept_in(DATA_DIR)

# Address

# `start` notes its address, so that a command run beside it writes links that work.
ADDRESS_FILE = DATA_DIR / "address"
_last_address = ADDRESS_FILE.read_text("utf-8") if ADDRESS_FILE.exists() else ""
SITE_URL: str = env.str("SITE_URL", "") or _last_address or "http://127.0.0.1:8000"
SITE_URL = SITE_URL.strip().rstrip("/")
if "@" in SITE_URL:
    raise ImproperlyConfigured("SITE_URL goes into every letter, so it cannot hold a password.")
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname or _site.path or _site.query:
    raise ImproperlyConfigured(
        f"SITE_URL is {SITE_URL!r}. It must be a scheme and a host with no path, "
        "such as https://campaign.example.org or http://192.168.1.20:8000."
    )
_host = f"[{_site.hostname}]" if ":" in _site.hostname else _site.hostname
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]", *env.list("ALLOWED_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
# A path or its ?next= may hold a token. With "no-referrer", forms would fail the CSRF check.
SECURE_REFERRER_POLICY = "strict-origin"
if _site.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    # Else every player would share the rate limits of the proxy's address.
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _site.netloc
    # A container's health check asks the port itself, in plain HTTP.
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SILENCED_SYSTEM_CHECKS = [
        "security.W005",  # HSTS for subdomains would bind a club's other sites, which are not ours
        "security.W021",  # preloading needs that too, and takes the domain's owner months to undo
    ]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
else:
    # Browsers refuse this header over plain HTTP, with an error in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Pages

INSTALLED_APPS = [
    "supplyline",
    "supplyline.accounts",
    "supplyline.mail",
    "battles",
    "campaign",
    "allauth",
    "allauth.account",
    "csp",
    "django_htmx",
    "ninja",
    "template_partials",
    "whitenoise.runserver_nostatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "supplyline.transfer.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "supplyline.repeats.AnswerOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "supplyline.transfer.refuse_huge_bodies",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "supplyline.accounts.middleware.reader_locale",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "supplyline.limits.LimitUploads",
    "campaign.web.consent.views.AskForConsent",
]
ROOT_URLCONF = "supplyline.urls"
WSGI_APPLICATION = "supplyline.wsgi.application"
AUTH_USER_MODEL = "accounts.User"
SIGN_UP_OPEN = env.bool("SIGN_UP_OPEN", True)
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["supplyline.templatetags.parts"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "supplyline.mail.context.unread",
            ],
        },
    },
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

# Static files are served from where they lie, so there is nothing to collect or to go stale.
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True

# Django's default storage keeps uploads here. They have no address: a view checks each reader.
MEDIA_ROOT = DATA_DIR / "uploads"

# Forms check UPLOAD_LIMIT, so that they can keep what was typed. No form sees past BODY_LIMIT.
UPLOAD_LIMIT = 10 * 1024 * 1024
BODY_LIMIT = 5 * UPLOAD_LIMIT
CAMPAIGN_FILE_LIMIT = 19 * UPLOAD_LIMIT  # the one exception, for a year of photos
DATA_UPLOAD_MAX_MEMORY_SIZE = BODY_LIMIT
# A battle report has a few fields for each model, and a list may have 500 models.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français"), ("ja", "日本語")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [BASE_DIR / "locale"]
FORMAT_MODULE_PATH = "supplyline.formats"
TIME_ZONE = "UTC"

# Data

_database_url = server_url("DATABASE_URL", ("postgres", "postgresql", "psql", "pgsql", "sqlite"))
_database: dict[str, Any] = (
    env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "supplyline.sqlite3"}
)
if _database["ENGINE"] == "django.db.backends.sqlite3":
    # A deferred transaction that turns into a write fails at once instead of waiting its turn.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
elif not find_spec("psycopg"):
    raise ImproperlyConfigured(
        'DATABASE_URL names PostgreSQL, whose driver is missing: pip install "psycopg[binary]"'
    )
else:
    # By that name, `restore` sees whether a site is using the database.
    _usual_options = {"connect_timeout": 5, "fallback_application_name": "supplyline"}
    _database["OPTIONS"] = _usual_options | _database.get("OPTIONS", {})
DATABASES = {"default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **_database}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Sessions and rate limits stay in the database, so that signing in does not need Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "supplyline_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
}

# Mail

_email_url = server_url("EMAIL_URL", env.EMAIL_SCHEMES)
# Django's console backend would print the players' one-tap links.
MAIL_IS_SENT = bool(_email_url) and not _email_url.startswith("consolemail:")
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if MAIL_IS_SENT:
    vars().update(env.email_url_config(_email_url))
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", "") or "Supplyline <supplyline@localhost>"

# Club chat

CHAT_HOSTS = env.list("CHAT_HOSTS", default=["discord.com", "discordapp.com", "hooks.slack.com"])

# Replies go to this address, with "+" and a token before its "@". Empty, no letter invites one.
REPLY_ADDRESS: str = env.str("REPLY_ADDRESS", "").strip()
IMAP_URL = server_url("IMAP_URL", ("imap+ssl", "imaps", "imap+tls", "imap"))
ANYMAIL = {
    name.removeprefix("ANYMAIL_"): value
    for name, value in env.ENVIRON.items()
    if name.startswith("ANYMAIL_") and value
}
_reads_mail = REPLY_ADDRESS or IMAP_URL or "WEBHOOK_SECRET" in ANYMAIL
if _reads_mail and not re.fullmatch(r"[\w.-]{1,24}@[\w.-]+", REPLY_ADDRESS, re.ASCII):
    raise ImproperlyConfigured(
        f"REPLY_ADDRESS is {REPLY_ADDRESS!r}. To read replies it must be a bare address such as "
        "orders@example.org, with no + and at most 24 characters before the @."
    )

# Tasks

_redis_url = server_url("REDIS_URL", ("redis", "rediss", "redis+socket"))
CELERY_BROKER_URL = _redis_url or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.05}
    if CELERY_BROKER_URL.startswith("memory:")
    else {
        "socket_timeout": 1,
        "socket_connect_timeout": 1,
        "max_retries": 0,
        # The sweeps redo a dead worker's tasks, so Redis need not remember them. If it did,
        # acknowledging a task that had outlived its connection would crash the worker.
        "ack_emulation": False,
        "global_keyprefix": env.str("REDIS_PREFIX", ""),
    }
)
CELERY_BROKER_CONNECTION_TIMEOUT = 1
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_POOL = "supplyline.lanes:Lanes"
# No limit, or a backlog of slow tasks would use up the allowance and hold back turns.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
# The schedule is fixed, so beat needs no file to keep it in.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_WORKER_REDIRECT_STDOUTS = False  # printed letters are not log lines
CELERY_DB_REUSE_MAX = 1000  # else Celery reconnects for every task; supplyline.lanes checks them
QUEUE_THREADS = {"turns": 2, "mail": 2, "slow": 1, "boards": 2}
CELERY_TASK_DEFAULT_QUEUE = "turns"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    name: {"exchange": name, "routing_key": name} for name in QUEUE_THREADS
}
CELERY_TASK_ROUTES = {
    "*.slow.*": {"queue": "slow"},
    "battles.tasks.*": {"queue": "boards"},
    "campaign.tasks.*": {"queue": "turns"},
    "campaign.chat.tasks.*": {"queue": "mail"},
    "supplyline.mail.tasks.*": {"queue": "mail"},
    "campaign.replies.*": {"queue": "mail"},
}
# A sweep that waited long is dropped, since a newer one is behind it. The first is due at once,
# since a site that was killed has work waiting.
_long_ago = datetime(2000, 1, 1, tzinfo=UTC)
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": 10, "options": {"expires": 30}, "last_run_at": _long_ago}
    for task in (
        "battles.tasks.sweep",
        "campaign.tasks.sweep",
        "campaign.slow.sweep",
        "campaign.chat.tasks.sweep",
        "supplyline.mail.tasks.sweep",
    )
}
CELERY_IMPORTS = ["campaign.notifications.chat.tasks", "campaign.replies.mailbox"]
if IMAP_URL:
    CELERY_BEAT_SCHEDULE["replies"] = {
        "task": "campaign.replies.mailbox.collect",
        "schedule": 30,
        "options": {"expires": 30},
    }

# With DEBUG off, Django's default is to report errors by mail only.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": env.str("LOG_LEVEL", "WARNING").upper()},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        # Its warnings quote the path of each 403 and 404, and a path may hold a token.
        "django.request": {"level": "ERROR"},
        # They quote each URL, and a webhook's is a secret.
        "httpx": {"level": "WARNING"},
        "httpcore": {"level": "WARNING"},
        "waitress.queue": {"level": "ERROR"},
    },
}
