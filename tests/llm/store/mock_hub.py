"""A hub on the loopback interface."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REPOSITORY = "acme/mini"


class MockHub(ThreadingHTTPServer):
    """Like the real hub, it redirects large files to a CDN whose etag is not their checksum."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.files = files
        self.downloads = []  # (file name, first byte asked for)
        self.headers_seen = []
        self.error_code = None
        self.offline = False
        self.redirects = True
        self.honours_range = True
        self.garbles = False
        self.claimed_size = None
        self.cut_at = None  # Large files end at this byte, as when a connection drops.
        self.bytes_per_connection = None
        self.stalls = False  # At the cut, the connection stays open until `released`.
        self.released = threading.Event()

    def offsets_of(self, name):
        return [offset for downloaded, offset in self.downloads if downloaded == name]

    def handle_error(self, request, client_address):
        """Clients are killed on purpose."""


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        name = self.path.removeprefix(f"/{REPOSITORY}/resolve/main/").removeprefix("/cdn/")
        hub.headers_seen.append((self.path, self.headers))
        if hub.offline:
            return
        if hub.error_code:
            self.answer(hub.error_code)
        elif self.path == f"/api/models/{REPOSITORY}":
            siblings = [{"rfilename": name} for name in hub.files]
            self.answer(200, json.dumps({"id": REPOSITORY, "siblings": siblings}).encode())
        elif name not in hub.files:
            self.answer(404)
        elif name.endswith(".json"):
            self.answer(200, hub.files[name], {"etag": f'W/"{hashlib.sha1(hub.files[name]).hexdigest()}"'})
        else:
            self.send_large_file(name)

    def do_HEAD(self):
        self.do_GET()

    def send_large_file(self, name):
        hub = self.server
        data = hub.files[name]
        etag = f'"{hashlib.sha256(data).hexdigest()}"'
        if hub.redirects and not self.path.startswith("/cdn/"):
            size = hub.claimed_size or len(data)
            self.answer(302, b"", {"location": f"/cdn/{name}", "x-linked-etag": etag, "x-linked-size": size})
            return
        headers = {"etag": f'"{"0" * 64}"' if hub.redirects else etag}
        asked = int(self.headers.get("range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        if self.command == "GET":
            hub.downloads.append((name, asked))
        start = asked if hub.honours_range else 0
        if start:
            headers["content-range"] = f"bytes {start}-{len(data) - 1}/{len(data)}"
        body = (data[::-1] if hub.garbles else data)[start:]
        limit = hub.bytes_per_connection if hub.cut_at is None else max(0, hub.cut_at - start)
        self.answer(206 if start else 200, body, headers, limit)
        if hub.stalls and self.command == "GET":
            hub.released.wait()

    def answer(self, code, body=b"", headers=None, limit=None):
        self.send_response(code)
        for header, value in {"content-length": len(body), **(headers or {})}.items():
            self.send_header(header, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[:limit])

    def log_message(self, *_):
        pass
