"""Where `citysim` and `python -m citysim_app` begin. It imports little until Ctrl-C is taken care of."""

import _thread
import os
import signal
import sys
import threading
from typing import Any

from citysim_app.cli.common.exit_codes import INTERRUPTED

SECONDS_BEFORE_REPEATING = 0.05


def start() -> int:
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        # A library that is loading may print the interrupt, as numpy's extensions do.
        sys.excepthook = lambda *_: None
        raise KeyboardInterrupt

    def on_lost_exception(lost: Any) -> None:
        """Python prints and drops what is raised in a finalizer or in a callback from C."""
        if isinstance(lost.exc_value, KeyboardInterrupt):
            threading.Timer(SECONDS_BEFORE_REPEATING, _thread.interrupt_main).start()
        elif not interrupted:
            sys.__unraisablehook__(lost)

    # After each small sum, numpy's spare threads would spin on the cores that the model needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # A job in a shell's background is meant to ignore Ctrl-C.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            sys.unraisablehook = on_lost_exception
            signal.signal(signal.SIGINT, interrupt)
        if sys.platform != "win32":
            # run.py holds the signal back while Python starts.
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        from citysim_app.cli.main import main

        return main()
    except BaseException:
        # An import may have turned the interrupt into another error.
        if interrupted:
            return INTERRUPTED
        raise
    finally:
        # All is saved by now.
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))


if __name__ == "__main__":
    sys.exit(start())
