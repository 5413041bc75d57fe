"""The town as a whole: its figures, firms, government, culture and chronicle."""

from collections.abc import Callable
from functools import partial

from citysim_app.ui import theme
from citysim_app.ui.canvas import Action, Canvas
from citysim_app.ui.dialogs import Dialog
from citysim_app.ui.play import Play
from citysim_app.ui.theme import Box
from citysim_app.ui.town_chronicle import ChronicleTab
from citysim_app.ui.town_tab import Tab, Visits

TABS: dict[str, type[Tab]] = {
    "Chronicle": ChronicleTab,
}


class TownDialog(Dialog):
    """Names lead to `visit` and `visit_place`; without them, a click only selects."""

    title = "Town"
    size = 960, 600

    def __init__(
        self,
        play: Play,
        close: Action,
        *,
        visit: Callable[[int], object] | None = None,
        visit_place: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__(play, close)
        visits = Visits(
            partial(self._leave_for, visit or play.select),
            partial(self._leave_for, visit_place or partial(play.select, None)),
        )
        self._tabs = {name: make(play, visits) for name, make in TABS.items()}
        self._tab = next(iter(TABS))

    def _leave_for(self, visit: Callable[[int], object], number: int) -> None:
        self._then_close(partial(visit, number))

    def _show_tab(self, name: str) -> None:
        self._tab = name

    def scroll(self, notches: int) -> None:
        self._tabs[self._tab].scroller.scroll(notches)

    def _content(self, canvas: Canvas, area: Box) -> None:
        canvas.tabs(TABS, self._tab, area._replace(y=area.y - 6, height=27), self._show_tab, theme.BODY)
        self._tabs[self._tab].draw(canvas, area._replace(y=area.y + 34, height=area.height - 28))
