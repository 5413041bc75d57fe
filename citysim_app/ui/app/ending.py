"""The ways in which a system ends a program. Each would otherwise go without the closing save."""

import ctypes
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

import arcade

CONSOLE_CLOSED, WM_ENDSESSION = 2, 0x16
# Windows waits no longer for a program whose console is closed.
SECONDS_OF_GRACE = 5
# C code calls these, so they must outlive the functions that make them.
_callbacks: list[object] = []


def save_however_it_ends(window: Any, close_the_world: Callable[[], None]) -> None:
    """`close_the_world` is for where the process ends without the main loop returning. It must not draw."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        # `nohup` asks to outlive the terminal.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: arcade.exit())
    {"darwin": _on_macos, "win32": _on_windows}.get(sys.platform, _on_x11)(window, close_the_world)


def _on_macos(window: Any, close_the_world: Callable[[], None]) -> None:
    """Cmd+Q, the Dock's Quit and logging out all ask this of the delegate, and pyglet's has no answer."""
    from pyglet.app import cocoa

    def applicationShouldTerminate_(delegate: object, sender: object) -> int:
        if may_close := window.may_close():
            close_the_world()
        return int(may_close)

    cocoa._AppDelegate_Implementation._AppDelegate.method("Q@")(applicationShouldTerminate_)


def _on_windows(window: Any, close_the_world: Callable[[], None]) -> None:
    def session_ends(message: int, is_ending: int, reason: int) -> int:
        if is_ending:
            close_the_world()
            arcade.exit()
        return 0

    def console_event(event: int) -> bool:
        """On a thread of its own. The process is killed when this returns."""
        if event == CONSOLE_CLOSED:
            arcade.exit()
            threading.Event().wait(SECONDS_OF_GRACE)
        return False

    window._event_handlers[WM_ENDSESSION] = session_ends
    if sys.platform == "win32":
        _callbacks.append(handler := ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(console_event))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)


def _on_x11(window: Any, close_the_world: Callable[[], None]) -> None:
    """Logging out takes the screen away, and Xlib then exits from inside whatever call noticed."""
    from pyglet.libs.x11 import xlib

    def screen_is_gone(display: object) -> None:
        try:
            close_the_world()
        finally:
            os._exit(1)

    _callbacks.append(handler := xlib.XIOErrorHandler(screen_is_gone))
    xlib.XSetIOErrorHandler(handler)
