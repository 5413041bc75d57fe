"""What the dialogs of work in the background have in common."""

import webbrowser
from pathlib import Path
from typing import Any

from citysim_app.errors import CitySimError
from citysim_app.lab.background.job import Background
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.playing.play import Play

BAR_LENGTH = 400


def announce(play: Play, title: str, run: Background[Any]) -> None:
    if run.error:
        play.tell(f"The {title.lower()} has failed. Open {title} to see why.", is_problem=True)
    elif run.result:
        play.tell(f"The {title.lower()} is finished. Open {title} for its report.")


def draw_progress(canvas: Canvas, run: Background[Any], x: float, y: float) -> None:
    """Away from the button that starts it, so that a double click does not stop what it has started."""
    x = canvas.button("Cancel", x, y, run.cancel) + 10
    canvas.bar(Box(x, y + 11, BAR_LENGTH, 8), run.share, theme.ACCENT)
    canvas.text("Stopping" if run.cancelled else run.count, x + BAR_LENGTH + 14, y + 6)


def open_report(report: Path) -> None:
    if not webbrowser.open(report.absolute().as_uri()):
        raise CitySimError("No browser could be started. Open the report from its folder.")
