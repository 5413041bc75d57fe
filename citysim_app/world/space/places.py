"""Places: their floor, hours and room."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NEVER, NOBODY, NOWHERE, Array
from citysim_app.world.core.chance import mix
from citysim_app.world.core.clock import DAY, START_MINUTE
from citysim_app.world.core.compiled import anywhere, for_each, kernel
from citysim_app.world.core.layout import OUTDOOR_KINDS, Ground, PlacePlan, Use
from citysim_app.world.rules.catalogue import EVERY_DAY
from citysim_app.world.space import streets
from citysim_app.world.space.streets import Streets
from citysim_app.world.state.world import World

NEARBY_CHOICES = 3
STRIP_TILES = 96
# About as many vacancies, or homes with a free bed, as a neighbourhood has.
WITHIN_REACH = 80


def add(world: World, plans: Sequence[PlacePlan]) -> Array:
    places, first = world.places, len(world.places)
    kinds = [world.rules.place_kinds[world.rules.place_kind_ids[plan.kind]] for plan in plans]
    pairs = list(zip(plans, kinds, strict=True))
    opens = np.array([kind.opens if p.opens_minute is None else p.opens_minute for p, kind in pairs])
    closes = np.array([kind.closes if p.closes_minute is None else p.closes_minute for p, kind in pairs])
    floors = _claim_floors(world, plans, first)
    floor_size = np.array([len(floor) for floor in floors])
    is_home = np.array([plan.kind == "home" for plan in plans])
    beds = np.array([np.count_nonzero(world.cells.use[floor] == Use.BED) for floor in floors])
    beds = np.where(beds, beds, np.maximum(floor_size // 4, 1)) * is_home
    asked = np.array([-1 if plan.capacity is None else plan.capacity for plan in plans])
    capacity = np.clip(np.where(asked < 0, floor_size // 2, asked), np.maximum(beds, 1), floor_size)
    jobs = np.array([-1 if plan.jobs is None else plan.jobs for plan in plans])
    outdoors = np.array([plan.kind in OUTDOOR_KINDS for plan in plans])
    usual_jobs = np.where(outdoors, 0, np.maximum(capacity // 5, 1))
    added = places.append(
        len(plans),
        name=[plan.name for plan in plans],
        kind=[world.rules.place_kind_ids[plan.kind] for plan in plans],
        bounds=[(plan.x, plan.y, plan.width, plan.height) for plan in plans],
        cell=[_middle(world, floor, plan) for floor, plan in zip(floors, plans, strict=True)],
        outdoors=outdoors,
        opens_minute=np.where(is_home, 0, opens),
        open_minutes=np.where(is_home, DAY, (closes - opens - 1) % DAY + 1),
        open_days=[(1 << kind.days) - 1 for kind in kinds],
        capacity=capacity,
        beds=beds,
        posts=np.minimum(np.where(jobs < 0, usual_jobs, jobs), capacity) * ~is_home,
        first_spot=len(world.spots) + np.cumsum(floor_size) - floor_size,
        spot_count=floor_size,
    )
    world.spots.append(int(floor_size.sum()), cell=np.concatenate(floors))
    world.derived.clear()
    return added


def _claim_floors(world: World, plans: Sequence[PlacePlan], first: int) -> list[Array]:
    """Mark each place's tiles, and list those to sit or stand on: reachable, and not in a doorway."""
    area = streets.label_areas(world.cells.ground != Ground.BLOCKED, world.width)
    reachable = (area == np.bincount(area[area >= 0], minlength=1).argmax()).reshape(-1, world.width)
    owner = world.cells.place.reshape(-1, world.width)
    floors = []
    for number, plan in enumerate(plans):
        owner[plan.y : plan.y + plan.height, plan.x : plan.x + plan.width] = first + number
        wall = int(plan.kind not in OUTDOOR_KINDS and min(plan.width, plan.height) >= 3)
        top, left = plan.y + wall, plan.x + wall
        y, x = np.nonzero(reachable[top : plan.y + plan.height - wall, left : plan.x + plan.width - wall])
        if not len(x):
            raise CitySimError(f"{plan.name} has no floor that residents can reach. Give it a door.")
        floors.append((y + top) * world.width + x + left)
    return floors


