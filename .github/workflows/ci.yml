name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    # .ci/run installs Debian's Chromium, which Ubuntu has only as a snap.
    container:
      image: debian:bookworm
      options: --init --shm-size 1g
    services:
      postgres:
        image: postgres:17
        env:
          POSTGRES_HOST_AUTH_METHOD: trust
        options: --health-cmd pg_isready --health-interval 2s --health-retries 30
      redis:
        image: redis:7
    env:
      DATABASE_URL: postgres://postgres@postgres/supplyline
      REDIS_URL: redis://redis:6379/0
      LANG: C.UTF-8
    steps:
      # The fault drill starts a PostgreSQL and a Redis of its own.
      - run: >
          apt-get update -qq && DEBIAN_FRONTEND=noninteractive
          apt-get install -y -qq --no-install-recommends
          ca-certificates git postgresql python3-venv redis-server
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: docker build --tag supplyline .
      - run: docker run --rm supplyline python manage.py check
