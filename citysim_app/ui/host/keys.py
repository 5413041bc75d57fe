"""Keys by name, as they stand in the settings and on the shortcuts sheet."""

import sys
from collections.abc import Iterable, Mapping

from arcade import key
from pyglet.window.key import symbol_string

from citysim_app.ui.host.interface import Entry

PAN = {
    **dict.fromkeys((key.LEFT, key.A), (-1, 0)),
    **dict.fromkeys((key.RIGHT, key.D), (1, 0)),
    **dict.fromkeys((key.UP, key.W), (0, -1)),
    **dict.fromkeys((key.DOWN, key.S), (0, 1)),
}
ZOOM = {key.EQUAL: 1, key.PLUS: 1, key.NUM_ADD: 1, key.MINUS: -1, key.NUM_SUBTRACT: -1}
MODIFIERS = {
    *(key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LALT, key.RALT, key.LMETA, key.RMETA),
    *(key.LWINDOWS, key.RWINDOWS, key.LCOMMAND, key.RCOMMAND, key.LOPTION, key.ROPTION, key.CAPSLOCK),
}


def name_of(symbol: int, modifiers: int) -> str:
    """Command counts as Ctrl on a Mac."""
    held = ("Ctrl+", key.MOD_ACCEL), ("Alt+", key.MOD_ALT), ("Shift+", key.MOD_SHIFT)
    name = symbol_string(symbol).strip("_").replace("_", " ").title()
    return "".join(prefix for prefix, bit in held if modifiers & bit) + name


def bindings(entries: Iterable[Entry], chosen: Mapping[str, str]) -> dict[str, str]:
    """Each entry's key. One that the player has chosen takes it from whichever had it by default."""
    chosen = {entry: name.title() for entry, name in chosen.items()}
    return {
        entry.name: chosen.get(entry.name, "" if entry.key in chosen.values() else entry.key)
        for entry in entries
    }


def entry_for(bound: Mapping[str, str], symbol: int, modifiers: int) -> str | None:
    entries = {name: entry for entry, name in bound.items()}
    # Some keyboards need Shift for the digits.
    return entries.get(name_of(symbol, modifiers)) or entries.get(name_of(symbol, modifiers & ~key.MOD_SHIFT))


def as_printed(name: str) -> str:
    name = name.replace("Comma", ",")
    return name.replace("Ctrl", "Cmd") if sys.platform == "darwin" else name
