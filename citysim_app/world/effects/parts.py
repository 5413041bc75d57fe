"""What several kinds of effect have in common."""

import numpy as np

from citysim_app.world.core.arrays import NOTHING, NOWHERE, Array
from citysim_app.world.daily import closures, free_time
from citysim_app.world.events import lifecycle
from citysim_app.world.residents import mood, opinions, stories
from citysim_app.world.rules.effect import USUAL_STRENGTH, Effect
from citysim_app.world.social import heeding
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Terms

# A pull this strong is worth changing one's plans for.
URGENT = 30


def with_usual(effect: Effect, **usual: object) -> Effect:
    """For the fields that it leaves open."""
    blank = Effect(kind="")
    return effect.model_copy(
        update={name: value for name, value in usual.items() if getattr(effect, name) == getattr(blank, name)}
    )


def at_a_place(world: World, effect: Effect, *usual_kinds: str) -> Effect:
    """Unless it has one: the largest of the first of those kinds that the town has, or else of all."""
    if effect.place is not None:
        return effect
    every = np.flatnonzero(world.places.standing)
    found = next((some for kind in usual_kinds if len(some := places.of_kind(world, kind))), every)
    return with_usual(effect, place=int(found[world.places.capacity[found].argmax()]))


def by_lot(world: World, purpose: str, among: Array, count: int) -> Array:
    return among[np.argsort(world.draw(purpose, among), kind="stable")[:count]]


def people_at(world: World, terms: Terms) -> Array:
    """Those who are there or, if nobody is, who live or work there. With no place, everyone."""
    if terms.place == NOWHERE:
        return world.living
    there, who = effects.places_of(world, terms), world.living
    belong = np.isin(world.people.home[who], there) | np.isin(world.routines.workplace[who], there)
    return inside if len(inside := closures.inside(world, there)) else who[belong]


def stir(world: World, residents: Array, terms: Terms, pull: int) -> None:
    """News of a place colours the opinion of its kind, and the mood."""
    kind = terms.place_kind or world.rules.place_kinds[world.places.kind[terms.place]].key
    for number, topic in enumerate(world.rules.topics):
        if topic.at == kind:
            opinions.move(
                world, residents, number, pull * world.rules.constants.opinion_per_pull_percent // 100
            )
    if abs(pull) >= URGENT and world.stories.kind[terms.story] == stories.Kind.NEWS:
        mood.feel(world, residents, "good_news" if pull > 0 else "bad_news")


def while_news_pulls(world: World, effect: Effect) -> Effect:
    return with_usual(effect, minutes=3 * world.rules.constants.news_pull_minutes)


def keep_off_work(world: World, residents: Array, until_tick: int) -> Array:
    """With their children. Gives them all."""
    everyone = heeding.with_households(world, residents, only_children=True)
    free_time.take_off(world, everyone, until_tick)
    return everyone


def as_an_event(world: World, effect: Effect, key: str) -> Effect:
    """With the place and length of the catalogue event that stages it, if that can happen."""
    kind = world.rules.events[lifecycle.kind_id(world, key)]
    minutes = effect.minutes or kind.minutes
    place, _ = lifecycle.locate(world, kind, effect.place, None, minutes, effect.tick or world.tick)
    return effect.model_copy(
        update={"place": None if place == NOWHERE else place, "place_kind": "", "minutes": minutes}
    )


def stage(world: World, terms: Terms, key: str) -> None:
    """One that was announced beforehand is news again when it comes, and may have to be called off."""
    is_sudden = world.stories.tick[terms.story] == world.tick
    event = lifecycle.start_if_possible(
        world,
        lifecycle.kind_id(world, key),
        terms.place,
        strength=max(100 * abs(terms.strength) // USUAL_STRENGTH, lifecycle.WEAKEST),
        minutes=terms.end_tick - terms.start_tick,
        story=terms.story if is_sudden else NOTHING,
    )
    world.effects.event[terms.row] = event
