"""A hub on the loopback interface, with its storage on another port."""

import hashlib
import json
import re
import tempfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

import gguf
import numpy as np

REPOSITORY = "acme/mini"
FORMER_NAME = "acme/old"
TOKEN = "hf_ofTheMockHub"

_PATH = re.compile(
    r"/api/models/(?P<listed>[^/]+/[^/]+)(/revision/(?P<at>[^/]+))?"
    r"|/(?P<repository>[^/]+/[^/]+)/resolve/(?P<revision>[^/]+)/(?P<name>.+)"
)


class _Server(ThreadingHTTPServer):
    def __init__(self, hub, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.hub, self.url = hub, f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, request, client_address):
        """Clients are killed on purpose."""


class MockHub:
    """Like the real hub, it redirects large files to storage whose etag is not their checksum."""

    def __init__(self, files):
        self.files = files
        self.revision = "main"
        self.access = "public"  # Or "gated" or "private".
        self.grants_access = True  # To TOKEN.
        self.downloads = []  # (file name, first byte asked for); a look at a file's beginning is none.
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

    @contextmanager
    def serving(self):
        with _Server(self, _Site) as site, _Server(self, _Storage) as storage:
            self.url, self.storage_url = site.url, storage.url
            for server in (site, storage):
                threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
            try:
                yield self
            finally:
                self.released.set()
                site.shutdown()
                storage.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server.hub
        hub.headers_seen.append((self.path, self.headers))
        if hub.error_code:
            self.answer(hub.error_code)
        elif not hub.offline:
            self.serve(hub)

    def do_HEAD(self):
        self.do_GET()

    def send_large_file(self, hub, name, etag):
        data = hub.files[name]
        first, last = self.headers.get("range", "bytes=0-").removeprefix("bytes=").split("-")
        is_download = self.command == "GET" and not last
        if is_download:
            hub.downloads.append((name, int(first)))
        in_part = hub.honours_range and "range" in self.headers
        start = int(first) * in_part
        if start >= len(data):
            self.answer(416)
            return
        body = (data[:-1] + bytes([data[-1] ^ 1]) if hub.garbles else data)[start:]
        headers = {"etag": f'"{etag}"'}
        if in_part:
            body = body[: int(last) + 1 - start] if last else body
            headers["content-range"] = f"bytes {start}-{start + len(body) - 1}/{len(data)}"
        limit = hub.bytes_per_connection if hub.cut_at is None else max(0, hub.cut_at - start)
        self.answer(206 if in_part else 200, body, headers, limit)
        if hub.stalls and is_download:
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


class _Storage(_Handler):
    def serve(self, hub):
        self.send_large_file(hub, unquote(self.path.removeprefix("/cdn/")), "0" * 64)


class _Site(_Handler):
    def serve(self, hub):
        asked = _PATH.fullmatch(self.path)
        repository, name = asked["listed"] or asked["repository"], unquote(asked["name"] or "")
        signed = self.headers.get("authorization") == f"Bearer {TOKEN}"
        allowed = hub.access == "public" or (signed and hub.grants_access)
        if repository == FORMER_NAME:
            self.answer(307, b"", {"location": self.path.replace(FORMER_NAME, REPOSITORY)})
        elif repository != REPOSITORY or (hub.access == "private" and not allowed):
            self.answer(*((404, b"", {"x-error-code": "RepoNotFound"}) if signed else (401,)))
        elif unquote(asked["at"] or asked["revision"] or "main") != hub.revision:
            self.answer(404, b"", {"x-error-code": "RevisionNotFound"})
        elif not name:
            # Anyone may list a gated repository.
            siblings = [{"rfilename": name} for name in hub.files]
            self.answer(200, json.dumps({"id": REPOSITORY, "siblings": siblings}).encode())
        elif not allowed:
            self.answer(403 if signed else 401, b"", {"x-error-code": "GatedRepo"})
        elif name not in hub.files:
            self.answer(404, b"", {"x-error-code": "EntryNotFound"})
        elif name.endswith(".json"):
            self.answer(200, hub.files[name], {"etag": f'W/"{hashlib.sha1(hub.files[name]).hexdigest()}"'})
        elif hub.redirects:
            linked = {
                "location": f"{hub.storage_url}/cdn/{quote(name)}",
                "x-linked-etag": f'"{hashlib.sha256(hub.files[name]).hexdigest()}"',
                "x-linked-size": hub.claimed_size or len(hub.files[name]),
            }
            self.answer(302, b"", linked)
        else:
            self.send_large_file(hub, name, hashlib.sha256(hub.files[name]).hexdigest())


def gguf_of(architecture="llama", values=(), tensor="blk.0.attn_norm.weight"):
    """A GGUF that has a model's header, but cannot be run."""
    with tempfile.TemporaryDirectory() as folder:
        writer = gguf.GGUFWriter(path := Path(folder, "m.gguf"), architecture)
        for key, value in ({"tokenizer.ggml.model": "gpt2"} | dict(values)).items():
            writer.add_key_value(key, value, gguf.GGUFValueType.get_type(value))
        writer.add_tensor(tensor, np.ones(8, np.float32))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
        return path.read_bytes()
