import json
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, png = self.rfile.read(int(self.headers["Content-Length"])), None
        if (kind := self.headers["Content-Type"]).startswith("multipart"):
            form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            body, png = (part.get_payload(decode=True) for part in form.get_payload())
        self.server.posts.append({**json.loads(body), "png": png})
        status, headers = self.server.answers.pop(0) if self.server.answers else (200, {})
        if status:  # else it hangs up
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def service(settings):
    """A chat service on loopback, which is the only host allowed."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.origin = f"http://127.0.0.1:{server.server_port}"
        server.discord = f"{server.origin}/api/webhooks/1/s3cret"
        server.slack = f"{server.origin}/services/T1/B1/s3cret"
        server.posts, server.answers = [], []
        settings.CHAT_HOSTS = [server.origin]
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
