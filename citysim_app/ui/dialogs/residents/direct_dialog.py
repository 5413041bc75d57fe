"""Taking a resident's next decision: where they go, whom they see, and what they set out to do."""

from functools import partial

import numpy as np

from citysim_app.ui.dialogs.residents.goal_form import write_goals
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing.tools import Picker
from citysim_app.ui.widgets.page import Page, Panes
from citysim_app.ui.widgets.portraits import Portrait
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.commands import Command, GoTo, MakeMove, SetGoal
from citysim_app.world.state import wording
from citysim_app.world.views.ground import Places
from citysim_app.world.views.lives import orders
from citysim_app.world.views.lives.orders import Option
from citysim_app.world.views.population import Residents

TABS = PLACE, PERSON, MIND, GOAL = "Go somewhere", "See someone", "On their mind", "Long goal"
MOST_LISTED, ROW = 60, 26


def pick_on_the_map(interface: Interface, resident: int, tab: str) -> None:
    """A click on a building, when a person is wanted, offers those who are in it."""

    def picked(other: int | None, place: int | None) -> None:
        if other == resident or (tab == PLACE and place is not None):
            other = None
        if other is not None or place is not None:
            interface.play.tool = interface.play.notice = None
            shown = tab if other is None else PERSON
            interface.open_dialog(partial(Direct, resident=resident, tab=shown, other=other, place=place))

    name = wording.given_name(interface.play.world, resident)
    hint = (
        f"Click where {name} is to go."
        if tab == PLACE
        else f"Click whom {name} is to see, or their building."
    )
    interface.close_dialogs()
    interface.play.tool = Picker(picked)
    interface.play.tell(f"{hint} Esc cancels.")


