"""Commands by which a user reaches into residents' minds."""

import re
from typing import Literal

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command, Text
from citysim_app.world.core.arrays import NOBODY, NOTHING
from citysim_app.world.effects.of_believers import errand
from citysim_app.world.events import typed
from citysim_app.world.founding.roster import OLDEST_AGE
from citysim_app.world.lives import goals, refusals
from citysim_app.world.residents import fields, looks, memory, stories, telling
from citysim_app.world.rules.catalogue import ADULT_AGE, TRAITS
from citysim_app.world.rules.effect import Effect, Verb
from citysim_app.world.social import hearsay
from citysim_app.world.state import wording
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.checks import check_present, check_story, clean_text
from citysim_app.world.state.world import World
from citysim_app.world.town import effect_checks
from citysim_app.world.views.lives import mentions

NEWS_IMPORTANCE, WHISPER_IMPORTANCE = 7, 8
YOUNGEST_AGE = 0
LONGEST_NAME = 60
# No field of one's own can have a dot in its name.
LOOKS_PREFIX = "looks."


def begin_story(
    world: World, kind: stories.Kind, text: str, given: list[Effect] | None, **columns: int
) -> int:
    """Without effects, it waits for a model to read it."""
    is_read, importance = (
        given is not None,
        NEWS_IMPORTANCE if kind == stories.Kind.NEWS else WHISPER_IMPORTANCE,
    )
    to_gauge = is_read and kind <= stories.Kind.NEWS
    story = stories.begin(world, kind, text, importance, appraised=is_read, to_gauge=to_gauge, **columns)
    typed.note_names(
        world, story, [each.resident for each in mentions.find(world, text) if not each.ambiguous]
    )
    return story


def _checked(world: World, given: tuple[Effect, ...] | None, verb: Verb) -> list[Effect] | None:
    return None if given is None else effect_checks.all_completed(world, given, verb)


class News(Command):
    """Free text, to some residents or to all. With no `effects`, a model reads it later. Gives its story."""

    type: Literal["news"] = "news"
    text: Text
    to: tuple[int, ...] | None = None
    truth: bool | None = None
    refutes: int | None = None
    effects: tuple[Effect, ...] | None = None

    def apply(self, world: World) -> int:
        if self.to == ():
            raise CitySimError("News needs someone to hear it. Name a resident, or send it to all.")
        for resident in self.to or ():
            check_present(world, resident)
        if self.refutes is not None:
            check_story(world, self.refutes)
        given = _checked(world, self.effects, "news")
        story = begin_story(
            world,
            stories.Kind.NEWS,
            self.text,
            given,
            source=self.to[0] if self.to else NOBODY,
            truth=NOTHING if self.truth is None else self.truth,
            refutes=NOTHING if self.refutes is None else self.refutes,
        )
        typed.give_effects(world, story, given or ())
        hearers = world.living if self.to is None else np.unique(self.to)
        hearsay.hear(world, hearers, np.full(len(hearers), story), np.full(len(hearers), NOBODY))
        return story


class Happen(Command):
    """The world changes as the effects say, and the text spreads from those who see it. Gives its story."""

    type: Literal["happen"] = "happen"
    text: Text
    effects: tuple[Effect, ...]

    def apply(self, world: World) -> int:
        given = effect_checks.all_completed(world, self.effects, "happen")
        story = begin_story(world, stories.Kind.EVENT, self.text, given, truth=1)
        typed.make_happen(world, story, given)
        return story


def _drop_the_old_goal(world: World, resident: int) -> None:
    known = world.knowledge.story[resident]
    world.knowledge.belief[resident, world.stories.kind[known] == stories.Kind.GOAL] = 0
    world.people.aim[resident] = NOTHING


def give_goal(world: World, cast: Cast) -> None:
    """Its words become the goal in their profile."""
    resident, kind = int(cast.one[0]), int(cast.concern[0])
    entry = world.rules.concerns[kind]
    text = telling.sentence(world, entry.text, refusals.facts_of(cast))
    read = {"appraised": True, "goal": kind, "goal_detail": int(cast.what[0]) if entry.about else NOTHING}
    stories.begin(world, stories.Kind.GOAL, text, WHISPER_IMPORTANCE, source=resident, **read)
    _drop_the_old_goal(world, resident)
    goals.take_up(world, cast)


