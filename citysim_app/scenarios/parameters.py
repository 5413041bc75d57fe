"""Puts a scenario's parameters, with any overrides, in place of `${name}`."""

import re
from collections.abc import Mapping
from typing import Any

from citysim_app.errors import CitySimError
from citysim_app.toml_files import Origin, Place, suggestion

_REFERENCE = re.compile(r"\$\{(\w+)\}")
LONGEST_TEXT = 4000


def _like(default: Any, value: Any, name: str) -> Any:
    """Numbers, true and false may be given as text, as on a command line."""
    if isinstance(default, str):
        kind = "a text"
        if isinstance(value, str):
            return value
    elif isinstance(default, bool):
        kind = "true or false"
        if str(value).lower() in ("true", "false"):
            return str(value).lower() == "true"
    elif not isinstance(value, bool) and re.fullmatch(r"-?[0-9]{1,17}(\.[0-9]*)?(e-?[0-9]+)?", str(value)):
        return int(value) if str(value).lstrip("-").isdigit() else float(value)
    else:
        kind = "a number"
    raise CitySimError(
        f"{value!r:.60} will not do for the parameter {name}. Use {kind}, such as {default!r:.60}."
    )


def resolved(content: dict[str, Any], overrides: Mapping[str, object], origin: Origin) -> dict[str, Any]:
    defaults = content.get("parameters", {})
    if not isinstance(defaults, dict):
        raise origin.error(("parameters",), "write them under a line [parameters].")
    if unknown := sorted(overrides.keys() - defaults.keys()):
        raise CitySimError(
            f"{origin.name} has no parameter {unknown[0]!r}. {suggestion(unknown[0], list(defaults))}"
        )
    values = defaults | {name: _like(defaults[name], value, name) for name, value in overrides.items()}

    def value_of(name: str, place: Place) -> Any:
        if name not in values:
            raise origin.error(place, f"there is no parameter {name}. {suggestion(name, list(values))}")
        if isinstance(values[name], dict | list) or len(str(values[name])) > LONGEST_TEXT:
            raise origin.error(("parameters", name), "use a short text, a number, true or false.")
        return values[name]

    def in_text(text: str, place: Place) -> str:
        names = _REFERENCE.findall(text)
        if names and len(text) + sum(len(str(value_of(name, place))) for name in names) > LONGEST_TEXT:
            raise origin.error(
                place, f"with its parameters, it is over {LONGEST_TEXT} characters. Shorten it."
            )
        return _REFERENCE.sub(lambda found: str(values[found[1]]), text)

    def filled(value: Any, place: Place) -> Any:
        if isinstance(value, dict):
            return {in_text(str(key), place): filled(inner, (*place, key)) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [filled(inner, (*place, number)) for number, inner in enumerate(value)]
        if isinstance(value, str):
            whole = _REFERENCE.fullmatch(value)
            return value_of(whole[1], place) if whole else in_text(value, place)
        return value

    rest = {key: value for key, value in content.items() if key != "parameters"}
    return filled(rest, ()) | {"parameters": values}
