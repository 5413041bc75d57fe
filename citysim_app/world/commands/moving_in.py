"""The command by which a user's own residents move to town."""

from typing import Literal

import numpy as np
from pydantic import Field

from citysim_app.errors import CitySimError
from citysim_app.world.commands import old_ties
from citysim_app.world.commands.base import Command, Part, Text
from citysim_app.world.commands.fields import TextOrEmpty
from citysim_app.world.commands.old_ties import Tie
from citysim_app.world.commands.people import LONGEST_NAME, Whisper, give_goal
from citysim_app.world.core.layout import MOST_BEDS_IN_A_HOUSE
from citysim_app.world.daily import schedules
from citysim_app.world.economy import homes, households, placements
from citysim_app.world.founding import settling
from citysim_app.world.founding.roster import LARGEST_HOUSEHOLD, OLDEST_AGE
from citysim_app.world.life import arrivals, pasts, population
from citysim_app.world.lives import goals
from citysim_app.world.residents import demeanour, fields, looks, ties
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE, SCHOOL_AGE, TRAITS
from citysim_app.world.state import wording
from citysim_app.world.state.checks import check_place
from citysim_app.world.state.world import World


class Newcomer(Part):
    """What is left out is generated. With a name of one word, they take the household's family name."""

    name: Text
    age: int
    female: bool | None = None
    traits: dict[str, int] = Field(default_factory=dict)
    goal: TextOrEmpty = ""  # in any words, for a model to read
    long_goal: str = ""  # or one of the catalogue's, as in `SetGoal`
    goal_detail: str = ""
    backstory: TextOrEmpty = ""
    looks: dict[str, str] = Field(default_factory=dict)
    manner: TextOrEmpty = ""  # a key of the catalogue, or any words
    job: TextOrEmpty = ""
    workplace: int | None = None  # the nearest with room
    ties: tuple[Tie, ...] = ()

    @property
    def own_fields(self) -> dict[str, str]:
        texts = {"backstory": self.backstory, demeanour.FIELD: self.manner}
        return {name: text for name, text in texts.items() if text}

    def check(self, world: World) -> None:
        if len(self.name) > LONGEST_NAME:
            raise CitySimError(
                f"{self.name[:20]}... is too long a name. Use up to {LONGEST_NAME} characters."
            )
        if not 0 <= self.age <= OLDEST_AGE:
            raise CitySimError(f"{self.name} cannot be {self.age}. Give an age from 0 to {OLDEST_AGE}.")
        for trait, score in self.traits.items():
            if trait not in TRAITS or not 0 <= score <= 100:
                raise CitySimError(
                    f"{self.name} cannot have {trait} = {score}. Give {', '.join(TRAITS)} from 0 to 100."
                )
        looks.numbered(self.looks)
        if self.workplace is not None and not self.job:
            raise CitySimError(f"{self.name} has a workplace but no job. Say which job they have there.")
        if self.job and not ADULT_AGE <= self.age < RETIREMENT_AGE:
            raise CitySimError(
                f"{self.name} cannot have a job at {self.age}. People work from {ADULT_AGE} to "
                f"{RETIREMENT_AGE - 1}, and children go to school."
            )
        for tie in self.ties:
            tie.check(world, self.name, self.age)
        if self.goal and self.long_goal:
            raise CitySimError(f"{self.name} has two goals. Give one in words, or one of the long goals.")
        if self.long_goal or self.goal_detail:
            goals.numbered(world, self.long_goal, self.goal_detail)

    def check_goal(self, world: World, *, partnered: bool, alone: bool) -> None:
        kind, what = goals.numbered(world, self.long_goal, self.goal_detail)
        partnered |= any(tie.kind == "partner" for tie in self.ties)
        if obstacle := goals.newcomers_obstacle(
            world, kind, what, self.age, partnered=partnered, alone=alone
        ):
            raise CitySimError(
                f"{self.name} cannot set out to {world.rules.concerns[kind].goal}: {obstacle}."
            )


