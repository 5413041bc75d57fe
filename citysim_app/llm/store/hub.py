"""Lists and downloads a repository's files, over huggingface_hub's session.

The library's own download cannot resume, and its other calls report on the user's software unless a
setting is changed for the whole program.
"""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from huggingface_hub import errors, get_session, get_token, hf_hub_url
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

from citysim_app.files import sha256_of
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.store.gguf_file import MAX_HEADER_BYTES

# A mirror may fetch a large file itself before it sends the first byte.
TIMEOUT_SECONDS = 120
MAX_REDIRECTS = 10
# The hub serves larger files by another protocol only.
MAX_FILE_BYTES = 50_000_000_000
# Sizes and ranges must count the file's own bytes.
_HEADERS = {"Accept-Encoding": "identity", "user-agent": "citysim"}
_TOKEN_MAY_HELP = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)


class Repository:
    def __init__(self, name: str, revision: str) -> None:
        self._name, self._revision = name, revision
        self._endpoint = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
        # Only after a refusal: a public model is fetched unsigned, and a stale token cannot hinder that.
        self._token: str | None = None

    def list_files(self) -> list[str]:
        at = f"/revision/{quote(self._revision, '')}" if self._revision else ""
        with self._open("GET", f"{self._endpoint}/api/models/{self._name}{at}") as response:
            response.read()
        try:
            return [str(file["rfilename"]) for file in response.json()["siblings"]]
        except (ValueError, KeyError, TypeError) as error:
            raise OutageError("The hub's answer is unreadable: is there a login page?") from error

    def describe(self, name: str) -> tuple[str, int | None]:
        """A file's version and size."""
        with self._open("HEAD", self._url(name)) as response:
            headers = response.headers
        etag = (headers.get("x-linked-etag") or headers.get("etag", "")).removeprefix("W/").strip('"')
        size = headers.get("x-linked-size") or (
            "" if response.is_redirect else headers.get("content-length", "")
        )
        return etag, int(size) or None if size.isdecimal() else None

    @contextmanager
    def beginning(self, name: str) -> Iterator[IO[bytes]]:
        """Little more is fetched than is read."""
        with self._open("GET", self._url(name), range=f"bytes=0-{MAX_HEADER_BYTES}") as response:
            yield io.BufferedReader(_Stream(response.iter_bytes()))

    @contextmanager
    def rest(self, name: str, start: int) -> Iterator[tuple[int, Iterator[bytes]]]:
        """Where the bytes begin, and the bytes. A server may send the whole file instead."""
        with self._open(
            "GET", self._url(name), **({"range": f"bytes={start}-"} if start else {})
        ) as response:
            yield start * (response.status_code == HTTPStatus.PARTIAL_CONTENT), response.iter_bytes()

    def _url(self, name: str) -> str:
        with _as_outages():
            return hf_hub_url(self._name, name, revision=self._revision or None, endpoint=self._endpoint)

    @contextmanager
    def _open(self, method: str, url: str, **headers: str) -> Iterator[Any]:
        with _as_outages():
            response = self._send(method, url, headers)
            refused = response.status_code in _TOKEN_MAY_HELP and self._is_hub(response.url)
            if refused and not self._token:
                response.close()
                if token := _token_for(response.url):
                    self._token = token
                    response = self._send(method, url, headers)
            with closing(response):
                if response.is_error:
                    raise _outage_for(response, signed=bool(self._token))
                yield response

    def _send(self, method: str, url: str, headers: dict[str, str]) -> Any:
        try:
            session = get_session()
        except (ImportError, ValueError):
            # The error may quote the proxy's password.
            raise OutageError(
                "The proxy cannot be used: check HTTPS_PROXY and ALL_PROXY", Retry.ON_REQUEST
            ) from None
        for _ in range(MAX_REDIRECTS):
            signed = {"authorization": f"Bearer {self._token}"} if self._token and self._is_hub(url) else {}
            request = session.build_request(
                method, url, headers=_HEADERS | headers | signed, timeout=TIMEOUT_SECONDS
            )
            response = session.send(request, stream=True, follow_redirects=False)
            # The redirect to a large file's storage has its checksum, which the storage does not know.
            if response.next_request is None or (method == "HEAD" and "x-linked-etag" in response.headers):
                return response
            response.close()
            url = str(response.next_request.url)
        raise OutageError("The hub redirects without end: is there a login page?")

    def _is_hub(self, url: Any) -> bool:
        asked, hub = httpx.URL(url), httpx.URL(self._endpoint)
        return (asked.scheme, asked.netloc) == (hub.scheme, hub.netloc)


