"""What tells one model from another, whatever they are called, and where a server's model runs."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from citysim_app import paths
from citysim_app.errors import CitySimError
from citysim_app.files import sha256_of, write_whole
from citysim_app.llm.outage import OutageError
from citysim_app.llm.server_address import ServerAddress
from citysim_app.llm.spec import PRESETS, ModelSpec
from citysim_app.llm.store.model_folder import CHECKSUM_FILE

if TYPE_CHECKING:
    from citysim_app.llm.remote.listing import Served

# The window waits for this.
LOOK_UP_SECONDS = 2.0
_SHA256_LENGTH = 64


def checksum(spec: ModelSpec, path: Path) -> str:
    """The SHA-256 of the model's file at `path`. A user's own is read only when it is new or has changed."""
    if spec.path is None:
        return path.with_name(CHECKSUM_FILE).read_text(errors="replace").strip()
    status = path.stat()
    return _own_checksum(path.resolve(), f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} ")


@lru_cache(8)
def _own_checksum(path: Path, state: str) -> str:
    note = paths.data_folder() / "checksums" / hashlib.sha256(bytes(path)).hexdigest()[:16]
    with suppress(OSError, ValueError):
        if len(known := note.read_text().removeprefix(state)) == _SHA256_LENGTH:
            return known
    found = sha256_of(path)
    with suppress(CitySimError):
        write_whole(note, state + found)
    return found


def of_file(spec: ModelSpec, path: Path) -> str:
    """A preset always stands for the same weights, so its name will do."""
    return spec.name if spec in PRESETS.values() else checksum(spec, path)


def served_at(address: ServerAddress, seconds: float | None = None) -> "Served":
    """Asks the server, without a prompt. With `seconds`, there is one attempt of that length."""
    # httpx is slow to import, and most people use no server.
    from citysim_app.llm.remote.client import Client
    from citysim_app.llm.remote.listing import find_model

    try:
        with Client(address, seconds) as client:
            return find_model(client, address)
    except OutageError as outage:
        raise CitySimError(f"{outage}.") from None


def located(spec: ModelSpec) -> ModelSpec:
    """With the `remote_host` of a model that a server on this computer only forwards to.

    If the server cannot be asked now, the service refuses such a model when it connects.
    """
    if spec.server and spec.server.model and not spec.remote_host:
        with suppress(CitySimError):
            host = served_at(spec.server, LOOK_UP_SECONDS).forwards_to
            return replace(spec, server=spec.server._replace(forwards_to=host))
    return spec
