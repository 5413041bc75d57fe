"""What a resident remembers, has said and has thought. Each can be corrected from here."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from citysim_app.correction.repairs import find_utterance
from citysim_app.engine.diary import Diary, chats_of
from citysim_app.ui.dialogs.correction.fix_dialogs import FixMemory, FixWords
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import BUTTON_HEIGHT, Canvas
from citysim_app.ui.drawing.theme import Box, Font
from citysim_app.ui.host import spoken
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.host.mentions import Mentions
from citysim_app.ui.host.spoken import YOURS
from citysim_app.ui.inspector.section import BESIDE_A_FACE, Section
from citysim_app.ui.widgets.page import LABEL_COLUMN, Page, Scroller
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import moment, when
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.residents.memory import Kind, Line, Memory
from citysim_app.world.state import wording
from citysim_app.world.views import talk
from citysim_app.world.views.resident import Resident

IMPORTANT = 6
MOST_CHATS = 40
EDIT_TIP = "Rewrite it, or have it forgotten"
FIX_TIP = "Rewind to just before this, and fix it"
SORTS: dict[str, Callable[[Memory], bool]] = {
    "All": lambda memory: True,
    "Big": lambda memory: memory.importance >= IMPORTANT,
    "Diary": lambda memory: memory.kind == Kind.REFLECTED,
}
SORT_TIPS = {
    "All": "Every memory",
    "Big": "Those that matter most",
    "Diary": "What they have written of their days",
}


class Memories(Section):
    def __init__(self, interface: Interface, scroller: Scroller) -> None:
        super().__init__(interface)
        self._scroller = scroller
        self._query = TextField("search memories", "Search", lambda: None, longest=80)
        self._sort, self._marked, self._listed = "All", -1, ("", "All")

    @property
    def revision(self) -> object:
        return self._query.text, self._sort, self._marked

    def reset(self) -> None:
        self._query.clear()
        self._sort, self._marked = "All", -1

    def point_to(self, memory: int) -> None:
        self.reset()
        self._marked, self._listed = memory, ("", "All")
        self._scroller.jump_to(memory)

    def draw_search(self, canvas: Canvas, area: Box) -> Box:
        """Returns what is left of the area."""
        self._query.draw(canvas, area.x, area.y, area.width - 174)
        x = area.right - 170
        for sort, tip in SORT_TIPS.items():
            choose = partial(setattr, self, "_sort", sort)
            x = canvas.button(sort, x, area.y, choose, on=sort == self._sort, tip=tip)
        if self._listed != (listed := (self._query.text, self._sort)):
            self._listed, self._marked = listed, -1
            self._scroller.to_top()
        return Box(area.x, area.y + BUTTON_HEIGHT + 8, area.width, area.height - BUTTON_HEIGHT - 8)

    def _matches(self, memory: Memory) -> bool:
        said = (line.text for line in memory.transcript)
        words = " ".join([when(memory, self._world.tick), memory.text, *said])
        wanted = self._query.text.casefold().split()
        return SORTS[self._sort](memory) and all(word in words.casefold() for word in wanted)

    def write(self, who: Resident, page: Page) -> None:
        memories, mentions = {memory.id: memory for memory in who.memories}, self._known_to(who.id)
        found = list(filter(self._matches, reversed(memories.values())))
        if len(found) < len(memories) or not found:
            page.note(f"{len(found)} of {len(memories)} memories" if memories else "None yet.")
            page.gap()
        led_to = {cited: memory.id for memory in memories.values() for cited in memory.cites}
        for memory in found:
            page.anchor(memory.id)
            edit = partial(self._interface.open_dialog, partial(FixMemory, resident=who.id, memory=memory))
            with page.highlighted(memory.id == self._marked):
                with page.with_handle(f"memory {memory.id}", "Edit", edit, EDIT_TIP):
                    self._memory(page, memory, mentions)
                for cited in memory.cites:
                    self._evidence(page, memories.get(cited))
                if memory.id in led_to:
                    show = partial(self.point_to, led_to[memory.id])
                    page.text("Led to a diary entry", font=theme.SMALL, indent=LABEL_COLUMN, action=show)
                for line in memory.transcript:
                    self._line(page, line, LABEL_COLUMN, mentions)
                if memory.conversation != NOTHING and not talk.is_in_words(self._world, memory.conversation):
                    self._offer(page, memory.conversation, memory.tick, (who.id, memory.other), LABEL_COLUMN)
            page.gap()

    def _offer(self, page: Page, conversation: int, tick: int, pair: tuple[int, int], indent: int) -> None:
        """The past that is being shown cannot gain words."""
        if self._play.scrub_tick is None:
            spoken.offer(page, self._play, conversation, tick, pair, indent)

    def _memory(self, page: Page, memory: Memory, mentions: Mentions) -> None:
        label, links = when(memory, self._world.tick), mentions.within(memory.text)
        if memory.kind == Kind.REFLECTED:
            page.text("Diary", theme.REFLECTION, Font(13, "Bold"), label=label)
            page.text(memory.text, theme.REFLECTION, indent=LABEL_COLUMN, links=links)
        else:
            text = memory.text + YOURS["user"] * (memory.kind == Kind.REWRITTEN)
            colour = theme.ACCENT if memory.importance >= IMPORTANT else theme.TEXT
            page.text(text, colour, label=label, links=links)
            if memory.how_often:
                page.note(memory.how_often, LABEL_COLUMN)

    def _evidence(self, page: Page, basis: Memory | None) -> None:
        if basis is None:
            page.note("Rests on: something since forgotten", LABEL_COLUMN)
            return
        with page.clicking(f"evidence {basis.id}", partial(self.point_to, basis.id), "Go to this memory"):
            page.text(f"Rests on: {basis.text}", theme.LINK, theme.SMALL, indent=LABEL_COLUMN)

    def _fixable(self, page: Page, resident: int, tick: int, text: str) -> AbstractContextManager[None]:
        def fix() -> None:
            utterance = find_utterance(self._play.city, resident, tick, text)
            self._interface.open_dialog(partial(FixWords, utterance=utterance))

        return page.clicking(text, fix, FIX_TIP)

    def _line(self, page: Page, line: Line, indent: int, mentions: Mentions) -> None:
        said = spoken.quoted(self._world, line)
        links = [link for link in mentions.within(said) if link.start]
        page.gap(3)
        with self._fixable(page, line.speaker, line.tick, line.text):
            page.text(said, theme.PAPER, spoken.FONT, indent=indent, links=links)

    def write_thoughts(self, who: Resident, page: Page) -> None:
        mentions, thoughts = self._known_to(who.id), who.thoughts
        if thoughts:
            page.heading("Thoughts")
        for thought in reversed(thoughts):
            text, label = f"“{thought.text}”{YOURS[thought.source]}", moment(thought.tick, self._world.tick)
            with self._fixable(page, who.id, thought.tick, thought.text):
                page.text(text, font=spoken.FONT, label=label, links=mentions.within(text))
            page.gap()

    def write_talk(self, who: Resident, diary: Diary, page: Page) -> None:
        world, mentions = self._world, self._known_to(who.id)
        for chat in chats_of(world, who.id, diary)[:MOST_CHATS]:
            self._person(page, chat.partner, room=int(page.width) - 100)
            time = moment(chat.tick, world.tick)
            page.beside(partial(self._time, time), page.width)
            where = wording.whereabouts(world, who.id, chat.place)
            where, facts = where[0].upper() + where[1:], " ".join(chat.facts)
            # A chat known only from memory may say where it was already.
            summary = facts if facts.startswith(where) else f"{where}. {facts}"
            page.note(summary, BESIDE_A_FACE, self._mentions(places=[chat.place]).within(summary))
            for line in chat.lines:
                self._line(page, line, BESIDE_A_FACE, mentions)
            if not talk.is_in_words(world, chat.conversation):
                self._offer(page, chat.conversation, chat.tick, (who.id, chat.partner), BESIDE_A_FACE)
            page.gap(9)
        if page.rows:
            page.note("Only what is in quotation marks is the model's words.")
        else:
            page.note("They have not talked with anyone yet.")

    def _time(self, time: str, canvas: Canvas, x: float, y: float) -> None:
        canvas.text_ending_at(time, x, y + 2, theme.SMALL, theme.MUTED)
