"""Residents and households, many at once. Those who have gone keep their ids, and are not `present`."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.economy import households
from citysim_app.world.money import prices
from citysim_app.world.residents import looks, mood, promises, ties
from citysim_app.world.residents.opinions import held
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Tiles
from citysim_app.world.views.many import Many, Shown, read_only


def names(world: World) -> Array:
    """The words that `given_name` and `family_name` number."""
    return read_only(world.names.text)


class Residents(Many):
    present = Shown(lambda world: world.people.present)
    given_name = Shown(lambda world: world.people.given_name)
    family_name = Shown(lambda world: world.people.family_name)
    age = Shown(lambda world: world.people.age)
    female = Shown(lambda world: world.people.female)
    chosen_looks = Shown(lambda world: world.people.looks)
    traits = Shown(lambda world: world.people.traits)
    household = Shown(lambda world: world.people.household)
    home = Shown(lambda world: world.people.home)
    partner = Shown(lambda world: world.kin.partner)
    parents = Shown(lambda world: world.kin.parents)
    came_tick = Shown(lambda world: world.kin.came_tick)
    left_tick = Shown(lambda world: world.kin.left_tick)
    died = Shown(lambda world: world.kin.died)

    job = Shown(lambda world: world.routines.job)
    workplace = Shown(lambda world: world.routines.workplace)
    skill = Shown(lambda world: world.careers.skill / prices.SKILL_POINT)
    mood = Shown(lambda world: mood.points(world, np.arange(world.population)))
    health = Shown(lambda world: world.health.points)
    illness = Shown(lambda world: world.health.stage)
    standing = Shown(lambda world: world.civics.standing)
    movement = Shown(lambda world: world.civics.movement)
    ways = Shown(lambda world: world.manners.way)
    opinions = Shown(lambda world: world.opinions.of_topic)
    has_opinion = Shown(held)
    friend_count = Shown(lambda world: ties.is_friendship(world, slice(None)).sum(axis=1))
    acquaintance_count = Shown(lambda world: (world.ties.strength > 0).sum(axis=1))
    memories_made = Shown(lambda world: world.memories.made)

    # While travelling, the pastime and its place are those that the trip is for.
    pastime = Shown(lambda world: world.doing.pastime)
    place = Shown(lambda world: world.doing.place)
    travelling = Shown(lambda world: world.doing.travelling)
    started_tick = Shown(lambda world: world.doing.started_tick)
    cell = Shown(lambda world: world.walks.cell)
    goal_cell = Shown(lambda world: world.walks.goal)
    stride = Shown(lambda world: world.walks.stride)
    steps_ahead = Shown(lambda world: world.walks.steps_planned - world.walks.steps_taken)
    chat_partner = Shown(lambda world: world.chats.partner)
    chat_act = Shown(lambda world: world.chats.act)
    _move_tick = Shown(lambda world: world.walks.move_tick)
    _chat_end_tick = Shown(lambda world: world.chats.until_tick)

    # When the model last worked for them; -1 for never.
    deliberated_tick = Shown(lambda world: world.attention.deliberated_tick)
    thought_tick = Shown(lambda world: world.attention.thought_tick)
    reflected_tick = Shown(lambda world: world.attention.reflected_tick)

    @property
    def savings_cents(self) -> Array:
        """Their household's."""
        return households.savings_cents(self._world, self.household)

    @property
    def looks(self) -> Array:
        """[resident, feature]"""
        which = self._which
        ids = np.arange(self._world.population)[which] if isinstance(which, slice) else np.asarray(which)
        return looks.of(self._world, ids)

    @property
    def ill(self) -> Array:
        return self.illness == Illness.ILL

    @property
    def talking(self) -> Array:
        return self._chat_end_tick > self._world.tick

    @property
    def moving(self) -> Array:
        """In the coming minute."""
        return self._move_tick == self._world.tick + 1

    def at(self, activity: str) -> Array:
        """Doing it, or on the way to."""
        return np.array([each.activity == activity for each in self._world.rules.pastimes])[self.pastime]

    @property
    def on_the_map(self) -> Array:
        """Those who have left town for a while are `present`, but nowhere to be seen."""
        return self.present & ((self.pastime != self._world.rules.pastime_ids["away"]) | self.travelling)

    @property
    def hoarding(self) -> Array:
        return self._world.households.hoarding_until_tick[self.household] > self._world.tick

    @property
    def hurt(self) -> Array:
        """Laid up, and not by a fever."""
        world, moods, who = self._world, self._world.moods, self._which
        unwell = (moods.kind[who] == world.rules.mood_ids["ill"]) & (moods.until_tick[who] > world.tick)
        return unwell.any(axis=-1) & (world.routines.off_until_tick[who] > world.tick) & ~self.ill

    @property
    def turning_in(self) -> Array:
        """In a bed in town, or on the way there."""
        rules, pastime = self._world.rules, self.pastime
        return rules.pastime_columns.asleep[pastime] & (pastime != rules.pastime_ids["away"])

    @property
    def asleep(self) -> Array:
        return self.turning_in & ~self.travelling

    @property
    def arrived_at(self) -> Array:
        return np.where(self.travelling, NOWHERE, self.place)

    @property
    def underfoot(self) -> Tiles:
        return Tiles(self._world, self.cell)

    def promised(self, story: int) -> Array:
        """Who has promised to go to the gathering that it tells of."""
        table, who = self._world.promises, self._which
        return ((table.story[who] == story) & (table.stage[who] == promises.Stage.MADE)).any(axis=-1)


def is_friend(world: World, resident: int, other: int) -> bool:
    return other in world.ties.other[resident][ties.is_friendship(world, resident)]


class Knowledge(Many):
    """By resident, a slot for each story that they know. An empty slot's story is NOTHING."""

    story = Shown(lambda world: world.knowledge.story)
    tick = Shown(lambda world: world.knowledge.tick)
    heard_from = Shown(lambda world: world.knowledge.heard_from)
    belief = Shown(lambda world: world.knowledge.belief)


class Households(Many):
    head = Shown(lambda world: world.households.head)
    size = Shown(lambda world: world.households.size)
    income_cents = Shown(lambda world: world.households.income_cents)
    food_cents = Shown(lambda world: world.households.food_cents)
    deposit_cents = Shown(lambda world: world.households.deposit_cents)
    loan_cents = Shown(lambda world: world.households.loan_cents)
    arrears_cents = Shown(lambda world: world.households.arrears_cents)
    meals = Shown(lambda world: world.households.meals.clip(0))  # in the larder
    wealth_cents = Shown(households.wealth_cents)

    @classmethod
    def of(cls, world: World, residents: Array | slice = slice(None)) -> "Households":
        """Each resident's."""
        return cls(world, world.people.household[residents])
