"""What shows of effects on residents and places: what people carry, what moves them, and shop signs."""

import numpy as np

from citysim_app.ui.town.crowd import Crowd
from citysim_app.ui.town.figures import FEET_BELOW_CENTRE, patches, sprite_at
from citysim_app.ui.widgets.kinds import icon_of_effect
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.lives.goings_on import GoingOn, goings_on, plainly_acting
from citysim_app.world.views.population import Residents

MOST_REACTIONS, MOST_NOTICES, SIGNS_APART_TILES = 6, 200, 2
# By an effect's kind, and whether it is for more.
NOTICES = {
    ("price", True): "dearer",
    ("price", False): "sale",
    ("supply", False): "low_stock",
    ("supply", True): "plenty",
}
THROW_TILES, DROPS, MOST_THROWING = 5, 7, 40
WATER = (0.6, 0.85, 1, 0.95)


class Signs:
    """The world is read once a tick."""

    def __init__(self) -> None:
        self.goings_on: list[GoingOn] = []
        self._read_for: object = None
        self._reactions: tuple[object, list[tuple[str, Array]]] = None, []
        self._notices: dict[str, Array] | None = None

    def read(self, world: World, moment: object) -> None:
        if moment != self._read_for:
            self._read_for, self.goings_on, self._notices = moment, goings_on(world), None

    def _begun(self, world: World) -> list[GoingOn]:
        return [each for each in self.goings_on if each.start_tick <= world.tick]

    def _reacting(self, world: World, residents: Array) -> list[tuple[str, Array]]:
        if self._reactions[0] != (key := (self._read_for, residents.tobytes())):
            calls = [each.effect for each in self._begun(world) if each.effect and each.effect.heeded]
            self._reactions = (
                key,
                [
                    (
                        icon_of_effect(each.kind, each.key, each.strength),
                        plainly_acting(world, each, residents),
                    )
                    for each in calls[:MOST_REACTIONS]
                ],
            )
        return self._reactions[1]

    def over_heads(self, world: World, crowd: Crowd, free: Array) -> tuple[list[Array], Array]:
        """For those who are `free` of other signs. Also gives who still is."""
        drawn, free = [], free & ~Residents(world, crowd.residents).asleep
        taken = np.zeros(len(free), bool)
        # In a crowd, one sign does for all who stand together.
        patch = (crowd.positions // SIGNS_APART_TILES).astype(int) @ (1, world.width)
        for icon, residents in self._reacting(world, crowd.residents):
            rows = np.searchsorted(crowd.residents, residents)
            rows = rows[free[rows] & ~np.isin(patch[rows], patch[taken])]
            rows = rows[np.unique(patch[rows], return_index=True)[1]]
            taken[rows] = True
            x, y = crowd.positions[rows].T
            drawn += [sprite_at("sign", x, y - 0.95), sprite_at(f"icon_{icon}", x, y - 1.2, scale=0.5)]
        return drawn, ~taken

    def _shop_notices(self, world: World) -> dict[str, Array]:
        if self._notices is None:
            table, notice = Places(world), dict[str, Array]()
            for each in self._begun(world):
                if each.effect and (name := NOTICES.get((each.kind, each.strength > 0))):
                    named = each.effect.places
                    notice.setdefault(name, named if len(named) else np.flatnonzero(table.sells_food))
            self._notices = {"sold_out": np.flatnonzero(table.sells_food & (table.stock <= 0))} | notice
        return self._notices

    def on_places(self, world: World, tiles: tuple[int, int, int, int]) -> list[Array]:
        """Side by side, from the left of the front."""
        drawn, (left, top, right, bottom) = [], tiles
        signs_on = np.zeros(len(Places(world)), int)
        for name, places in self._shop_notices(world).items():
            x, y, width, height = Places(world, places).bounds.T
            seen = (x < right) & (x + width > left) & (y < bottom) & (y + height > top)
            if len(rows := np.flatnonzero(seen & ~Places(world, places).shut)[:MOST_NOTICES]):
                drawn.append(
                    sprite_at(name, x[rows] + 1.2 + 2.9 * signs_on[places[rows]], (y + height)[rows] + 0.4)
                )
                signs_on[places[rows]] += 1
        return drawn


def carried(world: World, crowd: Crowd) -> list[Array]:
    people, (x, y) = Residents(world, crowd.residents), crowd.positions.T
    shopping = people.hoarding & (people.at("shop") | (people.travelling & (people.place == people.home)))
    things = ("suitcase", people.at("away")), ("bucket", people.at("help")), ("groceries", shopping)
    return [sprite_at(name, x[who] + 0.42, y[who] + FEET_BELOW_CENTRE) for name, who in things if who.any()]


def water(world: World, crowd: Crowd, fires: list[list[int]], seconds: float) -> list[Array]:
    """Thrown in turns by those who lend a hand, from where they stand into the building."""
    if not fires:
        return []
    drawn, helping = [], Residents(world, crowd.residents).at("help") & ~crowd.walking
    who, hands = crowd.residents[helping][:MOST_THROWING], crowd.positions[helping][:MOST_THROWING]
    for left, top, width, height in fires:
        aim = hands.clip((left + 1.5, top + 1.5), (left + width - 1.5, top + height - 1.5))
        near = np.hypot(*(aim - hands).T) <= THROW_TILES + 1.5
        flown = ((seconds * 0.7 + who[near] * 0.37) % 1 * 1.6)[:, None] - np.arange(DROPS) * 0.06
        thrower, drop = np.nonzero((flown > 0) & (flown < 1))
        share, start, end = flown[thrower, drop], hands[near][thrower], aim[near][thrower]
        x, y = (start + (end - start) * share[:, None]).T
        size = 0.14 + share * 0.14
        drawn.append(
            patches(
                x + np.sin(drop * 2.4) * share * 0.25,
                y - 0.3 - np.sin(share * np.pi) * 1.2,
                size,
                size,
                WATER,
            )
        )
    return drawn
