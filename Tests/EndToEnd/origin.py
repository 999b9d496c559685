"""A web server on loopback that behaves as assets' servers do, well and badly."""

import gzip
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from programs import SCENES

STAR = (SCENES / "assets/star.png").read_bytes()


class Origin(ThreadingHTTPServer):
    """The last step of a path says what happens, and the query gives the reply's headers."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.log = []
        self.body = STAR
        self.failures = []
        """The statuses of the next replies."""
        self.meeting = threading.Barrier(8)
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, request, address):
        """Clients hang up on purpose."""

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def log_request(self, code="-", size="-"):
        self.server.log.append((urlsplit(self.path).path, int(code)))

    def reply(self, status, body, headers):
        self.log_request(status)
        self.send_response_only(status)
        for name, value in {"Date": self.date_time_string(), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        parts = urlsplit(self.path)
        headers, kind, body = dict(parse_qsl(parts.query)), parts.path.rsplit("/", 1)[1], self.server.body
        if self.server.failures:
            return self.reply(self.server.failures.pop(0), b"", {})
        if kind == "slow":
            self.server.closing.wait(60)
        if kind == "together":
            self.server.meeting.wait(10)
        if kind == "loop":
            headers["Location"] = "loop"
        if kind == "gzip":
            headers["Content-Encoding"], body = "gzip", gzip.compress(bytes(20_000_000))
        if kind == "packed":
            body = gzip.compress(body)
        if kind == "page":
            body = b"<!DOCTYPE html><title>Log in</title>"
        if "ETag" in headers and self.headers["If-None-Match"] == headers["ETag"]:
            return self.reply(304, b"", {})
        self.reply(302 if "Location" in headers else int(kind) if kind.isdigit() else 200, body, headers)
        while kind in ("endless", "drip") and not self.server.closing.is_set():
            self.wfile.write(bytes(1 if kind == "drip" else 65536))
            time.sleep(0.05 if kind == "drip" else 0)
