"""Judges each of a run's figures as it is taken, while it is still known whom it is of.

Only what is cleared here is shared.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Mapping

import numpy as np

from citysim_app.lab.experiment.privacy import lineage
from citysim_app.lab.experiment.privacy.group_sizes import FEWEST, Groups
from citysim_app.lab.experiment.privacy.lineage import LIFE
from citysim_app.lab.experiment.subgroups import Split
from citysim_app.scenarios.context import entries_of, plans_of, sheet_of
from citysim_app.scenarios.formula_columns import formula_name
from citysim_app.scenarios.formulas import expressions
from citysim_app.scenarios.measuring import EVERYONE, Figure, parts_of
from citysim_app.scenarios.spec import Measure
from citysim_app.world.core.arrays import Array
from citysim_app.world.residents import fields
from citysim_app.world.state.world import World
from citysim_app.world.views import staged

# By what they show: everyone who is counted, or only those whose value is not 0.
Shown = defaultdict[str, Groups]


class Clearance:
    def __init__(
        self, world: World, private: Collection[str], identifying: Collection[str], real_people: bool
    ) -> None:
        self._world, self._real_people = world, real_people
        self._plans, self._entries = plans_of(world), entries_of(world)
        self._has_own_script = any(plan.script == "own" for plan in self._plans)
        self._private: set[str] = set()
        self.learn_of(private)
        self._identifying = set(map(formula_name, identifying))
        self._by_quantity: dict[str, tuple[int, Shown]] = {}
        self._by_measure: dict[str, Shown] = {}
        # Tick, measure and group. A tick can have several readings, and each has to pass.
        self._verdicts: dict[tuple[int, str, str], bool] = {}

    def learn_of(self, private: Collection[str]) -> None:
        self._private = lineage.derived(self._plans, private)

    def _is_private(self, names: set[str]) -> bool:
        """A script of the user's own can read anything, and put it anywhere."""
        return bool(self._private if self._has_own_script else self._private & names)

    def is_derived(self, measure: str = LIFE) -> bool:
        """From a private field. The town's own measures, a script's, and the network are of its life."""
        entry = self._entries.get(name := measure.partition(": ")[0])
        return self._is_private(lineage.behind(name, entry) if entry else {LIFE})

    def _can_split_by(self, names: set[str]) -> bool:
        return not (self._is_private(names) or self._identifying & names)

    def _can_show_group(self, figure: Figure) -> bool:
        entry = self._entries.get(figure.measure.partition(": ")[0])
        parts = parts_of(figure.group, entry.by if entry else ())
        return figure.group == EVERYONE or bool(parts and self._can_split_by(lineage.reads(parts[0])))

    def _of_real_people(self, measure: str) -> Measure | None:
        """Its entry, if it reads who they are, and not only what they did in the town."""
        entry = self._entries.get(measure.partition(": ")[0])
        if self._real_people and isinstance(entry, Measure):
            return entry if lineage.reads(entry.value) - {LIFE, *self._entries} else None
        return None

    def _is_of_enough(self, measure: str, members: Array, values: Array) -> bool:
        """A value that only a few real people have, or lack, is a figure about those few."""
        shown, counted = self._by_measure[measure], members & np.isfinite(values)
        if not shown["counted"].admit(counted):
            return False
        if not self._of_real_people(measure):
            return True
        if not (holders := counted & (values != 0)).any():
            # The measure's name has the word, which is someone's.
            return ": " not in measure
        return shown["counted" if (values[holders] == 1).all() else "holders"].admit(holders)

    def _is_of_the_town(self, figure: Figure) -> bool:
        """Whether a single number, from a formula or a script, is known to be."""
        world, entry = self._world, self._of_real_people(figure.measure)
        if figure.group != EVERYONE or (self._has_own_script and self._real_people):
            return False
        if entry:
            if lineage.reads(entry.value) & set(staged.store_keys(world)):
                return False
            for call in ast.walk(expressions.parse(entry.value)):
                if isinstance(call, ast.Call) and ast.unparse(call.func) in ("sum", "mean", "count"):
                    holders = sheet_of(world, self._plans).holds(ast.unparse(call.args[0]))[world.living]
                    if 0 < holders.sum() < FEWEST or 0 < (~holders).sum() < FEWEST:
                        return False
        return len(world.living) >= FEWEST

    def _begin_reading(self, measure: str) -> None:
        """Measures of one quantity at one time can be subtracted from each other, whatever their names."""
        entry, tick = self._entries.get(name := measure.partition(": ")[0]), self._world.tick
        formula = entry.value if isinstance(entry, Measure) else name.removeprefix("town_")
        quantity = "".join(formula.split())
        if self._by_quantity.get(quantity, (None,))[0] != tick:
            population = self._world.population
            self._by_quantity[quantity] = tick, defaultdict(lambda: Groups(population))
        self._by_measure[measure] = self._by_quantity[quantity][1]

    def hear(self, figures: list[Figure]) -> None:
        """Totals go first, and then the larger groups."""
        weighty = fields.survey_weights(self._world) > 0

        def size(figure: Figure) -> tuple[bool, int]:
            return figure.group == EVERYONE, int(figure.taken_of[0].sum()) if figure.taken_of else 0

        for figure in sorted(figures, key=size, reverse=True):
            passes = not self.is_derived(figure.measure) and self._can_show_group(figure)
            if passes and figure.taken_of:
                self._begin_reading(figure.measure)
                passes = self._is_of_enough(figure.measure, figure.taken_of[0] & weighty, figure.taken_of[1])
            elif passes:
                passes = self._is_of_the_town(figure)
            key = self._world.tick, figure.measure, figure.group
            self._verdicts[key] = passes and self._verdicts.get(key, True)

    def has_cleared(self, tick: int, measure: str, group: str) -> bool:
        return self._verdicts.get((tick, measure, group), False) and not self.is_derived(measure)

    def cleared_groups(
        self, measure: str, values: Array, splits: Mapping[str, Split]
    ) -> set[tuple[str, str]]:
        """Fields and their groups, for that measure's last reading. Coarse and custom splits go first."""
        if measure not in self._by_measure:
            return set()
        latest_first = reversed([*splits.items()])
        cleared, weighty = set(), fields.survey_weights(self._world) > 0
        for field, (codes, names) in sorted(latest_first, key=lambda pair: len(pair[1][1])):
            if self._can_split_by({formula_name(field), *[LIFE] * (field == "employment")}):
                groups = [np.pad(codes == code, (0, len(values) - len(codes))) for code in range(len(names))]
                for name, members in sorted(zip(names, groups, strict=True), key=lambda pair: -pair[1].sum()):
                    if self._is_of_enough(measure, members & weighty, values):
                        cleared.add((field, name))
        return cleared
