"""Commands that start, schedule, list and define events."""

import sys
from argparse import Namespace

from citysim_app.cli.common.output import Report, sections
from citysim_app.cli.town.news import story_begun
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.commands import CancelEvent, ScheduleEvent, StartEvent
from citysim_app.world.core import clock
from citysim_app.world.events.lifecycle import kind_id
from citysim_app.world.rules.catalogue import EventKind
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.happenings import Events
from citysim_app.world.views.town import Occurrence

WHERE = {"place": "at a place", "firm": "at a firm", "road": "on a road", "town": "all over town"}


def _duration_text(minutes: int) -> str:
    """As it would be typed."""
    counts = {"d": minutes // clock.DAY, "h": minutes % clock.DAY // clock.HOUR, "m": minutes % clock.HOUR}
    return "".join(f"{count}{unit}" for unit, count in counts.items() if count)


def occurrence_text(world: World, occurrence: Occurrence) -> str:
    parts = [
        occurrence.kind,
        "" if occurrence.place is None else f"at {wording.place_name(world, occurrence.place)}",
        f"from {clock.date_text(occurrence.tick)} for {_duration_text(occurrence.minutes)}",
        "" if occurrence.strength == 100 else f"at {occurrence.strength}% strength",
        f"and every {_duration_text(occurrence.every_minutes)} after" if occurrence.every_minutes else "",
    ]
    return " ".join(filter(None, parts))


def _kind_text(kind: EventKind) -> str:
    return f"{kind.key}: {WHERE[kind.aim]}, for {_duration_text(kind.minutes)}. {kind.news}"


def _minutes(duration: str | None) -> int | None:
    return None if duration is None else clock.parse_duration(duration)


def _schedule(city: City, start: StartEvent, tick: int, every_minutes: int) -> Occurrence:
    command = ScheduleEvent(**start.model_dump(exclude={"type"}), tick=tick, every_minutes=every_minutes)
    number = city.do(command)
    return next(planned for planned in city.town.agenda if planned.id == number)


def event(options: Namespace) -> Report:
    minutes, delay, every = _minutes(options.duration), _minutes(options.delay), _minutes(options.every)
    if every == 0:
        raise CitySimError("An event cannot repeat with no time in between. Give --every 1h or more.")
    with City.open(options.world) as city:
        world, place = city.world, None if options.place is None else city.place(options.place).id
        start = StartEvent(
            kind=options.kind, place=place, tile=options.tile, strength=options.strength, minutes=minutes
        )
        tick = city.tick + (delay or 0) if options.tick is None else options.tick
        data, lines = {"story": None, "tick": tick, "text": None, "scheduled": None}, []
        if is_now := tick == city.tick:
            # Checked first, so that its repeats are not left on the agenda if it cannot start.
            start.locate(world)
        if every or not is_now:
            planned = _schedule(city, start, tick + (every or 0) * is_now, every or 0)
            data["scheduled"] = planned.id
            lines.append(f"Scheduled as {planned.id}: {occurrence_text(world, planned)}.")
        if is_now:
            city.do(start)
            begun = story_begun(city, int(Events(world).story[-1]))
            data, lines = data | begun.data, [begun.text, *lines]
        kind = world.rules.events[kind_id(world, options.kind)]
    if kind.aim == "town" and (place is not None or options.tile):
        print(f"{kind.label} happens all over town, so the place makes no difference.", file=sys.stderr)
    return Report(data, "\n".join(lines))


def events(options: Namespace) -> Report:
    with City.open(options.world, read_only=options.file is None and options.cancel is None) as city:
        added = [] if options.file is None else city.add_events(options.file)
        if options.cancel is not None:
            city.do(CancelEvent(id=options.cancel))
        world, under_way, agenda = city.world, city.town.under_way, city.town.agenda
    data = {
        "catalogue": [kind.model_dump() for kind in world.rules.events],
        "under_way": under_way,
        "agenda": agenda,
        "added": added,
        "cancelled": options.cancel,
    }
    if options.cancel is not None:
        return Report(data, f"Took {options.cancel} off the agenda.")
    if added:
        listing = {"Added": [_kind_text(kind) for kind in world.rules.events if kind.key in added]}
    else:
        listing = {
            "Kinds": [_kind_text(kind) for kind in world.rules.events],
            "Under way": [occurrence_text(world, occurrence) for occurrence in under_way],
            "Agenda": [f"{planned.id}  {occurrence_text(world, planned)}" for planned in agenda],
        }
    return Report(data, "\n".join(sections(listing)))
