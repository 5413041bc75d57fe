"""Commands that carry a model's answers."""

import contextlib
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command, Text
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.decisions import facets, instinct, questions
from citysim_app.world.events import typed
from citysim_app.world.lives import goals
from citysim_app.world.residents import memory, stories
from citysim_app.world.rules.effect import MOST_EFFECTS, Effect, Verb
from citysim_app.world.state.checks import check_present, check_resident, check_story
from citysim_app.world.state.world import MOST_ACTIONS, Source, World
from citysim_app.world.town import effect_checks

LARGEST_LOG_ODDS = 3000
LogOdds = Annotated[int, Field(ge=-LARGEST_LOG_ODDS, le=LARGEST_LOG_ODDS)]
Id = Annotated[int, Field(ge=0, lt=2**31)]
REFLECTION_IMPORTANCE = 7


class Answer(Command):
    """Weights for the options of an open question. They multiply the prior."""

    type: Literal["answer"] = "answer"
    question: int = Field(ge=0, lt=2**63)
    weights: tuple[Annotated[int, Field(ge=1, le=instinct.STRONGEST_WEIGHT)], ...]

    def apply(self, world: World) -> None:
        table, row = world.questions, questions.row_of(world, self.question)
        if row is None:
            raise CitySimError(f"Question {self.question} is not open. Answer before its deadline.")
        if len(self.weights) != (offered := np.count_nonzero(table.prior[row])):
            raise CitySimError(f"Question {self.question} has {offered} options. Give one weight for each.")
        table.answer[row, : len(self.weights)] = self.weights
        table.source[row] = Source.DELIBERATE
        world.attention.deliberated_tick[table.resident[row]] = world.tick


class FitInstinct(Command):
    """A decision kind's policy: for each feature, the log-odds of each action."""

    type: Literal["fit_instinct"] = "fit_instinct"
    kind: str
    log_odds: tuple[tuple[LogOdds, ...], ...]

    def apply(self, world: World) -> None:
        kind = questions.named(world, self.kind)
        features = instinct.first_features(world, facets.with_fields(world, kind.facets))[-1]
        actions = max(kind.wording(world)) + 1
        if len(self.log_odds) != features or {len(row) for row in self.log_odds} != {actions}:
            raise CitySimError(
                f"The policy does not fit {self.kind}. Give {features} rows of {actions} log-odds."
            )
        table, number = world.instincts, questions.kind_id(world, kind)
        table.keep(table.kind != number)
        table.append(
            features, kind=number, log_odds=np.pad(self.log_odds, ((0, 0), (0, MOST_ACTIONS - actions)))
        )


class Appraise(Command):
    """How a story was read. It acts at once on believers. What has since become impossible is left out."""

    type: Literal["appraise"] = "appraise"
    story: int
    effects: tuple[Effect, ...] = ()
    credibility: LogOdds = 0
    interest: LogOdds = 0
    to_gauge: bool = False  # a `Gauge` is to follow. A scenario's own story gets none
    goal: str = ""  # the long goal that a typed one comes to
    detail: str = ""

    def apply(self, world: World) -> None:
        table, story = world.stories, self.story
        check_story(world, story)
        if table.appraised[story]:
            raise CitySimError(f"Story {story} is appraised only once.")
        if any(effect.story is not None and effect.story >= story for effect in self.effects):
            raise CitySimError(f"Story {story} can only refute an earlier story.")
        given = self._possible(world)
        if self.goal:
            self._set_goal(world)
        table.appraised[story], table.to_gauge[story] = True, self.to_gauge
        table.credibility[story], table.interest[story] = self.credibility, self.interest
        if table.kind[story] != stories.Kind.EVENT:
            typed.give_effects(world, story, given)

    def _possible(self, world: World) -> list[Effect]:
        verb: Verb = "news" if world.stories.kind[self.story] <= stories.Kind.NEWS else "whisper"
        is_denial, found = world.stories.refutes[self.story] != NOTHING, []
        for effect in self.effects[:MOST_EFFECTS]:
            # The teller has said what it refutes.
            if not (is_denial and effect.story is not None):
                with contextlib.suppress(CitySimError):
                    found.append(effect_checks.completed(world, effect, verb))
        return found

    def _set_goal(self, world: World) -> None:
        """Unless it cannot be theirs, or they have been given another since."""
        table, resident = world.stories, int(world.stories.source[self.story])
        kind, what = goals.numbered(world, self.goal, self.detail)
        if table.kind[self.story] != stories.Kind.GOAL:
            raise CitySimError(f"Story {self.story} is nobody's goal, so it cannot become a long one.")
        table.goal[self.story], table.goal_detail[self.story] = kind, what
        is_latest = not ((table.kind == stories.Kind.GOAL) & (table.source == resident))[
            self.story + 1 :
        ].any()
        if is_latest and not goals.obstacle(world, cast := goals.cast_for(world, resident, kind, what)):
            goals.take_up(world, cast)


