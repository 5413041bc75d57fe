"""Read-only views of one resident or place, in plain values and words."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world import clock, memory, needs, places, wording
from citysim_app.world.arrays import NOTHING, NOWHERE
from citysim_app.world.commands import check_resident
from citysim_app.world.rulebook import ADULT_AGE, NEEDS, RETIREMENT_AGE, TRAITS, UNITS_PER_POINT, Need
from citysim_app.world.state import Source, World

TRAIT_WORDS = {
    "sociable": ("shy", "sociable"),
    "curious": ("practical", "curious"),
    "diligent": ("easygoing", "hard-working"),
    "anxious": ("calm", "anxious"),
    "active": ("home-loving", "energetic"),
}
EARLY_BIRD_BEFORE, NIGHT_OWL_AFTER = 6 * clock.HOUR + 15, 8 * clock.HOUR + 30


@dataclass(frozen=True)
class Thought:
    tick: int
    text: str
    source: str = "model"


class Resident:
    def __init__(self, world: World, resident: int) -> None:
        check_resident(world, resident)
        self._world = world
        self.id = resident
        self.name = wording.full_name(world, resident)
        self.given_name = wording.given_name(world, resident)
        self.age = int(world.people.age[resident])
        self.female = bool(world.people.female[resident])
        self.household = int(world.people.household[resident])
        self.home = int(world.people.home[resident])

    @property
    def job(self) -> str | None:
        job = self._world.routines.job[self.id]
        return None if job == NOTHING else self._world.rules.jobs[job].title

    @property
    def occupation(self) -> str:
        idle = (
            "retired" if self.age >= RETIREMENT_AGE else "out of work" if self.age >= ADULT_AGE else "at home"
        )
        return self.job or idle

    @property
    def workplace(self) -> int | None:
        place = int(self._world.routines.workplace[self.id])
        return None if place == NOWHERE else place

    @property
    def traits(self) -> list[str]:
        """The two that are furthest from average."""
        lean = self._world.people.traits[self.id].astype(int) - 50
        return [
            TRAIT_WORDS[TRAITS[i]][int(lean[i] > 0)] for i in np.argsort(-np.abs(lean), kind="stable")[:2]
        ]

    @property
    def needs(self) -> dict[Need, int]:
        """From 0 (desperate) to 100 (content)."""
        levels = needs.levels(self._world, np.array([self.id]), self._world.tick)[0] // UNITS_PER_POINT
        return dict(zip(NEEDS, levels.tolist(), strict=True))

    @property
    def travelling(self) -> bool:
        return bool(self._world.doing.travelling[self.id])

    @property
    def asleep(self) -> bool:
        in_bed = self._world.rules.pastime_columns.asleep[self._world.doing.pastime[self.id]]
        return bool(in_bed) and not self.travelling

    @property
    def activity(self) -> str:
        return (
            "travel"
            if self.travelling
            else self._world.rules.pastimes[self._world.doing.pastime[self.id]].activity
        )

    @property
    def place(self) -> int | None:
        """Where they are or, while travelling, where they are going."""
        place = int(self._world.doing.place[self.id])
        return None if place == NOWHERE else place

    @property
    def source(self) -> str:
        """What chose the current activity."""
        return Source(self._world.doing.source[self.id]).name.lower()

    @property
    def talking_with(self) -> int | None:
        chats = self._world.chats
        return int(chats.partner[self.id]) if chats.until_tick[self.id] > self._world.tick else None

    @property
    def doing(self) -> str:
        """Completes "... is"."""
        world = self._world
        pastime, place = world.rules.pastimes[world.doing.pastime[self.id]], int(world.doing.place[self.id])
        if not self.travelling:
            return wording.fill(pastime.doing, wording.place_name(world, place))
        if place == NOWHERE:
            return "going outside" if pastime.activity != "watch" else "hurrying out into the street"
        if place == self.home:
            return "walking home to bed" if pastime.activity == "sleep" else "walking home"
        if pastime.activity in ("work", "school"):
            return f"walking to {pastime.activity}"
        return f"walking to {wording.place_name(world, place)}"

    @property
    def schedule(self) -> list[str]:
        routines = self._world.routines
        rise, start = int(routines.rise_minute[self.id]), int(routines.shift_minute[self.id])
        habit = (
            " (early bird)" if rise < EARLY_BIRD_BEFORE else " (night owl)" if rise > NIGHT_OWL_AFTER else ""
        )
        bedtime = (rise - int(routines.sleep_minutes[self.id])) % clock.DAY
        lines = [f"Sleeps {clock.clock_text(bedtime)} to {clock.clock_text(rise)}{habit}"]
        if self.workplace is not None:
            end = start + int(routines.shift_minutes[self.id] + routines.lunch_minutes[self.id])
            days = [
                name[:2] for day, name in enumerate(clock.WEEKDAYS) if routines.work_days[self.id] >> day & 1
            ]
            verb = "School" if self.age < ADULT_AGE else "Works"
            lines.append(f"{verb} {clock.clock_text(start)} to {clock.clock_text(end)}, {' '.join(days)}")
        return lines

    @property
    def housemates(self) -> list[int]:
        return [
            other
            for other in np.flatnonzero(self._world.people.household == self.household).tolist()
            if other != self.id
        ]

    @property
    def friends(self) -> list[int]:
        """Closest first, housemates left out."""
        world = self._world
        other, strength = world.ties.other[self.id], world.ties.strength[self.id]
        is_friend = strength >= world.rules.tuning.friendship_strength
        is_friend &= world.people.household[other] != self.household
        return other[is_friend][np.argsort(-strength[is_friend], kind="stable")].tolist()

    @property
    def memories(self) -> list[memory.Memory]:
        return memory.recollect(self._world, self.id)

    @property
    def thoughts(self) -> list[Thought]:
        table = self._world.thoughts
        return [
            Thought(int(table.tick[row]), table.text[row])
            for row in np.flatnonzero(table.resident == self.id)
        ]


class Place:
    def __init__(self, world: World, place: int) -> None:
        self._world = world
        self.id = place
        self.name: str = world.places.name[place]
        self.kind = world.rules.place_kinds[world.places.kind[place]].key
        self.capacity = int(world.places.capacity[place])
        self.bounds: list[int] = world.places.bounds[place].tolist()

    @property
    def hours(self) -> str:
        table = self._world.places
        opens, minutes = int(table.opens_minute[self.id]), int(table.open_minutes[self.id])
        last_day = int(table.open_days[self.id]).bit_length() - 1
        span = (
            "all day"
            if minutes == clock.DAY
            else f"{clock.clock_text(opens)} to {clock.clock_text(opens + minutes)}"
        )
        return f"{span}, {'every day' if last_day == 6 else f'Mon to {clock.WEEKDAYS[last_day][:3]}'}"

    @property
    def status(self) -> str:
        shut_until = int(self._world.places.shut_until_tick[self.id])
        if shut_until > self._world.tick:
            return f"shut until {clock.time_text(shut_until)}"
        return "open" if places.is_open(self._world, np.array([self.id]), self._world.tick)[0] else "closed"

    @property
    def present(self) -> list[int]:
        doing = self._world.doing
        return np.flatnonzero((doing.place == self.id) & ~doing.travelling).tolist()

    @property
    def members(self) -> list[int]:
        """Those who live, work or study here."""
        everyone = np.arange(self._world.population)
        return everyone[places.belongs(self._world, everyone, np.array(self.id))].tolist()
