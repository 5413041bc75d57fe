"""A finished survey, as rows of a page."""

from functools import partial

from citysim_app.lab.background.survey import Answered, Digest
from citysim_app.lab.intervals import number
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.widgets.page import Page

OPTION_WIDTH, FIGURE_WIDTH, KIND_WIDTH = 130, 40, 66
COLOURS = {"before": theme.MUTED, "corrected": theme.LINK, "real": theme.GOOD}


def write(page: Page, digest: Digest) -> None:
    page.text(digest.verdict, theme.ACCENT)
    page.gap(6)
    page.text(digest.who_answered)
    page.note(" ".join(digest.notices))
    for question in digest.questions:
        page.gap(12)
        _write_question(page, question)
    page.gap(10)
    page.note(f"The report and the tables are in {digest.report.parent}")


def _write_question(page: Page, question: Answered) -> None:
    page.text(question.text, font=theme.STRONG)
    page.gap(4)
    for at, option in enumerate(question.options):
        for line, (kind, shares) in enumerate(question.shares.items()):
            paint = partial(_bar, page.width, option * (not line), kind, shares[at])
            page.add(theme.LIST.line_height, paint)
        page.gap(4)
    if question.means:
        page.text(f"Mean: {', '.join(f'{number(mean)} {kind}' for kind, mean in question.means.items())}")
    for who, words in question.quotes:
        page.text(words, theme.SPEECH)
        page.note(who, indent=12)
        page.gap(4)
    if question.note:
        page.note(question.note)


def _bar(width: float, option: str, kind: str, share: float, canvas: Canvas, x: float, y: float) -> None:
    canvas.text(option, x, y, theme.LIST, width=OPTION_WIDTH - 8)
    track = Box(x + OPTION_WIDTH, y + 4, width - OPTION_WIDTH - FIGURE_WIDTH - KIND_WIDTH, 9)
    canvas.bar(track, share, COLOURS.get(kind, theme.ACCENT))
    canvas.text_ending_at(f"{share:.0%}", track.right + FIGURE_WIDTH, y, theme.LIST, theme.TEXT)
    canvas.note(kind, track.right + FIGURE_WIDTH + 8, y + 1)
