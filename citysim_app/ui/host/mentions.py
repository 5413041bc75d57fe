"""Finds the residents and places that a text names, so that they can be links."""

import re
import weakref
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Self

import numpy as np

from citysim_app.ui.drawing.canvas import Action
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.prose import Link, tidy
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import outlook, population
from citysim_app.world.views.ground import Places
from citysim_app.world.views.population import Residents

MOST_WORDS = 6
_WORD = re.compile(r"\w+")


def _unambiguous(named: list[tuple[str, int]]) -> dict[str, int]:
    counts = Counter(name for name, _ in named)
    return {name: number for name, number in named if counts[name] == 1}


def _sizes(world: World) -> tuple[int, int]:
    return len(Places(world)), len(population.names(world))


class _Names:
    """Of places, and the parts of people's. Both only grow, so they are kept until they do.

    Not in `world.derived`, which the still copy of a large world loses at every tick.
    """

    latest: "_Names | None" = None

    def __init__(self, world: World) -> None:
        self._world, self._sizes = weakref.ref(world), _sizes(world)
        self.places = _unambiguous([(name, number) for number, name in enumerate(Places(world).name)])
        self.parts = {name: number for number, name in enumerate(population.names(world))}

    @classmethod
    def of(cls, world: World) -> "_Names":
        kept = cls.latest
        if not (kept and kept._world() is world and kept._sizes == _sizes(world)):
            kept = cls.latest = cls(world)
        return kept


class Mentions:
    """A name that several share is a link only if one of `people` or `places` has it."""

    def __init__(
        self,
        world: World,
        visit: Callable[[int], object],
        visit_place: Callable[[int], object],
        people: Iterable[int] = (),
        places: Iterable[int] = (),
    ) -> None:
        self._world, self._visit, self._visit_place = world, visit, visit_place
        names = _Names.of(world)
        self._places, self._parts = names.places, names.parts
        self._near_places = {Places(world).name[place]: place for place in places if place >= 0}
        known = {who for who in people if who >= 0}
        self._people: dict[str, int | None] = {
            **_unambiguous([(wording.given_name(world, who), who) for who in known]),
            **_unambiguous([(wording.full_name(world, who), who) for who in known]),
        }

    @classmethod
    def leaving(cls, interface: Interface, close: Action, resident: int) -> Self:
        """For a dialog about that resident, which a link closes."""

        def closing(visit: Callable[[int], object]) -> Callable[[int], object]:
            return lambda number: (close(), visit(number))

        world = interface.play.world
        visits = closing(interface.visit), closing(interface.visit_place)
        return cls(world, *visits, *outlook.in_mind(world, resident))

    def _resident(self, name: str) -> int | None:
        given, _, family = name.partition(" ")
        if name not in self._people and family and given in self._parts and family in self._parts:
            people = Residents(self._world)
            bearers = np.flatnonzero(
                (people.given_name == self._parts[given]) & (people.family_name == self._parts[family])
            )
            self._people[name] = int(bearers[0]) if len(bearers) == 1 else None
        return self._people.get(name)

    def _action(self, name: str) -> Action | None:
        if (place := self._near_places.get(name, self._places.get(name))) is not None:
            return partial(self._visit_place, place)
        return None if (who := self._resident(name)) is None else partial(self._visit, who)

    def within(self, text: str) -> list[Link]:
        text = tidy(text)
        words, links = [word.span() for word in _WORD.finditer(text)], list[Link]()
        for number, (start, _) in enumerate(words):
            if text[start].islower() or (links and start < links[-1].end):
                continue
            ends = [end for _, end in reversed(words[number : number + MOST_WORDS])]
            for end in ends:
                if action := self._action(text[start:end]):
                    # A given name before another's family name is somebody else's.
                    is_part = end == ends[-1] and len(ends) > 1 and text[end + 1 : ends[-2]] in self._parts
                    links += [] if is_part and text[end] == " " else [Link(start, end, action)]
                    break
        return links