class MoveIn(Command):
    """One household. Children start school, and adults who are given no job look for one."""

    type: Literal["move_in"] = "move_in"
    people: tuple[Newcomer, ...]
    home: int | None = None
    couple: bool = True  # its first two adults

    def apply(self, world: World) -> None:
        count = len(self.people)
        for person in self.people:
            person.check(world)
        if count > LARGEST_HOUSEHOLD or not any(person.age >= ADULT_AGE for person in self.people):
            raise CitySimError(
                f"A household has 1 to {LARGEST_HOUSEHOLD} people, and one must be {ADULT_AGE} or older."
            )
        fields.check_room_for(world, *(name for person in self.people for name in person.own_fields))
        adults = [turn for turn, person in enumerate(self.people) if person.age >= ADULT_AGE]
        couple = adults[:2] if self.couple and len(adults) > 1 else []
        old_ties.check_together(world, [(person.name, person.ties) for person in self.people], couple)
        for turn, person in enumerate(self.people):
            if person.long_goal:
                person.check_goal(world, partnered=turn in couple, alone=count == 1)
        home = self._home(world)
        posts = self._posts(world, home)

        table = world.places
        table.beds[home] = max(table.beds[home], table.members[home] + count)
        table.capacity[home] = max(
            table.capacity[home], table.beds[home], table.members[home] + table.visitors[home] + count
        )
        ages = np.array([person.age for person in self.people])
        residents = arrivals.add(world, np.full(count, home), households.form(world, 1).repeat(count), ages)
        self._describe(world, residents.tolist())
        world.kin.partner[residents[couple]] = residents[couple[::-1]]
        settling.find_parents(world, residents)
        for gap in range(1, count):
            ties.bind(
                world, residents[:-gap], residents[gap:], population.FAMILY_TIE, population.FAMILY_LIKING
            )
        # An invented past could contradict one that the user has given.
        if not any(person.backstory or person.ties for person in self.people):
            pasts.for_newcomers(world, residents)
        arrivals.come_to_town(world, residents)
        for turn, post in posts.items():
            placements.start(world, int(residents[turn]), *post)
        schedules.enrol_pupils(world, residents[(ages >= SCHOOL_AGE) & (ages < ADULT_AGE)])
        for resident, person in zip(residents.tolist(), self.people, strict=True):
            old_ties.make(world, resident, person.ties)
            if person.long_goal:
                give_goal(
                    world,
                    goals.cast_for(
                        world, resident, *goals.numbered(world, person.long_goal, person.goal_detail)
                    ),
                )

    def _posts(self, world: World, home: int) -> dict[int, tuple[int, int]]:
        """A workplace and a job for each who is to have one. Those who name a workplace come first."""
        free, posts = placements.room(world), {}
        for turn, person in sorted(enumerate(self.people), key=lambda pair: pair[1].workplace is None):
            if person.job:
                posts[turn] = placements.find(world, person.job, person.workplace, home, free)
                free[posts[turn][0]] -= 1
        return posts

    def _home(self, world: World) -> int:
        """A partner's, or the emptiest with beds for all, or one with floor for more. A foe's comes last."""
        table, count, free = world.places, len(self.people), homes.free_beds(world)
        floor = np.minimum(table.spot_count, MOST_BEDS_IN_A_HOUSE) - table.members - table.visitors
        is_open = table.standing & (table.beds > 0) & (table.shut_until_tick <= world.tick)
        has_room = (free >= count) | (is_open & (floor >= count))
        if self.home is not None:
            check_place(world, self.home)
            if not has_room[self.home]:
                raise CitySimError(
                    f"{table.name[self.home]} is no home with room for {count} more just now. Choose another."
                )
            return self.home
        if not has_room.any():
            raise CitySimError(f"No home has room for {count} more. Build one first.")
        named, pull = [tie for person in self.people for tie in person.ties], np.zeros(len(table), np.int64)
        pull[world.people.home[[tie.resident for tie in named if old_ties.KINDS[tie.kind].liking < 0]]] = -1
        pull[world.people.home[[tie.resident for tie in named if tie.kind == "partner"]]] = 1
        return int(np.lexsort((table.members, free < count, -pull, ~has_room))[0])

    def _describe(self, world: World, residents: list[int]) -> None:
        people = world.people
        given_families = (person.name.partition(" ")[2] for person in self.people)
        usual = next(filter(None, given_families), wording.family_name(world, residents[0]))
        named = [wording.name_parts(person.name, usual) for person in self.people]
        sexes = settling.usual_sexes()
        for resident, person, (given, family) in zip(residents, self.people, named, strict=True):
            people.given_name[resident] = world.name_id(given)
            people.family_name[resident] = world.name_id(family)
            people.female[resident] = (
                sexes.get(given, people.female[resident]) if person.female is None else person.female
            )
            people.traits[resident] = [
                person.traits.get(trait, drawn)
                for trait, drawn in zip(TRAITS, people.traits[resident], strict=True)
            ]
            if person.goal:
                Whisper(resident=resident, text=person.goal, goal=True).apply(world)
            for name, text in person.own_fields.items():
                fields.write(world, name, np.array([resident]), [text], private=name == "backstory")
            looks.choose(world, resident, person.looks)
