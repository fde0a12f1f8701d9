# The tools come from .venv, so they are the versions that CI runs. bin/test makes it.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: Lint
        entry: .venv/bin/ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: Format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
      - id: djlint
        name: Templates
        entry: .venv/bin/djlint --lint
        language: system
        files: ^templates/.*\.html$
      - id: imports
        name: Imports
        entry: .venv/bin/lint-imports
        language: system
        files: ^((battles|campaign|rulesets|supplyline)/.*\.py|pyproject\.toml)$
        pass_filenames: false
      - id: migrations
        name: Migrations
        entry: .venv/bin/python manage.py makemigrations --check --dry-run
        language: system
        files: /(models|migrations)(/.*)?\.py$
        pass_filenames: false
