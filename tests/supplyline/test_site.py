import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection

from supplyline import secret_key, site

STYLESHEET = "css/supplyline.css"


@pytest.mark.parametrize(
    ("url", "loopback"),
    [
        ("http://127.0.0.1:8000", True),
        ("http://LocalHost", True),
        ("http://[::1]:8000", True),
        ("http://0.0.0.0:8000", True),
        ("http://192.168.1.20:8000", False),
        ("https://localhost.example.org", False),
    ],
)
def test_links_use_the_site_url(settings, url, loopback):
    settings.SITE_URL = url
    assert site.is_loopback() is loopback
    assert site.absolute("/join/") == f"{url}/join/"


def test_processes_that_start_together_agree_on_the_key(tmp_path):
    with ThreadPoolExecutor(8) as threads:
        keys = set(threads.map(secret_key.kept_in, [tmp_path] * 8))
    assert len(keys) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["secret_key"]


def test_healthz_follows_the_database(client, db):
    assert client.get("/healthz").status_code == 200
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE supplyline_cache")
    assert client.get("/healthz").status_code == 503


def test_healthz_fails_if_the_database_reads_but_takes_no_write(client, transactional_db):
    is_sqlite = connection.vendor == "sqlite"
    read_only = "PRAGMA query_only = {}" if is_sqlite else "SET default_transaction_read_only = {}"
    with connection.cursor() as cursor:
        cursor.execute(read_only.format("on"))
        status = client.get("/healthz").status_code
        cursor.execute(read_only.format("off"))
    assert status == 503


def test_pages_are_compressed_under_a_strict_policy(client, db):
    page = client.get("/accounts/login/", headers={"Accept-Encoding": "gzip"})
    assert b"<form" in gzip.decompress(page.content)
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]


def test_static_files_are_compressed_with_nothing_collected(client, db):
    headers = {"Accept-Encoding": "gzip"}
    sheet = client.get(f"/static/{STYLESHEET}", headers=headers)
    body = sheet.getvalue()
    with Path(finders.find(STYLESHEET)).open("rb") as source:
        assert gzip.decompress(body) == source.read()
    assert int(sheet["Content-Length"]) == len(body)

    assert client.get(f"/static/{STYLESHEET}", headers=headers).getvalue() == body
    plain = client.get(f"/static/{STYLESHEET}")
    assert (plain.getvalue(), plain["Vary"]) == (gzip.decompress(body), "Accept-Encoding")

    headers["If-None-Match"] = sheet["ETag"]
    again = client.get(f"/static/{STYLESHEET}", headers=headers)
    assert (again.status_code, again.getvalue()) == (304, b"")


def test_a_huge_body_is_refused_unread(client, settings):
    page = client.post("/accounts/login/", CONTENT_LENGTH=str(settings.BODY_LIMIT + 1))
    assert page.status_code == 413
    assert "10 MB" in page.text


def test_a_form_sees_a_body_just_past_the_upload_limit(client, db, settings):
    page = client.post("/accounts/login/", {"pasted": "x" * (settings.UPLOAD_LIMIT + 1)})
    assert page.status_code == 200


def test_the_admin_signs_in_through_allauth(client, db):
    assert client.get("/admin/login/").url.startswith("/accounts/login/")


def test_a_browser_loads_a_page_with_no_complaint(browser, live_server, django_user_model):
    complaints = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("console", lambda message: complaints.append(message.text))
        assert page.goto(f"{live_server.url}/accounts/login/").ok
    assert complaints == []
    assert not django_user_model.objects.exists()  # the ORM works beside Playwright's loop
