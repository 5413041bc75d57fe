"""A read-only view of one place, in plain values and words."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import or_none
from citysim_app.world.money import prices
from citysim_app.world.residents import stories
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.views.money import Firm, firm_at


@dataclass(frozen=True)
class LocalNews:
    tick: int
    text: str
    residents: tuple[int, ...]
    known_by: int | None  # for a story; None for an entry of the chronicle


class Place:
    def __init__(self, world: World, place: int) -> None:
        self._world = world
        self.id = place
        self.name: str = world.places.name[place]
        self.kind = world.rules.place_kinds[world.places.kind[place]].key
        self.capacity = int(world.places.capacity[place])
        self.bounds: list[int] = world.places.bounds[place].tolist()
        self.standing = bool(world.places.standing[place])
        self.beds = int(world.places.beds[place])
        self.foul_air = int(world.premises.foul_air[place])  # 0 to 100

    def __repr__(self) -> str:
        return f"<Place {self.id}: {self.name} ({self.kind})>"

    @property
    def owner(self) -> int | None:
        return or_none(self._world.premises.owner[self.id])

    @property
    def firm(self) -> Firm | None:
        return firm_at(self._world, self.id)

    @property
    def rent_cents(self) -> int | None:
        """For a bed and a night, if it is a home."""
        return int(prices.rent_cents(self._world, np.array(self.id))) if self.beds else None

    @property
    def hours(self) -> str:
        table = self._world.places
        opens, minutes = int(table.opens_minute[self.id]), int(table.open_minutes[self.id])
        last_day = int(table.open_days[self.id]).bit_length() - 1
        times = f"{clock.clock_text(opens)} to {clock.clock_text(opens + minutes)}"
        span = "all day" if minutes == clock.DAY else times
        return f"{span}, {'every day' if last_day == 6 else f'Mon to {clock.WEEKDAYS[last_day][:3]}'}"

    @property
    def status(self) -> str:
        shut_until = int(self._world.places.shut_until_tick[self.id])
        if shut_until == clock.LAST_TICK:
            is_shop = self._world.rules.trade_columns.private[self._world.places.kind[self.id]]
            return "demolished" if not self.standing else "empty, to let" if is_shop else "shut by order"
        if shut_until > self._world.tick:
            return f"shut until {clock.date_text(shut_until)}"
        return "open" if places.is_open(self._world, np.array([self.id]), self._world.tick)[0] else "closed"

    @property
    def present(self) -> list[int]:
        doing = self._world.doing
        return np.flatnonzero((doing.place == self.id) & ~doing.travelling).tolist()

    @property
    def members(self) -> list[int]:
        """Those who live, work or study here."""
        everyone = self._world.living
        return everyone[places.belongs(self._world, everyone, np.array(self.id))].tolist()

    def news(self, count: int) -> list[LocalNews]:
        """The latest of what the chronicle and the public stories say of it, newest first."""
        noted, told, found = self._world.chronicle, self._world.stories, dict[tuple[int, str], LocalNews]()
        for row in np.flatnonzero(noted.place == self.id)[-count:]:
            tick, named = int(noted.tick[row]), (int(noted.resident[row]), int(noted.other[row]))
            found[tick, noted.text[row]] = LocalNews(tick, noted.text[row], named, None)
        is_public = (told.kind == stories.Kind.NEWS) | (told.kind == stories.Kind.EVENT)
        of_here = np.unique(self._world.effects.story[self._world.effects.place == self.id])
        for story in of_here[is_public[of_here]][-count:].tolist():
            tick, known_by = int(told.tick[story]), len(stories.holders(self._world, story))
            found[tick, told.text[story]] = LocalNews(tick, told.text[story], (), known_by)
        return sorted(found.values(), key=lambda news: -news.tick)[:count]
