"""The command that sets a custom field for many residents."""

from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command
from citysim_app.world.residents import fields
from citysim_app.world.state.checks import check_resident, clean_text
from citysim_app.world.state.world import World

TextOrEmpty = Annotated[str, AfterValidator(lambda text: clean_text(text) if text.strip() else "")]


class SetField(Command):
    """`values` has one for each resident, or one for all. An empty value removes the field."""

    type: Literal["set_field"] = "set_field"
    field: str
    values: tuple[TextOrEmpty, ...]
    residents: tuple[int, ...] | None = None  # everyone in town, in the order of their ids
    private: bool = False
    reach: fields.Reach = "instinct"
    label: TextOrEmpty = ""

    def apply(self, world: World) -> None:
        if self.residents:
            check_resident(world, min(self.residents))
            check_resident(world, max(self.residents))
        who = world.living if self.residents is None else np.array(self.residents, np.int64)
        if len(self.values) not in (1, len(who)) or len(np.unique(who)) != len(who):
            raise CitySimError(
                f"{len(self.values)} values of {self.field!r} do not fit {len(who)} residents. "
                "Name each resident once, and give one value for each or one for all."
            )
        fields.write(
            world, self.field, who, self.values, private=self.private, reach=self.reach, label=self.label
        )
