"""Checks an effect that comes from outside, fills in what it leaves open, and puts it into words."""

from collections.abc import Sequence

from citysim_app.errors import CitySimError
from citysim_app.world.core import clock
from citysim_app.world.rules.effect import MOST_EFFECTS, OUTSIDE, Effect, Verb
from citysim_app.world.space import places
from citysim_app.world.state import wording
from citysim_app.world.state.checks import check_place, check_present, check_story
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Names, kinds

MOST_UNDER_WAY = 500
FURTHEST_AHEAD_MINUTES = 365 * clock.DAY
_OF_VERB = {"news": ("believers",), "whisper": ("believers", "self"), "happen": ("world", "believers")}
# Giving one of these to a kind that has no use for it would quietly do something else than was meant.
_TARGETS = "resident", "other", "place", "place_kind", "key", "story", "amount", "reach_tiles"


def offered(verb: Verb) -> list[Kind]:
    return [kind for of in _OF_VERB[verb] for kind in kinds().values() if kind.of == of]


def kind_named(name: str, among: Sequence[Kind]) -> Kind:
    if found := [kind for kind in among if kind.name == name]:
        return found[0]
    names = ", ".join(kind.name for kind in among)
    if name in kinds() and kinds()[name].of == "world":
        raise CitySimError(f"Hearing of it does not make {name} happen. Use happen, or choose from: {names}.")
    raise CitySimError(f"There is no effect called {name!r} here. Choose from: {names}.")


def _with_its_place(world: World, kind: Kind, effect: Effect) -> Effect:
    """A kind of place has its largest to stand for it, and nothing but that if the effect is at one place."""
    if effect.place is not None:
        check_place(world, effect.place)
        if not world.places.standing[effect.place]:
            raise CitySimError(
                f"{world.places.name[effect.place]} has been demolished. Choose another place."
            )
    if not effect.place_kind:
        return effect
    if effect.place_kind == OUTSIDE and kind.has(OUTSIDE):
        return effect.model_copy(update={"place": None})
    if not len(found := places.of_kind(world, effect.place_kind)):
        there = [key for key in world.rules.place_kind_ids if len(places.of_kind(world, key))]
        raise CitySimError(f"This town has no {effect.place_kind!r}. Choose from: {', '.join(there)}.")
    place = effect.place if effect.place in found else int(found[world.places.capacity[found].argmax()])
    return effect.model_copy(
        update={"place": place, "place_kind": effect.place_kind * kind.has("place_kind")}
    )


def _is_given(effect: Effect, field: str) -> bool:
    return getattr(effect, field) != Effect.model_fields[field].default


def check_parts(world: World, kind: Kind, effect: Effect) -> None:
    for field in _TARGETS:
        stands_in = field == "place_kind" and kind.has("place")
        if _is_given(effect, field) and not kind.has(field) and not stands_in:
            raise CitySimError(f"The effect {kind.name} takes no {field}. Leave it out.")
        if kind.needs(field) and not (_is_given(effect, field) or (field == "place" and effect.place_kind)):
            keys = f" from: {', '.join(kind.keys(world))}" * (field == "key")
            what = "second resident" if field == "other" else field
            raise CitySimError(f"The effect {kind.name} needs a {what}. Choose one{keys}.")
    for who in (effect.resident, effect.other):
        if who is not None:
            check_present(world, who)
    if effect.other is not None and effect.resident in (None, effect.other):
        raise CitySimError(f"The effect {kind.name} is between two residents. Name two different ones.")
    if effect.story is not None:
        check_story(world, effect.story)
    if effect.key and effect.key not in kind.keys(world):
        raise CitySimError(f"{effect.key!r} will not do for {kind.name}. Use: {', '.join(kind.keys(world))}.")
    if effect.reach_tiles and effect.place is None and not effect.place_kind:
        raise CitySimError("A reach is measured from a place. Name one.")
    if not effect.strength:
        raise CitySimError(f"With a strength of 0, {kind.name} would do nothing. Give it some, or remove it.")
    if (effect.tick or 0) > world.tick + FURTHEST_AHEAD_MINUTES:
        raise CitySimError("An effect cannot begin more than 365 days ahead. Choose an earlier time.")


def completed(world: World, effect: Effect, verb: Verb | None = None) -> Effect:
    """As it would be carried out, or else an error that says why it cannot be."""
    kind = kind_named(effect.kind, offered(verb) if verb else [*offered("happen"), *offered("whisper")])
    check_parts(world, kind, effect)
    usual = {
        "strength": effect.strength if kind.signed else abs(effect.strength),
        "tick": effect.tick if (effect.tick or 0) > world.tick else None,
    }
    effect = kind.complete(world, _with_its_place(world, kind, effect.model_copy(update=usual)))
    effect = _with_its_place(world, kind, effect)
    effect = effect.model_copy(update={"minutes": (effect.minutes or kind.minutes) * kind.has("minutes")})
    return effect.model_copy(update={"text": in_words(world, effect)})


def all_completed(world: World, given: Sequence[Effect], verb: Verb) -> list[Effect]:
    if len(given) > MOST_EFFECTS:
        raise CitySimError(f"A sentence has up to {MOST_EFFECTS} effects, not {len(given)}. Remove some.")
    if given and len(effects.under_way(world)) >= MOST_UNDER_WAY:
        raise CitySimError(f"{MOST_UNDER_WAY} effects are under way already. Let some of them end first.")
    return list(dict.fromkeys(completed(world, effect, verb) for effect in given))


def where(world: World, effect: Effect) -> str:
    if effect.place_kind == OUTSIDE:
        return "the streets"
    if effect.place_kind and len(places.of_kind(world, effect.place_kind)) > 1:
        return f"every {effect.place_kind.replace('_', ' ')}"
    name = "" if effect.place is None else wording.place_name(world, effect.place)
    return f"the area around {name}" if effect.reach_tiles else name


def _length(minutes: int) -> str:
    whole_days = minutes >= 2 * clock.DAY or not minutes % clock.DAY
    size, unit = (clock.DAY, "day") if whole_days else (60, "hour") if minutes >= 60 else (1, "minute")
    count = round(minutes / size, 1)
    return f"{count:g} {unit}{'s' * (count != 1)}"


def in_words(world: World, effect: Effect) -> str:
    kind = kinds()[effect.kind]
    one, other = (
        "" if who is None else wording.full_name(world, who) for who in (effect.resident, effect.other)
    )
    names = Names(
        one,
        other,
        where(world, effect),
        effect.key.replace("_", " "),
        effect.amount,
        effect.strength > 0,
        effect,
        world,
    )
    parts = [kind.words(names) if kind.words else kind.name]
    if effect.tick is not None:
        parts.append(wording.appointment(effect.tick))
    if effect.minutes:
        parts.append(f"for {_length(effect.minutes)}")
    return " ".join(parts)
