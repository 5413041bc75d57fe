"""The parts of an effect that a player can change, each in words and with what it could be instead."""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.text import folded
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.words import duration, moment, sentence
from citysim_app.world.core import clock
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.rules.effect import LARGEST_AMOUNT, LONGEST_MINUTES, OUTSIDE, USUAL_STRENGTH, Effect
from citysim_app.world.state import wording
from citysim_app.world.views.effects import Offered
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.lives import mentions
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.search import search
from citysim_app.world.views.social_maps import public_stories

MOST_CHOICES = 60
NARROWING = "Type to narrow the list"
STRENGTHS = {"Slight": 20, "Mild": 40, "Strong": USUAL_STRENGTH, "Very strong": 80, "Extreme": 100}
LENGTHS = HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY, 30 * DAY
AMOUNTS = {"$": (10, 100, 1000, 10_000, 1_000_000), "%": (10, 25, 50, 100, 300), "people": (1, 3, 10, 30)}
REACHES = 5, 10, 20, 40
HOURS = 8, 12, 15, 18, 19, 21


class Choice(NamedTuple):
    label: str
    effect: Effect  # as it would be
    icon: str = ""
    group: str = ""


@dataclass(frozen=True)
class Part:
    name: str
    words: str
    question: str
    choices: Callable[[str], Iterable[Choice]]  # given what has been typed
    hint: str = NARROWING
    is_missing: bool = False
    is_a_switch: bool = False  # a click takes its one choice


def matching(choices: Iterable[Choice], typed: str) -> Iterator[Choice]:
    words = folded(typed).split()
    return (choice for choice in choices if all(word in folded(choice.label) for word in words))


def _plain(key: str) -> str:
    return key.replace("_", " ")


