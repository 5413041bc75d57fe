"""Building and demolishing in a running town."""

from dataclasses import dataclass

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.core.layout import OUTDOOR_KINDS, Ground, PlacePlan, Use
from citysim_app.world.daily import activities, closures
from citysim_app.world.economy import firms, homes, households, jobs, opening, owners
from citysim_app.world.events import lifecycle
from citysim_app.world.life import departures
from citysim_app.world.money import ledger
from citysim_app.world.residents.experiences import experience
from citysim_app.world.space import places, streets, walking
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle

SMALLEST_SIDE, LARGEST_SIDE = 4, 30
# The town pays builders from outside, and may go into debt for it.
BUILDING_CENTS_A_TILE, PAVING_CENTS_A_TILE = 10_000, 1500
DOORSTEP_REACH = 6


@dataclass(frozen=True)
class Site:
    plan: PlacePlan
    cells: Array  # [row, column]
    ground: Array
    uses: Array

    @property
    def cents(self) -> int:
        a_tile = PAVING_CENTS_A_TILE if self.plan.kind in OUTDOOR_KINDS else BUILDING_CENTS_A_TILE
        return self.cells.size * a_tile


def rectangle(world: World, x: int, y: int, width: int, height: int) -> Array:
    """Its cells, if it is on the map and clear of places."""
    if not (0 <= x <= world.width - width and 0 <= y <= world.height - height):
        raise CitySimError(
            f"That reaches off the map. Keep within 0,0 to {world.width - 1},{world.height - 1}."
        )
    cells = (y + np.arange(height))[:, None] * world.width + x + np.arange(width)
    if (covered := world.cells.place[cells].max()) != NOWHERE:
        raise CitySimError(f"Those tiles are part of {world.places.name[covered]}. Choose tiles outside it.")
    return cells


def check_nobody_is_walled_in(world: World, cells: Array, ground: Array | int, also: Array) -> None:
    """With that ground on those cells, all floors, walkers and `also` must still be joined."""
    after = world.cells.ground.copy()
    after[cells] = ground
    area = streets.label_areas(after != Ground.BLOCKED, world.width)
    floors = world.spots.cell[np.repeat(world.places.standing, world.places.spot_count)]
    people = np.concatenate([world.walks.cell[world.living], world.walks.goal[world.living]])
    in_use = area[np.concatenate([floors, people[after[people] != Ground.BLOCKED], also])]
    if (in_use != np.bincount(area[area >= 0], minlength=1).argmax()).any():
        raise CitySimError("That would wall in a resident or a place. Leave a way through, or wait a moment.")


def _door(world: World, cells: Array) -> tuple[int, int]:
    """(row, column) in the wall: onto walkable ground, near a road, and rather to the south."""
    height, width = cells.shape
    grid = world.cells.ground.reshape(-1, world.width)
    ground = np.pad(grid, DOORSTEP_REACH, constant_values=Ground.BLOCKED)
    top, left = (number + DOORSTEP_REACH for number in divmod(int(cells[0, 0]), world.width))
    rows, columns = range(1, height - 1), range(1, width - 1)
    doors = [(row, column, down, 0) for row, down in ((height - 1, 1), (0, -1)) for column in columns]
    doors += [(row, column, 0, right) for column, right in ((0, -1), (width - 1, 1)) for row in rows]

    def awkwardness(door: tuple[int, int, int, int]) -> tuple[int, bool, int]:
        row, column, down, right = door
        y, x = top + row, left + column
        ahead = [ground[y + down * n, x + right * n] for n in range(1, DOORSTEP_REACH + 1)]
        clear = ahead[: [*ahead, Ground.BLOCKED].index(Ground.BLOCKED)]
        to_road = clear.index(Ground.ROAD) if Ground.ROAD in clear else 2 * DOORSTEP_REACH - len(clear)
        return to_road, down != 1, abs(2 * row - height + 1) if right else abs(2 * column - width + 1)

    return min(doors, key=awkwardness)[:2]


def _furnish(kind: str, uses: Array) -> None:
    floor = uses[1:-1, 1:-1]
    if kind in OUTDOOR_KINDS:
        floor[[0, -1], ::3] = Use.SEAT
    elif kind == "home":
        floor[0], floor[-1, [0, -1]] = Use.BED, Use.SEAT
        floor[2:-2:2, 1:] = Use.BED
    else:
        floor[0, ::2], floor[2::2, ::2] = Use.WORK, Use.SEAT


