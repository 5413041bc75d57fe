"""How a story is told in the Stories panel: as a card in the list, and in full."""

from collections.abc import Callable
from functools import partial

from citysim_app.minds.tasks.retelling import Notes
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host import spoken
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.kinds import icon_of
from citysim_app.ui.widgets.page import Page, Row
from citysim_app.ui.widgets.portraits import Portrait
from citysim_app.ui.widgets.prose import linked_lines, write_line
from citysim_app.ui.widgets.words import counted, duration, moment, sentence
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.developments import DRAMA
from citysim_app.world.views.lives.arcs import Arc, Beat
from citysim_app.world.views.lives.concerns import Concern

FACE, MOST_IN_THE_CAST, MOST_LOOSE_ENDS, MOST_BEATS = 36, 10, 6, 60
THREAD, CAST_STEP = 18, 62
Visit = Callable[[int], object]


def _state(arc: Arc) -> str:
    return "still open" if arc.open else "over"


def add_card(page: Page, world: World, arc: Arc, show: Action, *, is_new: bool, is_followed: bool) -> None:
    faces, title, kind = [Portrait(world, who) for who in arc.residents[:2]], arc.title, arc.kind
    left = 10 + len(faces) * FACE + 4
    titles = linked_lines(title, (), theme.STRONG, page.width - left - 18, 2)
    latest = linked_lines(arc.beats[-1].brief, (), theme.LIST, page.width - 20, 2)
    facts = (
        f"{sentence(kind)} · {counted(arc.length, 'beat')} · {'following' if is_followed else _state(arc)}"
    )
    when, name, is_open = moment(arc.last_tick, world.tick), f"story {arc.id}", arc.open
    height = 74 + len(latest) * theme.LIST.line_height

    def paint(canvas: Canvas, x: float, y: float) -> None:
        box = Box(x, y, page.width, height)
        canvas.rounded(box, theme.RAISED if box.contains(*canvas.mouse) else theme.BACKDROP)
        canvas.clickable(name, box, show, at_once=True)
        for number, face in enumerate(faces):
            face.draw(canvas, x + 10 + number * FACE, y + 8, 2)
        for number, line in enumerate(titles):
            top = y + 26 - 9 * len(titles) + 18 * number
            write_line(line, theme.STRONG, theme.TEXT if is_open else theme.MUTED, canvas, x + left, top)
        if is_new:
            canvas.rounded(Box(box.right - 15, y + 8, 8, 8), theme.ACCENT)
        for number, line in enumerate(latest):
            write_line(line, theme.LIST, theme.TEXT, canvas, x + 10, y + 49 + number * theme.LIST.line_height)
        canvas.icon(icon_of(kind), x + 9, box.bottom - 22)
        colour = theme.ACCENT if is_followed else theme.MUTED
        canvas.text(facts, x + 30, box.bottom - 21, theme.SMALL, colour, page.width - 100)
        canvas.text_ending_at(when, box.right - 8, box.bottom - 21, theme.SMALL, theme.MUTED)

    page.add(height + 6, paint)


