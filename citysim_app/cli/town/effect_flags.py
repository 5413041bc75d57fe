"""What `--effect "kind=price,place=market,strength=50"` means."""

import re

from pydantic import ValidationError

from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.core import clock
from citysim_app.world.rules.effect import OUTSIDE, Effect
from citysim_app.world.views.lives import mentions

EXAMPLE = "kind=price,place=market,strength=50"
_FIELDS = [name for name in Effect.model_fields if name != "text"]
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")


def _resident(city: City, name: str) -> int:
    # A title shows that even "Rose" is meant as a name.
    text = f"Dr {name}"
    whole = [each for each in mentions.find(city.world, text) if text[each.start : each.end] == name]
    if not whole or whole[0].resident is None or whole[0].ambiguous:
        cause = "Several residents are" if whole and whole[0].ambiguous else "Nobody is"
        raise CitySimError(f"{cause} called {name!r}. Give a number, which `citysim search` shows.")
    return whole[0].resident


def _field(city: City, name: str, value: str) -> dict[str, object]:
    if name in ("kind", "key", "place_kind"):
        return {name: value}
    if _NUMBER.fullmatch(value):
        return {name: int(value)}
    if name in ("resident", "other"):
        return {name: _resident(city, value)}
    if name == "place":
        kind = value.lower().replace(" ", "_")
        is_a_kind = kind == OUTSIDE or kind in city.world.rules.place_kind_ids
        return {"place_kind": kind} if is_a_kind else {name: city.place(value).id}
    if name == "minutes":
        return {name: clock.parse_duration(value)}
    raise CitySimError(f"An effect's {name} is a whole number, not {value!r}.")


def parse(city: City, flag: str) -> Effect:
    fields: dict[str, object] = {}
    names = []
    for pair in flag.split(","):
        name, _, value = (part.strip() for part in pair.partition("="))
        if name not in _FIELDS or not value or name in names:
            raise CitySimError(
                f"Cannot read {pair.strip()!r} in --effect. Write it as {EXAMPLE}, "
                f"with each of these at most once: {', '.join(_FIELDS)}."
            )
        names.append(name)
        fields |= _field(city, name, value)
    if "kind" not in fields:
        raise CitySimError(f"Each --effect needs a kind, as in {EXAMPLE}.")
    try:
        return Effect.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise CitySimError(f"In --effect, {first['loc'][0]}: {first['msg']}. Change it.") from None
