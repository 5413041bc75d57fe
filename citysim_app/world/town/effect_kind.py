"""What a kind of effect consists of, and the registry of them. Each is a file under world/effects."""

import functools
import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from citysim_app.world.core.arrays import NEVER, NOTHING, NOWHERE
from citysim_app.world.core.clock import DAY
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World


@dataclass(frozen=True)
class Terms:
    """All that an effect is given besides its people: from a scene's clause, or from a row of `effects`."""

    key: str = ""
    amount: int = 0
    strength: int = 100
    written: int = 0  # how many roles a clause names
    row: int = NOTHING
    story: int = NOTHING
    place: int = NOWHERE
    place_kind: str = ""
    reach_tiles: int = 0
    start_tick: int = 0
    end_tick: int = NEVER

    @property
    def in_a_scene(self) -> bool:
        return self.row == NOTHING

    def signed(self, at_full_strength: int) -> int:
        """The amount, with the strength's sign. Without one, the strength decides."""
        size = self.amount or abs(self.strength) * at_full_strength // 100
        return -size if self.strength < 0 else size


class Names(NamedTuple):
    """An effect's parts in words. Each is empty where it has no such part."""

    resident: str
    other: str
    where: str
    key: str
    amount: int
    more: bool  # its strength is positive
    effect: Effect
    world: World


# Believers are the cast's `one`, and whom it is about is its `other`. An effect on the world has its
# resident as `one`, and an empty cast if it names nobody.
Act = Callable[[World, Cast, Terms], object]


def _nothing(world: World, cast: Cast, terms: Terms) -> None:
    return None


@dataclass(frozen=True)
class Kind:
    name: str
    act: Act = _nothing  # without one, the rules read it for as long as it lasts
    # `self` is for a whisper alone. `rules` is for scenes and catalogue events, and is not on offer.
    of: Literal["believers", "self", "world", "rules"] = "rules"
    label: str = ""
    words: Callable[[Names], str] | None = None
    # The fields of `Effect` that it has a use for, with `!` after those that it needs; and `outside`, if
    # that will do for its kind of place.
    takes: str = ""
    signed: bool = False
    unit: str = ""  # of its amount
    keys: Callable[[World], Sequence[str]] = lambda world: ()
    minutes: int = 2 * DAY  # its usual length or, if it takes none, how long believers still react
    of_two: bool = False  # both people must be in town
    # Checks what is particular to it, and gives it with its own defaults.
    complete: Callable[[World, Effect], Effect] = lambda world, effect: effect
    prepare: Callable[[World, Terms], object] | None = None  # once, as it is added
    # When its time is up or, for believers, when they stop believing.
    undo: Act | None = None

    # The rest is for believers.
    decision: Callable[[Terms], str] = lambda terms: ""  # by which each chooses whether to act on it
    done: str = ""  # completes "12 residents ..."
    pull: int = 0  # 1 draws them to its places, -1 keeps them away
    asks: bool = False  # its act only puts a question, at once, and whatever settles that marks who heeded
    on_subject: Act | None = None  # for the one whom it is about, when they hear it; `other` told them

    def has(self, field: str) -> bool:
        return field in self.takes.replace("!", "").split()

    def needs(self, field: str) -> bool:
        return f"{field}!" in self.takes.split()


_KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    if _KINDS.setdefault(kind.name, kind) is not kind:
        raise TypeError(f"There are two effects called {kind.name}")


def in_scenes(name: str, *, of_two: bool = False) -> Callable[[Act], Act]:
    """Registers an effect that only the catalogue of lives uses."""

    def with_act(act: Act) -> Act:
        register(Kind(name, act, of_two=of_two))
        return act

    return with_act


@functools.cache
def kinds() -> dict[str, Kind]:
    """They are found by their files, because they use the very systems that set them off."""
    for path in sorted((Path(__file__).parents[1] / "effects").glob("*/[!_]*.py")):
        importlib.import_module(f"citysim_app.world.effects.{path.parent.name}.{path.stem}")
    return dict(sorted(_KINDS.items()))
