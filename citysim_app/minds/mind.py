"""Shares the model's time out by purpose, and chooses whom it works for next."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

import numpy as np

from citysim_app.minds.conversation import answering
from citysim_app.minds.learning.fitting import Learner
from citysim_app.minds.learning.syllabus import Syllabus
from citysim_app.minds.reading import appraisal
from citysim_app.minds.running import attention, scope
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Runner, Task, Voice, Work
from citysim_app.minds.tasks import deliberation, thoughts
from citysim_app.minds.tasks.priming import Priming
from citysim_app.minds.tasks.ready_thoughts import ReadyThoughts
from citysim_app.minds.tasks.scenario_work import Errand, Errands
from citysim_app.minds.tasks.talk import chats, speech
from citysim_app.minds.tasks.talk.rehearsals import Rehearsals
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.decisions import questions
from citysim_app.world.residents import stories
from citysim_app.world.views import developments
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.talk import Part

CLICK, NEWS, WATCHED, BACKGROUND = range(4)
# One running and one waiting: the model never idles, and no prompt goes stale in the queue.
TASKS_IN_HAND = 2
# Shares of the model's time while the clock runs free.
SHARES = {"decision": 30, "talk": 28, "thought": 20, "practice": 14, "reflection": 5, "invention": 3}
# A clock that waits hands its budget out in lots, since the model works faster on several tasks at once.
TASKS_IN_A_LOT = 8
MINUTES_BETWEEN_LOTS = {"decision": 15, "talk": 60, "thought": 60, "practice": 10, "reflection": 60}
# On top of the budget, until every kind has a first policy: that takes about half a game hour.
BASICS_A_TICK = 6
# After failing, the same work is not tried again for this long.
RETRY_MINUTES = 20
READYING = "readying"
OF_STORIES = ("reading", "appraisal")
# Beside a voice, the model that decides does only these.
DECIDING = ("decision", "practice", "appraisal")
# Only so many of those in view are kept with a thought.
MOST_READY = 100
WORTH_WATCHING, MINUTES_BETWEEN_LOOKS = 8, 5


class Mind:
    def __init__(
        self, runner: Runner, context: Context, learner: Learner, keeps_a_primer: bool = False
    ) -> None:
        self.runner, self.context, self.learner = runner, context, learner
        self._focus, self._knows_the_view = attention.Focus(), False
        self._owed: dict[str, int] = {}
        self._basics_owed = 0
        self._voice_made_ready: Voice | None = None
        self._seconds_per_decision = 1.0
        self._last_decision: Task | None = None
        self._minutes_needed = 0.0
        self._syllabus = Syllabus(learner)
        self._priming = Priming(runner, context, learner, keeps_a_primer)
        self._errands = Errands(context, learner)
        self.thoughts = ReadyThoughts(runner, context)
        self._worth_watching: tuple[int, list[int]] = -1, []
        self._rehearsals = Rehearsals(context, self._start_scene, runner.drop)
        # By purpose, the keys taken up lately and the tick until which they are left alone.
        self._taken: dict[str, dict[int, int]] = {}
        self._starters: dict[str, Callable[[], bool]] = {
            "decision": self._start_decision,
            "talk": self._start_talk,
            "thought": self._start_thought,
            "practice": self._start_practice,
            "reflection": self._start_reflection,
            "invention": self._start_invention,
        }

    def watch(self, selected: int | None, in_view: Iterable[int]) -> None:
        self._focus = attention.Focus(selected, tuple(in_view), self._focus.likely)
        self._knows_the_view = True

    def _look_ahead(self, minutes_per_second: float) -> None:
        """Works out who may be clicked, and gives those of them who have no thought a first."""
        world, in_view = self.context.world, self._focus.in_view
        if self._worth_watching[0] != (
            look := world.tick // MINUTES_BETWEEN_LOOKS // max(int(minutes_per_second), 1)
        ):
            self._worth_watching = (
                look,
                [each.resident for each in developments.worth_watching(world, WORTH_WATCHING)],
            )
        likely = tuple(dict.fromkeys([*in_view[: attention.MOST_NEAR], *self._worth_watching[1]]))
        self._focus = replace(self._focus, likely=likely)
        if self._knows_the_view:
            self.thoughts.fill(in_view[:MOST_READY], minutes_per_second, NEWS)
            self.thoughts.fill(self._worth_watching[1], minutes_per_second, WATCHED)
            if self.runner.voice is not self._voice_made_ready:
                self._ready_the_voice()

    def _ready_the_voice(self) -> None:
        """A slow voice takes longer over a conversation's instructions than anyone takes to type."""
        self._voice_made_ready = self.runner.voice
        if self.runner.voice and all(task.purpose != READYING for task in self.runner.tasks):
            work = answering.get_ready_for_anyone(self.context)
            self.runner.start(Task(work, READYING, NEWS, is_extra=True))

    def working_for(self, purpose: str) -> list[int]:
        residents = [task.resident for task in self.runner.tasks if task.purpose == purpose]
        return [resident for resident in residents if resident is not None]

    def _left_alone(self, purpose: str) -> dict[int, int]:
        tick, taken = self.context.world.tick, self._taken.get(purpose, {})
        self._taken[purpose] = {key: until for key, until in taken.items() if until > tick}
        return self._taken[purpose]

    def _is_watched(self, resident: int) -> bool:
        return resident in (self._focus.selected, *self._focus.in_view, *self._focus.likely)

    def _begin(
        self, work: Work[object], purpose: str, resident: int | None, key: int, minutes: int = RETRY_MINUTES
    ) -> bool:
        self._left_alone(purpose)[key] = self.context.world.tick + minutes
        decides = purpose == "decision"
        watched = resident is not None and self._is_watched(resident)
        priority = NEWS if purpose in OF_STORIES else WATCHED if watched or decides else BACKGROUND
        task = self.runner.start(Task(work, purpose, priority, resident, key if decides else None))
        if decides:
            if self._last_decision and self._last_decision.seconds:
                self._seconds_per_decision += (self._last_decision.seconds - self._seconds_per_decision) / 4
            self._last_decision = task
        return True

    def _start_errand(self, errand: Errand | None = None) -> bool:
        in_hand = {task.question for task in self.runner.tasks if task.question is not None}
        errand = errand or self._errands.next(self._focus.selected, in_hand)
        return errand is not None and self._begin(*errand)

    @property
    def _purposes(self) -> set[str]:
        """Those that the world's scenario leaves the town. Its other decisions are habit's."""
        names = set(scope.of(self.context.world))
        return names & SHARES.keys() | ({"decision", "practice"} if names - set(scope.WORDS) else set())

    def _start_decision(self, among: Array | None = None) -> bool:
        world, taken = self.context.world, self._left_alone("decision")
        row = attention.next_question(world, self._focus, taken, self._minutes_needed, among)
        if row is None:
            return False
        question = questions.read(world, row)
        work = deliberation.deliberate(self.context, self.learner, question)
        minutes = question.deadline_tick - world.tick + 2
        return self._begin(work, "decision", question.resident, question.id, minutes)

    def _start_thought(self) -> bool:
        taken = [*self._left_alone("thought"), *self.working_for("thought")]
        if self.thoughts.improve([who for who in self._focus.likely if who not in taken], WATCHED):
            return True
        who = attention.next_thinker(self.context.world, self._focus, taken)
        if who is not None and not self._knows_the_view:
            # Nobody waits for it. A first try in the next lot costs less than a second one alone.
            return self._begin(thoughts.think(self.context, who, tries=1), "thought", who, who)
        if who is not None:
            self._left_alone("thought")[who] = self.context.world.tick + RETRY_MINUTES
            self.thoughts.begin(who, WATCHED if self._is_watched(who) else BACKGROUND)
        return who is not None

    def _start_talk(self) -> bool:
        if self._rehearsals.begin(self._focus):
            return True
        world, taken = self.context.world, self._left_alone("talk")
        opener = attention.next_speaker(world, self._focus, taken)
        if opener is None:
            return False
        part = Part(world, opener)
        in_view = {opener, part.partner} & {self._focus.selected, *self._focus.in_view}
        taken[part.partner] = world.tick + part.minutes_left
        work = speech.speak(self.context, chats.script(self.context, opener), bool(in_view))
        return self._begin(work, "talk", opener, opener, part.minutes_left)

    def _start_scene(self, work: Work[None], resident: int, is_under_way: bool) -> Task:
        return self.runner.start(Task(work, "talk", NEWS if is_under_way else WATCHED, resident))

    def _start_reflection(self) -> bool:
        resident = attention.next_to_reflect(self.context.world, self._focus, self._left_alone("reflection"))
        return resident is not None and self._begin(
            thoughts.reflect(self.context, resident), "reflection", resident, resident, 6 * HOUR
        )

    def _start_invention(self) -> bool:
        world, taken = self.context.world, self._left_alone("invention")
        resident = self._focus.selected
        if resident is None or resident in taken:
            resident = self.context.seed("inventor", 0) % world.population
        if not self.context.richness.invents or resident in taken or resident not in world.adults:
            return False
        return self._begin(thoughts.invent(self.context, resident), "invention", resident, resident, DAY)

    def _prime(self) -> bool:
        """One kind. It takes no time of the model's."""
        due = self._priming.due()
        return bool(due) and self._begin(self._priming.prime(due[0]), "practice", None, 0)

    def _start_practice(self, basics_only: bool = False) -> bool:
        if self._priming.due():
            return False
        lesson = self._syllabus.next_lesson(self.context.world, basics_only)
        return lesson is not None and self._begin(self._priming.practise(*lesson), "practice", None, 0)

    def _start_appraisal(self) -> bool:
        """One at a time and in order, because a story may refute the one before it.

        Reading goes first: whoever typed the news is waiting to see what it does.
        """
        table, in_hand = Stories(self.context.world), {task.purpose for task in self.runner.tasks}
        is_event = table.kind == stories.Kind.EVENT
        for purpose, work, due in (
            ("reading", appraisal.read, ~table.appraised & ~is_event),
            ("appraisal", appraisal.gauge, (~table.appraised & is_event) | table.to_gauge),
        ):
            if purpose in in_hand:
                return False
            for story in np.flatnonzero(due).tolist():
                if story not in self._left_alone(purpose):
                    return self._begin(work(self.context, story), purpose, None, story)
        return False

    def think_now(self, resident: int) -> None:
        self.thoughts.on_click(resident, CLICK)
        self._ready_the_voice()

    def get_ready(self) -> None:
        """For a paused town. Once everyone in view has a thought, a voice goes on to those worth watching."""
        self._look_ahead(0)
        if self.runner.voice and not self.runner.tasks:
            self.thoughts.improve(
                [who for who in self._worth_watching[1] if who != self._focus.selected], WATCHED
            )

    def attend_to_news(self) -> None:
        self._start_appraisal()

    def keep_busy(self, minutes_per_second: float) -> None:
        """For a clock that never waits. The purpose that has had least of its share goes next."""
        self._prime()
        self._start_appraisal()
        self._rehearsals.tend()
        if self._focus.selected is not None:
            self._rehearsals.begin(self._focus, selected_only=True)
        self._look_ahead(minutes_per_second)
        # A town that is being watched always has words.
        purposes = {"talk", "thought", *self._purposes}
        tasks = [task for task in self.runner.tasks if not task.is_extra]
        if self.runner.voice:
            deciding = sum(task.purpose in DECIDING for task in tasks)
            self._hand_out(purposes & set(DECIDING), deciding, minutes_per_second)
            self._hand_out(purposes - set(DECIDING), len(tasks) - deciding, None)
        else:
            self._hand_out(purposes, len(tasks), minutes_per_second)

    def _hand_out(self, purposes: Collection[str], in_hand: int, minutes_per_second: float | None) -> None:
        """Fill one model's hands. The clock's speed is given for the one that decides."""
        spent = self.runner.seconds_spent
        # A purpose with nothing to do for a while saves up little time. A voice's tasks are far longer.
        shares = {purpose: SHARES[purpose] for purpose in purposes if purpose in SHARES}
        busiest = max((spent.get(purpose, 0) / share for purpose, share in shares.items()), default=0)
        for purpose, share in shares.items():
            saved = 2.0 if minutes_per_second is None else 0.2
            spent[purpose] = max(spent.get(purpose, 0), (busiest - saved) * share)
        for ahead in range(in_hand, TASKS_IN_HAND):
            running = [task.purpose for task in self.runner.tasks]
            if minutes_per_second is not None:
                if len(running) < 2 * TASKS_IN_A_LOT and (
                    self._start_errand()
                    or ((drill := self._errands.next_practice()) and self._start_errand(drill))
                ):
                    continue
                # Taking turns with a voice, it has half of the time.
                seconds_needed = (ahead + 1) * self._seconds_per_decision * (2 if self.runner.voice else 1)
                self._minutes_needed = seconds_needed * minutes_per_second
                # Until every kind has a first policy, practice has one of the two places.
                needs_basics = self._syllabus.has_untaught(self.context.world) and "practice" not in running
                if needs_basics and self._start_practice(basics_only=True):
                    continue
            in_turn = sorted(
                (purpose for purpose in SHARES if purpose in purposes),
                key=lambda purpose: (spent[purpose] + running.count(purpose)) / SHARES[purpose],
            )
            if not any(self._starters[purpose]() for purpose in in_turn):
                return

    def allow(self, per_hour: Mapping[str, int]) -> None:
        """For a clock that waits: add this tick's share of the budget. It cannot be saved up."""
        tick, self._minutes_needed = self.context.world.tick, 0
        self._basics_owed = BASICS_A_TICK * ("practice" in per_hour)
        for purpose, rate in per_hour.items():
            period = MINUTES_BETWEEN_LOTS.get(purpose, 1)
            if tick % period == 0 or purpose not in self._owed:
                share = (tick // period + 1) * period * rate // HOUR - tick * rate // HOUR
                self._owed[purpose] = min(self._owed.get(purpose, 0) + share, max(share, 1))

    def spend(self) -> bool:
        """Start what is owed, a few tasks at a time. Returns whether any work is outstanding."""
        if self._basics_owed and self._prime():
            return True
        self._rehearsals.tend()
        while len(self.runner.tasks) < TASKS_IN_A_LOT and self._start_something_owed():
            pass
        return not self.runner.idle

    def _start_something_owed(self) -> bool:
        if not self.runner.idle and any(task.purpose in OF_STORIES for task in self.runner.tasks):
            return False
        if self.runner.idle and self._start_appraisal():
            return True
        if self._start_errand():
            return True
        if self._basics_owed and self._start_practice(basics_only=True):
            self._basics_owed -= 1
            return True
        if self.context.world.rules.constants.always_deliberate and self._start_decision():
            return True
        purposes = self._purposes
        for purpose, owed in self._owed.items():
            if owed and purpose in purposes and self._starters[purpose]():
                self._owed[purpose] -= 1
                return True
        if "decision" not in purposes & self._owed.keys():
            return False
        stragglers = attention.stragglers(self.context.world)
        return bool(len(stragglers)) and self._start_decision(among=stragglers)
