"""What a command gives back: data for scripts, and text for people."""

from typing import Any, NamedTuple

from citysim_app.engine.city import City
from citysim_app.world import clock


class Report(NamedTuple):
    data: dict[str, Any]
    text: str
    exit_code: int = 0


def position(city: City, verb: str) -> Report:
    text = f"{verb} {city.path}: {clock.date_text(city.tick)} (tick {city.tick}), branch {city.branch.name}."
    return Report(city.info(), text)


def plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {number}" for key, number in value.items())
    return ", ".join(value) if isinstance(value, list) else str(value)
