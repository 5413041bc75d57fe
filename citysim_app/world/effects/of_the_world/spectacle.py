"""Something to see or to run from. Whatever has no mechanics of its own becomes this."""

from citysim_app.world.effects import parts
from citysim_app.world.town.effect_kind import Kind, Names, register

_OCCASIONS = {"festival": "A festival", "market_day": "A market", "election": "An election"}


def _event(key: str, strength: int) -> str:
    return key or ("spectacle" if strength > 0 else "menace")


def _words(names: Names) -> str:
    what = _OCCASIONS.get(
        names.effect.key, "A sight that draws a crowd" if names.more else "A sight that people flee"
    )
    return what + f" at {names.where}" * bool(names.where)


register(
    Kind(
        "spectacle",
        lambda world, cast, terms: parts.stage(world, terms, _event(terms.key, terms.strength)),
        of="world",
        label="Spectacle",
        words=_words,
        takes="place key minutes",
        signed=True,
        keys=lambda world: list(_OCCASIONS),
        complete=lambda world, effect: parts.as_an_event(world, effect, _event(effect.key, effect.strength)),
    )
)
