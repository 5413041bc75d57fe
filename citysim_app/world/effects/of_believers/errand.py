"""A whisper becomes a concern with an errand: to go to someone, and make a move."""

from citysim_app.errors import CitySimError
from citysim_app.world.effects import parts
from citysim_app.world.lives import errands, offers, orders
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state import wording
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Terms, register

# Someone who is in no position to ask can still speak their mind.
_FAILING_THAT = {"ask_out": "declare_love", "propose": "declare_love"}


def _moves(world: World) -> list[str]:
    return list(dict.fromkeys(key for entry in world.rules.concerns if entry.whim for key in entry.moves))


def plan(world: World, resident: int, other: int, move: str) -> offers.Offer | str:
    """Or else why not."""
    if resident == other or world.errands.stage[resident] == errands.Stage.IN_SCENE:
        return "it takes someone else" if resident == other else "they are in the middle of something"
    every, obstacles = offers.every(world, resident, other), []
    for key in (move, _FAILING_THAT.get(move)):
        for offer in every:
            if world.rules.moves[offer.move].key == key:
                obstacles.append(
                    orders.move_obstacle(world, offer) or "it is unthinkable" * offer.unthinkable
                )
                if not obstacles[-1]:
                    return offer
    return obstacles[0] if obstacles else "it is not open to them"


def check(world: World, resident: int, effect: Effect) -> None:
    if effect.kind == "errand" and isinstance(
        why := plan(world, resident, effect.resident or 0, effect.key), str
    ):
        raise CitySimError(f"{wording.given_name(world, resident)} cannot do that: {why}.")


def _act(world: World, cast: Cast, terms: Terms) -> None:
    if isinstance(offer := plan(world, int(cast.one[0]), int(cast.other[0]), terms.key), offers.Offer):
        orders.give(world, offer)
        effects.mark(world, terms.row, cast.one)


register(
    Kind(
        "errand",
        _act,
        of="self",
        label="Go to someone",
        words=lambda names: f"An errand to {names.resident}: {names.key}",
        takes="resident! key",
        keys=_moves,
        complete=lambda world, effect: parts.with_usual(effect, key="have_a_word").model_copy(
            update={"tick": None}
        ),
        done="set out",
        asks=True,
    )
)