class Download:
    """A file on its way to disk. A note beside it says which upstream version its bytes are from."""

    def __init__(self, repository: Repository, name: str, path: Path) -> None:
        self._repository, self._name, self.path = repository, name, path
        self._etag, self.size = repository.describe(name)
        note = path.with_name(path.name + ".version")
        version = f"{name} {self._etag} {self.size}".encode()
        resumable = self._etag and note.exists() and note.read_bytes() == version
        if not resumable or self.bytes_on_disk > (self.size or 0):
            path.unlink(missing_ok=True)
            note.write_bytes(version)

    @property
    def bytes_on_disk(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def complete(self, on_progress: Callable[[], None]) -> None:
        """Fetch what is missing, and check the whole."""
        if (self.size or 0) > MAX_FILE_BYTES:
            raise OutageError(
                "The model is over 50 GB: download it yourself and give its path", Retry.ON_REQUEST
            )
        while (before := self.bytes_on_disk) != self.size:
            try:
                self._append(on_progress)
                break
            except OutageError:
                # A connection that drops is taken up again for as long as that gains something.
                if self.bytes_on_disk <= before:
                    raise
        # Large files are tagged with their checksum, small ones with a git id.
        has_checksum = re.fullmatch("[0-9a-f]{64}", self._etag)
        if self.size not in (None, self.bytes_on_disk) or (
            has_checksum and sha256_of(self.path) != self._etag
        ):
            self.path.unlink()
            raise OutageError("The download is damaged: it does not match its checksum", Retry.A_FEW_TIMES)

    def _append(self, on_progress: Callable[[], None]) -> None:
        with (
            self._repository.rest(self._name, self.bytes_on_disk) as (start, chunks),
            self.path.open("ab" if start else "wb") as file,
        ):
            for chunk in chunks:
                file.write(chunk)
                if self.size and file.tell() > self.size:
                    return
                on_progress()


class _Stream(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._chunk = filter(None, chunks), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._chunk.readinto(buffer):
            return count
        self._chunk = io.BytesIO(next(self._chunks, b""))
        return self._chunk.readinto(buffer)


def _token_for(url: Any) -> str | None:
    """From HF_TOKEN or `hf auth login`. It never crosses a network in the clear."""
    if not (token := get_token()):
        return None
    if url.scheme != "https" and url.host not in ("localhost", "127.0.0.1", "::1"):
        raise OutageError(
            "The hub wants HF_TOKEN, which is sent over https only: correct HF_ENDPOINT", Retry.ON_REQUEST
        )
    # The HTTP client would quote a bad header in its error.
    if not re.fullmatch("[!-~]+", token):
        raise OutageError("HF_TOKEN is not a token: copy it from the hub again", Retry.ON_REQUEST)
    return token


@contextmanager
def _as_outages() -> Iterator[None]:
    try:
        yield
    except errors.HFValidationError as error:
        raise OutageError("The hub has no such model: check its name", Retry.ON_REQUEST) from error
    except errors.OfflineModeIsEnabled as error:
        raise OutageError("HF_HUB_OFFLINE forbids fetching the model: unset it", Retry.ON_REQUEST) from error
    except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
        raise OutageError(
            "HF_ENDPOINT is not a web address: correct or unset it", Retry.ON_REQUEST
        ) from error
    except httpx.HTTPError as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise OutageError("The hub's certificate is not trusted: set SSL_CERT_FILE") from error
        raise OutageError("No network: cannot fetch the model") from error


def _outage_for(response: Any, *, signed: bool) -> OutageError:
    code, cause = response.status_code, response.headers.get("x-error-code")
    if signed and code == HTTPStatus.UNAUTHORIZED:
        message = "The hub refused HF_TOKEN (HTTP 401): make a new one"
    elif cause == "GatedRepo":
        fix = "let HF_TOKEN read gated models" if signed else "set HF_TOKEN"
        message = f"The model is gated: ask for access on its page, and {fix}"
    elif cause in ("EntryNotFound", "RevisionNotFound"):
        message = (
            f"The repository has no such {'file' if cause == 'EntryNotFound' else 'branch'}: check its name"
        )
    # The hub answers strangers alike about a private repository and one that does not exist.
    elif code == HTTPStatus.UNAUTHORIZED:
        message = "The hub has no such public model (HTTP 401): check its name, or set HF_TOKEN"
    elif code == HTTPStatus.NOT_FOUND:
        message = f"The hub has no such {'' if signed else 'public '}model (HTTP 404): check its name"
    elif code == HTTPStatus.FORBIDDEN:
        return OutageError("The hub refused the download (HTTP 403): use a GGUF file", Retry.A_FEW_TIMES)
    else:
        return OutageError(f"The hub is not working (HTTP {code})")
    return OutageError(message, Retry.ON_REQUEST)
