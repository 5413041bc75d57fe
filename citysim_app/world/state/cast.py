"""Who is in a matter, and what it is about. A row for each of several such matters."""

from dataclasses import dataclass, replace

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, Array


@dataclass(frozen=True)
class Cast:
    one: Array  # whose concern it is
    other: Array
    third: Array
    concern: Array
    what: Array
    cause: Array
    progress: Array

    @classmethod
    def of(cls, one: Array, **parts: Array | int) -> "Cast":
        usual = {
            "other": NOBODY,
            "third": NOBODY,
            "concern": NOTHING,
            "what": 0,
            "cause": NOTHING,
            "progress": 0,
        }
        filled = {name: np.full(len(one), value, np.int64) for name, value in (usual | parts).items()}
        return cls(one.astype(np.int64), **filled)

    def __len__(self) -> int:
        return len(self.one)

    def __getitem__(self, rows: Array | slice) -> "Cast":
        return Cast(*(values[rows] for values in vars(self).values()))

    def but(self, **parts: Array | int) -> "Cast":
        return replace(self, **{name: np.full(len(self), value, np.int64) for name, value in parts.items()})

    def seen_as(self, roles: tuple[str, ...]) -> "Cast":
        """With those in the given roles as one, other and third."""
        one, other, third = (getattr(self, role) for role in roles[:3])
        return Cast(one, other, third, self.concern, self.what, self.cause, self.progress)
