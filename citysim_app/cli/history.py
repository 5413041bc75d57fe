"""Commands about a world's past and its branches."""

import dataclasses
from argparse import Namespace

from citysim_app.cli.report import Report, position
from citysim_app.engine import city as cities
from citysim_app.engine.city import City


def rewind(options: Namespace) -> Report:
    with City.open(options.world) as city:
        city.rewind(options.tick)
        return position(city, "Rewound")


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