class Parts:
    """`asked` is what the player or the model gave, and `effect` has the world's defaults too."""

    def __init__(self, play: Play, kind: Offered, asked: Effect, effect: Effect, text: str) -> None:
        self._play, self._world, self._kind, self._text = play, play.world, kind, text
        self._asked, self._effect = asked, effect

    def listed(self) -> list[Part]:
        kind = self._kind
        every = (
            ("key" in kind.takes, self._key),
            ("resident" in kind.takes, partial(self._person, "resident", "Who")),
            ("other" in kind.takes, partial(self._person, "other", "With whom")),
            ("place" in kind.takes, self._place),
            ("reach_tiles" in kind.takes, self._reach),
            ("story" in kind.takes, self._story),
            (kind.signed, self._direction),
            (True, self._strength),
            ("amount" in kind.takes, self._amount),
            ("minutes" in kind.takes, self._length),
            (True, self._start),
        )
        return [part() for applies, part in every if applies]

    def _choice(self, label: str, group: str = "", **changes: object) -> Choice:
        return Choice(label, self._asked.model_copy(update=changes), group=group)

    def _target(
        self,
        name: str,
        value: str,
        question: str,
        choices: Callable[[str], Iterable[Choice]],
        hint: str = NARROWING,
    ) -> Part:
        is_missing = not value and name in self._kind.needs
        return Part(name, value or f"{question}?", f"{question}?", choices, hint, is_missing)

    def _unless_needed(self, name: str, label: str, **changes: Any) -> list[Choice]:
        return [] if name in self._kind.needs else [self._choice(label, **changes)]

    @property
    def _amount_that_holds(self) -> int:
        """With no unit it is a level, which belongs to one key and has a direction of its own."""
        return self._asked.amount if self._kind.unit else 0

    def _key(self) -> Part:
        choices = self._unless_needed("key", "Nothing in particular", key="") + [
            self._choice(sentence(_plain(key)), key=key, amount=self._amount_that_holds)
            for key in self._kind.keys
        ]
        return self._target("key", sentence(_plain(self._effect.key)), "What", partial(matching, choices))

    def _person(self, name: str, question: str) -> Part:
        world, who = self._world, getattr(self._effect, name)

        def choice(resident: int, group: str) -> Choice:
            label = f"{wording.full_name(world, resident)}, {Resident(world, resident).age}"
            return self._choice(label, group, **{name: resident})

        def choices(typed: str) -> Iterator[Choice]:
            if not typed:
                yield from self._unless_needed(name, "Nobody in particular", **{name: None})
                named = [each.resident for each in mentions.find(world, self._text)]
                for group, some in (("Selected", [self._play.selected_in_town]), ("In the sentence", named)):
                    yield from (choice(each, group) for each in dict.fromkeys(some) if each is not None)
            yield from (choice(each, "Residents") for each in search(world, typed)[:MOST_CHOICES])

        value = "" if who is None else wording.full_name(world, who)
        return self._target(name, value, question, choices, "A name, a trait or a job")

    def _place(self) -> Part:
        world, effect, table = self._world, self._effect, Places(self._world)

        def every(kind: str) -> str:
            return "The streets" if kind == OUTSIDE else f"Every {_plain(kind)}"

        def choices() -> Iterator[Choice]:
            yield from self._unless_needed("place", "No place in particular", place=None, place_kind="")
            if (selected := self._play.selected_place) is not None:
                yield self._choice(table.name[selected], "Selected", place=selected, place_kind="")
            standing = np.flatnonzero(table.standing)
            if "place_kind" in self._kind.takes:
                kinds = [world.rules.place_kinds[kind].key for kind in np.unique(table.kind[standing])]
                for kind in kinds + [OUTSIDE] * self._kind.outside:
                    yield self._choice(every(kind), "All of a kind", place=None, place_kind=kind)

        def found(typed: str) -> Iterator[Choice]:
            yield from matching(choices(), typed)
            standing, names, kinds = np.flatnonzero(table.standing), table.name, table.kind
            words = folded(typed).split()
            for place in standing[np.argsort(table.beds[standing] > 0, kind="stable")].tolist():
                label = f"{names[place]} ({_plain(world.rules.place_kinds[kinds[place]].key)})"
                if all(word in folded(label) for word in words):
                    yield self._choice(label, "One place", place=place, place_kind="")

        one = "" if effect.place is None else table.name[effect.place]
        return self._target("place", every(effect.place_kind) if effect.place_kind else one, "Where", found)

    def _reach(self) -> Part:
        def words(tiles: int) -> str:
            return f"And {tiles} steps around" if tiles else "Only there"

        choices = [self._choice(words(tiles), reach_tiles=tiles) for tiles in (0, *REACHES)]
        return Part("reach", words(self._effect.reach_tiles), "How far?", partial(matching, choices))

    def _story(self) -> Part:
        table, story = Stories(self._world), self._effect.story

        def choices(typed: str) -> Iterator[Choice]:
            return matching(
                (self._choice(table.text[n], story=n) for n in public_stories(self._world)), typed
            )

        return self._target(
            "story", "" if story is None else f"“{table.text[story]}”", "Which story", choices
        )

    def _direction(self) -> Part:
        turned = self._choice("", strength=-self._effect.strength, amount=self._amount_that_holds)
        words = "More or better" if self._effect.strength > 0 else "Less or worse"
        return Part("direction", words, "Click for the opposite", lambda typed: [turned], is_a_switch=True)

    def _strength(self) -> Part:
        """An amount would overrule it."""
        now = self._effect.strength
        choices = [
            self._choice(label, strength=size if now > 0 else -size, amount=0, cents=0)
            for label, size in STRENGTHS.items()
        ]
        words = min(STRENGTHS, key=lambda label: abs(STRENGTHS[label] - abs(now)))
        return Part("strength", words, "How strong?", partial(matching, choices))

    def _amount(self) -> Part:
        unit = self._kind.unit

        def words(amount: int) -> str:
            people = f"{amount:,} {'person' if amount == 1 and unit == 'people' else unit}"
            return {"$": f"${amount:,}", "%": f"{amount}%", "": f"Set to {amount:,}"}.get(unit, people)

        def choices(typed: str) -> list[Choice]:
            digits = re.sub(r"[,$% ]", "", typed)
            if typed and not (re.fullmatch("[0-9]{1,9}", digits) and 0 < int(digits) <= LARGEST_AMOUNT):
                raise CitySimError(f"Type a whole number from 1 to {LARGEST_AMOUNT:,}.")
            amounts = [int(digits)] if typed else AMOUNTS.get(unit, ())
            usual = [self._choice("Go by the strength", amount=0, cents=0)] * (not typed)
            return usual + [self._choice(words(amount), amount=amount, cents=0) for amount in amounts]

        now = words(self._effect.amount) if self._effect.amount else "How much?"
        return Part("amount", now, "How much?", choices, "Or type a number")

    def _length(self) -> Part:
        def choices(typed: str) -> list[Choice]:
            if typed and not 0 < clock.parse_duration(typed) <= LONGEST_MINUTES:
                raise CitySimError("Choose from a minute to five years.")
            lengths = [clock.parse_duration(typed)] if typed else LENGTHS
            usual = [self._choice("As long as usual", minutes=0)] * (not typed)
            return usual + [self._choice(duration(minutes), minutes=minutes) for minutes in lengths]

        now = f"For {duration(self._effect.minutes)}" if self._effect.minutes else "How long?"
        return Part("length", now, "For how long?", choices, "Or type a length, such as 90m, 6h or 1d12h")

    def _start(self) -> Part:
        now = self._world.tick

        def next_at(minute: int) -> int:
            return now + 1 + (minute - clock.minute_of_day(now + 1)) % DAY

        def typed_ticks(typed: str) -> list[int]:
            if found := re.fullmatch(r"([01]?[0-9]|2[0-3])(?:[:.]([0-5][0-9]))?", typed):
                first = next_at(int(found[1]) * HOUR + int(found[2] or 0))
                return [first + days * DAY for days in range(len(clock.WEEKDAYS))]
            with contextlib.suppress(CitySimError):
                if (wait := clock.parse_duration(typed)) <= LONGEST_MINUTES:
                    return [now + wait]
            raise CitySimError("Type a time of day, such as 19:30, or a wait, such as 2h or 3d.")

        def choices(typed: str) -> list[Choice]:
            ticks = typed_ticks(typed) if typed else sorted(next_at(hour * HOUR) for hour in HOURS)
            usual = [self._choice("As soon as it can", tick=None)] * (not typed)
            return usual + [self._choice(moment(tick, now), tick=tick) for tick in ticks]

        words = "Now" if self._effect.tick is None else f"From {moment(self._effect.tick, now)}"
        return Part(
            "start", words, "From when?", choices, "Or type a time, such as 19:30, or a wait, such as 2h"
        )
