"""Commands about a world's past and its branches."""

import dataclasses
from argparse import Namespace

from citysim_app.cli.common.output import Report, attributes, position
from citysim_app.engine import city as cities
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.core import clock


def rewind(options: Namespace) -> Report:
    with City.open(options.world) as city:
        city.rewind(options.tick, options.name)
        return position(city, "Rewound")


def branch(options: Namespace) -> Report:
    if options.delete and options.name is None:
        raise CitySimError("--delete needs a branch. Give its name.")
    with City.open(options.world, read_only=options.name is None and options.rename is None) as city:
        if options.rename is not None:
            city.rename_branch(city.branch.name if options.name is None else options.name, options.rename)
        elif options.delete:
            city.delete_branch(options.name)
        elif options.name is not None:
            city.switch_branch(options.name)
        current, branches = city.branch, city.branches
    names = {branch.id: branch.name for branch in branches}
    details, lines = [], []
    for one in branches:
        parent = names.get(one.parent or 0)
        details.append(attributes(one, "name", "fork_tick", "head_tick") | {"parent": parent})
        lines.append(f"{'*' if one == current else ' '} {one.name}: ticks {one.fork_tick} to {one.head_tick}")
    data = {"branch": current.name, "branches": list(names.values()), "details": details}
    return Report(data, "\n".join(lines))


def state(options: Namespace) -> Report:
    if (options.go or options.delete) and options.name is None:
        raise CitySimError("--go and --delete need a save state. Give its name.")
    with City.open(options.world, read_only=options.name is None) as city:
        if options.go:
            city.go_to_state(options.name)
        elif options.delete:
            city.delete_state(options.name)
        elif options.name is not None:
            city.name_state(options.name)
        report, states = position(city, "Went to that state of"), city.save_states
    listed = [{"name": s.name, "branch": s.branch, "tick": s.tick} for s in states]
    lines = [f"{s.name}: {clock.date_text(s.tick)} (tick {s.tick}), branch {s.branch}" for s in states]
    text = "\n".join(lines) or "There are no save states. Give a name to make one."
    return Report(report.data | {"states": listed}, report.text if options.go else text)


def verify(options: Namespace) -> Report:
    verdict = cities.verify(options.world)
    summary = f"{verdict.checkpoints} checkpoints checked and {verdict.ticks_replayed} ticks replayed"
    lines = [*verdict.problems, *verdict.notes, f"{'Sound' if verdict.ok else 'NOT sound'}: {summary}."]
    return Report({"ok": verdict.ok, **dataclasses.asdict(verdict)}, "\n".join(lines), 0 if verdict.ok else 1)
