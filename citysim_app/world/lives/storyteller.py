"""Paces calm against trouble. It sets up circumstances, in the town and in lives, but never outcomes."""

import numpy as np

from citysim_app.world.core import chance, clock
from citysim_app.world.core.arrays import NOTHING, NOWHERE, Array
from citysim_app.world.lives import circumstances, conditions, tension
from citysim_app.world.lives.tension import Pace
from citysim_app.world.rules.catalogue import SCHOOL_AGE, EventKind
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.town import agenda, seasons

# An event comes once this many hundredths of one are owed, give or take. So the pace moves events, and
# leaves their number alone.
EVENT_DUE = {Pace.QUIET: 20, Pace.AFTER_TROUBLE: 30, Pace.USUAL: 90, Pace.HEAVY: 160}
GIVE_OR_TAKE = 30
WELCOME_ODDS_AFTER_TROUBLE = 4
STIRRING_HOURS, STIRRING_MINUTES = (9, 12, 15, 18), 3 * clock.HOUR
# A concern of these stakes, which is due to come to mind this soon, is brewing.
WEIGHTY, BREWING_MINUTES = 6, 12 * clock.HOUR
# Circumstances at each of those hours of a quiet day, for 100 residents.
STIRS = {"calm": 1, "eventful": 2}
MOST_STIRS, KINDS_TRIED = 8, 4
OVERLOOKED_MINUTES = 10 * clock.DAY
# Without a limit, everyday concerns would crowd out the rest.
COMMONEST_PER_MILLION = 6000


def plan_the_day(world: World) -> None:
    """It may pick an event for today, out of what suits the season and how the town has fared."""
    constants, owed = world.rules.constants, world.town.events_owed
    percent = {"off": 0, "calm": constants.calm_event_percent, "eventful": constants.eventful_event_percent}
    if not percent[constants.storyteller]:
        return
    pace, dice = tension.pace(world), world.draw("storyteller", np.arange(5))
    owed[0] = min(owed[0] + percent[constants.storyteller], 3 * EVENT_DUE[Pace.HEAVY])
    odds = np.array([[_odds(world, kind, pace) for kind in world.rules.events]])
    if owed[0] + GIVE_OR_TAKE - dice[0] % (2 * GIVE_OR_TAKE) < EVENT_DUE[pace] or not odds.any():
        return
    owed[0] -= 100
    number = int(chance.pick(odds, dice[1:2])[0])
    kind = world.rules.events[number]
    # What draws a crowd needs its usual kind of place; trouble can strike anywhere.
    anywhere = kind.aim == "road" or kind.shuts in ("place", "area")
    sites = np.flatnonzero(world.places.standing) if anywhere else places.of_kind(world, kind.default_place)
    sites = np.flatnonzero(world.premises.trading) if kind.aim == "firm" else sites
    agenda.add(
        world,
        number,
        world.tick - clock.minute_of_day(world.tick) + 9 * clock.HOUR + int(dice[2] % 36) * 15,
        place=int(sites[dice[3] % len(sites)]) if len(sites) and kind.aim != "town" else NOWHERE,
        strength=50 + int(dice[4]) % (50 if constants.storyteller == "calm" else 100),
        fleeting=True,
    )


def _odds(world: World, kind: EventKind, pace: Pace) -> int:
    if kind.seasons and seasons.season(world).key not in kind.seasons:
        return 0
    if tension.is_trouble(kind):
        return kind.odds * (pace != Pace.HEAVY)
    return kind.odds * (WELCOME_ODDS_AFTER_TROUBLE if pace == Pace.AFTER_TROUBLE else 1)


def calls_a_lull(world: World) -> bool:
    """While it does, no new trouble comes into anyone's life by chance. What is under way goes on."""
    return world.rules.constants.storyteller != "off" and tension.pace(world) == Pace.HEAVY


def stir(world: World) -> None:
    """On the hour: something for a quiet town, good fortune after trouble, or a turn for the overlooked."""
    constants, hour = world.rules.constants, clock.minute_of_day(world.tick) // clock.HOUR
    if constants.storyteller == "off" or not constants.drama_percent or hour not in STIRRING_HOURS:
        return
    pace = tension.pace(world)
    _time_what_is_brewing(world, pace)
    if pace == Pace.HEAVY or (pace != Pace.QUIET and hour != STIRRING_HOURS[0]):
        return
    about = world.living[conditions.is_up_and_about(world, world.living)]
    about = about[world.people.age[about] >= SCHOOL_AGE]
    overlooked = about[_is_overlooked(world)[about]]
    if pace == Pace.AFTER_TROUBLE:
        circles = [np.intersect1d(about, tension.troubled_lately(world)), about]
    else:
        circles = [overlooked, about] if pace == Pace.QUIET else [overlooked]
    # A hamlet gets its share by chance.
    share = STIRS[constants.storyteller] * len(world.living) + int(world.draw("stirs", np.arange(1))[0] % 100)
    for turn in range(min(share // 100, MOST_STIRS)):
        _set_something_up(world, pace, circles, turn)


def _time_what_is_brewing(world: World, pace: Pace) -> None:
    """Weighty matters come to mind later on a heavy day, and sooner on a quiet one."""
    table = world.concerns
    is_weighty = world.rules.lives.stakes[table.kind] >= WEIGHTY
    brewing = is_weighty & (table.rest_until_tick < world.tick + BREWING_MINUTES)
    due = table.rest_until_tick[brewing]
    if pace == Pace.HEAVY:
        table.rest_until_tick[brewing] = np.maximum(due, world.tick + STIRRING_MINUTES)
    elif pace == Pace.QUIET:
        table.rest_until_tick[brewing] = np.minimum(due, world.tick)


def _is_overlooked(world: World) -> Array:
    """Per resident: nothing on their mind, and no part in any story for a long while."""
    table, since = world.beats, world.tick - OVERLOOKED_MINUTES
    idle = (world.concerns.kind == NOTHING).all(axis=1) & (world.kin.came_tick <= since)
    idle[table.one[table.tick > since]] = idle[table.other[(table.tick > since) & table.met]] = False
    return idle


def _set_something_up(world: World, pace: Pace, circles: list[Array], turn: int) -> None:
    """For someone in the first of those circles that has anyone whom it could befall."""
    odds = np.array(
        [
            min(circumstances.per_million_a_day(world, entry), COMMONEST_PER_MILLION)
            * bool(entry.begins and (entry.welcome or pace != Pace.AFTER_TROUBLE))
            * (entry.stakes**3 if pace == Pace.QUIET else 1)
            for entry in world.rules.concerns
        ]
    )
    if not odds.any():
        return
    dice = world.draw("storyteller's circumstance", turn * KINDS_TRIED + np.arange(KINDS_TRIED))
    for among in circles:
        among = among[~np.isin(among, world.beats.one[world.beats.tick == world.tick])]
        for kind in chance.pick(np.tile(odds, (KINDS_TRIED, 1)), dice).tolist():
            if len(among) and len(circumstances.befall_someone(world, kind, among)):
                return
