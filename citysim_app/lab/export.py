"""The current branch as UTF-8 CSV files."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.lab import measures
from citysim_app.world import clock, conversation, ties
from citysim_app.world.arrays import NOTHING
from citysim_app.world.commands import Reflect, Say, Think
from citysim_app.world.conversation import Act
from citysim_app.world.place_view import Place
from citysim_app.world.rulebook import TRAITS
from citysim_app.world.state import Source
from citysim_app.world.story_view import Story

Rows = Iterator[Sequence[object]]


def _as_text(value: object) -> object:
    """Spreadsheets run a cell that starts like a formula; an apostrophe keeps it text."""
    is_risky = isinstance(value, str) and (
        value.lstrip().startswith(("=", "+", "-", "@")) or value[:1] in ("\t", "\r")
    )
    return f"'{value}" if is_risky else value


def _or_empty(number: int) -> int | str:
    return "" if number == NOTHING else number


def _residents(city: City) -> Rows:
    world = city.world
    yield "id", "name", "age", "household", "job", "income", "wealth", "sex", "home", "workplace", *TRAITS
    for number in range(world.population):
        resident = city.resident(number)
        profile = number, resident.name, resident.age, resident.household, resident.job, "", ""
        sex = "female" if resident.female else "male"
        yield *profile, sex, resident.home, resident.workplace, *world.people.traits[number].tolist()


def _places(city: City) -> Rows:
    table = city.world.places
    yield "id", "name", "kind", "x", "y", "width", "height", "capacity", "opens", "closes", "open_days"
    for number in range(len(table)):
        place, opens, minutes = (
            Place(city.world, number),
            int(table.opens_minute[number]),
            int(table.open_minutes[number]),
        )
        hours = (
            clock.clock_text(opens),
            "24:00" if opens + minutes == clock.DAY else clock.clock_text(opens + minutes),
        )
        yield (
            number,
            place.name,
            place.kind,
            *place.bounds,
            place.capacity,
            *hours,
            int(table.open_days[number]).bit_count(),
        )


def _activities(city: City) -> Rows:
    yield "resident", "start", "end", "activity", "place", "source", "pastime"
    spans = measures.activity_spans(city)
    pastimes = city.world.rules.pastimes
    columns = (spans[name].tolist() for name in ("resident", "start", "end", "pastime", "place", "source"))
    for resident, start, end, pastime, place, source in zip(*columns, strict=True):
        activity, key = (
            ("travel", "") if pastime == NOTHING else (pastimes[pastime].activity, pastimes[pastime].key)
        )
        yield resident, start, end, activity, _or_empty(place), Source(source).name.lower(), key


def _ties(city: City) -> Rows:
    yield "a", "b", "strength"
    a, b, strength = ties.friendships(city.world)
    yield from zip(a.tolist(), b.tolist(), (strength / ties.STRONGEST).tolist(), strict=True)


def _knowledge(city: City) -> Rows:
    """From the journal as well, so that a chain stays whole after someone in it has forgotten the story."""
    yield "resident", "story", "tick", "heard_from", "belief"
    table, known = city.world.knowledge, {}
    for at in zip(*np.nonzero(table.story != NOTHING), strict=True):
        known[int(at[0]), int(table.story[at])] = (
            table.tick[at],
            _or_empty(table.heard_from[at]),
            table.belief[at] / 100,
        )
    for chunk in city.journal("learned"):
        columns = (chunk[name].tolist() for name in ("resident", "story", "tick", "heard_from"))
        for resident, story, tick, teller in zip(*columns, strict=True):
            known.setdefault((resident, story), (tick, _or_empty(teller), 0))
    yield from ((*key, *values) for key, values in sorted(known.items()))


def _stories(city: City) -> Rows:
    columns = "id", "tick", "kind", "text", "source", "truth", "refutes", "about", "pull", "gathering_tick"
    yield columns
    for number in range(len(city.world.stories)):
        yield [getattr(Story(city.world, number), name) for name in columns]


def _utterances(city: City) -> Rows:
    """A chat that the model had no time for is a summary. One that it had has its lines as well."""
    yield "tick", "speaker", "listener", "story", "text", "source", "conversation"
    world, rows = city.world, []
    for chunk in city.journal("talk"):
        columns = (
            chunk[name].tolist()
            for name in ("tick", "resident", "listener", "act", "subject", "conversation")
        )
        for tick, speaker, listener, act, subject, number in zip(*columns, strict=True):
            if act != Act.LISTENS:
                text = conversation.summary(world, speaker, listener, Act(act), subject)
                rows.append(
                    (
                        tick,
                        speaker,
                        listener,
                        subject if act == Act.TELLS_NEWS else None,
                        text,
                        "summary",
                        number,
                    )
                )
    for tick, log in city.commands().items():
        said = (command for command in log if isinstance(command, Say))
        rows += [
            (tick, line.speaker, line.listener, line.story, line.text, "model", line.conversation)
            for line in said
        ]
    yield from sorted(rows, key=lambda row: row[0])


def _thoughts(city: City) -> Rows:
    yield "tick", "resident", "kind", "text", "cites"
    for tick, log in sorted(city.commands().items()):
        for command in log:
            if isinstance(command, Think):
                yield tick, command.resident, "thought", command.text, ""
            elif isinstance(command, Reflect):
                yield tick, command.resident, "reflection", command.text, " ".join(map(str, command.cites))


def _opinions(city: City) -> Rows:
    yield "resident", "topic", "opinion"
    for resident, held in enumerate(city.world.opinions.of_topic.tolist()):
        yield from (
            (resident, topic.key, value) for topic, value in zip(city.world.rules.topics, held, strict=True)
        )


def _prices(city: City) -> Rows:
    # Nothing has a price while the world has no money.
    yield "tick", "place", "good", "price"


FILES = {
    "residents": _residents,
    "places": _places,
    "activities": _activities,
    "ties": _ties,
    "knowledge": _knowledge,
    "stories": _stories,
    "utterances": _utterances,
    "thoughts": _thoughts,
    "opinions": _opinions,
    "prices": _prices,
}


def _write(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(map(_as_text, row) for row in rows)


def export(city: City, folder: Path) -> list[Path]:
    """Earlier files of the same names are replaced only once all the new ones are written."""
    drafts = {name: folder / f".{name}.csv.part" for name in FILES}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            for name, rows in FILES.items():
                _write(drafts[name], rows(city))
            return [draft.replace(folder / f"{name}.csv") for name, draft in drafts.items()]
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise CitySimError(
            f"Cannot write to {folder}: {error.strerror}. Name a folder that you can write to."
        ) from error
