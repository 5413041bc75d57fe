"""The command that shows the town as a whole."""

from argparse import Namespace

from citysim_app.cli.common.output import Report, attributes, name_and_id, sections
from citysim_app.cli.town.events import occurrence_text
from citysim_app.cli.town.government import policy_text
from citysim_app.engine.city import City
from citysim_app.world.core import clock
from citysim_app.world.money.prices import PRICE_INDEX_BASE
from citysim_app.world.state.wording import money
from citysim_app.world.state.world import World
from citysim_app.world.views.town import Town, Way

CHRONICLE_ENTRIES = 10
WAYS_SHOWN = 10


def _last_day(view: Town) -> dict[str, int] | None:
    days = view.days
    return {name: int(values[-1]) for name, values in days.items()} if len(days["tick"]) else None


def _ways_in_use(view: Town) -> list[Way]:
    return [way for way in view.ways if way.holders]


def _day_lines(day: dict[str, int]) -> list[str]:
    counted = "ill", "infections", "births", "deaths", "arrivals", "departures"
    return [
        f"Firms {day['firms']}, output {money(day['output_cents'])}, "
        f"shops' takings {money(day['shop_takings_cents'])}, mean wage {money(day['mean_wage_cents'])}.",
        f"Prices at {day['price_index'] / PRICE_INDEX_BASE:.1%} of usual; "
        f"a meal at home costs {money(day['food_price_cents'])}.",
        f"Taxes {money(day['tax_cents'])}, public spending {money(day['public_spending_cents'])}.",
        ", ".join(f"{name} {day[name]}" for name in counted).capitalize() + ".",
    ]


def _description(world: World, view: Town) -> str:
    mayor = "none" if view.mayor is None else name_and_id(world, view.mayor)
    bank = (f"{name.removesuffix('_cents')} {money(cents)}" for name, cents in view.bank.items())
    lines = [
        f"Year {view.year}, {clock.date_text(world.tick)}: {view.season}, {view.weather}.",
        f"Residents {view.residents:,}, unemployment {view.unemployment:.1%}.",
        f"Mayor: {mayor}. Treasury: {money(view.treasury_cents)}.",
        f"Bank: {', '.join(bank)}.",
    ]
    details = {
        "The last day's accounts": [] if (day := _last_day(view)) is None else _day_lines(day),
        "Policies": [policy_text(policy) for policy in view.policies],
        "Standing for mayor" if view.election_under_way else "The last election": [
            f"{name_and_id(world, candidate.resident)}, to {candidate.promise}"
            + ("" if view.election_under_way else f": {candidate.votes} votes")
            for candidate in view.candidates
        ],
        "Movements": [
            f"to {movement.demand}: {movement.members}" for movement in view.movements if movement.members
        ],
        "Ways": [f"{way.id}  {way.text}: {way.holders}" for way in _ways_in_use(view)[:WAYS_SHOWN]],
        "Under way": [occurrence_text(world, occurrence) for occurrence in view.under_way],
        "Chronicle": [
            f"{clock.date_text(entry.tick)}  {entry.text}" for entry in view.chronicle(CHRONICLE_ENTRIES)
        ],
    }
    return "\n".join(lines + sections(details))


def town(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        view = city.town
    data = {
        "tick": city.tick,
        **attributes(view, "year", "season", "weather", "residents", "unemployment", "mayor", "bank"),
        **attributes(view, "election_under_way", "treasury_cents", "policies", "candidates", "movements"),
        "under_way": view.under_way,
        "last_day": _last_day(view),
        "ways": _ways_in_use(view),
        "chronicle": view.chronicle(CHRONICLE_ENTRIES),
    }
    return Report(data, _description(city.world, view))
