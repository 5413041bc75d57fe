"""Lists and downloads a public repository's files with huggingface_hub."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path

from huggingface_hub import HfApi, constants, errors, get_hf_file_metadata, hf_hub_url, logging
from huggingface_hub.file_download import http_get
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]
from tqdm import tqdm

from citysim_app.files import sha256_of
from citysim_app.llm.outage import OutageError, Retry

# A mirror may fetch a large file itself before it sends the first byte.
TIMEOUT_SECONDS = 120
# Sizes and ranges must count the file's own bytes.
_HEADERS = {"Accept-Encoding": "identity", "user-agent": "citysim"}

constants.HF_HUB_DISABLE_TELEMETRY = True
constants.HF_HUB_DOWNLOAD_TIMEOUT = TIMEOUT_SECONDS
# In steps of the usual 10 MB, a slow line would show no progress and lose the last step at each drop.
constants.DOWNLOAD_CHUNK_SIZE = 10_000
logging.get_logger().setLevel("ERROR")


def list_files(repository: str) -> list[str]:
    try:
        with _as_outages():
            about = HfApi(_endpoint(), token=False).model_info(repository, timeout=TIMEOUT_SECONDS)
    except (ValueError, KeyError, TypeError) as error:
        raise OutageError("The hub's answer is unreadable: is there a login page?") from error
    return [file.rfilename for file in about.siblings or []]


class Download:
    """A file on its way to disk. A note beside it says which upstream version its bytes are from."""

    def __init__(self, repository: str, name: str, path: Path) -> None:
        with _as_outages():
            self._url = hf_hub_url(repository, name, endpoint=_endpoint())
            about = get_hf_file_metadata(self._url, token=False, timeout=TIMEOUT_SECONDS, headers=_HEADERS)
        self.path, self.size, self._etag = path, about.size or None, about.etag or ""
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
        """Fetch what is missing, and check the whole. `hf_hub_download` would start again from nothing."""
        if (size := self.size) and size > constants.MAX_HTTP_DOWNLOAD_SIZE:
            raise OutageError(
                "The model is over 50 GB: download it yourself and give its path", Retry.ON_REQUEST
            )

        class Progress(tqdm):  # type: ignore[type-arg]
            def __init__(self, **_: object) -> None:
                super().__init__(disable=True)

            def update(self, n: float | None = 1) -> None:
                if size and file.tell() > size:
                    raise OSError("longer than announced")
                on_progress()

        try:
            with self.path.open("ab") as file, _as_outages():
                http_get(
                    self._url,
                    file,
                    resume_size=file.tell(),
                    headers=_HEADERS,
                    expected_size=size,
                    tqdm_class=Progress,
                )
            # Large files are tagged with their checksum, small ones with a git id.
            if not re.fullmatch("[0-9a-f]{64}", self._etag) or sha256_of(self.path) == self._etag:
                return
        except OSError as error:
            # Without a number it is about the file's length, not the disk.
            if error.errno:
                raise
        self.path.unlink()
        raise OutageError("The download is damaged: it does not match its checksum", Retry.A_FEW_TIMES)


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


@contextmanager
def _as_outages() -> Iterator[None]:
    try:
        yield
    except (errors.HfHubHTTPError, httpx.HTTPStatusError) as error:
        raise _outage_for(error.response.status_code) from error
    except errors.HFValidationError as error:
        raise OutageError("The hub has no such public model: check its name", Retry.ON_REQUEST) from error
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


def _outage_for(code: int) -> OutageError:
    # The hub answers 401 for a repository that does not exist.
    if code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        return OutageError(
            f"The hub has no such public model (HTTP {code}): check its name", Retry.ON_REQUEST
        )
    if code == HTTPStatus.FORBIDDEN:
        return OutageError("The hub refused the download (HTTP 403): use a GGUF file", Retry.A_FEW_TIMES)
    return OutageError(f"The hub is not working (HTTP {code})")