def survey(world: World, kind: str, name: str, x: int, y: int, width: int, height: int) -> Site:
    """What would be built, or an error that says why it cannot be. Changes nothing."""
    if not SMALLEST_SIDE <= min(width, height) <= max(width, height) <= LARGEST_SIDE:
        raise CitySimError(
            f"A place cannot be {width}x{height}. Make each side {SMALLEST_SIDE} to {LARGEST_SIDE} tiles."
        )
    if name.casefold() in (text.casefold() for text in world.places.name[world.places.standing]):
        raise CitySimError(f"There is already a place called {name}. Choose another name.")
    cells = rectangle(world, x, y, width, height)
    land = world.cells.ground[cells]
    if (land == Ground.ROAD).any():
        raise CitySimError("A road runs through that site. Build beside it, or clear the road first.")
    if 2 * np.count_nonzero(land == Ground.BLOCKED) > land.size:
        raise CitySimError("More than half of that site is water, wood or wall. Choose more open ground.")
    ground, uses = np.full(cells.shape, Ground.OPEN, np.uint8), np.zeros(cells.shape, np.uint8)
    _furnish(kind, uses)
    if kind not in OUTDOOR_KINDS:
        ground[[0, -1]] = ground[:, [0, -1]] = Ground.BLOCKED
        ground[_door(world, cells)] = Ground.OPEN
    check_nobody_is_walled_in(world, cells, ground, cells[1:-1, 1:-1].ravel())
    return Site(PlacePlan(name, kind, x, y, width, height), cells, ground, uses)


def lay(world: World, cells: Array, ground: Array | int, uses: Array | int = Use.STAND) -> None:
    """Whoever stands where a wall goes up is moved to the street. Call `events.map_changed` afterwards."""
    table, walks = world.cells, world.walks
    table.ground[cells], table.use[cells], table.rebuilt[cells] = ground, uses, True
    world.derived.clear()
    buried = np.flatnonzero(world.people.present & (table.ground[walks.cell] == Ground.BLOCKED))
    graph = streets.of(world)
    for resident in buried.tolist():
        home = world.places.cell[world.people.home[resident]]
        usable = graph.junction_cell[graph.area[graph.junction_cell] == graph.area[home]]
        # A barrier may have cut their home off from every junction.
        usable = usable if len(usable) else graph.junction_cell[graph.junction[[home]]]
        walks.cell[resident] = usable[world.distance(usable, walks.cell[resident]).argmin()]
    aimless = np.flatnonzero(world.people.present & (table.ground[walks.goal] == Ground.BLOCKED))
    walks.goal[aimless] = walks.cell[aimless]
    walking.replan_everyone(world)
    activities.turn_out(world, np.union1d(aimless, buried[world.doing.place[buried] == NOWHERE]))


def build(world: World, site: Site) -> int:
    lay(world, site.cells, site.ground, site.uses)
    added = places.add(world, [site.plan])
    opening.add_premises(world, added)
    ledger.pay(world, ledger.TREASURY, ledger.OUTSIDE, site.cents)
    closures.refresh(world)
    lifecycle.map_changed(world)
    on_the_site = (world.doing.place == NOWHERE) & np.isin(world.walks.goal, site.cells)
    activities.turn_out(world, np.flatnonzero(on_the_site))
    if world.rules.trade_columns.private[world.places.kind[added[0]]]:
        owners.seek_founders(world, added, HOUR)
    chronicle.note(world, "building", f"{site.plan.name} has been built.", int(added[0]))
    return int(added[0])


def check_demolition(world: World, place: int) -> None:
    table = world.places
    if not table.standing[place]:
        raise CitySimError(f"{table.name[place]} has been demolished already. Choose another place.")
    if table.beds[place] and np.count_nonzero(table.beds) == 1:
        raise CitySimError(f"{table.name[place]} is the last home. Build another first.")


def demolish(world: World, place: int) -> None:
    table, premises = world.places, world.premises
    tenants = households.active(world)
    tenants = tenants[world.people.home[world.households.head[tenants]] == place]
    table.standing[place], table.beds[place], table.posts[place] = False, 0, 0
    experience(world, homes.members_of(world, tenants), "home_demolished", place=place)
    for household in tenants[np.argsort(-world.households.size[tenants], kind="stable"), None]:
        head = world.households.head[household].astype(np.int64)
        found = homes.view(world, head, world.households.size[household])
        if found[0] == NOWHERE:
            departures.move_away(world, homes.members_of(world, household))
        else:
            homes.move(world, household, found)
    if premises.trading[place]:
        firms.wind_up(world, place)
    members = np.flatnonzero(world.routines.workplace == place)
    jobs.dismiss(world, np.intersect1d(members, world.adults), "laid_off")
    jobs.dismiss(world, members)
    premises.owner[place], premises.staff_wanted[place] = NOBODY, 0
    closures.refresh(world)
    cells = np.flatnonzero(world.cells.place == place)
    world.cells.place[cells] = NOWHERE
    lay(world, cells, Ground.OPEN)
    lifecycle.map_changed(world)
    chronicle.note(world, "building", f"{table.name[place]} has been demolished.", place)
