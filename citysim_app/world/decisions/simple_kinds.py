"""Decision kinds that come up now and then, with a fixed list of options about one subject."""

from collections.abc import Callable, Sequence

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.rules.catalogue import TRAITS, Trait
from citysim_app.world.state.world import World

# Questions raised in the night are settled at noon: all at once, so that contests among them are fair.
MINUTES_TO_DECIDE = 8 * HOUR

Weights = Sequence[Array | int]


def register(
    name: str,
    options: Sequence[str] | Callable[[World], Sequence[str]],
    situation: tuple[Facet, ...],
    weigh: Callable[[World, Array, Array], Weights],
    apply: Callable[[World, Array, Array, Array], None],
    about: Callable[[World, int], str] | None = None,
    *,
    subtle: bool = False,
) -> DecisionKind:
    """`weigh(world, residents, subjects)` gives each option's prior, and 0 where it is out of the question.

    It is called again at the deadline. `apply(world, residents, actions, subjects)` has the effects.
    In a `subtle` kind, what character makes of it depends on the situation's first facet.
    """

    def without_source(world: World, residents: Array, action: Array, subjects: Array, source: Array) -> None:
        apply(world, residents, action, subjects)

    return questions.register(plain(name, options, situation, weigh, without_source, about, subtle=subtle))


def plain(
    name: str,
    options: Sequence[str] | Callable[[World], Sequence[str]],
    situation: tuple[Facet, ...],
    weigh: Callable[[World, Array, Array], Weights],
    apply: Callable[[World, Array, Array, Array, Array], None],
    about: Callable[[World, int], str] | None = None,
    *,
    subtle: bool = False,
) -> DecisionKind:
    """As `register`, but not yet registered, and `apply` is also told what made each choice."""
    own = (*facets.CHARACTER, *situation)
    first_own = len(facets.CHARACTER)
    pairs = [facets.paired(own, first, first_own) for first in range(first_own * subtle)]

    def offer(world: World, residents: Array, deadlines: Array, subjects: Array) -> Options:
        return questions.plain_options(subjects, *weigh(world, residents, subjects))

    def possible(world: World, residents: Array, asked: Options) -> Array:
        now = offer(world, residents, residents, asked.target[:, 0]).prior
        return np.take_along_axis(now, asked.action, axis=1) > 0

    return DecisionKind(
        name=name,
        wording=lambda world: dict(enumerate(options(world) if callable(options) else options)),
        facets=(*own, *pairs),
        offer=offer,
        possible=possible,
        apply=apply,
        rare=True,
        about=about,
    )


def facet(name: str, words: Sequence[str], measure: Callable[[World, Array, Array], Array]) -> Facet:
    """`measure(world, residents, subjects)` picks one of the words."""
    return Facet(name, lambda world: tuple(words), lambda world, who, ticks, what: measure(world, who, what))


def cause_facet(measure: Callable[[World, Array, Array], Array]) -> Facet:
    return Facet(
        "cause",
        lambda world: tuple(cause.key for cause in world.rules.causes),
        lambda world, who, ticks, what: measure(world, who, what),
    )


def ask(
    world: World,
    kind: DecisionKind,
    residents: Array,
    subjects: Array | int = NOTHING,
    minutes: int = MINUTES_TO_DECIDE,
) -> None:
    questions.ask(world, kind, residents.astype(np.int64), world.next_beat(world.tick + minutes), subjects)


def trait(world: World, residents: Array, name: Trait) -> Array:
    return world.people.traits[residents, TRAITS.index(name)].astype(np.int64)
