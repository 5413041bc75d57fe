"""Choosing looks and a manner, for a newcomer or for someone in town."""

from collections.abc import Callable, Mapping
from functools import partial

from citysim_app.ui.drawing import art, theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.widgets.portraits import figure
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.residents import demeanour, looks

SWATCH_WIDTH, SWATCH_HEIGHT, SWATCHES_A_ROW, GAP = 40, 50, 10, 4
PREVIEW_WIDTH, PREVIEW_HEIGHT = 150, 216
MANNERS_A_ROW, MANNER_HEIGHT = 2, 38
LONGEST_MANNER = 120


def preview(canvas: Canvas, x: float, y: float, shown: Mapping[str, str], age: int) -> float:
    """From the front and, smaller, from the other sides. Returns the y below it."""
    canvas.rounded(Box(x, y, PREVIEW_WIDTH, PREVIEW_HEIGHT), theme.DAYTIME)
    figure(canvas, shown, age, Box(x, y + 8, PREVIEW_WIDTH, 144), 6)
    step = PREVIEW_WIDTH // 3
    for number, facing in enumerate((art.LEFT, art.UP, art.RIGHT)):
        figure(canvas, shown, age, Box(x + number * step, y + 158, step, 48), 2, facing)
    return y + PREVIEW_HEIGHT


def looks_form(
    canvas: Canvas, area: Box, shown: Mapping[str, str], age: int, choose: Callable[[str, str], object]
) -> None:
    """Each swatch is the person as they would be with that one change."""
    y = area.y
    for feature, options in looks.OPTIONS.items():
        end = canvas.text(feature.replace("_", " ").upper(), area.x, y, theme.HEADING, theme.MUTED)
        canvas.text(sentence(shown[feature]), end + 10, y - 1, theme.SMALL)
        y += 20
        for number, option in enumerate(options):
            row, column = divmod(number, SWATCHES_A_ROW)
            x, top = area.x + column * (SWATCH_WIDTH + GAP), y + row * (SWATCH_HEIGHT + GAP)
            canvas.tile(box := Box(x, top, SWATCH_WIDTH, SWATCH_HEIGHT), on=option == shown[feature])
            figure(canvas, {**shown, feature: option}, age, box, 2)
            canvas.clickable(f"{feature} {option}", box, partial(choose, feature, option), sentence(option))
        y = box.bottom + 12


def manner_field(submit: Action, text: str = "") -> TextField:
    hint = "Choose below, or write your own: soft-spoken, and never swears"
    return TextField(demeanour.FIELD, hint, submit, text, max(LONGEST_MANNER, len(text)))


def manner_form(canvas: Canvas, area: Box, field: TextField, age: int) -> None:
    """A click puts a manner's key into the field, so that its wording can follow their age."""
    field.draw(canvas, area.x, area.y, area.width)
    step = (area.width + GAP) // MANNERS_A_ROW
    cards = {"": "Whichever suits them, by their character"}
    cards |= {key: manner.at(age) for key, manner in demeanour.CATALOGUE.items()}
    for number, (key, text) in enumerate(cards.items()):
        row, column = divmod(number, MANNERS_A_ROW)
        box = Box(
            area.x + column * step, area.y + 40 + row * (MANNER_HEIGHT + GAP), step - GAP, MANNER_HEIGHT
        )
        canvas.tile(box, on := field.text.strip().lower() == key)
        first, _, rest = text.partition(", ")
        canvas.text(sentence(first), box.x + 9, box.y + 2, theme.STRONG, theme.INK if on else theme.TEXT)
        canvas.text(
            rest, box.x + 9, box.y + 20, theme.SMALL, theme.INK if on else theme.MUTED, box.width - 14
        )
        canvas.clickable(f"manner {key}", box, partial(field.set, key))
