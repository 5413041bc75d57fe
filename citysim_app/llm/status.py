"""How the model is doing, in words that fit a status bar."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

MESSAGE_LENGTH = 90


class ModelState(StrEnum):
    DOWNLOADING = "downloading"
    CONVERTING = "converting"
    BUILDING = "building"  # llama.cpp itself. The model is on disk.
    LOADING = "loading"
    READY = "ready"
    UNAVAILABLE = "unavailable"


@dataclass(frozen=True)
class ModelStatus:
    state: ModelState
    message: str
    progress: float | None = None  # From 0 to 1, while downloading, converting or building.
    queued: int = 0  # Jobs that wait; those being worked on are not counted.
    gpu_trouble: str = ""  # Why a model that is ready runs on the CPU, if it was meant for a GPU.
    identity: str = ""  # Of a model that is ready. Other weights, or another server, have another.
    cause: str = ""  # Of an outage: the message, uncut and without the countdown.
    retry_at: float | None = None  # By `time.monotonic`, if there is to be another attempt.


# Takes the fields of a status.
Report = Callable[[ModelState, str, float | None], None]


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3].rstrip() + "..."
