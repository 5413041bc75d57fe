"""Talks to a Hugging Face hub: lists a repository, describes a file, downloads it."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

import httpx

from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.store.model_folder import sha256_of

DEFAULT_ENDPOINT = "https://huggingface.co"
# A mirror may fetch a large file itself before it sends the first byte.
TIMEOUT = httpx.Timeout(120, connect=10)
MAX_REDIRECTS = 10


@dataclass(frozen=True)
class RemoteFile:
    name: str
    size: int | None
    etag: str

    @property
    def sha256(self) -> str | None:
        """Large files are tagged with their checksum, small ones with a git id."""
        return self.etag if re.fullmatch("[0-9a-f]{64}", self.etag) else None


class Download:
    """A file on its way to disk. A note beside it says which upstream version its bytes are from."""

    def __init__(self, remote: RemoteFile, path: Path) -> None:
        self.remote = remote
        self.path = path
        note = path.with_name(path.name + ".version")
        version = f"{remote.name} {remote.etag} {remote.size}".encode()
        resumable = remote.etag and note.exists() and note.read_bytes() == version
        if not resumable or self.bytes_on_disk > (remote.size or 0):
            path.unlink(missing_ok=True)
            note.write_bytes(version)

    @property
    def bytes_on_disk(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0


class Repository:
    def __init__(self, client: httpx.Client, name: str) -> None:
        self._client = client
        self._name = name

    def list_files(self) -> list[str]:
        response = self._client.get(f"/api/models/{self._name}")
        _check_status(response)
        try:
            return [str(sibling["rfilename"]) for sibling in response.json()["siblings"]]
        except (ValueError, KeyError, TypeError) as error:
            raise OutageError("The hub's answer is unreadable: is there a login page?") from error

    def describe(self, name: str) -> RemoteFile:
        request = self._client.build_request("HEAD", self._url_of(name))
        etag = ""
        for _ in range(MAX_REDIRECTS):
            response = self._client.send(request, follow_redirects=False)
            headers = response.headers
            # The redirect carries the checksum; a CDN's own etag may look like one and be another hash.
            etag = etag or headers.get("x-linked-etag", "")
            if response.next_request is None:
                _check_status(response)
            elif not (etag and "x-linked-size" in headers):
                request = response.next_request
                continue
            size = headers.get("x-linked-size") or headers.get("content-length", "")
            etag = (etag or headers.get("etag", "")).removeprefix("W/").strip('"')
            return RemoteFile(name, int(size) if size.isdecimal() and int(size) else None, etag)
        raise OutageError("The hub keeps redirecting: cannot fetch the model")

    def complete(self, download: Download, on_progress: Callable[[], None]) -> None:
        """Fetch what is missing of a file, and check the whole."""
        remote = download.remote
        while (before := download.bytes_on_disk) != remote.size:
            try:
                self._fetch_rest(download, on_progress)
            except httpx.TransportError:
                # A connection that drops but gets further each time is worth another go at once.
                if remote.size is None or download.bytes_on_disk <= before:
                    raise
                continue
            if remote.size is None or not before < download.bytes_on_disk < remote.size:
                break
        wrong_size = remote.size is not None and download.bytes_on_disk != remote.size
        if wrong_size or (remote.sha256 and sha256_of(download.path) != remote.sha256):
            download.path.unlink()
            raise OutageError("The download is damaged: it does not match its checksum", Retry.A_FEW_TIMES)

    def _fetch_rest(self, download: Download, on_progress: Callable[[], None]) -> None:
        offset = download.bytes_on_disk
        headers = {"Range": f"bytes={offset}-"} if offset else {}
        with self._client.stream("GET", self._url_of(download.remote.name), headers=headers) as response:
            resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
            misplaced = resumed and not response.headers.get("content-range", "").startswith(
                f"bytes {offset}-"
            )
            if offset and (misplaced or response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
                download.path.unlink()
                return self._fetch_rest(download, on_progress)
            _check_status(response)
            with download.path.open("ab" if resumed else "wb") as file:
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    on_progress()
                    if download.remote.size is not None and file.tell() > download.remote.size:
                        break
        return None

    def _url_of(self, name: str) -> str:
        return f"/{self._name}/resolve/main/{quote(name)}"


@contextmanager
def open_repository(name: str) -> Iterator[Repository]:
    """Within the block, network errors become outages."""
    try:
        with httpx.Client(
            base_url=os.environ.get("HF_ENDPOINT") or DEFAULT_ENDPOINT,
            # Sizes and ranges must count the file's own bytes.
            headers={"Accept-Encoding": "identity", "User-Agent": "citysim"},
            timeout=TIMEOUT,
            follow_redirects=True,
        ) as client:
            yield Repository(client, name)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
        raise OutageError(
            "HF_ENDPOINT is not a web address: correct or unset it", Retry.ON_REQUEST
        ) from error
    except httpx.HTTPError as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise OutageError("The hub's certificate is not trusted: set SSL_CERT_FILE") from error
        raise OutageError("No network: cannot fetch the model") from error


def _check_status(response: httpx.Response) -> None:
    code = response.status_code
    # The hub answers 401 for a repository that does not exist.
    if code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        raise OutageError(f"The hub has no such public model (HTTP {code}): check its name", Retry.ON_REQUEST)
    if code == HTTPStatus.FORBIDDEN:
        raise OutageError("The hub refused the download (HTTP 403): use a GGUF file", Retry.A_FEW_TIMES)
    if not response.is_success:
        raise OutageError(f"The hub is not working (HTTP {code})")
