"""Commands by which a scenario reaches many residents at once."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command, Text
from citysim_app.world.commands.staging import Id, in_town, one_each
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, Array, first_occurrences
from citysim_app.world.decisions import questions
from citysim_app.world.decisions.custom_kinds import Line
from citysim_app.world.money import bank, ledger
from citysim_app.world.residents import memory, stories, ties
from citysim_app.world.social import hearsay, heeding
from citysim_app.world.state.checks import check_story
from citysim_app.world.state.world import World

MOST_CENTS, MOST_TURNS = 10**9, 2000
TALK_IMPORTANCE = 4


class Remember(Command):
    """A memory in a scenario's words. Unlike a whisper it is not appraised, and so moves nobody by itself."""

    type: Literal["remember"] = "remember"
    residents: tuple[Id, ...]
    text: Text
    importance: int = Field(8, ge=1, le=10)

    def apply(self, world: World) -> None:
        who, table = in_town(world, self.residents), world.stories
        if not len(who):
            return
        private = stories.Kind.WHISPER
        same = np.flatnonzero((table.text == self.text) & (table.kind == private) & (table.source == NOBODY))
        story = (
            same[0]
            if len(same)
            else stories.begin(world, private, self.text, self.importance, appraised=True)
        )
        memory.remember(world, who, memory.Kind.WHISPERED, self.importance, subject=story)


class Tell(Command):
    """More residents hear a story, from a teller each or from nobody, and decide whether to believe it.

    With `belief` there is no deciding, and it holds for those who knew the story too.
    """

    type: Literal["tell"] = "tell"
    story: int
    residents: tuple[Id, ...]
    tellers: tuple[Id, ...] = ()
    belief: int | None = Field(None, ge=0, le=stories.CERTAIN)

    def apply(self, world: World) -> None:
        check_story(world, self.story)
        if world.stories.kind[self.story] > stories.Kind.NEWS:
            raise CitySimError(f"Story {self.story} is private. Tell news, or an event's story.")
        who = in_town(world, self.residents)
        in_town(world, self.tellers, once=False)
        tellers = one_each(self.tellers or (NOBODY,), who, "tellers").astype(np.int64)
        can = hearsay.understand(world, who)
        who, tellers = who[can], tellers[can]
        story = np.full(len(who), self.story)
        if (new := ~stories.knows(world, who, story)).any():
            if self.belief is None:
                hearsay.hear(world, who[new], story[new], tellers[new])
            else:
                stories.learn(world, who[new], story[new], 0, tellers[new])
                importance = int(world.stories.importance[self.story])
                heard = memory.Kind.HEARD
                memory.remember(world, who[new], heard, importance, subject=story[new], other=tellers[new])
        if self.belief is not None and len(who):
            self._convince(world, who, story, self.belief)

    def _convince(self, world: World, who: Array, story: Array, belief: int) -> None:
        at = who, stories.slots(world, who, story)[1]
        converts = (world.knowledge.belief[at] < stories.CERTAIN) & (belief == stories.CERTAIN)
        hearsay.settle_belief(world, who, self.story, belief)
        world.knowledge.retells[at] = belief == stories.CERTAIN
        hearsay.take_to_heart(world, who[converts], story[converts])
        if belief < stories.UNDECIDED:
            heeding.think_again(world, who, story)
        questions.settle_due(world)


