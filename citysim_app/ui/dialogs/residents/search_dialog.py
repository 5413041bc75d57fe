"""Finding residents."""

from functools import partial

from citysim_app.errors import CitySimError
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.resident_card import add_card
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import sentence

MOST_RESULTS = 50


class Search(Dialog):
    title = "Search"
    size = 560, 540

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        hint = "A name, a trait, a job, or something they know"
        self.field = self._query = TextField("query", hint, self._visit_first, longest=80)

    def _visit_first(self) -> None:
        if found := self._play.city.search(self._query.text):
            self._then_close(partial(self._interface.visit, found[0]))

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._query.draw(canvas, area.x, area.y, area.width)
        hint = "Narrow a word with name: trait: job: knows: or profile:, or compare, as in age > 60"
        canvas.note(hint, area.x, area.y + 36)
        results = Box(area.x, area.y + 62, area.width, area.height - 62)
        self._scroller.draw(canvas, results, self._write, self._query.text)

    def _write(self, page: Page) -> None:
        self._scroller.to_top()
        try:
            found = self._play.city.search(self._query.text)
        except CitySimError as error:
            page.note(str(error))
            return
        page.heading(f"{len(found):,} found" + f", the first {MOST_RESULTS}" * (len(found) > MOST_RESULTS))
        for who in map(self._play.city.resident, found[:MOST_RESULTS]):
            text = f"{' and '.join(who.traits).capitalize()}. {sentence(who.doing)}."
            visit = partial(self._then_close, partial(self._interface.visit, who.id))
            add_card(page, self._play.world, who, text, visit)
