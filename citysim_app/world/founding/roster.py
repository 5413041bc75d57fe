"""Particular people to found a world with. What is not said of them is generated."""

from dataclasses import dataclass, field

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import fields
from citysim_app.world.rules.catalogue import TRAITS

OLDEST_AGE = 110
# With extra beds, this many fit the smallest house of a generated map.
LARGEST_HOUSEHOLD = 9


@dataclass(frozen=True)
class CustomField:
    name: str
    values: list[str]
    label: str = ""
    private: bool = False
    reach: fields.Reach = "prompts"
    asked_for: bool = False
    part: str = ""


@dataclass
class Roster:
    """An entry for each person in every column. Unknown numbers are NOTHING, and unknown text is empty."""

    count: int
    # With no column of family names they are generated; in one, a name may lack its second part.
    given_name: list[str] | None = None
    family_name: list[str] | None = None
    job: list[str] | None = None
    custom: list[CustomField] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.youngest_age, self.oldest_age = self._unknown(), self._unknown()
        self.female, self.married, self.household = self._unknown(), self._unknown(), self._unknown()
        self.yearly_income_cents, self.works = self._unknown(), self._unknown()
        self.traits = self._unknown(len(TRAITS))

    @property
    def tells_of_lives(self) -> bool:
        """Whether it says more than who these people are, so that an invented past could contradict it."""
        stated = self.married, self.works, self.yearly_income_cents
        return bool(self.custom or self.job) or any((column != NOTHING).any() for column in stated)

    def _unknown(self, *width: int) -> Array:
        return np.full((self.count, *width), NOTHING, np.int64)
