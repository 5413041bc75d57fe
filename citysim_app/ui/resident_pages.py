"""What the inspector's tabs say about a resident."""

from collections.abc import Callable
from functools import partial

from citysim_app.correction.repairs import Choice, find_utterance
from citysim_app.engine.explanations import Decision
from citysim_app.ui import theme
from citysim_app.ui.decision_words import kind_words
from citysim_app.ui.dialogs import Opener
from citysim_app.ui.fix_dialogs import FixChoice, FixMemory, FixWords
from citysim_app.ui.lettering import shortened
from citysim_app.ui.page import LABEL_COLUMN, Page
from citysim_app.ui.play import Play
from citysim_app.ui.why_dialog import Why, is_rare
from citysim_app.ui.words import counted, moment, sentence
from citysim_app.world import clock, wording
from citysim_app.world.memory import Kind, Memory
from citysim_app.world.story_view import Story
from citysim_app.world.views import Known, Resident

IMPORTANT = 6
# Far more are read than shown, or the day's small choices would bury the rare ones.
DECISIONS_READ, EVERYDAY_SHOWN = 60, 12
TABS_OF_THE_GONE = ("Memories", "Thoughts", "Life")
FIX_TIP = "Click to rewind to just before this, and fix it"
YOURS = {"model": "", "user": " (rewritten by you)"}
ORIGINS = {"routine": "", "intention": "Their own intention", "promise": "A promise"}


def when(memory: Memory, now: int) -> str:
    return "Long ago" if memory.is_backstory else moment(memory.tick, now)


