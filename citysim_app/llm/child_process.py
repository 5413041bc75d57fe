"""The parent's end of a worker process: one JSON message a line, over pipes."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from citysim_app.llm.outage import WRONG_CPU, OutageError, Retry

_IMPORT_ROOT = Path(__file__).resolve().parents[2]
_WINDOWS_ILLEGAL_INSTRUCTION = 0xC000001D


class ChildProcess:
    def __init__(self, module: str, on_exit: Callable[[], None]) -> None:
        self._messages: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()
        self._on_exit = on_exit
        self.exited = False
        try:
            self._process = _start(module)
        except OSError as error:
            raise OutageError(f"Cannot start the model's process: {error.strerror}") from error
        threading.Thread(target=self._read_messages, name="model-pipe", daemon=True).start()

    def send(self, message: dict[str, Any]) -> None:
        line = encode(message)
        # A write to a hung child would block for ever once the pipe is full; only `receive` times out.
        threading.Thread(target=self._write, args=(line,), name="model-pipe", daemon=True).start()

    def receive(self, timeout: float) -> dict[str, Any]:
        """The next message. Raises OutageError if the child reports one, dies or falls silent."""
        if (message := self.poll(timeout)) is None:
            raise OutageError("The model stopped answering")
        return message

    def poll(self, timeout: float) -> dict[str, Any] | None:
        """As `receive`, but silence gives None."""
        try:
            message = self._messages.get(timeout=timeout)
        except queue.Empty:
            return None
        if message is None:
            raise _outage_for_exit(self._process.wait())
        if "outage" in message:
            raise OutageError(message["outage"], Retry(message["retry"]), message.get("wait", 0))
        return message

    def kill(self) -> None:
        self._process.kill()

    def dispose(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def _write(self, line: bytes) -> None:
        assert self._process.stdin is not None
        # A dead child is reported by `receive`, which knows its exit code.
        with contextlib.suppress(OSError, ValueError):
            self._process.stdin.write(line)
            self._process.stdin.flush()

    def _read_messages(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            for line in lines:
                # Start-up hooks may print before the worker has taken the pipe for itself.
                with contextlib.suppress(ValueError):
                    if isinstance(message := json.loads(line), dict):
                        self._messages.put(message)
        self._messages.put(None)
        self.exited = True
        self._on_exit()


def encode(message: dict[str, Any]) -> bytes:
    return json.dumps(message, default=_plain_number).encode() + b"\n"


def _plain_number(value: Any) -> Any:
    """Lets numpy's scalars into a job."""
    if hasattr(value, "item"):
        return value.item()
    raise TypeError(f"a job cannot hold a {type(value).__name__}")


def _start(module: str) -> subprocess.Popen[bytes]:
    import_path = os.pathsep.join(filter(None, [str(_IMPORT_ROOT), os.environ.get("PYTHONPATH")]))
    # OpenMP's threads spin while they wait for each other. By default, one busy program beside them
    # makes the model over ten times slower; a short spin costs nothing on an idle machine.
    environment = {"GOMP_SPINCOUNT": "2000", **os.environ}
    environment |= {"PYTHONPATH": import_path, "OPENBLAS_NUM_THREADS": "1"}
    # Both keep the terminal's Ctrl-C from the child. A new session would too, but Linux
    # schedules each session as an equal, which would undo the child's lower priority.
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS}
    else:
        apart = {"process_group": 0}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment,
        **apart,
    )


def _outage_for_exit(code: int) -> OutageError:
    if code in (-signal.SIGILL, _WINDOWS_ILLEGAL_INSTRUCTION):
        return OutageError(WRONG_CPU, Retry.ON_REQUEST)
    # llama.cpp aborts on some damaged files instead of refusing them.
    if code in (-signal.SIGABRT, -signal.SIGSEGV):
        return OutageError("The model's process crashed: its file may be damaged")
    return OutageError(f"The model's process stopped (exit code {code})")
