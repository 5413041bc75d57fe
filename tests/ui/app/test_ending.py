import signal
import sys
from types import SimpleNamespace as Fake

import pytest

from citysim_app.engine.settings import Settings


@pytest.fixture
def ending(screen):
    from citysim_app.ui.app import ending

    return ending


def test_every_signal_to_stop_ends_the_loop(ending, monkeypatch):
    handlers, exits = {}, []
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(signal, "getsignal", lambda number: signal.SIG_DFL)
    monkeypatch.setattr(ending, "_on_x11", lambda *_: None)
    monkeypatch.setattr(ending.arcade, "exit", lambda: exits.append(True))
    ending.save_however_it_ends(None, None)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        handlers[number](number, None)
    assert len(exits) == 3


@pytest.mark.parametrize("is_saved", [True, False])
def test_quitting_on_macos_waits_for_the_save(ending, monkeypatch, is_saved):
    methods, closed = [], []
    delegate = Fake(_AppDelegate=Fake(method=lambda encoding: methods.append))
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", Fake(_AppDelegate_Implementation=delegate))
    ending._on_macos(Fake(may_close=lambda: is_saved), lambda: closed.append(True))
    assert (methods[0](None, None), len(closed)) == (is_saved, is_saved)


def test_on_a_dense_windows_screen_the_window_fits_and_the_wheel_is_where_the_mouse_is(screen, monkeypatch):
    from citysim_app.ui.app import sizing

    laptop = Fake(width=1920, height=1080, get_scale=lambda: 1.5)
    display = Fake(get_display=lambda: Fake(get_default_screen=lambda: laptop))
    monkeypatch.setattr(sizing, "pyglet", pyglet := Fake(display=display, options=Fake()))
    monkeypatch.setattr(sizing, "sys", Fake(platform="win32"))
    assert (sizing.Sizing(Settings()).at_first(), pyglet.options.dpi_scaling) == ((1896, 930), "real")
