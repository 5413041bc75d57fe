"""Wrapped text in which some words are links."""

from collections.abc import Sequence
from typing import NamedTuple

from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.lettering import shortened, width_of, wrapped
from citysim_app.ui.drawing.theme import Colour, Font


class Link(NamedTuple):
    """Counted in characters of the text as `tidy` leaves it."""

    start: int
    end: int
    action: Action


class Piece(NamedTuple):
    text: str
    left: float
    action: Action | None


def tidy(text: str) -> str:
    return " ".join(text.split())


def _pieces(line: str, offset: int, links: Sequence[Link], font: Font) -> list[Piece]:
    spans: list[tuple[int, int, Action | None]] = []
    done = 0
    for link in links:
        start, end = max(link.start - offset, done), min(link.end - offset, len(line))
        if start < end:
            spans += [(done, start, None), (start, end, link.action)]
            done = end
    pieces = []
    for start, end, action in [*spans, (done, len(line), None)]:
        if words := line[start:end].strip():
            before = line[: line.index(words, start)]
            pieces.append(Piece(words, width_of(before, font) if before else 0, action))
    return pieces


def linked_lines(
    text: str, links: Sequence[Link], font: Font, width: float, most_lines: int | None = None
) -> list[list[Piece]]:
    text, offset, found = tidy(text), 0, []
    lines = list(wrapped(text, font, width))
    if most_lines and len(lines) > most_lines:
        lines[most_lines - 1 :] = [shortened(" ".join(lines[most_lines - 1 :]), font, width)]
    for line in lines:
        # A line that was cut short ends in an ellipsis that the text does not have.
        offset = max(text.find(line.removesuffix("…"), offset), offset)
        found.append(_pieces(line, offset, links, font))
        offset += len(line.removesuffix("…"))
    return found


def write_line(
    pieces: Sequence[Piece], font: Font, colour: Colour, canvas: Canvas, x: float, y: float, indent: float = 0
) -> None:
    for text, left, action in pieces:
        if action:
            canvas.link(text, x + indent + left, y, action, font)
        else:
            canvas.text(text, x + indent + left, y, font, colour)
