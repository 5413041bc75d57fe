"""What the keys do in a text field."""

import arcade
from arcade import key

from citysim_app.ui.widgets.text_field import TextField

ERASING = {key.MOTION_BACKSPACE: -1, key.MOTION_DELETE: 1}


def command(field: TextField, symbol: int, window: arcade.Window) -> None:
    """A key that is pressed with Ctrl."""
    if symbol == key.V:
        field.insert(window.get_clipboard_text().strip("\r\n"))
    elif symbol in (key.C, key.X) and field.selection:
        window.set_clipboard_text(field.selection)
        if symbol == key.X:
            field.insert("")
    elif symbol == key.A:
        field.select_all()
    elif symbol == key.U:
        field.clear()


def motion(field: TextField, motion: int, *, selecting: bool) -> None:
    places = {
        key.MOTION_LEFT: field.caret - 1,
        key.MOTION_RIGHT: field.caret + 1,
        key.MOTION_PREVIOUS_WORD: field.next_word(-1),
        key.MOTION_NEXT_WORD: field.next_word(1),
        key.MOTION_BEGINNING_OF_LINE: 0,
        key.MOTION_END_OF_LINE: len(field.text),
    }
    if motion in ERASING:
        field.erase(ERASING[motion])
    elif motion in places:
        field.move_to(places[motion], selecting=selecting)
