"""What each command does. Each gives a report, as data and as text."""

import dataclasses
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

from citysim_app import maps
from citysim_app.cli.main import INTERRUPTED
from citysim_app.cli.progress import Progress
from citysim_app.engine import city as cities
from citysim_app.engine import thinking
from citysim_app.engine.city import City
from citysim_app.engine.settings import load_settings
from citysim_app.errors import CitySimError
from citysim_app.lab.export import export as export_csv
from citysim_app.world import clock, wording


class Report(NamedTuple):
    data: dict[str, Any]
    text: str
    exit_code: int = 0


def _position(city: City, verb: str) -> Report:
    text = f"{verb} {city.path}: {clock.date_text(city.tick)} (tick {city.tick}), branch {city.branch.name}."
    return Report(city.info(), text)


def play(options: Namespace) -> Report:
    if options.after is not None and options.screenshot is None:
        raise CitySimError("--after says when to take a picture. Add --screenshot PNG.")
    from citysim_app.ui.launch import launch

    after = 2.0 if options.after is None else options.after
    path, tick = launch(options.world, options.model, options.screenshot, after)
    return Report({"world": str(path), "tick": tick}, f"Saved {path} at {clock.date_text(tick)}.")


def new(options: Namespace) -> Report:
    with City.create(
        options.world, residents=options.residents, seed=options.seed, map_file=options.map
    ) as city:
        return _position(city, "Created")


def run(options: Namespace) -> Report:
    minutes, settings = clock.parse_duration(options.duration), load_settings()
    model = settings.model if options.model is None else options.model
    with (
        City.open(options.world) as city,
        thinking.Thinking(model, settings) as minds,
        Progress(city, minds, minutes) as progress,
    ):
        thinking.run(city, minutes, minds, progress.should_go_on)
        report = _position(city, "Stopped and saved" if progress.interrupted else "Saved")
    data = report.data | {"model": minds.name, "model_trouble": progress.model_trouble}
    return Report(data, report.text, INTERRUPTED if progress.interrupted else 0)


def info(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        data = city.info()
    return Report(data, "\n".join(f"{key}: {_plain(value)}" for key, value in data.items()))


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {number}" for key, number in value.items())
    return ", ".join(value) if isinstance(value, list) else str(value)


def resident(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        who, world = city.resident(options.id), city.world
    place = None if who.place is None else wording.place_name(world, who.place)
    data = {
        "id": who.id,
        "name": who.name,
        "age": who.age,
        "job": who.job,
        "traits": who.traits,
        "home": wording.place_name(world, who.home),
        "needs": who.needs,
        "activity": who.activity,
        "source": who.source,
        "place": None if who.travelling else place,
        "heading_to": place if who.travelling else None,
        "memories": [
            {"id": m.id, "tick": m.tick, "text": m.text, "importance": m.importance} for m in who.memories
        ],
        "thoughts": [dataclasses.asdict(thought) for thought in who.thoughts],
    }
    lines = [
        f"{who.name}, {who.age}, {who.occupation}; {' and '.join(who.traits)}; lives at {data['home']}.",
        *who.schedule,
        f"Now {who.doing} ({who.source}). Needs: {_plain(who.needs)}.",
        *(f"  {clock.date_text(m.tick)}  {m.text}" for m in who.memories),
        *(f'  {clock.date_text(thought.tick)}  thought: "{thought.text}"' for thought in who.thoughts),
    ]
    return Report(data, "\n".join(lines))


def event(options: Namespace) -> Report:
    with City.open(options.world) as city:
        story = city.start_event(options.kind, place=options.place, tile=options.tile)
        text = city.world.stories.text[story]
        return Report({"story": story, "tick": city.tick, "text": text}, f"Story {story}: {text}")


def rewind(options: Namespace) -> Report:
    with City.open(options.world) as city:
        city.rewind(options.tick)
        return _position(city, "Rewound")


def branch(options: Namespace) -> Report:
    with City.open(options.world, read_only=options.name is None) as city:
        if options.name is not None:
            city.switch_branch(options.name)
        current, branches = city.branch, city.branches
    names = {branch.id: branch.name for branch in branches}
    details = [
        {
            "name": b.name,
            "parent": names.get(b.parent or 0),
            "fork_tick": b.fork_tick,
            "head_tick": b.head_tick,
        }
        for b in branches
    ]
    lines = [
        f"{'*' if b == current else ' '} {b.name}: ticks {b.fork_tick} to {b.head_tick}" for b in branches
    ]
    return Report(
        {"branch": current.name, "branches": list(names.values()), "details": details}, "\n".join(lines)
    )


def verify(options: Namespace) -> Report:
    verdict = cities.verify(options.world)
    summary = f"{verdict.checkpoints} checkpoints checked and {verdict.ticks_replayed} ticks replayed"
    lines = [*verdict.problems, *verdict.notes, f"{'Sound' if verdict.ok else 'NOT sound'}: {summary}."]
    return Report({"ok": verdict.ok, **dataclasses.asdict(verdict)}, "\n".join(lines), 0 if verdict.ok else 1)


def export(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        files, stride = export_csv(city, options.folder), city.journal_stride
    if stride > 1:
        print(
            f"In a city this large, activities and utterances cover one resident in {stride}.",
            file=sys.stderr,
        )
    data = {"files": [str(path) for path in files], "journal_stride": stride}
    return Report(data, f"Wrote {len(files)} files to {options.folder}.")


def map_check(options: Namespace) -> Report:
    found = maps.check_map(options.file)
    summary = f"{found.width}x{found.height}, {found.blocked} tiles blocked, {found.places} places"
    return Report(
        dataclasses.asdict(found), "\n".join([summary, *(found.problems or ["A city can live on it."])])
    )


BY_NAME: dict[str, Callable[[Namespace], Report]] = {
    "play": play,
    "new": new,
    "run": run,
    "info": info,
    "resident": resident,
    "event": event,
    "rewind": rewind,
    "branch": branch,
    "verify": verify,
    "export": export,
    "map": map_check,
}
