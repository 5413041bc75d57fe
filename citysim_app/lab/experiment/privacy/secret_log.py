"""The private values, names and contact details in a run, and which prompts they got into."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from citysim_app.lab.experiment.outcome import Call
from citysim_app.lab.experiment.privacy.group_sizes import FEWEST
from citysim_app.scenarios.beginning import ROLE
from citysim_app.scenarios.context import plans_of
from citysim_app.world.residents import contact_details, fields
from citysim_app.world.state.world import World
from citysim_app.world.views import population
from citysim_app.world.views.population import Residents


class SecretLog:
    """All that anyone has had when `gather` was called and that is not for sharing. A run can change it."""

    def __init__(self, real_people: bool) -> None:
        self._real_people = real_people
        self._fields: dict[str, fields.Field] = {}
        self._holders: dict[str, set[int]] = {}  # by the sentence that a prompt would have
        self.values: set[str] = set()
        self.names: set[str] = set()
        self.identifying: set[str] = set()  # fields

    def gather(self, world: World) -> None:
        for field in fields.listed(world):
            if field.private or field.name in self._fields:
                self._fields[field.name] = field
                for resident, text in enumerate(fields.texts(world, field.name).tolist()):
                    if text:
                        self.values.add(text)
                        self._holders.setdefault(fields.sentence(field.label, text), set()).add(resident)
        if self._real_people:
            self._gather_identities(world)

    def _gather_identities(self, world: World) -> None:
        """Contact details, ids and spare names are the fields that a people file keeps from prompts."""
        people = Residents(world)
        names = population.names(world)[np.union1d(people.given_name, people.family_name)]
        self.names.update(word for name in names for word in name.split())
        others = {
            ROLE,
            fields.SURVEY_WEIGHT,
            *(name for plan in plans_of(world) for name in plan.spec.fields),
        }
        for field in (field for field in fields.listed(world) if field.name not in others):
            held = Counter(filter(None, fields.texts(world, field.name).tolist()))
            # A codebook may let such a column into prompts.
            self.values.update(filter(contact_details.is_one, held))
            if field.reach == "results":
                self.identifying.add(field.name)
                # A word that many have, such as "English", is nobody's.
                self.values.update(text for text in held if held[text] < FEWEST or not text.isalpha())

    @property
    def private(self) -> list[str]:
        return sorted(self._fields)

    def misplaced(self, calls: Iterable[Call]) -> int:
        """How many prompts hold a private field that is not their resident's. Practice is about nobody."""
        labels = [re.escape(field.label) for field in self._fields.values()]
        if not labels:
            return 0
        starts, lengths = re.compile(f"(?:{'|'.join(labels)}): "), {len(text) for text in self._holders}

        def holds_anothers(call: Call, start: int) -> bool:
            found = [self._holders.get(call.prompt[start : start + length]) for length in lengths]
            return any(found) and not any(holders and call.resident in holders for holders in found)

        return sum(
            any(holds_anothers(call, match.start()) for match in starts.finditer(call.prompt))
            for call in calls
            if call.resident is not None
        )
