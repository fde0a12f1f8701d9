"""Fixtures that any test may use."""

import gc
import os
from contextlib import nullcontext
from pathlib import Path

import pytest
from django.db import connection
from django.test import TransactionTestCase
from django.test.utils import setup_databases, teardown_databases
from django.utils import translation

from tests import databases, marks
from tests.stacks import DefaultStack, ProductionStack
from tools.drill.processes import chromium_path

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_collection_finish():
    # Else the collector walks every loaded module again and again.
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which --no-skips forbids.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    marks.mark(items)
    yield
    # The longest first, so that parallel workers finish together.
    items.sort(key=lambda item: not item.get_closest_marker("stack"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL: set DATABASE_URL")


@pytest.fixture(autouse=True)
def forget_language():
    """LocaleMiddleware leaves the last request's language active in the thread."""
    yield
    translation.deactivate()


@pytest.fixture(scope="session")
def django_db_setup(
    request, django_test_environment, django_db_modify_db_settings, django_db_blocker
):
    store = getattr(request.config, "cache", None)
    is_copied = store is not None and connection.vendor == "sqlite"
    with (
        django_db_blocker.unblock(),
        databases.migrated_once(store.mkdir("database")) if is_copied else nullcontext(),
    ):
        made = setup_databases(0, interactive=False, keepdb=is_copied, serialized_aliases=())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda _: databases.empty_tables())
        yield
    with django_db_blocker.unblock():
        teardown_databases(made, 0)


@pytest.fixture(autouse=True)
def keep_connections(request):
    """As a real site does. The live server closes them when their browser hangs up."""
    with pytest.MonkeyPatch.context() as patch:
        if "live_server" in request.fixturenames:
            patch.setitem(connection.settings_dict, "CONN_MAX_AGE", 600)
        yield


@pytest.fixture(
    params=[
        pytest.param(DefaultStack, id="default", marks=pytest.mark.stack),
        pytest.param(ProductionStack, id="production", marks=pytest.mark.stack),
    ]
)
def stack(request, tmp_path):
    """A fresh site, running: once as `bin/start` runs it, and once on the real services."""
    with request.param(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def shared():
    """The folder of sample files and rule cases that may lie beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the sample files are not beside the checkout")
    return SHARED


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium. Open a context of your own in it, and close that."""
    from playwright.sync_api import sync_playwright

    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        path = chromium_path() or playwright.chromium.executable_path
        if not Path(path).exists():
            pytest.skip("needs Chromium: put it on PATH, or run `playwright install chromium`")
        # No page stays open long enough to repay an optimising compiler.
        scripts = "--js-flags=--no-maglev --no-turbofan --min-semi-space-size=32"
        options = ["--disable-quic", "--disable-gpu", scripts]
        chromium = playwright.chromium.launch(executable_path=path, args=options)
        yield chromium
        chromium.close()