class SetGoal(Command):
    """One of the catalogue's long goals, in place of the goal that they have. It needs no model."""

    type: Literal["set_goal"] = "set_goal"
    resident: int
    goal: str
    detail: str = ""  # such as "a bakery"; left to chance if empty

    def apply(self, world: World) -> None:
        check_present(world, self.resident)
        kind, what = goals.numbered(world, self.goal, self.detail)
        cast, entry = goals.cast_for(world, self.resident, kind, what), world.rules.concerns[kind]
        if obstacle := goals.obstacle(world, cast):
            name = wording.given_name(world, self.resident)
            raise CitySimError(f"{name} cannot set out to {entry.goal}: {obstacle}.")
        give_goal(world, cast)


class Whisper(Command):
    """A memory or a goal that one resident takes for their own. Appraised like news, it stays private."""

    type: Literal["whisper"] = "whisper"
    resident: int
    text: Text
    goal: bool = False
    effects: tuple[Effect, ...] | None = None

    def apply(self, world: World) -> int:
        check_present(world, self.resident)
        given = _checked(world, self.effects, "whisper")
        for effect in given or ():
            errand.check(world, self.resident, effect)
        who, kind = np.array([self.resident]), stories.Kind.GOAL if self.goal else stories.Kind.WHISPER
        story = begin_story(world, kind, self.text, given, source=self.resident)
        if self.goal:
            _drop_the_old_goal(world, self.resident)
        stories.learn(world, who, story, stories.CERTAIN)
        remembered = memory.Kind.SET_A_GOAL if self.goal else memory.Kind.WHISPERED
        memory.remember(world, who, remembered, WHISPER_IMPORTANCE, subject=story)
        typed.give_effects(world, story, given or ())
        return story


class EditProfile(Command):
    """Sets name, age, goal, a trait or looks.FEATURE. Any other field is text; an empty value removes it."""

    type: Literal["edit_profile"] = "edit_profile"
    resident: int
    field: str
    value: str
    private: bool = False

    def apply(self, world: World) -> None:
        check_present(world, self.resident)
        people, field = world.people, self.field.strip().lower()
        if field == "name":
            given, family = wording.name_parts(
                clean_text(self.value), wording.family_name(world, self.resident)
            )
            if len(self.value) > LONGEST_NAME:
                raise CitySimError(f"That name is too long. Use up to {LONGEST_NAME} characters.")
            was = wording.full_name(world, self.resident), wording.given_name(world, self.resident)
            people.given_name[self.resident] = world.name_id(given)
            people.family_name[self.resident] = world.name_id(family)
            now = wording.full_name(world, self.resident), given
            stories.rename(world, self.resident, dict(zip(was, now, strict=True)))
        elif field == "age":
            # School or work was settled by age, so a child stays a child.
            grown = people.age[self.resident] >= ADULT_AGE
            people.age[self.resident] = self._number(
                *((ADULT_AGE, OLDEST_AGE) if grown else (YOUNGEST_AGE, ADULT_AGE - 1))
            )
        elif field in TRAITS:
            people.traits[self.resident, TRAITS.index(field)] = self._number(0, 100)
        elif field == "goal":
            Whisper(resident=self.resident, text=self.value, goal=True).apply(world)
        elif field.startswith(LOOKS_PREFIX):
            looks.choose(world, self.resident, {field.removeprefix(LOOKS_PREFIX): self.value})
        elif not fields.is_name(field):
            raise CitySimError(
                f"{self.field!r} cannot be edited. Use name, age, goal, manner, looks.hair, "
                f"{', '.join(TRAITS)}, or a word of your own, such as backstory."
            )
        else:
            text = clean_text(self.value) if self.value.strip() else ""
            fields.write(world, field, np.array([self.resident]), [text], private=self.private)

    def _number(self, least: int, most: int) -> int:
        if not re.fullmatch(r"[0-9]{1,3}", self.value.strip()) or not least <= int(self.value) <= most:
            raise CitySimError(
                f"{self.value!r} will not do for {self.field}. Use a whole number from {least} to {most}."
            )
        return int(self.value)
