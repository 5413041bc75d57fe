"""What a command gives back: data for scripts, and text for people."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from citysim_app.engine.city import City
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.state.world import World


class Report(NamedTuple):
    data: dict[str, Any]  # dataclasses in it are printed as objects
    text: str
    exit_code: int = 0


def attributes(view: object, *names: str) -> dict[str, Any]:
    return {name: getattr(view, name) for name in names}


def position(city: City, verb: str) -> Report:
    text = f"{verb} {city.path}: {clock.date_text(city.tick)} (tick {city.tick}), branch {city.branch.name}."
    return Report(city.info(), f"{text} {city.arrival_note}".rstrip())


def sections(entries_by_title: Mapping[str, list[str]]) -> list[str]:
    """Each title with its entries indented below it. Empty sections are left out."""
    lines = []
    for title, entries in entries_by_title.items():
        if entries:
            lines += [f"{title}:", *(f"  {entry}" for entry in entries)]
    return lines


def name_and_id(world: World, resident: int) -> str:
    return f"{wording.full_name(world, resident)} ({resident})"


def plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {number}" for key, number in value.items())
    return ", ".join(value) if isinstance(value, list) else str(value)