class Gauge(Command):
    """How readily a story is believed and retold, where that comes after its appraisal."""

    type: Literal["gauge"] = "gauge"
    story: int
    credibility: LogOdds = 0
    interest: LogOdds = 0

    def apply(self, world: World) -> None:
        check_story(world, self.story)
        table = world.stories
        table.credibility[self.story], table.interest[self.story] = self.credibility, self.interest
        table.to_gauge[self.story] = False


class _Words(Command):
    text: Text
    # Rewritten in a repair, and so never to be shown as a model's words.
    by_user: bool = False

    @property
    def source(self) -> str:
        return "user" if self.by_user else "model"


class Think(_Words):
    type: Literal["think"] = "think"
    resident: int

    def apply(self, world: World) -> None:
        check_present(world, self.resident)
        table = world.thoughts
        table.append(1, resident=self.resident, tick=world.tick, text=self.text, by_user=self.by_user)
        kept = np.ones(len(table), bool)
        kept[np.flatnonzero(table.resident == self.resident)[: -world.rules.constants.thoughts_kept]] = False
        table.keep(kept)
        world.attention.thought_tick[self.resident] = world.tick


class Say(_Words):
    """A line of a conversation. Everyone who took part finds it in their memory of that chat."""

    type: Literal["say"] = "say"
    conversation: Id
    speaker: int
    listener: int
    story: int | None = None
    in_a_scene: bool = False
    # When it was said, if it was put into words only afterwards.
    said_tick: Id | None = None
    # The model did little but say its brief again, so the words are the game's.
    recited: bool = False

    @property
    def source(self) -> str:
        return "recited" if self.recited else super().source

    def apply(self, world: World) -> None:
        check_resident(world, self.speaker)
        check_resident(world, self.listener)
        if self.story is not None:
            check_story(world, self.story)
        if self.conversation >= world.totals.conversations[0]:
            raise CitySimError(f"Conversation {self.conversation} has not taken place.")
        if (self.said_tick or 0) > world.tick:
            raise CitySimError(f"Tick {self.said_tick} has yet to come, so nothing was said at it.")
        table, is_late = world.lines, self.said_tick is not None
        lasts = is_late or self.in_a_scene
        table.append(
            1,
            conversation=self.conversation,
            speaker=self.speaker,
            tick=world.tick,
            text=self.text,
            by_user=self.by_user,
            recited=self.recited,
            is_late=is_late,
            lasts=lasts,
        )
        # A conversation goes whole, so that it can be given words again.
        surplus = table.conversation[table.lasts == lasts][: -world.rules.constants.lines_kept]
        table.keep(~np.isin(table.conversation, surplus[surplus != self.conversation]))


class Reflect(_Words):
    """A conclusion, which becomes a memory, and the memories it rests on."""

    type: Literal["reflect"] = "reflect"
    resident: int
    cites: tuple[Id, ...] = Field(min_length=1, max_length=4)

    def apply(self, world: World) -> None:
        check_resident(world, self.resident)
        table, resident = world.reflections, self.resident
        number = int(world.memories.made[resident])
        if max(self.cites) >= number:
            raise CitySimError(f"Resident {resident} has never had a memory {max(self.cites)}.")
        kind = memory.Kind.REWRITTEN if self.by_user else memory.Kind.REFLECTED
        memory.remember(world, np.array([resident]), kind, REFLECTION_IMPORTANCE)
        cites = (*self.cites, *[NOTHING] * (table.cites.shape[1] - len(self.cites)))
        table.append(1, resident=resident, memory=number, cites=cites, text=self.text)
        table.keep((table.resident != resident) | np.isin(table.memory, world.memories.id[resident]))
        world.attention.reflected_tick[resident] = world.tick
