"""The parent's end of the trainer's process."""

import time
from collections.abc import Callable

from citysim_app.correction.tuning import recipe
from citysim_app.errors import CitySimError
from citysim_app.llm import lora
from citysim_app.llm.child_process import ChildProcess
from citysim_app.llm.outage import OutageError

WAIT_SECONDS = 0.1
# One step of a large model on a slow, busy computer must not pass for a hang.
SILENCE_SECONDS = 900.0

_WORKER = "citysim_app.correction.tuning.trainer.worker"


def train(order: recipe.Order, on_progress: Callable[[float], None]) -> lora.Matrices:
    """If `on_progress` raises, the process is ended."""
    share, heard_at = 0.0, time.monotonic()
    try:
        child = ChildProcess(_WORKER, on_exit=lambda: None)
        try:
            child.send(order.model_dump())
            while time.monotonic() - heard_at < SILENCE_SECONDS:
                on_progress(share)
                if message := child.poll(WAIT_SECONDS):
                    if "adapter" in message:
                        return recipe.from_text(message["adapter"])
                    share, heard_at = message["progress"], time.monotonic()
            raise OutageError("The trainer stopped answering")
        finally:
            child.dispose()
    except OutageError as outage:
        raise CitySimError(f"Tuning has stopped, and changed nothing. {outage}.") from outage
