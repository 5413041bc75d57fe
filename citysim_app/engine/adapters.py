"""The LoRA adapters that a world has learned, and fitting the adopted one to the model in use.

Like labels, they belong to the file and not to a branch.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from citysim_app.engine.stored_world import StoredWorld
from citysim_app.errors import CitySimError
from citysim_app.history import packing
from citysim_app.history.database import Statement
from citysim_app.llm import ModelSpec, lora
from citysim_app.text import printable

Method = Literal["sft", "ppo"]
Share = Annotated[float, Field(ge=0, le=1)]

_TAKE_OFF: Statement = ("DELETE FROM facts WHERE name = 'adapter'", ())


class Record(BaseModel):
    """How an adapter came about."""

    model_config = ConfigDict(frozen=True)

    base: str = Field(max_length=100)  # the `lora.identity` of the model that it was trained on
    method: Method
    parent: int | None
    labels: int
    error_before: Share
    error_after: Share
    # Digests of the prompts that it or its parents were trained on, which are no fair test of it.
    seen: tuple[str, ...] = ()


@dataclass(frozen=True)
class Adapter:
    number: int
    model: str
    record: Record


class DamagedAdapterError(CitySimError):
    def __init__(self, detail: object) -> None:
        super().__init__(
            f"The world's adapter is damaged ({detail}). Take it off with `citysim adapter WORLD off`."
        )


class Adapters:
    def __init__(self, city: StoredWorld) -> None:
        self._city, self._database = city, city.archive.database
        # The number of the one that is adopted, if any.
        self.adopted: int | None = None
        if isinstance(number := self._database.value("SELECT value FROM facts WHERE name = 'adapter'"), int):
            self.adopted = number

    @property
    def numbers(self) -> list[int]:
        return [number for (number,) in self._database.rows("SELECT id FROM adapters ORDER BY id")]

    def get(self, number: int) -> Adapter:
        if number not in (numbers := self.numbers):
            choice = f"Choose from: {', '.join(map(str, numbers))}" if numbers else "`citysim tune` makes one"
            raise CitySimError(f"This world has no adapter {number}. {choice}.")
        ((model, report),) = self._database.rows("SELECT model, report FROM adapters WHERE id = ?", number)
        try:
            name = printable(str(model)[:40])
            return Adapter(number, name, Record.model_validate_json(report))
        except ValidationError as error:
            raise DamagedAdapterError(f"the record of number {number} cannot be read") from error

    def matrices(self, number: int) -> lora.Matrices:
        try:
            arrays = packing.unpack(self._database.value("SELECT weights FROM adapters WHERE id = ?", number))
            if any(values.dtype != np.dtype("<u2") for values in arrays.values()):
                raise ValueError("its numbers are not 16 bits wide")
            matrices = {name: values.view("<f2") for name, values in arrays.items()}
            lora.check(matrices)
        except packing.DamagedError as error:
            raise DamagedAdapterError(f"the weights of number {number} cannot be read") from error
        except (ValueError, TypeError) as error:
            raise DamagedAdapterError(error) from error
        return matrices

    def add(self, model: str, record: Record, matrices: lora.Matrices) -> int:
        """Store it and adopt it, in one transaction. Returns its number."""
        lora.check(matrices)
        number = max(self.numbers, default=0) + 1
        # Packed arrays are whole numbers only, so these go as their bits.
        weights = packing.pack({name: values.astype("<f2").view("<u2") for name, values in matrices.items()})
        row = number, model, record.model_dump_json(), weights
        self._city.store([("INSERT INTO adapters VALUES (?, ?, ?, ?)", row), _adopt(number)])
        self.adopted = number
        return number

    def use(self, number: int) -> None:
        self.get(number)
        self.matrices(number)
        self._city.store([_adopt(number)])
        self.adopted = number

    def take_off(self) -> None:
        """It stays in the world, and can be used again."""
        self._city.store([_TAKE_OFF])
        self.adopted = None


def _adopt(number: int) -> Statement:
    return "INSERT OR REPLACE INTO facts VALUES ('adapter', ?)", (number,)


class Fitting:
    """Which adapter a model should run with: the world's adopted one, if it was trained on these weights."""

    def __init__(self, spec: ModelSpec | None) -> None:
        self._spec = spec
        self._considered: tuple[Adapters, int | None, bool] | None = None
        self.adapter: Adapter | None = None
        self.stamp = ""
        self.file: Path | None = None
        # Why the adopted adapter is not in use.
        self.note: str | None = None

    def follow(self, adapters: Adapters, model_is_ready: bool) -> bool:
        """Whether the model must be loaded again. Cheap while nothing changes."""
        # A model that is still being fetched cannot be told apart yet.
        situation = adapters, adapters.adopted, model_is_ready or self.adapter is not None
        if situation == self._considered:
            return False
        earlier = self.stamp
        self.adapter, self.stamp, self.file, self.note = None, "", None, None
        try:
            if adapters.adopted is not None:
                self._fit(adapters, adapters.get(adapters.adopted), model_is_ready)
        except CitySimError as error:
            self.note = f"{error} Until then, residents think without it."
        self._considered = adapters, adapters.adopted, model_is_ready or self.adapter is not None
        return self.stamp != earlier

    def _fit(self, adapters: Adapters, adapter: Adapter, model_is_ready: bool) -> None:
        if self._spec is None:
            return
        identity = lora.identity(self._spec, like=adapter.record.base)
        if identity == adapter.record.base:
            matrices = adapters.matrices(adapter.number)
            self.file = lora.write(matrices)
            self.adapter, self.stamp = adapter, self.file.stem
        elif identity or model_is_ready:
            self.note = (
                f"Adapter {adapter.number} is not in use: it was trained on {adapter.model}, "
                f"and {self._spec.name} has other weights. Choose that model, or tune this one."
            )