class ResidentPages:
    def __init__(self, play: Play, visit: Callable[[int], None], open_dialog: Opener) -> None:
        self._play, self._visit, self._open_dialog = play, visit, open_dialog
        self.by_tab: dict[str, Callable[[Resident, Page], None]] = {
            "Memories": self._memories,
            "Thoughts": self._thoughts,
            "Plan": self._plan,
            "Mind": self._mind,
            "Why": self._why,
            "Life": self._life,
            "Money": self._money,
        }

    def tabs_of(self, who: Resident) -> list[str]:
        return [tab for tab in self.by_tab if who.present or tab in TABS_OF_THE_GONE]

    def facts(self, page: Page, label: str, residents: list[int]) -> None:
        world = self._play.world
        for number, who in enumerate(residents):
            gone = "" if world.people.present[who] else " (died)" if world.kin.died[who] else " (left)"
            page.fact(
                label * (number == 0), wording.full_name(world, who) + gone, action=partial(self._visit, who)
            )

    def _place_fact(self, page: Page, label: str, place: int) -> None:
        play = self._play
        page.fact(label, wording.place_name(play.world, place), action=partial(play.select, None, place))

    def names(self, page: Page, heading: str, residents: list[int]) -> None:
        if residents:
            page.heading(heading)
            page.links(
                (wording.full_name(self._play.world, who), partial(self._visit, who)) for who in residents
            )

    def _memories(self, who: Resident, page: Page) -> None:
        memories, now = {memory.id: memory for memory in who.memories}, self._play.world.tick
        for memory in reversed(memories.values()):
            edit = partial(self._open_dialog, partial(FixMemory, resident=who.id, memory=memory))
            with page.clicking(f"memory {memory.id}", edit, "Click to edit or forget it"):
                self._memory(page, memory, now)
            for cited in memory.cites:
                basis = memories[cited].text if cited in memories else "something since forgotten"
                page.note(f"Rests on: {basis}", LABEL_COLUMN + 8)
            for line in memory.transcript:
                said = f"{wording.given_name(self._play.world, line.speaker)}: “{line.text}”"
                with page.clicking(
                    line.text, partial(self._fix_words, line.speaker, line.tick, line.text), FIX_TIP
                ):
                    page.text(
                        said + YOURS[line.source],
                        theme.SPEECH,
                        theme.Font(13, "Italic"),
                        indent=LABEL_COLUMN + 8,
                    )
            page.gap()
        if not memories:
            page.note("None yet.")

    def _memory(self, page: Page, memory: Memory, now: int) -> None:
        if memory.kind == Kind.REFLECTED:
            page.text("Reflection", theme.REFLECTION, theme.Font(13, "Bold"), label=when(memory, now))
            page.text(memory.text, theme.REFLECTION, indent=LABEL_COLUMN)
        else:
            colour = theme.ACCENT if memory.importance >= IMPORTANT else theme.TEXT
            page.text(
                memory.text + YOURS["user"] * (memory.kind == Kind.REWRITTEN), colour, label=when(memory, now)
            )

    def _fix_words(self, resident: int, tick: int, text: str) -> None:
        self._open_dialog(partial(FixWords, utterance=find_utterance(self._play.city, resident, tick, text)))

    def _thoughts(self, who: Resident, page: Page) -> None:
        for thought in reversed(who.thoughts):
            with page.clicking(
                thought.text, partial(self._fix_words, who.id, thought.tick, thought.text), FIX_TIP
            ):
                page.text(
                    f"“{thought.text}”{YOURS[thought.source]}",
                    label=moment(thought.tick, self._play.world.tick),
                )
            page.gap()
        if not page.rows:
            page.note("None yet.")

    def _plan(self, who: Resident, page: Page) -> None:
        page.heading("Goal")
        page.text(sentence(who.goal))
        revised = who.plan_revised_tick
        page.heading("Ahead" if revised is None else f"Ahead, revised {clock.time_text(revised)}")
        for item in who.plan:
            origin = ORIGINS[item.origin]
            page.text(
                sentence(item.text), theme.ACCENT if origin else theme.TEXT, label=clock.time_text(item.tick)
            )
            if origin:
                page.note(origin, LABEL_COLUMN)
            page.gap()

    def _mind(self, who: Resident, page: Page) -> None:
        page.heading(f"Mood {who.mood:+}")
        for reason in (reasons := who.mood_reasons):
            colour = theme.GOOD if reason.points >= 0 else theme.BAD
            page.text(sentence(reason.text), colour, label=f"{reason.points:+}")
            page.note(f"Until {moment(reason.until_tick, self._play.world.tick)}", LABEL_COLUMN)
        if not reasons:
            page.note("Nothing in particular weighs on it.")
        page.heading("Knows")
        for known in reversed(knowledge := who.knowledge):
            self._known(page, known)
        if not knowledge:
            page.note("No news yet.")
        page.heading("People, and how much they are liked")
        for tie in who.relationships:
            name = shortened(wording.full_name(self._play.world, tie.other), theme.LIST, 128)
            page.link(name, partial(self._visit, tie.other), label=tie.kind.capitalize(), indent=84)
            page.balance(tie.liking)
        page.heading("Opinions")
        for topic, opinion in who.opinions.items():
            page.text(sentence(topic))
            page.balance(opinion)
            page.gap(2)

    def _known(self, page: Page, known: Known) -> None:
        world = self._play.world
        page.text(known.text, label=moment(known.tick, world.tick))
        if known.heard_from is None:
            origins = {"event": "At first hand", "news": "From the news", "goal": "A private goal"}
            page.note(origins.get(Story(world, known.story).kind, "A private memory"), LABEL_COLUMN)
        else:
            teller = wording.full_name(world, known.heard_from)
            page.link(f"From {teller}", partial(self._visit, known.heard_from))
        page.note(f"Believes it {known.belief}%" + ", and passes it on" * known.retells, LABEL_COLUMN)
        page.gap()

    def _why(self, who: Resident, page: Page) -> None:
        play = self._play
        latest = play.city.why(
            who.id, until_tick=play.world.tick, count=DECISIONS_READ, names_from=play.present
        )
        rare = [decision for decision in latest if is_rare(decision)]
        everyday = [decision for decision in latest if not is_rare(decision)][:EVERYDAY_SHOWN]
        for heading, decisions in (("Bigger choices", rare), ("Everyday choices", everyday)):
            if rare and decisions:
                page.heading(heading)
            for decision in decisions:
                self._decision(page, who, decision)
        if not page.rows:
            sampled = " In a city this large, only some residents' are kept." * (play.city.journal_stride > 1)
            page.note(f"No free choice is on record yet.{sampled}")

    def _decision(self, page: Page, who: Resident, decision: Decision) -> None:
        fix = partial(self._open_dialog, partial(FixChoice, choice=Choice(who.id, decision)))
        source = "overruled" if decision.overruled else decision.source
        page.card(
            sentence(decision.choice),
            f"{clock.time_text(decision.tick)}  ·  {kind_words(decision.kind)}  ·  {source}",
            partial(self._open_dialog, partial(Why, name=who.given_name, decision=decision, fix=fix)),
            marked=decision.source == "deliberate",
        )

    def _life(self, who: Resident, page: Page) -> None:
        if who.present:
            page.meter("Health" + " (unwell)" * who.ill, who.health, theme.BAD if who.ill else theme.GOOD)
        page.meter("Skill", who.skill, theme.LINK)
        page.meter("Standing", who.standing, theme.REFLECTION)
        page.gap()
        self._place_fact(page, "Home" if who.present else "Last home", who.home)
        if who.workplace is not None:
            self._place_fact(page, "School" if who.job == "pupil" else "Work", who.workplace)
        self.facts(page, "Partner", [] if who.partner is None else [who.partner])
        self.facts(page, "Parents", who.parents)
        self.facts(page, "Children", who.children)
        if who.movement:
            page.fact("Campaigns to", who.movement, theme.ACCENT)
        if ways := who.ways:
            page.heading("Ways")
            for way in ways:
                page.text(sentence(way))
        if who.present:
            page.heading("Routine")
            for line in who.schedule:
                page.text(line)
        for private in (False, True):
            for field, text in who.fields(private=private).items():
                page.heading(field + " (private)" * private)
                page.text(text)
        if who.present:
            self.names(page, "Lives with", who.housemates)
            self.names(page, "Friends", who.friends)

    def _money(self, who: Resident, page: Page) -> None:
        if (money := who.money) is None:
            return
        page.fact(
            "Own wage", f"{wording.money(money.wage_cents)} a day, before tax" if money.wage_cents else "None"
        )
        for number, place in enumerate(money.owns):
            self._place_fact(page, "Owns" * (number == 0), place)
        page.heading(f"Household of {money.household_size}")
        page.fact("Income", f"{wording.money(money.income_cents)} a day, after tax")
        for label, cents in (("Rent", money.rent_cents), ("Food", money.food_cents)):
            page.fact(label, f"{wording.money(cents)} a day" if cents else "None")
        page.fact(
            "Larder",
            counted(money.meals_in_larder, "meal"),
            theme.TEXT if money.meals_in_larder else theme.BAD,
        )
        page.gap()
        page.fact("Cash", wording.money(money.cash_cents))
        page.fact("In the bank", wording.money(money.deposit_cents))
        for label, cents in (("Loan", money.loan_cents), ("Rent arrears", money.arrears_cents)):
            page.fact(label, wording.money(cents) if cents else "None", theme.BAD if cents else theme.TEXT)