class Pay(Command):
    """To each resident's household, as income; a negative sum is taken from it.

    The other side is the outside world, the treasury, or a resident's household. No household pays more than
    it has, in cash and at the bank.
    """

    type: Literal["pay"] = "pay"
    residents: tuple[Id, ...]
    cents: tuple[Annotated[int, Field(ge=-MOST_CENTS, le=MOST_CENTS)], ...]
    payer: Literal["outside", "treasury"] | tuple[Id, ...] = "outside"

    def apply(self, world: World) -> None:
        who = in_town(world, self.residents, once=False)
        cents, household = one_each(self.cents, who, "sums").astype(np.int64), world.people.household
        if not isinstance(self.payer, str):
            in_town(world, self.payer, once=False)
            others = one_each(self.payer, who, "payers").astype(np.int64)
            payers, payees = np.where(cents < 0, who, others), np.where(cents < 0, others, who)
            afforded = _raise_cash(world, household[payers], np.abs(cents))
            ledger.pay_income(world, world.households.account[household[payers]], payees, afforded)
            return
        account = ledger.OUTSIDE if self.payer == "outside" else ledger.TREASURY
        ledger.pay_income(world, account, who, np.maximum(cents, 0))
        taken = _raise_cash(world, household[who], np.maximum(-cents, 0))
        ledger.pay(world, world.households.account[household[who]], account, taken)


def _raise_cash(world: World, households: Array, cents: Array) -> Array:
    """How much of each sum can be paid. A household that comes twice pays the earlier sum first."""
    paying, of_row = np.unique(households, return_inverse=True)
    order, owed = np.argsort(of_row, kind="stable"), np.zeros(len(paying), np.int64)
    np.add.at(owed, of_row, cents)
    short = np.clip(owed - ledger.cash(world, paying), 0, world.households.deposit_cents[paying])
    if short.any():
        bank.withdraw(world, paying[short > 0], short[short > 0])
    earlier = np.empty(len(cents), np.int64)
    earlier[order] = np.cumsum(cents[order]) - cents[order] - (np.cumsum(owed) - owed)[of_row[order]]
    return np.clip(ledger.cash(world, households) - earlier, 0, cents)


class Converse(Command):
    """Groups talk about a topic: each member remembers it, and grows closer to the next.

    The model is asked to write the `turns`: (group, speaker, the view that the line expresses).
    """

    type: Literal["converse"] = "converse"
    topic: Text
    residents: tuple[Id, ...]
    groups: tuple[Id, ...]  # one for each resident
    turns: tuple[tuple[Id, Id, Line], ...] = Field((), max_length=MOST_TURNS)
    minutes: int = Field(30, ge=1, le=clock.DAY)

    def apply(self, world: World) -> None:
        who = in_town(world, self.residents)
        numbers, group = np.unique(one_each(self.groups, who, "groups"), return_inverse=True)
        members = set(zip(numbers[group].tolist(), self.residents, strict=True)) if self.turns else set()
        if not members.issuperset(turn[:2] for turn in self.turns):
            raise CitySimError("A turn is given to someone outside that group. Let only its members speak.")
        order = np.argsort(group, kind="stable")
        who, group = who[order], group[order]
        conversation = (world.totals.conversations[0] + np.arange(len(numbers))) % 2**31
        world.totals.conversations[0] += len(numbers)
        first = np.flatnonzero(first_occurrences(group))
        following = np.where(np.roll(group, -1) == group, np.roll(who, -1), who[first[group]])
        one, other = who[following != who], following[following != who]
        ties.strengthen(world, one, other, world.rules.constants.tie_gain_per_chat // 2)
        if self.topic not in world.discussions.topic:
            world.discussions.append(1, topic=self.topic)
        memory.remember(
            world,
            one,
            memory.Kind.DISCUSSED,
            TALK_IMPORTANCE,
            subject=world.discussions.topic.tolist().index(self.topic),
            conversation=conversation[group[following != who]],
            place=np.where(world.doing.travelling[one], NOBODY, world.doing.place[one]),
            other=other,
        )
        table = world.turns
        table.keep(table.until_tick >= world.tick)
        table.append(
            len(self.turns),
            conversation=conversation[np.searchsorted(numbers, [turn[0] for turn in self.turns])],
            speaker=[turn[1] for turn in self.turns],
            view=[turn[2] for turn in self.turns],
            topic=self.topic,
            until_tick=min(world.tick + self.minutes, clock.LAST_TICK),
        )
