"""A catalogue event's fields, as effects."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.money import books
from citysim_app.world.rules.catalogue import EventKind
from citysim_app.world.rules.effect import LARGEST_AMOUNT, LONGEST_MINUTES, OUTSIDE, Effect
from citysim_app.world.state.world import World
from citysim_app.world.town import effect_checks, effects, events_now
from citysim_app.world.town.effect_kind import kinds

ALARMING_PULL = -30
FEWEST_FIRST_CASES = 3
_AT_ITS_PLACE = {
    "supply_percent": "harvest",
    "supply_price_percent": "costs",
    "work_percent": "output",
    "orders_percent": "orders",
}
_ALL_OVER_TOWN = {"outing_percent": "outings", "contagion_percent": "contagion"}


def of_a_pull(topic: str, topic_at: str, place: int | None, pull: int) -> list[Effect]:
    """Towards or away from a place or a topic, as event files, scenarios and older worlds put it."""
    if not pull:
        return []
    found = [Effect(kind="withdraw", strength=-pull)] * (topic == "the bank" and pull <= ALARMING_PULL)
    if place is not None or topic_at:
        where = {"place": place, "place_kind": topic_at * (place is None), "strength": abs(pull)}
        return [*found, Effect.model_validate(where | {"kind": "visit" if pull > 0 else "avoid"})]
    return [Effect(kind="opinion", key=topic, strength=pull)] * bool(topic)


def reach_tiles(kind: EventKind, strength: int) -> int:
    return max(kind.reach_tiles * strength // 100, 1)


def _place(world: World, event: int) -> int | None:
    return None if (place := int(world.events.place[event])) == NOWHERE else place


def _shut(world: World, event: int, kind: EventKind) -> list[dict[str, Any]]:
    reach = reach_tiles(kind, int(world.events.strength[event]))
    targets: dict[str, list[dict[str, Any]]] = {
        "nothing": [],
        "place": [{"place": _place(world, event)}],
        "area": [{"place": _place(world, event), "reach_tiles": reach}],
        "kinds": [{"place_kind": key} for key in kind.shuts_kinds],
        "outdoors": [{"place_kind": OUTSIDE}],
    }
    return targets[kind.shuts]


def while_it_lasts(world: World, event: int) -> Iterator[Effect]:
    kind, minutes = (
        world.rules.events[world.events.kind[event]],
        int(world.events.end_tick[event]) - world.tick,
    )
    for field, name in (_AT_ITS_PLACE | _ALL_OVER_TOWN).items():
        if change := events_now.scaled(world, event, getattr(kind, field) - 100):
            place = _place(world, event) if field in _AT_ITS_PLACE else None
            yield Effect(
                kind=name, place=place, amount=abs(change), strength=int(np.sign(change)), minutes=minutes
            )
    if harm := events_now.scaled(world, event, kind.harm_points):
        yield Effect(kind="hardship", amount=harm, minutes=minutes)
    if kind.weather:
        yield Effect(kind="weather", key=kind.weather, minutes=minutes)


def _as_it_starts(world: World, event: int, kind: EventKind) -> Iterator[Effect]:
    """Stock is ruined in the places that it shuts or, if it shuts none, where it happens."""
    place, shut = _place(world, event), _shut(world, event, kind)

    def scaled(amount: int) -> int:
        return events_now.scaled(world, event, amount)

    def share_of_town(per_thousand: int) -> int:
        return min(-(-len(world.living) * scaled(per_thousand) // 1000), LARGEST_AMOUNT)

    minutes = int(world.events.end_tick[event]) - world.tick + scaled(kind.repair_minutes)
    yield from (Effect(kind="shut", minutes=min(minutes, LONGEST_MINUTES), **where) for where in shut)
    if ruined := min(scaled(kind.ruins_percent), 100):
        yield from (
            Effect(kind="ruin", strength=ruined, minutes=1, **where) for where in shut or [{"place": place}]
        )
    if kind.lays_off_percent:
        staff = books.staff_counts(world) * world.premises.trading
        staff = staff if place is None else staff[[place]]
        if count := int((staff - staff * max(100 - scaled(kind.lays_off_percent), 0) // 100).sum()):
            yield Effect(kind="job_loss", place=place, amount=count)
    if gift := scaled(kind.gift_cents):
        yield Effect(kind="money", amount=gift // 100, cents=gift % 100)
    if kind.infects_per_thousand:
        count = max(share_of_town(kind.infects_per_thousand), FEWEST_FIRST_CASES)
        yield Effect(kind="illness", key="fever", amount=count)
    if kind.newcomers_per_thousand:
        yield Effect(kind="newcomers", amount=share_of_town(kind.newcomers_per_thousand))


def _listed(world: World, event: int, kind: EventKind) -> Iterator[Effect]:
    """One with no place or length of its own takes the event's. One that is impossible now is left out."""
    for effect in kind.effects:
        takes = kinds()[effect.kind].has
        strength = max(min(events_now.scaled(world, event, abs(effect.strength)), 100), 1)
        usual = {
            "strength": strength if effect.strength > 0 else -strength,
            "place": _place(world, event) if takes("place") and not effect.place_kind else None,
            "minutes": effect.minutes or int(world.events.end_tick[event]) - world.tick,
        }
        with contextlib.suppress(CitySimError):
            yield effect_checks.completed(world, effect.model_copy(update=usual))


def begin(world: World, event: int) -> None:
    kind, story = world.rules.events[world.events.kind[event]], int(world.events.story[event])
    calls = []
    if kind.topic:
        pull = max(min(events_now.scaled(world, event, kind.pull), 100), -100)
        topic = world.rules.topics[world.rules.topic_ids[kind.topic]]
        for call in of_a_pull(topic.key, topic.at, None, pull):
            with contextlib.suppress(CitySimError):
                calls.append(effect_checks.completed(world, call))
    found = [
        *calls,
        *_as_it_starts(world, event, kind),
        *while_it_lasts(world, event),
        *_listed(world, event, kind),
    ]
    effects.begin(world, story, found, implied=True)
