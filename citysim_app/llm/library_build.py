"""Follows run.py while it installs llama-cpp-python behind the window. That may mean a long compile."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.status import ModelState, ModelStatus

NOTE, LOG = Path(sys.prefix) / "llama-build.json", Path(sys.prefix) / "setup.log"
NOT_INSTALLED = "llama-cpp-python is not installed: pip install llama-cpp-python"
STOPPED = "The build of llama.cpp was stopped. To begin it again, run: python3 run.py setup"
# As ninja and make count: "[12/345]" and "[ 12%]".
_STEP = re.compile(rb"\[ *(\d+)(?:/([1-9]\d*)|%)\] (?!Re-checking)")


def _read_note() -> dict[str, Any]:
    try:
        return dict(json.loads(NOTE.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def builder() -> int | None:
    """The id of the process that is at it. One that was killed leaves its note, and its id may be reused."""
    if not (pid := _read_note().get("pid")):
        return None
    import psutil

    try:
        return pid if any(word.endswith("run.py") for word in psutil.Process(pid).cmdline()) else None
    except psutil.Error:
        return None


def _log_after(offset: int) -> bytes:
    """Whole lines only."""
    try:
        with LOG.open("rb") as log:
            log.seek(offset)
            return b"".join(log.read().rpartition(b"\n")[:2])
    except OSError:
        return b""


def progress() -> Iterator[ModelStatus]:
    """How far it has come each time that it is asked, until it has ended. It never waits."""
    offset = _read_note().get("log_from", 0)
    status = ModelStatus(ModelState.BUILDING, "Fetching llama.cpp, which runs the model")
    while builder():
        offset += len(lines := _log_after(offset))
        for done, steps in _STEP.findall(lines)[-1:]:
            share = int(done) / int(steps or 100)
            text = f"Building llama.cpp, which runs the model (once, 3 to 15 minutes): {share:.0%}"
            status = ModelStatus(ModelState.BUILDING, text, share)
        yield status


def not_installed() -> OutageError:
    """Why the library is missing, and what to do about it."""
    note = _read_note()
    if "failure" in note or (note and not builder()):
        return OutageError(note.get("failure", STOPPED), Retry.ON_REQUEST)
    return OutageError(NOT_INSTALLED)
