"""Read-only views of one resident, in plain values and words."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, or_none
from citysim_app.world.daily import meals
from citysim_app.world.decisions import facets
from citysim_app.world.money import prices
from citysim_app.world.residents import (
    demeanour,
    fields,
    looks,
    memory,
    mood,
    needs,
    promises,
    remarks,
    routine,
    stories,
    ties,
)
from citysim_app.world.residents.mood import Reason
from citysim_app.world.rules.catalogue import (
    ADULT_AGE,
    NEEDS,
    RETIREMENT_AGE,
    TALKING_AGE,
    TRAITS,
    UNITS_PER_POINT,
    Need,
)
from citysim_app.world.state import wording
from citysim_app.world.state.checks import check_resident
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import Source, World
from citysim_app.world.views.lives import concerns
from citysim_app.world.views.lives.concerns import Belief, Concern
from citysim_app.world.views.money import Money, money_of
from citysim_app.world.views.population import Residents

EARLY_BIRD_BEFORE, NIGHT_OWL_AFTER = 6 * clock.HOUR + 15, 8 * clock.HOUR + 30
TROUBLING_POINTS = -12
RELATIONSHIP_KINDS = ("acquaintance", "friend", "disliked", "household", "family", "partner")
MOST_DUTIES_AHEAD = 4

_SETTING_OUT = {"watch": "hurrying out into the street", "away": "leaving town", "help": "running to help"}


@dataclass(frozen=True)
class Relationship:
    other: int
    kind: str
    strength: int  # 0 to 1000
    liking: int  # -100 to 100


@dataclass(frozen=True)
class Known:
    story: int
    text: str
    tick: int
    heard_from: int | None
    belief: int  # percent
    retells: bool


@dataclass(frozen=True)
class PlanItem:
    tick: int
    text: str
    origin: str  # routine, intention or promise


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
        self.present = bool(world.people.present[resident])
        self.standing = int(world.civics.standing[resident])  # 0 to 100
        self.health = int(world.health.points[resident])  # 0 to 100
        self.ill = bool(world.health.stage[resident] == Illness.ILL)
        self.skill = int(world.careers.skill[resident]) // prices.SKILL_POINT

    def __repr__(self) -> str:
        return f"<Resident {self.id}: {self.name}, {self.age}>"

    @property
    def fate(self) -> str | None:
        """How and when they went, for those who are no longer in town."""
        kin = self._world.kin
        went = "died" if kin.died[self.id] else "left town"
        return None if self.present else f"{went} on {clock.date_text(int(kin.left_tick[self.id]))}"

    @property
    def money(self) -> Money | None:
        return money_of(self._world, self.id)

    @property
    def partner(self) -> int | None:
        return or_none(self._world.kin.partner[self.id])

    @property
    def parents(self) -> list[int]:
        return [parent for parent in self._world.kin.parents[self.id].tolist() if parent != NOBODY]

    @property
    def children(self) -> list[int]:
        return np.flatnonzero((self._world.kin.parents == self.id).max(axis=1)).tolist()

    @property
    def concerns(self) -> list[Concern]:
        """Weightiest first."""
        return concerns.of_resident(self._world, self.id)

    @property
    def intrigues(self) -> list[Concern]:
        """Those of their concerns that are about someone else."""
        return [each for each in self.concerns if each.other is not None]

    @property
    def beliefs(self) -> list[Belief]:
        return concerns.beliefs(self._world, self.id)

    @property
    def movement(self) -> str | None:
        """The demand that they campaign for."""
        cause = self._world.civics.movement[self.id]
        return None if cause == NOTHING else self._world.rules.causes[cause].demand

    @property
    def ways(self) -> list[str]:
        """Their expressions and their custom."""
        held = self._world.manners.way[self.id].tolist()
        return [wording.way(self._world, way) for way in held if way != NOTHING]

    @property
    def job(self) -> str | None:
        job = self._world.routines.job[self.id]
        return None if job == NOTHING else self._world.rules.jobs[job].title

    @property
    def occupation(self) -> str:
        grown = "retired" if self.age >= RETIREMENT_AGE else "out of work"
        return self.fate or self.job or (grown if self.age >= ADULT_AGE else "at home")

    @property
    def workplace(self) -> int | None:
        return or_none(self._world.routines.workplace[self.id])

    @property
    def has_lost_a_job(self) -> bool:
        """And has found no other since."""
        return self.job is None and bool(self._world.careers.jobless_since_tick[self.id] > 0)

    @property
    def traits(self) -> list[str]:
        """The two that are furthest from average."""
        words = facets.of_resident(self._world, self.id)
        suited = facets.BABY_WORDS if self.age < TALKING_AGE else {}
        return [suited.get(word, word) for word in (words["trait"], words["second_trait"])]

    @property
    def manner(self) -> str:
        """How they speak and carry themselves."""
        return demeanour.of(self._world, self.id)

    @property
    def looks(self) -> dict[str, str]:
        return looks.in_words(looks.of(self._world, np.array([self.id]))[0])

    @property
    def trait_scores(self) -> dict[str, int]:
        return dict(zip(TRAITS, self._world.people.traits[self.id].tolist(), strict=True))

    @property
    def goal(self) -> str:
        """Empty for a baby."""
        world = self._world
        if (story := self.goal_story) is None:
            return world.rules.aims[world.people.aim[self.id]].at_age(self.age)
        return world.stories.text[story]

    @property
    def goal_story(self) -> int | None:
        """Of a goal that they were given. Its `effect` says what came of it."""
        table = self._world.stories
        given = np.flatnonzero((table.kind == stories.Kind.GOAL) & (table.source == self.id))
        return int(given[-1]) if self.has_own_goal else None

    @property
    def has_own_goal(self) -> bool:
        """One in words of its own, and not from the catalogue."""
        return bool(self._world.people.aim[self.id] == NOTHING)

    def fields(self, *, private: bool) -> dict[str, str]:
        """The profile's fields in words: the private ones, or the public ones."""
        entries = fields.of_resident(self._world, self.id)
        return {entry.name: entry.text for entry in entries if entry.private == private}

    @property
    def profile(self) -> dict[str, dict[str, dict[str, object]]]:
        """Others can know the public part. The static part changes only when it is edited."""
        return {
            "public": {
                "static": {"name": self.name, "age": self.age, "job": self.job, **self.fields(private=False)},
                "dynamic": {"activity": self.activity},
            },
            "private": {
                "static": {**self.trait_scores, **self.fields(private=True)},
                "dynamic": {
                    "goal": self.goal,
                    "mood": self.mood,
                    "needs": self.needs,
                    "opinions": self.opinions,
                },
            },
        }

    @property
    def mood(self) -> int:
        return sum(reason.points for reason in self.mood_reasons)

    @property
    def mood_reasons(self) -> list[Reason]:
        return mood.reasons(self._world, self.id)

    @property
    def passing_trouble(self) -> str:
        """What there is to say of someone who has no concern. A fright leaves a mood and nothing to do."""
        worst = min(self.mood_reasons, key=lambda reason: reason.points, default=None)
        if worst and worst.points <= TROUBLING_POINTS:
            return f"{worst.text}."
        return f"Nothing is troubling {self.given_name} just now."

    @property
    def opinions(self) -> dict[str, int]:
        """Of topics, from -100 to 100, strongest first."""
        held = zip(self._world.rules.topics, self._world.opinions.of_topic[self.id].tolist(), strict=True)
        ranked = sorted(held, key=lambda pair: -abs(pair[1]))
        return {topic.key: value for topic, value in ranked if topic.from_age <= self.age}

    @property
    def relationships(self) -> list[Relationship]:
        """Strongest first."""
        world, table = self._world, self._world.ties
        order = np.argsort(-table.strength[self.id], kind="stable")
        slots = order[table.strength[self.id, order] != 0]
        others = table.other[self.id, slots]
        standing = ties.standing(world, np.full(len(slots), self.id), others)
        kinds = np.where(ties.live_together(world, self.id, others), 3, standing)
        kinds[np.isin(others, self.parents + self.children)] = 4
        kinds[others == self.partner] = 5
        names = [RELATIONSHIP_KINDS[kind] for kind in kinds]
        strength, liking = table.strength[self.id, slots], table.liking[self.id, slots]
        return list(map(Relationship, others.tolist(), names, strength.tolist(), liking.tolist()))

    @property
    def knowledge(self) -> list[Known]:
        table, at = self._world.knowledge, self.id
        return [
            Known(
                story=int(story),
                text=self._world.stories.text[story],
                tick=int(table.tick[at, slot]),
                heard_from=or_none(table.heard_from[at, slot]),
                belief=int(table.belief[at, slot]),
                retells=bool(table.retells[at, slot]),
            )
            for slot, story in sorted(enumerate(table.story[at]), key=lambda pair: pair[1])
            if story != NOTHING
        ]

    @property
    def plan(self) -> list[PlanItem]:
        """What lies ahead: duties up to the next night, the day's intention, and promises."""
        world, table, me = self._world, self._world.promises, np.array([self.id])
        items, tick = list[PlanItem](), world.tick
        while self.present and len(items) < MOST_DUTIES_AHEAD:
            duty = routine.next_duty(world, me, tick)
            pastime, tick = world.rules.pastimes[duty.pastime[0]], int(duty.end_tick[0])
            place = world.places.name[duty.place[0]]
            text = "sleep" if pastime.activity == "sleep" else f"{pastime.activity} at {place}"
            items.append(PlanItem(int(duty.start_tick[0]), text, "routine"))
            if pastime.activity == "sleep" and duty.start_tick[0] > world.tick:
                break
        for slot in np.flatnonzero(table.stage[self.id] == promises.Stage.MADE):
            pastime = world.rules.pastimes[table.pastime[self.id, slot]]
            other = int(table.other[self.id, slot])
            text, origin = pastime.option, "intention"
            if pastime.at == "promise":
                place, due = int(table.place[self.id, slot]), int(table.tick[self.id, slot])
                text, origin = remarks.doing(world, pastime, place, due), "promise"
                if other != NOBODY and pastime.key != "party":
                    text += f" with {wording.given_name(world, other)}"
            items.append(PlanItem(int(table.tick[self.id, slot]), text, origin))
        return sorted(items, key=lambda item: item.tick)

    @property
    def plan_revised_tick(self) -> int | None:
        """When today's plan last changed, if it has."""
        revised = int(self._world.promises.revised_tick[self.id])
        return revised if revised >= self._world.promises.planned_tick[self.id] else None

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
        return self.present and bool(Residents(self._world, self.id).asleep)

    @property
    def activity(self) -> str:
        pastime = self._world.rules.pastimes[self._world.doing.pastime[self.id]]
        return "travel" if self.travelling else pastime.activity

    @property
    def place(self) -> int | None:
        """Where they are or, while travelling, where they are going."""
        return or_none(self._world.doing.place[self.id])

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
            dish = pastime.dish(int(meals.dish_in_hand(world, np.array([self.id]))[0]))
            if dish and pastime.serving:
                return wording.fill(pastime.serving, wording.place_name(world, place), dish=dish)
            return remarks.doing(world, pastime, place, int(world.doing.started_tick[self.id]))
        if place == NOWHERE:
            return _SETTING_OUT.get(pastime.activity, "going outside")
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
            rota = routines.work_days[self.id]
            days = [name[:2] for day, name in enumerate(clock.WEEKDAYS) if rota >> day & 1]
            verb = "School" if self.age < ADULT_AGE else "Works"
            lines.append(f"{verb} {clock.clock_text(start)} to {clock.clock_text(end)}, {' '.join(days)}")
        return lines

    @property
    def housemates(self) -> list[int]:
        world = self._world
        others = np.flatnonzero((world.people.home == self.home) & world.people.present)
        return others[ties.live_together(world, self.id, others) & (others != self.id)].tolist()

    @property
    def friends(self) -> list[int]:
        """Closest first, housemates left out."""
        world = self._world
        other, strength = world.ties.other[self.id], world.ties.strength[self.id]
        is_friend = ties.is_friendship(world, self.id)
        is_friend &= ~ties.live_together(world, self.id, other)
        return other[is_friend][np.argsort(-strength[is_friend], kind="stable")].tolist()

    @property
    def memories(self) -> list[memory.Memory]:
        return memory.recollect(self._world, self.id)

    @property
    def thoughts(self) -> list[Thought]:
        table = self._world.thoughts
        return [
            Thought(int(table.tick[row]), table.text[row], "user" if table.by_user[row] else "model")
            for row in np.flatnonzero(table.resident == self.id)
        ]
