"""A resident's latest decisions, each of which can be laid open."""

from functools import partial

from citysim_app.engine.explanations import ORDER, Decision
from citysim_app.ui.dialogs.residents.why_dialog import Why, is_rare
from citysim_app.ui.inspector.section import Section
from citysim_app.ui.widgets.decision_words import kind_words
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.core import clock
from citysim_app.world.views import outlook
from citysim_app.world.views.resident import Resident

# Far more are read than shown, or the day's small choices would bury the rare ones.
DECISIONS_READ, EVERYDAY_SHOWN = 60, 12


class Reasons(Section):
    def _latest(self, who: Resident, count: int) -> list[Decision]:
        play = self._play
        if who.id % play.city.journal_stride:
            return []
        return play.city.why(who.id, until_tick=play.world.tick, count=count, names_from=play.present)

    def _open(self, who: Resident, decision: Decision) -> None:
        self._interface.open_dialog(partial(Why, resident=who.id, decision=decision))

    def explain_the_present(self, who: Resident) -> bool:
        """Opens the choice behind what they are doing, if it was one."""
        if who.source == "player":
            given = [decision for decision in self._latest(who, DECISIONS_READ) if decision.kind == ORDER]
            if given:
                self._open(who, given[0])
            return bool(given)
        for decision in self._latest(who, EVERYDAY_SHOWN):
            if decision.kind == "next_activity":
                chosen = next(option for option in decision.options if option.chosen)
                if is_current := outlook.is_busy_with(self._world, who.id, chosen.action, chosen.target):
                    self._open(who, decision)
                return is_current
        return False

    def write(self, who: Resident, page: Page) -> None:
        if who.activity in ("work", "school", "sleep") or (who.travelling and who.place == who.workplace):
            page.note(f"Shifts, school and sleep are routine, not choices. {'. '.join(who.schedule)}.")
            page.gap(8)
        latest = self._latest(who, DECISIONS_READ)
        rare = [decision for decision in latest if is_rare(decision)]
        everyday = [decision for decision in latest if not is_rare(decision)][:EVERYDAY_SHOWN]
        for heading, decisions in (("Bigger choices", rare), ("Everyday choices", everyday)):
            if rare and decisions:
                page.heading(heading)
            for decision in decisions:
                source = "overruled" if decision.overruled else decision.source.replace("player", "you")
                detail = f"{clock.time_text(decision.tick)}  ·  {kind_words(decision.kind)}  ·  {source}"
                explain = partial(self._open, who, decision)
                page.card(sentence(decision.choice), detail, explain, marked=decision.source == "deliberate")
        if not latest:
            sampled = " In a city this large, only some residents' are kept."
            page.note("No free choice is on record yet." + sampled * (self._play.city.journal_stride > 1))
