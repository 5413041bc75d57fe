"""What happens on the hour, and once a night."""

from citysim_app.world.civic import culture, elections, government, movements, strikes
from citysim_app.world.core import clock
from citysim_app.world.economy import bank_run, firms, households, jobs, owners
from citysim_app.world.life import arrivals, departures, families, illness, letting, schooling, wellbeing
from citysim_app.world.lives import circumstances, errands, gossip, intentions, storyteller
from citysim_app.world.money import bank
from citysim_app.world.social import norms
from citysim_app.world.state.world import World
from citysim_app.world.step import indicators
from citysim_app.world.town import seasons

# Nearly everyone is in bed, and every shop is shut.
ACCOUNTING_HOUR = 4
# A city looks at concerns this seldom, with that much the greater chance each time.
LARGE_CITY_HOURS = 3


def on_the_hour(world: World) -> None:
    illness.pass_an_hour(world)
    bank_run.worry(world)
    elections.pass_an_hour(world)
    _stir(world)
    hour = clock.minute_of_day(world.tick) // clock.HOUR
    if hour == culture.CUSTOM_HOUR:
        culture.invent(world)
    elif hour == ACCOUNTING_HOUR:
        _settle_accounts(world)
        _live_a_day_longer(world)
        _take_stock(world)
        indicators.close_the_day(world)


def _stir(world: World) -> None:
    hours = LARGE_CITY_HOURS if world.population > errands.LARGE_CITY else 1
    gossip.sting(world)
    storyteller.stir(world)
    circumstances.arise_in_crowds(world)
    if world.tick // clock.HOUR % hours == hours - 1:
        circumstances.arise(world, hours, lull=storyteller.calls_a_lull(world))
        intentions.mull(world, hours)


def _settle_accounts(world: World) -> None:
    firms.close_the_day(world)
    government.close_the_day(world)
    households.pay_the_bills(world)
    if bank.close_the_day(world):
        text = "The bank has failed, and savers have lost money."
        bank_run.raise_the_alarm(world, text, households.active(world))


def _live_a_day_longer(world: World) -> None:
    schooling.close_the_day(world)
    wellbeing.foul_the_air(world)
    wellbeing.pass_a_night(world)
    illness.bring_in_cases(world)
    families.grow_older(world, seasons.advance(world))
    departures.die(world, wellbeing.dying(world))
    families.close_the_day(world)
    arrivals.draw_workers(world)


def _take_stock(world: World) -> None:
    """Raises the day's questions."""
    owners.review(world)
    jobs.close_the_day(world)
    letting.review(world)
    culture.close_the_day(world)
    norms.forgive_and_forget(world)
    circumstances.take_stock(world)
    movements.close_the_day(world)
    strikes.call_ballots(world)
    elections.call_if_due(world)
    storyteller.plan_the_day(world)
