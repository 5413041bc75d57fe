"""A read-only view of the town as a whole, in plain values and words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from citysim_app.world.civic import culture, elections, government, movements
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, Array, or_none
from citysim_app.world.economy import jobs
from citysim_app.world.money import bank, ledger, prices
from citysim_app.world.social.manners import Slot
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import events_now, policies, seasons


@dataclass(frozen=True)
class Policy:
    key: str
    label: str
    value: int
    text: str
    pinned: bool  # set by the user, and out of the mayor's hands


@dataclass(frozen=True)
class Candidate:
    resident: int
    name: str
    promise: str
    votes: int


@dataclass(frozen=True)
class Movement:
    cause: str
    demand: str
    members: int
    mean_opinion: int


@dataclass(frozen=True)
class Way:
    id: int
    kind: str  # greeting, exclamation or custom
    text: str
    founder: int
    tick: int
    holders: int


@dataclass(frozen=True)
class Occurrence:
    """An event under way, or one on the agenda."""

    id: int
    kind: str
    place: int | None
    tick: int
    minutes: int
    strength: int
    every_minutes: int = 0


@dataclass(frozen=True)
class Entry:
    tick: int
    kind: str
    text: str
    place: int | None
    resident: int | None


class Town:
    def __init__(self, world: World) -> None:
        self._world = world
        self.year = int(world.town.year[0]) + 1
        self.season, self.weather = seasons.season(world).key, seasons.weather(world).key
        self.mayor = or_none(government.mayor(world).max(initial=NOBODY))
        self.latest_mayor = or_none(world.town.mayor[0])  # even one who has since gone
        self.election_under_way = elections.is_under_way(world)
        self.treasury_cents = int(world.accounts.cents[ledger.TREASURY])

    @property
    def residents(self) -> int:
        return len(self._world.living)

    @property
    def unemployed(self) -> Array:
        return jobs.unemployed(self._world)

    @property
    def unemployment(self) -> float:
        """The share of those aged 18 to 65 who have no job."""
        return len(jobs.unemployed(self._world)) / max(len(jobs.of_working_age(self._world)), 1)

    @property
    def bank(self) -> dict[str, int]:
        figures = bank.vault_cents, bank.deposits_cents, bank.loans_cents, bank.capital_cents
        return {figure.__name__: figure(self._world) for figure in figures}

    @property
    def policies(self) -> list[Policy]:
        world, table = self._world, self._world.policies
        return [
            Policy(lever.key, lever.label, int(value), policies.in_words(world, lever.key), bool(pinned))
            for lever, value, pinned in zip(world.rules.levers, table.value, table.pinned, strict=True)
        ]

    @property
    def candidates(self) -> list[Candidate]:
        """Of the election under way, or else of the last one."""
        world, table = self._world, self._world.candidates
        standing = table.resident.tolist()
        names = [wording.full_name(world, who) for who in standing]
        demands = [world.rules.causes[cause].demand for cause in table.cause]
        return list(map(Candidate, standing, names, demands, table.votes.tolist()))

    @property
    def movements(self) -> list[Movement]:
        world, adults = self._world, self._world.adults
        totals = world.opinions.of_topic[adults][:, world.rules.topic_of_cause].sum(axis=0)
        return [
            Movement(cause.key, cause.demand, int(members), int(total) // max(len(adults), 1))
            for cause, members, total in zip(world.rules.causes, movements.sizes(world), totals, strict=True)
        ]

    @property
    def ways(self) -> list[Way]:
        """All that there have been, the commonest first."""
        world, table, holders = self._world, self._world.ways, culture.holders(self._world)
        return [
            Way(
                n,
                Slot(table.slot[n]).name.lower(),
                wording.way(world, n),
                int(table.founder[n]),
                int(table.tick[n]),
                int(holders[n]),
            )
            for n in np.argsort(-holders, kind="stable").tolist()
        ]

    def terms_of_way(self, way: int) -> tuple[str | None, str | None, str | None, int | None]:
        """An expression's words, or else a custom's pastime, weekday and hour."""
        table, pastimes = self._world.ways, self._world.rules.pastimes
        if table.slot[way] != Slot.CUSTOM:
            return table.text[way], None, None, None
        weekday = clock.WEEKDAYS[table.weekday[way]]
        return None, pastimes[table.pastime[way]].key, weekday, int(table.hour[way])

    @property
    def under_way(self) -> list[Occurrence]:
        table = self._world.events
        return [
            Occurrence(
                n,
                kind.key,
                or_none(table.place[n]),
                int(table.start_tick[n]),
                int(table.end_tick[n] - table.start_tick[n]),
                int(table.strength[n]),
            )
            for kind, n in events_now.under_way(self._world)
        ]

    @property
    def agenda(self) -> list[Occurrence]:
        """The soonest first."""
        table, kinds = self._world.agenda, self._world.rules.events
        return [
            Occurrence(
                int(table.id[n]),
                kinds[table.kind[n]].key,
                or_none(table.place[n]),
                int(table.tick[n]),
                int(table.minutes[n]),
                int(table.strength[n]),
                int(table.every_minutes[n]),
            )
            for n in np.argsort(table.tick, kind="stable")
        ]

    def chronicle(self, count: int | None = None) -> list[Entry]:
        """The latest entries, newest first."""
        table = self._world.chronicle
        rows = np.arange(len(table))[::-1][:count]
        ticks, kinds, texts = table.tick[rows].tolist(), table.kind[rows], table.text[rows]
        places, residents = map(or_none, table.place[rows]), map(or_none, table.resident[rows])
        return list(map(Entry, ticks, kinds, texts, places, residents))

    @property
    def days(self) -> dict[str, Array]:
        """The columns of `Days` in city_tables.py, a row for each day that has closed."""
        return {name: values[:-1].copy() for name, values in self._world.days.arrays().items()}

    def so_far(self, column: str) -> int:
        """One of `days`, added up over all of them and the day under way."""
        return int(getattr(self._world.days, column).sum())

    @property
    def last_day(self) -> dict[str, float]:
        """The same for the latest day that has closed. Before the first, they are NaN."""
        days = self._world.days.arrays()
        return {name: values[-2] if len(values) > 1 else np.nan for name, values in days.items()}


def in_readers_units(days: Mapping[str, Any]) -> dict[str, Any]:
    """Figures of `days` or `last_day` as exports and formulas have them. Money is in dollars."""
    in_dollars = {
        name.removesuffix("_cents"): values / 100 if name.endswith("_cents") else values
        for name, values in days.items()
    }
    rescaled = {
        "price_index": days["price_index"] * 100 / prices.PRICE_INDEX_BASE,
        "foul_air": days["foul_air"] / 100,
        "unemployment": np.round(days["unemployed"] / np.maximum(days["working_age"], 1), 4),
    }
    # The accounts are closed in the small hours, so they are those of the day before.
    return {"day": clock.day_number(np.asarray(days["tick"]))} | in_dollars | rescaled
