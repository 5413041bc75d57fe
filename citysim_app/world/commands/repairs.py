"""Commands that put right what a resident chose or remembers."""

from typing import Literal

import numpy as np
from pydantic import Field

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command, Text
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.core.clock import LAST_TICK
from citysim_app.world.decisions import questions
from citysim_app.world.residents import memory
from citysim_app.world.state.checks import check_present, check_resident
from citysim_app.world.state.world import MOST_ACTIONS, World


class Overrule(Command):
    """Until that tick, the resident's next decision of that kind is this option, if it is on offer."""

    type: Literal["overrule"] = "overrule"
    resident: int
    kind: str
    action: int = Field(ge=0, lt=MOST_ACTIONS)
    target: int = Field(ge=-(2**31), lt=2**31)
    until_tick: int = Field(ge=0, le=LAST_TICK)

    def apply(self, world: World) -> None:
        check_present(world, self.resident)
        kind = questions.named(world, self.kind)
        if self.until_tick < world.tick:
            raise CitySimError(f"Tick {self.until_tick} has passed. Rewind first.")
        table = world.overrulings
        table.keep(table.until_tick >= world.tick)
        table.append(1, **self.model_dump(exclude={"type", "kind"}), kind=questions.kind_id(world, kind))


class EditMemory(Command):
    """New words for a memory or, with none, forget it. Either way, the story in it is no longer known."""

    type: Literal["edit_memory"] = "edit_memory"
    resident: int
    memory: int
    text: Text | None = None

    def apply(self, world: World) -> None:
        check_resident(world, self.resident)
        ids = world.memories.id[self.resident].tolist()
        if self.memory == NOTHING or self.memory not in ids:
            raise CitySimError(
                f"Resident {self.resident} has no memory {self.memory}. `citysim resident` lists them."
            )
        table, at = world.memories, (self.resident, ids.index(self.memory))
        if table.kind[at] in memory.OF_A_STORY:
            known = world.knowledge
            slots = np.flatnonzero(known.story[self.resident] == table.subject[at])
            for column in (known.tick, known.belief, known.retells, known.acted):
                column[self.resident, slots] = 0
            known.story[self.resident, slots] = NOTHING
            retold = table.kind[self.resident] == memory.Kind.TOLD_NEWS
            for slot in np.flatnonzero(retold & (table.subject[self.resident] == table.subject[at])).tolist():
                memory.rewrite(world, self.resident, slot, None)
        memory.rewrite(world, *at, self.text)