def write_head(page: Page, world: World, arc: Arc, visit: Visit) -> None:
    page.text(arc.title, theme.TEXT, theme.TITLE)
    page.gap(3)
    span = f" in {duration(arc.last_tick - arc.first_tick)}" * (arc.last_tick > arc.first_tick)
    page.note(f"{sentence(arc.kind)} · {counted(arc.length, 'beat')}{span} · {_state(arc)}", indent=21)
    icon = icon_of(arc.kind)
    page.beside(lambda canvas, x, y: canvas.icon(icon, x, y - 1))
    page.gap(9)

    def paint(who: int, face: Portrait, names: tuple[str, str], canvas: Canvas, x: float, y: float) -> None:
        box = Box(x, y, CAST_STEP - 4, 54)
        drawn = face.draw(canvas, x + (box.width - 34) / 2, y, 2)
        if box.contains(*canvas.mouse):
            canvas.outline(drawn.shrunk(-2), theme.ACCENT)
        indent = max((box.width - width_of(names[0], theme.SMALL)) / 2, 0)
        canvas.text(names[0], x + indent, y + 38, theme.SMALL, theme.LINK, box.width)
        canvas.clickable(f"cast {who}", box, partial(visit, who), names[1])

    cast = (
        partial(
            paint, who, Portrait(world, who), (wording.given_name(world, who), wording.full_name(world, who))
        )
        for who in arc.residents[:MOST_IN_THE_CAST]
    )
    page.grid(56, int(page.width + 4) // CAST_STEP, CAST_STEP, cast)


def write_retelling(page: Page, play: Play, notes: Notes | None) -> None:
    retellings = play.retellings
    if notes and (kept := retellings.kept.get(notes)):
        page.gap(6)
        page.text(kept.text, theme.PAPER, spoken.FONT)
        page.gap(2)
        page.note(f"Retold by {kept.model}")
    elif retellings.in_hand and retellings.in_hand[0] == notes:
        page.gap(6)
        page.note(f"{play.thinking.voice_name} is retelling it…")


def _write_loose_end(page: Page, world: World, who: int, concern: Concern, visit: Visit) -> None:
    name, face = wording.given_name(world, who), Portrait(world, who)
    plan = f", and means to {concern.intention}" if concern.intention else ""
    with page.clicking(f"loose end {who}", partial(visit, who), ""):
        first = len(page.rows)
        page.text(concern.text, indent=26)
        page.text(f"{name} feels {concern.feeling}{plan}.", theme.ACCENT, indent=26)
        if concern.errand:
            page.note(concern.errand, indent=26)
        if concern.steps:
            page.note(f"{concern.progress} of {counted(concern.steps, 'step')} taken.", indent=26)
    row = page.rows[first]
    page.rows[first] = Row(
        row.height, lambda canvas, x, y: (row.paint(canvas, x, y), face.draw(canvas, x, y - 1, 1))
    )
    page.gap(7)


def write_loose_ends(page: Page, world: World, arc: Arc, visit: Visit) -> None:
    if arc.loose_ends:
        page.heading("Still open")
    for who, concern in arc.loose_ends[:MOST_LOOSE_ENDS]:
        _write_loose_end(page, world, who, concern, visit)


def _write_beat(page: Page, world: World, beat: Beat, see: Action, is_shown: bool, is_last: bool) -> None:
    where = "" if beat.place is None else f" · {wording.place_name(world, beat.place)}"
    label = sentence(clock.date_text(beat.tick)) + where
    colour = theme.ACCENT if beat.stakes >= DRAMA else theme.MUTED
    lines = linked_lines(beat.brief, (), theme.LIST, page.width - THREAD)
    height = 25 + len(lines) * theme.LIST.line_height

    def paint(canvas: Canvas, x: float, y: float) -> None:
        box = Box(x - 4, y - 2, page.width + 6, height - 3)
        if is_shown or box.contains(*canvas.mouse):
            canvas.rounded(box, theme.RAISED if is_shown else theme.RULE)
        if not is_last:
            canvas.fill(Box(x + 4, y + 8, 2, height), theme.HOVERED)
        canvas.rounded(Box(x + 1, y + 4, 8, 8), colour)
        # A tooltip would hide the beat before.
        is_offered = box.contains(*canvas.mouse) and not is_shown
        canvas.note(label, x + THREAD, y, page.width - THREAD - 44 * is_offered)
        if is_offered:
            canvas.text_ending_at("See it", box.right - 6, y, theme.SMALL, theme.LINK)
        for number, line in enumerate(lines):
            write_line(
                line, theme.LIST, theme.TEXT, canvas, x + THREAD, y + 16 + number * theme.LIST.line_height
            )
        canvas.clickable(f"beat {beat.id}", box, see)

    page.anchor(beat.id)
    page.add(height, paint)


def _write_words(page: Page, play: Play, beat: Beat, is_last: bool) -> None:
    def paint(row: Row, canvas: Canvas, x: float, y: float) -> None:
        canvas.fill(Box(x + 4, y, 2, row.height + 8), theme.HOVERED)
        row.paint(canvas, x, y)

    first = len(page.rows)
    for line in beat.transcript:
        page.text(spoken.quoted(play.present, line), theme.PAPER, spoken.FONT, indent=THREAD)
        page.gap(3)
    if beat.conversation is not None and not beat.transcript:
        spoken.offer(page, play, beat.conversation, beat.tick, beat.present, THREAD)
    if len(page.rows) > first:
        page.gap(8)
    if not is_last:
        page.rows[first:] = [Row(row.height, partial(paint, row)) for row in page.rows[first:]]


def write_beats(page: Page, play: Play, arc: Arc, see: Callable[[int], object], shown: int | None) -> None:
    page.heading("What has happened")
    page.gap(3)
    if (earlier := arc.length - MOST_BEATS) > 0:
        page.note(f"After {counted(earlier, 'earlier beat')}:")
    for beat in arc.beats[-MOST_BEATS:]:
        is_last = beat is arc.beats[-1]
        _write_beat(page, play.present, beat, partial(see, beat.id), beat.id == shown, is_last)
        _write_words(page, play, beat, is_last)
