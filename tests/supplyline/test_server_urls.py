from urllib.parse import unquote, urlsplit

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured

from supplyline.server_urls import server_url
from tests.stacks import DefaultStack
from tools.drill.processes import free_port

SHOW_AND_SEND = """
from urllib.parse import unquote, urlsplit
from django.conf import settings
from django.core.mail import send_mail
from supplyline.celery import app
print(settings.DATABASES["default"]["PASSWORD"])
print(app.connection().password)
print(unquote(urlsplit(settings.IMAP_URL).password))
send_mail("Hello", "Hello", None, ["zoe@example.org"])
"""


def read(monkeypatch, text):
    monkeypatch.setenv("SOME_URL", text)
    return server_url("SOME_URL", ("smtp", "postgres"))


@pytest.mark.parametrize("password", ["a/b", "a#b", "12/b", "/a", "a?b", "a@b/c", "[a]:+ é", "9%"])
def test_a_password_is_taken_as_typed(monkeypatch, password):
    url = urlsplit(read(monkeypatch, f"smtp://me@club.example:{password}@mail.example:587"))
    assert (unquote(url.username), unquote(url.password)) == ("me@club.example", password)
    assert (url.hostname, url.port) == ("mail.example", 587)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "smtp://me%40club.example:a%2Fb@[::1]:25",
        "postgres:///club?user=me@there",
        "postgres://me:pw@one:5432,two:5433/club?application_name=a@b",
        "postgres://%2Frun%2Fpostgresql/club",
    ],
)
def test_a_strict_url_is_left_alone(monkeypatch, url):
    assert read(monkeypatch, url) == url


@pytest.mark.parametrize(
    "url",
    ["me:hush@host", "hush://host", "smtp://me:hush/x", "smtp://me:hush?a=b@h", "smtp://h:99999"],
)
def test_a_bad_url_is_named_and_not_quoted(monkeypatch, url):
    with pytest.raises(ImproperlyConfigured, match="SOME_URL must") as raised:
        read(monkeypatch, url)
    assert "hush" not in str(raised.value)


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_every_setting_takes_such_a_password_and_the_mail_server_gets_it(tmp_path):
    password, logins = "hu/sh#1", []

    def check(server, session, envelope, mechanism, login):
        logins.append(login.password.decode())
        return AuthResult(success=True)

    smtp = Controller(Sink(), "127.0.0.1", free_port(), authenticator=check, auth_require_tls=False)
    server = f"me:{password}@127.0.0.1:{smtp.port}"
    site = DefaultStack(
        tmp_path,
        EMAIL_URL=f"smtp://{server}",
        DATABASE_URL=f"postgres://{server}/club",
        REDIS_URL=f"redis://{server}/0",
        IMAP_URL=f"imap://{server}",
        REPLY_ADDRESS="orders@club.example",
    )
    smtp.start()
    try:
        assert site.manage("shell", "-v0", "-c", SHOW_AND_SEND).split() == [password] * 3
    finally:
        smtp.stop()
    assert logins == [password]


@pytest.mark.parametrize(("name", "command"), [("EMAIL_URL", "migrate"), ("SITE_URL", "check")])
def test_a_command_explains_a_bad_setting_without_its_password(tmp_path, name, command):
    said = DefaultStack(tmp_path, **{name: "smtp://me:hush/hush@host:port"}).refused(command)
    assert name in said
    assert "hush" not in said
