"""Commands that show, build and demolish places."""

from argparse import Namespace

from citysim_app.cli.common import values
from citysim_app.cli.common.output import Report, attributes, name_and_id, sections
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.commands import Build, ChangeGround, Demolish
from citysim_app.world.space import places
from citysim_app.world.state.wording import money
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.money import Firm
from citysim_app.world.views.place import Place

GROUND_BY_KIND = {"road": "road", "clear": "open"}
BOUNDS = ("x", "y", "width", "height")
PLACE_KEYS = (
    *("id", "name", "kind", "status", "hours", "capacity", "beds"),
    *("owner", "rent_cents", "foul_air", "members", "present"),
)
MOST_LISTED = 12


def _firm_lines(firm: Firm) -> list[str]:
    return [
        f"Sells {firm.good} at {money(firm.price_cents)}, and has {firm.stock:,} in stock.",
        f"Last week: sold {firm.sold_last_week:,}, profit {money(firm.profit_last_week_cents)}.",
        f"Staff {firm.staff}{' (on strike)' if firm.on_strike else ''}, vacancies {firm.vacancies}, "
        f"wage {money(firm.wage_cents)} for an ordinary day.",
        f"Cash {money(firm.cash_cents)}, debt {money(firm.debt_cents)}.",
        *(["Its smoke is filtered."] if firm.filtered else []),
    ]


def _names(world: World, residents: list[int]) -> list[str]:
    more = len(residents) - MOST_LISTED
    return [name_and_id(world, who) for who in residents[:MOST_LISTED]] + [f"and {more} more"] * (more > 0)


def _description(world: World, found: Place, firm: Firm | None) -> str:
    x, y, width, height = found.bounds
    heading = f"{found.name} ({found.id}), {found.kind}, {width}x{height} at {x},{y}: {found.status}."
    if not found.standing:
        return heading
    lines = [
        heading,
        f"Hours: {found.hours}. Room for {found.capacity}. Foul air {found.foul_air} of 100.",
        *([] if found.owner is None else [f"Owner: {name_and_id(world, found.owner)}."]),
        *([] if (rent := found.rent_cents) is None else [f"{found.beds} beds at {money(rent)} a night."]),
    ]
    details = {
        "Firm": [] if firm is None else _firm_lines(firm),
        "Those who live, work or study here": _names(world, found.members),
        "Here now": _names(world, found.present),
    }
    return "\n".join(lines + sections(details))


def place(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        found = city.place(options.place)
    firm = found.firm
    data = attributes(found, *PLACE_KEYS) | dict(zip(BOUNDS, found.bounds, strict=True))
    data |= {"demolished": not found.standing, "firm": firm}
    return Report(data, _description(city.world, found, firm))


def _order(world: World, options: Namespace) -> Build | ChangeGround:
    x, y = options.tile
    size = dict(zip(("width", "height"), options.size, strict=True)) if options.size else {}
    if options.kind in GROUND_BY_KIND:
        if options.name is not None:
            raise CitySimError("Only a place has a name. Leave out --name.")
        return ChangeGround.model_validate({"x": x, "y": y, "ground": GROUND_BY_KIND[options.kind], **size})
    if options.kind not in world.rules.place_kind_ids:
        kinds = ", ".join([*world.rules.place_kind_ids, *GROUND_BY_KIND])
        raise CitySimError(f"There is nothing called {options.kind!r} to build. Choose from: {kinds}.")
    return Build(kind=options.kind, x=x, y=y, name=options.name, **size)


def build(options: Namespace) -> Report:
    with City.open(options.world) as city:
        treasury_cents = city.town.treasury_cents
        number = city.do(_order(city.world, options))
        cents = treasury_cents - city.town.treasury_cents
    built = None if number is None else city.place(number)
    x, y, width, height = bounds = built.bounds if built else [*options.tile, *(options.size or (1, 1))]
    done = f"Built {built.name} ({number})," if built else "Paved" if options.kind == "road" else "Cleared"
    data = {"place": number, "name": built.name if built else None, "kind": options.kind, "cost_cents": cents}
    data |= zip(BOUNDS, bounds, strict=True)
    return Report(data, f"{done} {width}x{height} at {x},{y}, for {money(cents)}.")


def _check_it_is_the_one_meant(world: World, found: Place, wanted: str) -> None:
    """Elsewhere a kind stands for its largest place, which is too loose a way to pull one down."""
    alike = places.of_kind(world, values.key(wanted))
    if len(alike) > 1 and found.name.casefold() != wanted.strip().casefold():
        examples = ", ".join(f"{Places(world).name[number]} ({number})" for number in alike[:MOST_LISTED])
        raise CitySimError(f"{len(alike)} places are of that kind. Give a name or a number: {examples}.")


def demolish(options: Namespace) -> Report:
    with City.open(options.world) as city:
        found, residents = city.place(options.place), city.town.residents
        _check_it_is_the_one_meant(city.world, found, options.place)
        displaced = found.members
        city.do(Demolish(place=found.id))
        left_town = residents - city.town.residents
    text = f"Demolished {found.name} ({found.id}), where {len(displaced)} lived, worked or studied."
    data = {"place": found.id, "name": found.name, "displaced": displaced, "left_town": left_town}
    return Report(data, text + (f" {left_town} found no bed and left town." if left_town else ""))
