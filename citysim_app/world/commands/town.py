"""Commands that change how the town works: its constants, its policies and its ways."""

from typing import Literal

from pydantic import Field

from citysim_app.errors import CitySimError
from citysim_app.world.civic import culture, government
from citysim_app.world.commands.base import Command, Text
from citysim_app.world.core import clock
from citysim_app.world.decisions import questions
from citysim_app.world.rules.constants import FIXED_AT_FOUNDING, Constants, MemoryMode, TalkMode
from citysim_app.world.social.manners import Slot
from citysim_app.world.state.checks import check_present
from citysim_app.world.state.world import World

LONGEST_EXPRESSION = 30


class Configure(Command):
    """How this world works from now on. What is left out stays as it is."""

    type: Literal["configure"] = "configure"
    memory_mode: MemoryMode | None = None
    talk_mode: TalkMode | None = None
    always_deliberate: bool | None = None
    constants: dict[str, str | int | bool] = Field(default_factory=dict)  # any of those in rules/constants.py

    def result(self, world: World) -> Constants:
        if fixed := sorted(self.constants.keys() & FIXED_AT_FOUNDING):
            raise CitySimError(f"{fixed[0]} is fixed once a world exists. Set it when you create one.")
        modes = self.model_dump(exclude={"type", "constants"}, exclude_none=True)
        return world.rules.constants.changed(self.constants | modes)

    def apply(self, world: World) -> None:
        world.rules = world.rules.changed(constants=self.result(world))


class Reseed(Command):
    """Other luck from now on, for the same people. Forks with the same `luck` share theirs."""

    type: Literal["reseed"] = "reseed"
    luck: int = Field(ge=0, lt=2**63)

    def apply(self, world: World) -> None:
        world.luck = self.luck


class SetPolicy(Command):
    """Sets a lever, and keeps the mayor from moving it. With no value, hands it back to the mayor."""

    type: Literal["set_policy"] = "set_policy"
    lever: str
    value: int | None

    def check(self, world: World) -> str:
        """Returns the lever's key."""
        ids, key = world.rules.lever_ids, self.lever.strip().lower().replace("-", "_").replace(" ", "_")
        if key not in ids:
            raise CitySimError(f"There is no lever called {self.lever!r}. Choose from: {', '.join(ids)}.")
        lever = world.rules.levers[ids[key]]
        if self.value and not lever.least <= self.value <= lever.most:
            off = ", or 0 for off" if lever.least else ""
            raise CitySimError(f"{key} cannot be {self.value}. Choose {lever.least} to {lever.most}{off}.")
        return key

    def apply(self, world: World) -> None:
        key = self.check(world)
        if self.value is not None:
            government.set_lever(world, key, self.value, "by decree")
            questions.settle_due(world)
        world.policies.pinned[world.rules.lever_ids[key]] = self.value is not None


class CoinExpression(Command):
    """One resident begins to use a word. Gives the way's id."""

    type: Literal["coin_expression"] = "coin_expression"
    resident: int
    text: Text
    use: Literal["greeting", "exclamation"] = "greeting"

    def apply(self, world: World) -> int:
        check_present(world, self.resident)
        word = self.text.strip(" !.,\"'")
        if not 0 < len(word) <= LONGEST_EXPRESSION or '"' in word:
            raise CitySimError(
                f"An expression has 1 to {LONGEST_EXPRESSION} characters, and no quotation marks."
            )
        return culture.begin(world, self.resident, Slot[self.use.upper()], text=word)


class BeginCustom(Command):
    """One resident makes a weekly habit of an outing. Gives the way's id."""

    type: Literal["begin_custom"] = "begin_custom"
    resident: int
    pastime: str
    weekday: int  # Monday is 0
    hour: int = culture.CUSTOM_HOUR

    def apply(self, world: World) -> int:
        check_present(world, self.resident)
        outings = {world.rules.pastimes[number].key: number for number in culture.outings(world)}
        if self.pastime not in outings:
            raise CitySimError(f"{self.pastime!r} cannot be a custom. Choose from: {', '.join(outings)}.")
        first, last = world.rules.pastimes[outings[self.pastime]].hours
        if not (0 <= self.weekday < len(clock.WEEKDAYS) and max(first, 6) <= self.hour < last):
            raise CitySimError(
                f"That custom needs a day of the week, and an hour from {max(first, 6)} to {last - 1}."
            )
        return culture.begin(
            world,
            self.resident,
            Slot.CUSTOM,
            pastime=outings[self.pastime],
            weekday=self.weekday,
            hour=self.hour,
        )
