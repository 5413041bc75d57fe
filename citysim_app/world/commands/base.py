"""What all commands share. Declaring a subclass of `Command` in this folder is all that a new one needs."""

import functools
import importlib
import pkgutil
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict

from citysim_app.world.state.checks import clean_text
from citysim_app.world.state.world import World

Text = Annotated[str, AfterValidator(clean_text)]
_BY_TYPE: dict[str, type["Command"]] = {}


class Part(BaseModel):
    """A value inside a command."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Command(Part):
    """It changes nothing unless all of it is valid. The log knows it by the default of its `type`."""

    type: str

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        name = cls.model_fields["type"].default
        if isinstance(name, str) and _BY_TYPE.setdefault(name, cls) is not cls:
            raise TypeError(f"{cls.__name__} needs a type of its own: {name!r} is taken")

    def apply(self, world: World) -> int | None:
        """Gives the id of what it made, if anything."""
        raise NotImplementedError


@functools.cache
def by_type() -> dict[str, type[Command]]:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        importlib.import_module(f"{__package__}.{module.name}")
    return _BY_TYPE


class _Envelope(BaseModel):
    type: str


def parse(text: str) -> Command:
    """Raises ValueError for what is no command."""
    if (name := _Envelope.model_validate_json(text).type) not in by_type():
        raise ValueError(f"there is no command {name!r}")
    return by_type()[name].model_validate_json(text)