class Direct(Dialog):
    size = 760, 540

    def __init__(
        self,
        interface: Interface,
        close: Action,
        *,
        resident: int,
        tab: str,
        other: int | None = None,
        place: int | None = None,
    ) -> None:
        super().__init__(interface, close)
        self._world, self._who = self._play.world, self._play.city.resident(resident)
        self.title = f"Decide for {self._who.name}"
        self._place, self._inside = place, [] if place is None else self._people_at(place)
        known = [tie.other for tie in self._who.relationships]
        self._people = [*dict.fromkeys([*([] if other is None else [other]), *self._inside, *known])]
        self._other = next(iter(self._people), None)
        self._query = TextField("whom or where", "Search", lambda: None, longest=80)
        self._turn_to(tab)

    def _people_at(self, place: int) -> list[int]:
        people = Residents(self._world)
        there = np.flatnonzero((people.place == place) & ~people.travelling & people.present)
        return there[there != self._who.id][:MOST_LISTED].tolist()

    def _turn_to(self, tab: str) -> None:
        self._tab = tab
        self._query.clear()
        self._panes = Panes(
            *{
                PLACE: [(2, self._write_places), (3, self._write_pastimes)],
                PERSON: [(2, self._write_people), (3, self._write_moves)],
                MIND: [(1, self._write_concerns)],
                GOAL: [(1, self._write_goals)],
            }[tab]
        )

    def _content(self, canvas: Canvas, area: Box) -> None:
        canvas.tabs(TABS, self._tab, area._replace(height=26), self._turn_to, theme.STRONG)
        y = area.y + 40
        if self._tab in (PLACE, PERSON):
            self._query.draw(canvas, area.x, y, 276)
            pick = partial(pick_on_the_map, self._interface, self._who.id, self._tab)
            canvas.button("Pick on the map", area.x + 304, y, pick)
            y += 42
        key = self._place, self._other, self._query.text
        self._panes.draw(canvas, area._replace(y=y, height=area.bottom - y), key)

    def _give(self, command: Command, text: str) -> None:
        self._play.do(command)
        self._close()
        order = orders.given(self._play.world, self._who.id)
        progress = f" {order.progress}" if order and order.text == text else ""
        self._play.tell(f"{self._who.given_name} has decided to {text}.{progress}")

    def _row(
        self, page: Page, name: str, detail: str, on: bool, action: Action, face: Portrait | None
    ) -> None:
        def paint(canvas: Canvas, x: float, y: float) -> None:
            canvas.tile(box := Box(x, y, page.width, ROW - 2), on=on)
            left = face.draw(canvas, x + 3, y + 2, 1).right if face else x + 2
            end = canvas.text(
                name, left + 6, y + 4, theme.LIST, theme.INK if on else theme.TEXT, page.width - 36
            )
            if (room := box.right - end - 12) > 30:
                canvas.text(detail, end + 8, y + 5, theme.SMALL, theme.INK if on else theme.MUTED, room)
            canvas.clickable(name, box, action)

        page.add(ROW, paint)

    def _write_places(self, page: Page) -> None:
        world, table, query = self._world, Places(self._world), self._query.text.strip().lower()
        near = orders.places_by_distance(world, self._who.id, homes=bool(query))
        first = [self._who.home, *([] if self._place is None or self._place in near else [self._place])]
        listed = 0
        for place in dict.fromkeys([*first, *near]):
            name, kind = table.name[place], world.rules.place_kinds[table.kind[place]].key.replace("_", " ")
            if query in f"{name} {kind}".lower():
                choose = partial(setattr, self, "_place", place)
                self._row(
                    page,
                    name,
                    "own home" if place == self._who.home else kind,
                    place == self._place,
                    choose,
                    None,
                )
                if (listed := listed + 1) == MOST_LISTED:
                    break
        if not listed:
            page.note("No place matches.")

    def _write_people(self, page: Page) -> None:
        world, query = self._world, self._query.text.strip()
        kinds = {tie.other: tie.kind for tie in self._who.relationships}
        found = self._play.city.search(query) if query else self._people
        people = [
            other
            for other in found[:MOST_LISTED]
            if other != self._who.id and Residents(world).present[other]
        ]
        for other in people:
            detail = f"{Residents(world).age[other]}, {kinds.get(other, 'stranger')}"
            choose = partial(setattr, self, "_other", other)
            self._row(
                page,
                wording.full_name(world, other),
                detail,
                other == self._other,
                choose,
                Portrait(world, other),
            )
        if not people:
            page.note("Nobody matches." if query else "They know nobody yet. Search, or pick on the map.")

    def _write_options(self, page: Page, options: list[tuple[Option, Command]]) -> None:
        matters = {each.slot: each.text for each in self._who.concerns if self._tab == PERSON}
        for option, command in options:
            if not option.obstacle:
                detail = [sentence(orders.when(self._world, option.tick))]
                detail += [matters[option.slot]] if option.slot in matters else []
                page.card(
                    sentence(option.text), "  ·  ".join(detail), partial(self._give, command, option.text)
                )
        closed: dict[str, list[str]] = {}
        for option, _ in options:
            if option.obstacle:
                closed.setdefault(option.obstacle, []).append(option.text)
        for obstacle, texts in closed.items():
            page.note(f"Cannot {texts[0]}{', or the like' * (len(texts) > 1)}: {obstacle}.")
            page.gap(3)

    def _write_pastimes(self, page: Page) -> None:
        if (place := self._place) is None:
            page.note("Choose a place. Work, school and sleep come first, and they go at the next chance.")
            return
        options = orders.at_place(self._world, self._who.id, place)
        self._write_options(
            page, [(each, GoTo(resident=self._who.id, place=place, pastime=each.key)) for each in options]
        )

    def _write_moves_of(self, page: Page, options: list[Option]) -> None:
        who = self._who.id
        self._write_options(
            page,
            [
                (each, MakeMove(resident=who, move=each.key, other=each.other, slot=each.slot))
                for each in options
            ],
        )

    def _write_moves(self, page: Page) -> None:
        if self._other is None:
            page.note("Choose someone.")
        else:
            self._write_moves_of(page, orders.moves(self._world, self._who.id, self._other))

    def _write_concerns(self, page: Page) -> None:
        options = orders.moves(self._world, self._who.id)
        for concern in self._who.concerns:
            if theirs := [each for each in options if each.slot == concern.slot]:
                page.text(concern.text, theme.ACCENT, theme.STRONG)
                page.gap(4)
                self._write_moves_of(page, theirs)
                page.gap(10)
        if not options:
            page.note(
                f"Nothing is on {self._who.given_name}'s mind. Send them to see someone, or give them a goal."
            )

    def _set_goal(self, goal: str, detail: str) -> None:
        self._play.do(SetGoal(resident=self._who.id, goal=goal, detail=detail))
        self._close()
        self._play.tell(f"{self._who.given_name} has a new goal. {self._who.goal}")

    def _write_goals(self, page: Page) -> None:
        write_goals(
            page, self._world, partial(orders.goal_obstacle, self._world, self._who.id), self._set_goal
        )
        page.gap()
        page.note("It takes the place of the goal that they have. For one in your own words, use Whisper.")
