"""Has numba compile the simulation in another process, so that a window can draw meanwhile."""

import contextlib
import gc
import hashlib
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import numba
from numba.core.dispatcher import Dispatcher

from citysim_app import world

SECONDS_BETWEEN_REPORTS = 0.3
FOR_A_WINDOW = "--for-a-window"
_WORLD = Path(world.__file__).parent


def _sources() -> str:
    """Changes whenever numba would compile again."""
    files = [(path.name, path.stat().st_mtime, path.stat().st_size) for path in sorted(_WORLD.rglob("*.py"))]
    return hashlib.sha256(repr([files, numba.__version__, sys.version]).encode()).hexdigest()


def _stamp() -> Path:
    """Among numba's files, wherever it may write them."""
    return Path(numba.njit(cache=True)(_sources).stats.cache_path) / "compiled.txt"


def is_needed() -> bool:
    try:
        return _stamp().read_text(encoding="utf-8") != _sources()
    except OSError:
        return True


class Compiling:
    """If it fails, each kernel is compiled when it is first called, and tells of its own trouble."""

    def __init__(self) -> None:
        self.share = 0.0  # of the kernels
        import_path = os.pathsep.join(filter(None, [str(_WORLD.parents[1]), os.environ.get("PYTHONPATH")]))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, FOR_A_WINDOW],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=dict(os.environ, PYTHONPATH=import_path),
        )
        threading.Thread(target=self._listen, name="compiling", daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            for line in lines:
                with contextlib.suppress(ValueError):
                    self.share = float(line)

    @property
    def is_done(self) -> bool:
        return self._process.poll() is not None

    def close(self) -> None:
        """What has been compiled so far is kept."""
        self._process.kill()
        self._process.wait()


def _report_until_the_window_is_gone() -> None:
    kernels = [each for each in gc.get_objects() if issubclass(type(each), Dispatcher)]
    kernels = [each for each in kernels if each.py_func.__module__.startswith(world.__name__)]
    with contextlib.suppress(OSError):
        while True:
            os.write(1, b"%f\n" % (sum(bool(kernel.signatures) for kernel in kernels) / len(kernels)))
            time.sleep(SECONDS_BETWEEN_REPORTS)
    os._exit(1)


def main() -> None:
    from citysim_app.engine.warm_up import warm_up

    sources = _sources()
    if FOR_A_WINDOW in sys.argv:
        threading.Thread(target=_report_until_the_window_is_gone, daemon=True).start()
    warm_up()
    _stamp().write_text(sources, encoding="utf-8")


if __name__ == "__main__":
    main()
