"""Commands that start, schedule and define events."""

from typing import Literal

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.decisions import questions
from citysim_app.world.events import lifecycle
from citysim_app.world.events.lifecycle import STRONGEST, WEAKEST
from citysim_app.world.rules.catalogue import LONGEST_EVENT_MINUTES, EventKind
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.checks import check_place
from citysim_app.world.state.world import World
from citysim_app.world.town import agenda, effect_checks
from citysim_app.world.town.effect_kind import kinds

MOST_KINDS = 200
# These are staged by events, or have fields of their own.
NOT_IN_AN_EVENT = "shut", "weather", "spectacle", "protest", "regard", "bond", "refute"


class _Occurrence(Command):
    """At a place, at a tile, or with neither at the kind's usual place."""

    kind: str
    place: int | None = None
    tile: tuple[int, int] | None = None
    strength: int = 100  # percent
    minutes: int | None = None

    def locate(self, world: World, tick: int | None = None) -> tuple[int, int]:
        kind, cell = world.rules.events[lifecycle.kind_id(world, self.kind)], None
        if not WEAKEST <= self.strength <= STRONGEST:
            raise CitySimError(
                f"A strength of {self.strength}% will not do. Choose {WEAKEST} to {STRONGEST}."
            )
        if self.minutes is not None and not 1 <= self.minutes <= LONGEST_EVENT_MINUTES:
            raise CitySimError(
                f"An event cannot last {self.minutes} minutes. Choose from a minute to 365 days."
            )
        if self.place is not None:
            check_place(world, self.place)
        if self.tile is not None:
            x, y = self.tile
            if not (0 <= x < world.width and 0 <= y < world.height):
                raise CitySimError(
                    f"Tile {x},{y} is off the map. Use 0,0 to {world.width - 1},{world.height - 1}."
                )
            cell = y * world.width + x
        return lifecycle.locate(
            world, kind, self.place, cell, self.minutes or kind.minutes, world.tick if tick is None else tick
        )


class StartEvent(_Occurrence):
    """Now. Gives the story's id."""

    type: Literal["start_event"] = "start_event"

    def apply(self, world: World) -> int:
        number = lifecycle.kind_id(world, self.kind)
        minutes = self.minutes or world.rules.events[number].minutes
        event = lifecycle.start(world, number, *self.locate(world), self.strength, minutes)
        questions.settle_due(world)
        return int(world.events.story[event])


class ScheduleEvent(_Occurrence):
    """At a later tick, and perhaps again and again. Gives its id on the agenda."""

    type: Literal["schedule_event"] = "schedule_event"
    tick: int
    every_minutes: int = 0

    def apply(self, world: World) -> int:
        if not world.tick < self.tick <= clock.LAST_TICK:
            raise CitySimError(
                f"Tick {self.tick} is not in this world's future. It is now tick {world.tick}."
            )
        if self.every_minutes and not clock.HOUR <= self.every_minutes <= 100 * LONGEST_EVENT_MINUTES:
            raise CitySimError(
                "An event cannot repeat like that. Choose from every hour to every 36,500 days."
            )
        if len(world.agenda) >= agenda.MOST_PLANNED:
            raise CitySimError(f"{agenda.MOST_PLANNED} events are scheduled already. Cancel some first.")
        number, (place, cell) = lifecycle.kind_id(world, self.kind), self.locate(world, self.tick)
        return agenda.add(
            world,
            number,
            self.tick,
            place=place,
            cell=cell if world.rules.events[number].aim == "road" else NOWHERE,
            strength=self.strength,
            minutes=self.minutes or world.rules.events[number].minutes,
            every_minutes=self.every_minutes,
            fleeting=bool(self.every_minutes),
        )


class CancelEvent(Command):
    type: Literal["cancel_event"] = "cancel_event"
    id: int

    def apply(self, world: World) -> None:
        if self.id not in (planned := world.agenda.id.tolist()):
            raise CitySimError(
                f"No event {self.id} is scheduled. The agenda has: {', '.join(map(str, planned)) or 'none'}."
            )
        world.agenda.keep(world.agenda.id != self.id)


def _check_effect(world: World, kind: EventKind, effect: Effect) -> None:
    """It is checked against the town each time that the event starts."""
    allowed = [each.name for each in effect_checks.offered("happen") if each.name not in NOT_IN_AN_EVENT]
    if effect.kind not in allowed:
        raise CitySimError(
            f"Event {kind.key}: {effect.kind!r} is no effect for an event. Use: {', '.join(allowed)}."
        )
    if any(
        part is not None for part in (effect.resident, effect.other, effect.place, effect.story, effect.tick)
    ):
        raise CitySimError(
            f"Event {kind.key}: its effects name no resident, place or time. They take the event's."
        )
    try:
        here = 0 if kind.aim != "town" and kinds()[effect.kind].has("place") else None
        effect_checks.check_parts(world, kinds()[effect.kind], effect.model_copy(update={"place": here}))
    except CitySimError as error:
        raise CitySimError(f"Event {kind.key}: {error}") from error


def _check_references(world: World, kind: EventKind) -> None:
    rules = world.rules
    outings = [entry.key for entry in rules.pastimes if entry.at == "event" or entry.activity == "watch"]
    allowed = {
        "default_place": ((kind.default_place,), rules.place_kind_ids),
        "shuts_kinds": (kind.shuts_kinds, rules.place_kind_ids),
        "topic": ((kind.topic,), rules.topic_ids),
        "pastime": ((kind.pastime,), outings),
        "weather": ((kind.weather,), [entry.key for entry in rules.weathers]),
        "seasons": (kind.seasons, [entry.key for entry in rules.seasons]),
    }
    for field, (given, known) in allowed.items():
        if wrong := [value for value in given if value and value not in known]:
            raise CitySimError(
                f"Event {kind.key}: {wrong[0]!r} will not do for {field}. Use: {', '.join(known)}."
            )
    for effect in kind.effects:
        _check_effect(world, kind, effect)
    needs_a_place = kind.pastime or kind.sight_tiles or kind.shuts in ("place", "area")
    mistakes = {
        "A pastime, sight_tiles or shutting a place or area needs an aim other than town": needs_a_place
        and kind.aim == "town",
        'An escape needs shuts = "place" and pastime = "watch_fire"': kind.escape
        and (kind.shuts, kind.pastime) != ("place", "watch_fire"),
        "Only an event with an escape injures or spreads": (kind.injures_percent or kind.spreads_percent)
        and not kind.escape,
        "A draw, a stall price or a protest needs a pastime": not kind.pastime
        and (kind.draw or kind.stall_price_percent or kind.calls == "protest"),
    }
    for advice, is_wrong in mistakes.items():
        if is_wrong:
            raise CitySimError(f"Event {kind.key}: {advice}.")


class DefineEvents(Command):
    """Adds kinds of event to this world's catalogue."""

    type: Literal["define_events"] = "define_events"
    events: tuple[EventKind, ...]

    def apply(self, world: World) -> None:
        keys = [kind.key for kind in (*world.rules.events, *self.events)]
        if len(keys) > MOST_KINDS:
            raise CitySimError(f"A world holds at most {MOST_KINDS} kinds of event. Add fewer.")
        for kind in self.events:
            if keys.count(kind.key) > 1:
                raise CitySimError(
                    f"There is already an event called {kind.key}. Give the new one another key."
                )
            _check_references(world, kind)
        questions.change_rules(world, world.rules.changed(events=(*world.rules.events, *self.events)))
