"""Rows of a form, each with its label at the left."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from citysim_app.errors import CitySimError
from citysim_app.llm import PRESETS, stored_models
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.lettering import shortened
from citysim_app.ui.widgets.page import Page, Painting

ROW, LABEL_WIDTH = 36, 124
MODEL_TIPS = {
    "tiny": "The quickest, and the dullest",
    "small": "Made for a laptop",
    "large": "The best reader, for a computer with 8 GB of memory",
    "standard": "Better words, for a fast computer",
}

Value = TypeVar("Value")
Choice = tuple[str, Value, str]  # label, value and tip


def row(page: Page, label: str, paint: Painting) -> None:
    def write_label(canvas: Canvas, x: float, y: float) -> None:
        canvas.text(label, x, y + 6, colour=theme.MUTED, width=LABEL_WIDTH - 6)
        if shortened(label, theme.BODY, LABEL_WIDTH - 6) != label:
            canvas.clickable(f"{label}, in full", theme.Box(x, y, LABEL_WIDTH - 6, ROW), tip=label)

    page.add(ROW, write_label)
    page.beside(paint, LABEL_WIDTH)


def choices(
    name: str,
    offered: Iterable[Choice[Value]],
    current: Value,
    choose: Callable[[Value], object],
    canvas: Canvas,
    x: float,
    y: float,
) -> float:
    for label, value, tip in offered:
        action = partial(choose, value)
        x = canvas.button(f"{name} {label}", x, y, action, label=label, tip=tip, on=value == current)
    return x


def models(current: str) -> list[Choice[str]]:
    try:
        stored = {model.name for model in stored_models()}
    except CitySimError:
        stored = set()
    offered = [
        (name, name, f"{MODEL_TIPS[name]}. {'On this machine' if name in stored else 'To be downloaded'}.")
        for name in PRESETS
    ]
    offered.append(("none", "none", "Residents live their lives, but put nothing into words"))
    if current not in (*PRESETS, "none"):
        offered.append((shortened(current, theme.BODY, 110), current, "The one in use"))
    return offered
