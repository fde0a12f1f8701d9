"""Signed-in browsers, as little as it takes: a kept-alive connection and two cookies."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode

from django.test import Client

from supplyline.accounts.models import User

CSRF_SECRET = "b" * 32


def session_of(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


class Reader:
    def __init__(self, port: int, user: User) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {
            "Cookie": f"sessionid={session_of(user)}; csrftoken={CSRF_SECRET}",
            "Accept-Encoding": "gzip",
        }

    def get(self, path: str, status: int = 200) -> None:
        self.connection.request("GET", path, headers=self.headers)
        self._expect(status, path)

    def post(self, path: str, form: Mapping[str, object], headers: Mapping[str, str]) -> None:
        as_htmx = {
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
            "X-CSRFToken": CSRF_SECRET,
        }
        self.connection.request("POST", path, urlencode(form), self.headers | as_htmx | {**headers})
        self._expect(200, path)

    def _expect(self, status: int, path: str) -> None:
        response = self.connection.getresponse()
        response.read()
        if response.status != status:
            raise RuntimeError(f"{path} answered {response.status}, not {status}.")


def rate(readers: Sequence[Reader], request: Callable[[Reader], None], seconds: float) -> float:
    """Requests a second, with each reader asking again as soon as it is answered."""
    began = time.perf_counter()

    def keep_asking(reader: Reader) -> int:
        answered = 0
        while time.perf_counter() - began < seconds:
            request(reader)
            answered += 1
        reader.connection.close()  # the next may fall to the server's other process
        return answered

    with ThreadPoolExecutor(len(readers)) as pool:
        total = sum(pool.map(keep_asking, readers))
    return total / (time.perf_counter() - began)
