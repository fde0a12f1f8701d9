"""The site as it is really run, in processes of its own."""

import re
import signal
import socket
import stat
import urllib.request
from urllib.parse import urlencode

import pytest

from tests.stacks import DefaultStack

pytestmark = pytest.mark.stack

ZOE = "zoe@example.org"
POST_A_LETTER = f"""
from supplyline.mail import messages, outbox
message = messages.Message("Posted by a command", ["Its broker is in its own memory."])
outbox.post([outbox.Draft("test", messages.Kind.ACCOUNT, lambda: message, address="{ZOE}")])
"""


def submit(stack, path, **fields):
    """Fills in a form as a new visitor would, and returns the path of the page that follows."""
    visitor = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )
    with visitor.open(stack.url + path, timeout=30) as page:
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.read().decode())[1]
    body = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
    with visitor.open(stack.url + path, body, timeout=30) as page:
        return page.url.removeprefix(stack.url)


def sign_up_and_forget_the_password(stack, address):
    account = {"email": address, "name": "Zoé", "password1": "seven walls of Pierria"}
    assert submit(stack, "/accounts/signup/", **account) == "/"
    assert submit(stack, "/accounts/password/reset/", email=address).endswith("/done/")


def beat_finds_mail_whose_nudge_never_reached_the_worker(stack):
    stack.manage("shell", "-c", POST_A_LETTER)
    [mail] = stack.wait_for(stack.printed)
    assert (mail.to, mail.subject) == (ZOE, "Posted by a command")


def test_a_site_sweeps_stops_on_a_signal_and_keeps_its_key(tmp_path):
    stack = DefaultStack(tmp_path, SUPPLYLINE_DEMO="0", EMAIL_URL="")
    key = stack.data / "secret_key"
    keys = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        with stack:
            if not keys:
                beat_finds_mail_whose_nudge_never_reached_the_worker(stack)
            keys.append(key.read_text())
            [process] = stack.processes
            process.send_signal(stop)
            assert process.wait(30) == 0
            assert not stack.is_healthy()
    assert keys[0] == keys[1]
    assert len(keys[0]) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert f"invitations will point at {stack.url}" in stack.output()
    assert "Traceback" not in stack.output()
    script = "from supplyline.site import absolute; print(absolute('/here'))"
    assert stack.manage("shell", "-v0", "-c", script).strip() == f"{stack.url}/here"


def test_pages_work_and_ctrl_c_stops_when_the_broker_does_not_answer(tmp_path):
    # One data folder serves both, since making it is most of a start.
    for state in ("dead", "frozen"):
        with socket.socket() as broker:
            broker.bind(("127.0.0.1", 0))
            if state == "frozen":
                broker.listen()
            url = f"redis://127.0.0.1:{broker.getsockname()[1]}/0"
            with DefaultStack(tmp_path, REDIS_URL=url, SUPPLYLINE_DEMO="0") as stack:
                sign_up_and_forget_the_password(stack, f"{state}@example.org")
                assert "waits for the sweep" in stack.output(), state
                [process] = stack.processes
                process.send_signal(signal.SIGINT)
                assert process.wait(30) == 0, state
        stack.log.unlink()


def test_a_busy_port_is_named_before_any_data_is_made(tmp_path):
    stack = DefaultStack(tmp_path)
    with socket.create_server(("127.0.0.1", stack.port)):
        assert f"Port {stack.port} cannot be used" in stack.refused("start", "--port", stack.port)
    assert not stack.data.exists()


def test_an_address_with_no_scheme_is_explained(tmp_path):
    stack = DefaultStack(tmp_path, SITE_URL="campaign.example.org")
    assert "a scheme and a host" in stack.refused("start", "--port", stack.port)
