"""The inspector's frame: whom it shows, its tabs, and the way back."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial

from citysim_app.engine.diary import Diary
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.inspector.circumstances import Circumstances
from citysim_app.ui.inspector.column import Column
from citysim_app.ui.inspector.conversation import Conversation
from citysim_app.ui.inspector.diaries import Diaries
from citysim_app.ui.inspector.header import Header
from citysim_app.ui.inspector.memories import Memories
from citysim_app.ui.inspector.now import Now
from citysim_app.ui.inspector.place import Premises
from citysim_app.ui.inspector.reasons import Reasons
from citysim_app.ui.inspector.ties import Ties
from citysim_app.ui.playing.world_thread import is_large
from citysim_app.ui.widgets.page import Page, Scroller
from citysim_app.world.views.ground import Places
from citysim_app.world.views.place import Place
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Resident

PADDING = 14
STALE_SECONDS, STALE_REASONS_SECONDS = 1, 3
TABS_OF_THE_GONE = ("Memories", "Talk", "Mind", "Life")
LONGEST_TRAIL = 50
TAB_TIPS = {
    "Now": "What they care about and mean to do; needs, the day and mood",
    "Memories": "All that they remember, to search or edit",
    "Talk": "Their conversations",
    "Ties": "Family, friends and enemies",
    "Mind": "Thoughts, news and opinions",
    "Why": "Their latest decisions, laid open",
    "Life": "Health, home, work, character and routine",
    "Money": "Income, spending, savings and debts",
    "Overview": "Hours, events, and the firm or the rent",
    "Who": "Who is here, and who belongs here",
    "History": "What has happened here, and the stories about it",
}

Subject = tuple[int | None, int | None]  # a resident or a place
Tabs = dict[str, Callable[[Page], None]]


class Inspector:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._play, self._scroller = interface, interface.play, Scroller()
        self._header = Header(interface)
        self.column = Column(interface)
        self._diaries = Diaries(interface.play)
        self._now = Now(interface)
        self._memories = Memories(interface, self._scroller)
        self._conversation = Conversation(interface, self._scroller, self.show_memory)
        self._ties = Ties(interface)
        self._reasons = Reasons(interface)
        self._circumstances = Circumstances(interface)
        self._premises = Premises(interface)
        # Residents and places each keep their tab, so that several can be compared.
        self._tab = {"resident": "Now", "place": "Overview"}
        self._subject: Subject = None, None
        self._trail = deque[Subject](maxlen=LONGEST_TRAIL)
        self._header_key: object = None

    def scroll(self, notches: int) -> None:
        self._scroller.scroll(notches)

    def _show_tab(self, of: str, tab: str) -> None:
        self._tab[of] = tab
        self._scroller.to_top()

    def show_memory(self, memory: int) -> None:
        """Of the selected resident."""
        self._play.stop_talking()
        self._tab["resident"] = "Memories"
        self._memories.point_to(memory)

    def _explain(self, who: Resident) -> None:
        if not self._reasons.explain_the_present(who):
            self._show_tab("resident", "Why")

    def go_back(self) -> None:
        """To whoever was inspected before. After a rewind, some of them may not exist."""
        world = self._play.world
        if self._subject != (self._play.selected, self._play.selected_place):
            self._trail.append(self._subject)
        while self._trail:
            resident, place = subject = self._trail.pop()
            if resident is not None and resident < world.population:
                self._interface.visit(resident)
            elif place is not None and place < len(Places(world)):
                self._interface.visit_place(place)
            else:
                continue
            self._turn_to(subject)
            return

    def _turn_to(self, subject: Subject) -> None:
        self._subject = subject
        self._scroller.to_top()
        self._memories.reset()
        # Reading a large journal would hold up a click, so it is read only when asked for.
        if self._tab["resident"] == "Why" and is_large(self._play.world):
            self._tab["resident"] = "Now"

    def draw(self, canvas: Canvas, box: Box) -> None:
        play = self._play
        if (subject := (play.selected, play.selected_place)) != self._subject:
            if self._subject != (None, None):
                self._trail.append(self._subject)
            self._turn_to(subject)
        canvas.panel("inspector", box)
        for edge in (box._replace(height=1), box._replace(y=box.bottom - 1, height=1)):
            canvas.fill(edge, theme.RAISED)
        area = Box(box.x + PADDING, box.y + 12, box.width - 2 * PADDING, box.height - 16)
        if play.conversing and play.conversing.resident == play.selected_in_town:
            self._conversation.draw(canvas, area, play.conversing)
        elif play.selected is not None:
            self._resident(canvas, area, Resident(play.world, play.selected))
        elif play.selected_place is not None:
            self._place(canvas, area, Place(play.world, play.selected_place))
        self._corner(canvas, "Close", box.right - 28, box.y + 6, play.select, "Close (Esc)")
        if self._trail:
            self._corner(canvas, "Back", box.right - 52, box.y + 6, self.go_back, self._interface.tip("back"))

    def _corner(self, canvas: Canvas, name: str, x: float, y: float, action: Action, tip: str) -> None:
        box = Box(x, y, 22, 22)
        canvas.icon(name.lower(), x + 3, y + 3, theme.TEXT if box.contains(*canvas.mouse) else theme.MUTED)
        canvas.clickable(name, box, action, tip, at_once=True)

    def _tabs(self, canvas: Canvas, area: Box, y: float, of: str, tabs: Tabs) -> tuple[str, Box]:
        """Returns the one that is open, and the room below."""
        tab = self._tab[of] if self._tab[of] in tabs else "Life"
        show = partial(self._show_tab, of)
        canvas.tabs(tabs, tab, area._replace(y=y, height=24), show, theme.LIST, TAB_TIPS)
        return tab, area._replace(y=y + 32, height=area.bottom - y - 32)

    def _pages_of(self, who: Resident, diary: Diary) -> Tabs:
        def mind(page: Page) -> None:
            self._memories.write_thoughts(who, page)
            self._circumstances.write_beliefs(who, page)

        tabs: Tabs = {
            "Now": partial(self._now.write, who, diary),
            "Memories": partial(self._memories.write, who),
            "Talk": partial(self._memories.write_talk, who, diary),
            "Ties": partial(self._ties.write, who),
            "Mind": mind,
            "Why": partial(self._reasons.write, who),
            "Life": partial(self._circumstances.write_life, who),
            "Money": partial(self._circumstances.write_money, who),
        }
        return tabs if who.present else {tab: tabs[tab] for tab in TABS_OF_THE_GONE}

    def _resident(self, canvas: Canvas, area: Box, who: Resident) -> None:
        play, diary, words = self._play, self._diaries.of(who.id), self._latest_words(who)
        if (key := (who.id, who.present, play.revision, play.world.tick, words)) != self._header_key:
            self._header_key = key
            self._header.lay_out(who, area.width)
        starred = who.id in self.column.favourites
        y = self._header.draw(canvas, area.x, area.y, starred, partial(self._explain, who))
        tabs = self._pages_of(who, diary)
        tab, below = self._tabs(canvas, area, y, "resident", tabs)
        if tab == "Memories":
            below = self._memories.draw_search(canvas, below)
        # The reasons are read from the world's file, so they do not follow every tick.
        if tab == "Why":
            revision: object = play.city.branch.id, play.halted and play.world.tick
            stale = math.inf if is_large(self._play.world) else STALE_REASONS_SECONDS
        else:
            read_to = diary.until_tick if tab in ("Now", "Talk") else None
            revision, stale = (play.revision, words, read_to, self._memories.revision), STALE_SECONDS
        self._scroller.draw(canvas, below, tabs[tab], (who.id, tab, revision), stale)

    def _latest_words(self, who: Resident) -> object:
        """The model's words come between ticks, and are no edit of the player's."""
        return who.thoughts[-1:], int(Residents(self._play.world).memories_made[who.id])

    def _place(self, canvas: Canvas, area: Box, place: Place) -> None:
        premises = self._premises
        y = premises.draw_header(canvas, place, area.x, area.y, area.width)
        tabs: Tabs = {
            "Overview": partial(premises.write_overview, place),
            "Who": partial(premises.write_people, place),
            "History": partial(premises.write_history, place),
        }
        tab, below = self._tabs(canvas, area, y, "place", tabs)
        self._scroller.draw(canvas, below, tabs[tab], (place.id, tab, self._play.revision), STALE_SECONDS)