def _middle(world: World, floor: Array, plan: PlacePlan) -> int:
    centre = (plan.y + plan.height // 2) * world.width + plan.x + plan.width // 2
    return int(floor[world.distance(floor, centre).argmin()])


def of_kind(world: World, kind: str) -> Array:
    number = world.rules.place_kind_ids.get(kind, -1)
    return np.flatnonzero((world.places.kind == number) & world.places.standing)


def find(world: World, name: str) -> int:
    """By name in any case, else by kind, else by a part of a name that only one place has."""
    wanted = name.strip().casefold()
    names = [text.casefold() for text in np.where(world.places.standing, world.places.name, "")]
    if wanted and wanted in names:
        return names.index(wanted)
    if len(same_kind := of_kind(world, wanted.replace(" ", "_"))):
        return int(same_kind[world.places.capacity[same_kind].argmax()])
    matches = [place for place, text in enumerate(names) if wanted and wanted in text]
    if len(matches) == 1:
        return matches[0]
    listed = matches or np.flatnonzero((world.places.beds == 0) & world.places.standing)
    examples = ", ".join(world.places.name[listed][:12])
    problem = "Several places match" if matches else "No place is called"
    raise CitySimError(f"{problem} {name!r}. Give a kind, such as cafe, or a name: {examples}.")


@for_each
def closing_tick(world: World, place: int, tick: int) -> int:
    """When it next closes if it is open at that tick; otherwise that tick itself."""
    table = world.places
    since, minutes, days = (
        tick + START_MINUTE - table.opens_minute[place],
        table.open_minutes[place],
        table.open_days[place],
    )
    if days >> since // DAY % 7 & 1 and since % DAY < minutes and table.shut_until_tick[place] <= tick:
        return NEVER if minutes == DAY and days == EVERY_DAY else tick + minutes - since % DAY
    return tick


@anywhere
def is_open(world: World, places: Any, ticks: Any) -> Any:
    return closing_tick(world, places, ticks) > ticks


@anywhere
def room_for_visitors(world: World, places: Any) -> Any:
    table = world.places
    return table.capacity[places] - table.members[places] - table.visitors[places]


@anywhere
def belongs(world: World, residents: Any, places: Any) -> Any:
    return (places == world.people.home[residents]) | (places == world.routines.workplace[residents])


@anywhere
def can_reach(world: World, graph: Streets, residents: Any, places: Any) -> Any:
    """A barrier keeps nobody from their own home."""
    joined = graph.area[world.walks.cell[residents]] == graph.area_of_place[places]
    return joined | (places == world.people.home[residents])


def reachable(world: World, residents: Array, places: Array) -> Array:
    return can_reach(world, streets.of(world), residents, places)


def nearby(world: World, kind: str) -> Array:
    """For every place, the nearest few of a kind, nearest first and repeated if there are fewer."""
    key = f"nearby {kind}"
    if key not in world.derived:
        cell, candidates = world.places.cell, of_kind(world, kind)
        candidates = candidates[np.argsort(cell[candidates])]
        found = np.full((len(cell), NEARBY_CHOICES), NEVER << 31)
        _find_nearest(world, candidates, np.searchsorted(cell[candidates], cell), found)
        found[:, len(candidates) :] = found[:, :1]
        world.derived[key] = (found & NEVER if len(candidates) else np.full_like(found, NOWHERE)).astype(
            np.int32
        )
    return world.derived[key]


@kernel
def _find_nearest(world: World, candidates: Array, level_with: Array, found: Array) -> None:
    """Each as its distance and then its number. Candidates are in rows, looked through up and down."""
    cell = world.places.cell
    for place in range(len(found)):
        for step in range(-1, 2, 2):
            at = level_with[place] - (step < 0)
            while 0 <= at < len(candidates):
                there = cell[candidates[at]]
                if abs(there // world.width - cell[place] // world.width) > found[place, -1] >> 31:
                    break
                entry = world.distance(there, cell[place]) << 31 | candidates[at]
                for rank in range(NEARBY_CHOICES):
                    found[place, rank], entry = min(found[place, rank], entry), max(found[place, rank], entry)
                at += step


def position_along_town(world: World, cells: Array) -> Array:
    """A place on a line that snakes over the map, so that close numbers are close on the map."""
    y, x = np.divmod(cells.astype(np.int64), world.width)
    strip = y // STRIP_TILES
    return strip * world.width + np.where(strip % 2, world.width - 1 - x, x)


def some_near(world: World, purpose: str, residents: Array, candidates: Array, count: int) -> Array:
    """For each resident, a few of those places at random, out of the ones in their part of town."""
    position = position_along_town(world, world.places.cell[candidates])
    order = np.argsort(position, kind="stable")
    living = position_along_town(world, world.places.cell[world.people.home[residents]])
    middle = np.searchsorted(position[order], living)
    span = min(len(candidates), WITHIN_REACH)
    first = np.clip(middle - span // 2, 0, len(candidates) - span)
    luck = world.draw(purpose, residents[:, None] * count + np.arange(count))
    return candidates[order[first[:, None] + luck % span]]


@for_each
def take_spot(world: World, who: int, place: int, wanted: int, focus: int) -> int:
    """A free floor tile with the right furniture, near `focus` where that is a cell."""
    spots, width, first = world.spots, world.width, world.places.first_spot[place]
    # Bed and desk do not depend on the tick, so people keep their own.
    own = wanted == Use.BED or wanted == Use.WORK
    taste = chance.roll_for_life(world, "spot", who) if own else chance.roll(world, "spot", who)
    taken, least = NOWHERE, NEVER
    for spot in range(first, first + world.places.spot_count[place]):
        if spots.holder[spot] != NOBODY:
            continue
        cell = spots.cell[spot]
        use = world.cells.use[cell]
        dislike = 0 if use == wanted else 100_000 if use <= Use.SEAT else 200_000
        if focus != NOWHERE:
            across, down = cell % width - focus % width, cell // width - focus // width
            # A ring, which leaves the focus itself clear.
            dislike += abs(across * across + down * down - 12) * 6 + 2000 * (max(abs(across), abs(down)) < 2)
        dislike += mix(taste, spot) % 100 if dislike < least else 0
        if dislike < least:
            least, taken = dislike, spot
            if not least:
                break
    spots.holder[taken] = who
    return taken


def standing_room(world: World, residents: Array, near: Array, away_from: int = NOWHERE) -> Array:
    """A tile in the open for each resident, by the street nearest to `near` and clear of a place."""
    graph = streets.of(world)
    centre = graph.junction_cell[graph.junction[near]]
    tries = world.draw("standing room", residents[:, None] * 32 + np.arange(32))
    x = np.clip(centre[:, None] % world.width + tries % 11 - 5, 0, world.width - 1)
    y = np.clip(centre[:, None] // world.width + tries // 11 % 11 - 5, 0, world.height - 1)
    cells = y * world.width + x
    good = graph.outside[cells] & (graph.area[cells] == graph.area[centre][:, None])
    if away_from != NOWHERE:
        left, top, width, height = world.places.bounds[away_from]
        good &= (x < left - 2) | (x > left + width + 1) | (y < top - 2) | (y > top + height + 1)
    return np.where(good.any(axis=1), cells[np.arange(len(residents)), good.argmax(axis=1)], centre)


def step_beside(world: World, residents: Array, others: Array) -> None:
    """Each gives up their spot for the free one nearest to the other's, unless theirs is as near."""
    world.doing.spot[residents] = _beside(world, residents, world.spots.cell[world.doing.spot[others]])


@for_each
def _beside(world: World, who: int, near: int) -> int:
    spots, width, own, place = world.spots, world.width, world.doing.spot[who], world.doing.place[who]
    holder, taken, least, first = spots.holder[own], own, NEVER, world.places.first_spot[place]
    spots.holder[own] = NOBODY
    for spot in range(first, first + world.places.spot_count[place]):
        across, down = spots.cell[spot] % width - near % width, spots.cell[spot] // width - near // width
        # Side by side shows both faces.
        distance = 4 * across * across + 6 * down * down + (spot != own)
        if spots.holder[spot] == NOBODY and distance < least:
            least, taken = distance, spot
    spots.holder[taken] = holder
    return taken
