"""The dialogs that put an event or a building tool in the player's hand."""

import re
from functools import partial

from citysim_app.errors import CitySimError
from citysim_app.ui.drawing import art, theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing.tools import DemolishTool, EventTool, GroundTool, PlaceTool, Tool
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.commands.planning import LONGEST_NAME
from citysim_app.world.core import clock
from citysim_app.world.core.layout import OUTDOOR_KINDS
from citysim_app.world.events import construction
from citysim_app.world.events.lifecycle import STRONGEST, WEAKEST
from citysim_app.world.rules.catalogue import LONGEST_EVENT_MINUTES, EventKind
from citysim_app.world.state import wording

COLUMNS, EVENT_ROWS, GAP = 4, 6, 6
TARGETS = {"place": "a place", "firm": "a shop, an office or a factory", "road": "a road"}
LONGEST_ENTRY = 12


def _card(
    canvas: Canvas, box: Box, name: str, icon: str, action: Action, detail: str = "", on: bool = False
) -> None:
    canvas.tile(box, on)
    canvas.picture(Box(box.x + 6, box.y + (box.height - 32) // 2, 32, 32), art.load().sprites[f"icon_{icon}"])
    y, room = box.y + (box.height - 18) // 2 - 8 * bool(detail), box.width - 50
    canvas.text(name, box.x + 46, y, theme.STRONG, theme.INK if on else theme.TEXT, room)
    if detail:
        canvas.note(detail, box.x + 46, y + 18, room)
    canvas.clickable(name, box, action)


def _slot(area: Box, number: int, height: int) -> Box:
    (row, column), step = divmod(number, COLUMNS), (area.width + GAP) // COLUMNS
    return Box(area.x + column * step, area.y + row * (height + GAP), step - GAP, height)


def _duration_text(minutes: int) -> str:
    """As `clock.parse_duration` reads it."""
    parts = (minutes // clock.DAY, "d"), (minutes % clock.DAY // clock.HOUR, "h"), (minutes % clock.HOUR, "m")
    return "".join(f"{count}{unit}" for count, unit in parts if count)


class EventPicker(Dialog):
    title = "Events"
    size = 720, 580

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        hints = {"strength": "100", "length": "usual", "delay": "now", "repeat": "never"}
        self._strength, self._length, self._delay, self._every = (
            TextField(name, hint, self._go, longest=LONGEST_ENTRY) for name, hint in hints.items()
        )
        self._first_row = 0
        self._choose(self._play.world.rules.events[0])

    def _choose(self, kind: EventKind) -> None:
        self._kind = kind
        self._length.set(_duration_text(kind.minutes))

    def scroll(self, notches: int) -> None:
        rows = -(-len(self._play.world.rules.events) // COLUMNS)
        self._first_row = max(min(self._first_row + notches, rows - EVENT_ROWS), 0)

    def _tool(self) -> EventTool:
        strength = self._strength.text.strip().removesuffix("%").strip() or "100"
        if not (strength.isdecimal() and WEAKEST <= int(strength) <= STRONGEST):
            raise CitySimError(f"A strength of {strength!r} will not do. Choose {WEAKEST} to {STRONGEST}.")
        minutes, delay, every = (
            clock.parse_duration(field.text) if field.text.strip() else usual
            for field, usual in ((self._length, self._kind.minutes), (self._delay, 0), (self._every, 0))
        )
        if not 1 <= minutes <= LONGEST_EVENT_MINUTES:
            raise CitySimError("An event cannot last that long. Choose from a minute to 365 days.")
        if 0 < every < clock.HOUR:
            raise CitySimError("An event cannot repeat that often. Choose an hour or more.")
        # Only the agenda can repeat an event, and it begins with the next minute.
        return EventTool(self._kind, int(strength), minutes, max(delay, min(every, 1)), every)

    def _go(self) -> None:
        tool = self._tool()
        if tool.kind.aim == "town":
            self._play.use(tool, (0, 0), (0, 0))
        else:
            self._play.take(tool, f"Click {TARGETS[tool.kind.aim]}.")
        self._close()

    def _content(self, canvas: Canvas, area: Box) -> None:
        kinds, first = self._play.world.rules.events, self._first_row * COLUMNS
        shown = kinds[first : first + COLUMNS * EVENT_ROWS]
        for number, kind in enumerate(shown):
            icon, choose = art.load().icon_for(kind.key), partial(self._choose, kind)
            _card(canvas, _slot(area, number, 40), kind.label, icon, choose, on=kind.key == self._kind.key)
        if len(shown) < len(kinds):
            more = f"{first + 1} to {first + len(shown)} of {len(kinds)}; scroll for more"
            canvas.note(more, area.x + 90, area.y - 36)

        y = area.bottom - 218
        news = wording.fill(self._kind.news, "the place you choose", cause="their sorest grievance")
        canvas.text(news, area.x, y, theme.QUOTE, width=area.width)
        usual = _duration_text(self._kind.minutes)
        for label, field, presets in (
            ("Strength, %", self._strength, {"Mild": "50", "Usual": "", "Strong": "200", "Extreme": "400"}),
            ("Lasts", self._length, {"As usual": usual, "An hour": "1h", "A day": "1d", "A week": "7d"}),
            ("Starts in", self._delay, {"Now": "", "3 hours": "3h", "1 day": "1d", "7 days": "7d"}),
            ("Repeats every", self._every, {"Never": "", "Day": "1d", "Week": "7d", "30 days": "30d"}),
        ):
            y += 36
            canvas.text(label, area.x, y + 6, colour=theme.MUTED)
            field.draw(canvas, area.x + 110, y, 90)
            canvas.options(presets, field.text, area.x + 210, y, field.set)
        y = area.bottom - 30
        canvas.note("Type times as 30m, 6h or 1d12h.", area.x, y + 8)
        later = self._delay.text.strip() or self._every.text.strip()
        label = "Choose where" if self._kind.aim != "town" else "Schedule it" if later else "Start it now"
        canvas.button("Go", area.right - 110, y, self._go, label=label, primary=True)


class BuildPicker(Dialog):
    title = "Build"
    size = 720, 440

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._name = TextField("place name", "A name of your own", lambda: None, longest=LONGEST_NAME)
        self._size = TextField("place size", "Size, as 8x6", lambda: None, longest=LONGEST_ENTRY)

    def _typed_size(self) -> tuple[int, int] | None:
        typed = self._size.text.strip().lower()
        found = re.fullmatch(r"([0-9]+) *[x\N{MULTIPLICATION SIGN}] *([0-9]+)", typed)
        sides = range(construction.SMALLEST_SIDE, construction.LARGEST_SIDE + 1)
        fits = found and int(found[1]) in sides and int(found[2]) in sides
        return (int(found[1]), int(found[2])) if found and fits else None

    def _take_place(self, kind: str) -> None:
        if (size := self._typed_size()) is None and self._size.text.strip():
            raise CitySimError(
                f"{self._size.text!r} will not do for a size. Give two sides of "
                f"{construction.SMALLEST_SIDE} to {construction.LARGEST_SIDE} tiles, as in 8x6."
            )
        tool = PlaceTool(kind, size, self._name.text.strip() or None)
        self._take(tool, "Click open ground, best beside a road.")

    def _take(self, tool: Tool, hint: str) -> None:
        self._then_close(partial(self._play.take, tool, hint))

    def _content(self, canvas: Canvas, area: Box) -> None:
        world, paving = self._play.world, construction.PAVING_CENTS_A_TILE
        a_tile = f"{wording.money(paving)} a tile"
        road_hint = "Drag to lay a road. Over water it is a bridge."
        cards: list[tuple[str, str, str, Tool, str]] = [
            ("Road or bridge", "road", a_tile, GroundTool("road"), road_hint),
            ("Clear ground", "open", a_tile, GroundTool("open"), "Drag to clear trees, roads and water."),
            ("Demolish", "demolish", "Free", DemolishTool(), "Click a building, a park or a square."),
        ]
        for number, (name, icon, detail, tool, hint) in enumerate(cards):
            _card(canvas, _slot(area, number, 48), name, icon, partial(self._take, tool, hint), detail)
        for number, kind in enumerate(world.rules.place_kinds):
            width, height = self._typed_size() or kind.size
            price = paving if kind.key in OUTDOOR_KINDS else construction.BUILDING_CENTS_A_TILE
            name, icon = kind.key.replace("_", " ").capitalize(), art.load().icon_for(kind.key, "build")
            detail = f"{width} x {height}, {wording.money(width * height * price)}"
            box = _slot(area._replace(y=area.y + 68), number, 48)
            _card(canvas, box, name, icon, partial(self._take_place, kind.key), detail)
        self._name.draw(canvas, area.x, area.bottom - 58, 240)
        self._size.draw(canvas, area.x + 246, area.bottom - 58, 110)
        canvas.note("Optional; fill in before you choose a place.", area.x + 366, area.bottom - 50)
        funds = wording.money(self._play.city.town.treasury_cents)
        note = f"The town pays, and may go into debt. It has {funds}."
        canvas.text(note, area.x, area.bottom - 18, theme.LIST, theme.MUTED)
