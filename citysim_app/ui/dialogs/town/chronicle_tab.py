"""What has happened to the town, what is happening, and what is to come."""

from functools import partial
from itertools import groupby

from citysim_app.lab.chronicle.markdown import day_title
from citysim_app.ui.dialogs.town.tab import Tab
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action
from citysim_app.ui.widgets.kinds import icon_of
from citysim_app.ui.widgets.page import Page, Panes
from citysim_app.ui.widgets.words import duration, sentence
from citysim_app.world.commands import CancelEvent
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.views import developments
from citysim_app.world.views.developments import DRAMA, Development
from citysim_app.world.views.town import Occurrence

MOST_ENTRIES = 400
TIME_COLUMN = 62
EVERYTHING, WEIGHTY = "Everything", "What mattered"


class ChronicleTab(Tab):
    _filter = EVERYTHING

    def _lay_out(self) -> Panes:
        return Panes((580, self._write_chronicle), (312, self._write_events))

    def _write_chronicle(self, page: Page) -> None:
        world = self._play.world
        latest = developments.since(world, 0)[::-1]
        found = list(zip(latest, developments.areas(world, latest), strict=True))
        filters = EVERYTHING, WEIGHTY, *sorted({sentence(area) for _, area in found})
        page.buttons((name, partial(self._choose, "_filter", name), name == self._filter) for name in filters)
        entries = [
            news
            for news, area in found
            if self._filter in (EVERYTHING, sentence(area))
            or (self._filter == WEIGHTY and news.weight >= DRAMA)
        ][:MOST_ENTRIES]
        for day, of_day in groupby(entries, lambda entry: clock.day_number(entry.tick)):
            page.heading(day_title(day))
            for entry in of_day:
                self._write_entry(page, entry)
        if not entries:
            page.heading("Chronicle")
            page.note("Nothing of that kind has happened." if found else "Nothing of note has happened yet.")
        elif len(entries) == MOST_ENTRIES:
            page.note(f"These are the latest {MOST_ENTRIES} entries.")

    def _write_entry(self, page: Page, entry: Development) -> None:
        time, icon = clock.clock_text(clock.minute_of_day(entry.tick)), icon_of(entry.kind, "town")
        page.add(0, lambda canvas, x, y: canvas.icon(icon, x + TIME_COLUMN - 22, y))
        page.text(entry.text, label=time, indent=TIME_COLUMN, action=self._way_to(entry))
        page.gap(4)

    def _way_to(self, entry: Development) -> Action | None:
        if entry.residents:
            return partial(self._visits.resident, entry.residents[0])
        return None if entry.place is None else partial(self._visits.place, entry.place)

    def _write_events(self, page: Page) -> None:
        town = self._town
        page.heading("Under way")
        for event in (under_way := town.under_way):
            self._write_event(page, event, f"Until {clock.date_text(event.tick + event.minutes)}")
        if not under_way:
            page.note("No event.")
        page.heading("Agenda")
        for event in (agenda := town.agenda):
            when = f"{sentence(clock.date_text(event.tick))}, for {duration(event.minutes)}"
            if event.every_minutes:
                when += f", every {duration(event.every_minutes).removeprefix('1 ')}"
            self._write_event(page, event, when, partial(self._do, CancelEvent(id=event.id)))
        if not agenda:
            page.note("Nothing is scheduled.")

    def _write_event(self, page: Page, event: Occurrence, when: str, cancel: Action | None = None) -> None:
        world = self._play.world
        label = next(kind.label for kind in world.rules.events if kind.key == event.kind)
        page.text(label + f", at {event.strength}%" * (event.strength != 100), font=theme.STRONG)
        if cancel:
            page.link_beside("Cancel", cancel, page.width - 40, theme.SMALL, drop=1)
        if event.place is not None:
            visit = partial(self._visits.place, event.place)
            page.link(wording.place_name(world, event.place), visit, indent=0)
        page.note(when)
        page.gap(8)
