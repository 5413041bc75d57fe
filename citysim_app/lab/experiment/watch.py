"""Follows a run minute by minute, and sums it up."""

import io
import math
import time
from collections.abc import Sequence

import networkx as nx
import numpy as np

from citysim_app.engine import provenance
from citysim_app.lab import network
from citysim_app.lab.experiment import subgroups, town_measures, words
from citysim_app.lab.experiment.folder import NETWORK
from citysim_app.lab.experiment.outcome import (
    THE_WHOLE,
    Evidence,
    Outcome,
    Reading,
    Secrets,
    Series,
    Withheld,
)
from citysim_app.lab.experiment.privacy.clearance import Clearance
from citysim_app.lab.experiment.privacy.secret_log import SecretLog
from citysim_app.lab.export import csv_text
from citysim_app.lab.export.rows import from_columns
from citysim_app.scenarios import Stage
from citysim_app.scenarios.context import entries_of
from citysim_app.scenarios.measuring import BY_HABIT, EVERYONE, Figure, parts_of
from citysim_app.scenarios.spec import Measure, Survey
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.residents import fields
from citysim_app.world.state.world import OWN_SOURCES, World
from citysim_app.world.views import live_figures, staged
from citysim_app.world.views.population import Knowledge, Residents
from citysim_app.world.views.staged import Measured, Readings, Settled

POINTS_IN_A_SERIES = 48
MINUTES_BETWEEN_GATHERINGS = 6 * HOUR


def _counts(world: World) -> Array:
    totals, memories = live_figures.tally(world), Residents(world).memories_made.sum()
    return np.array([*totals.decisions, *totals.free_choices, totals.conversations, memories])


def _described(entry: object) -> str:
    if isinstance(entry, Survey):
        return f'Answers to "{entry.question}"'
    if isinstance(entry, Measure):
        return f"The {entry.stat} of {entry.value}" + f", where {entry.who}" * (entry.who != "true")
    return "What was chosen when the decision was last asked" if entry else ""


def _field_and_group(label: str, by: Sequence[str]) -> tuple[str, str]:
    """A script's label may be anything."""
    field, _, group = label.rpartition("=")
    return parts_of(label, by) or (field or "group", group)


class Watch:
    def __init__(self, stage: Stage, minutes: int, real_people: bool) -> None:
        self._stage, self._city = stage, stage.city
        self._world = world = stage.city.world
        self._first_tick, self._minutes, self._began = world.tick, minutes, time.monotonic()
        self._residents, self._first_counts = len(world.living), _counts(world)
        self._splits = subgroups.splits(world)
        people = Residents(world, world.living)
        profiles = np.column_stack([people.age, people.female, people.job, people.traits])
        self._distinct_profiles = len(np.unique(profiles, axis=0))
        self._calls, self._secrets = words.CallLog(stage.city), SecretLog(real_people)
        self._secrets.gather(world)
        self._real_people = real_people
        self._clearance = Clearance(world, self._secrets.private, self._secrets.identifying, real_people)
        stage.listen(self._clearance.hear)
        self._own_decisions: dict[str, Array] = {}
        self._asked: dict[str, set[int]] = {}
        self._town_series: dict[str, Series] = {name: [] for name in town_measures.TOWN_MEASURES}
        # By measure, the residents' own values when it was last read.
        self._values: dict[str, Array] = {}
        self._readings_seen = len(Readings(world))

    def look(self) -> None:
        """Once at every tick, the first and the last too."""
        world, minute = self._world, self._world.tick - self._first_tick
        for name in staged.just_settled(world) if minute else ():
            settled = Settled(world, name)
            self._own_decisions[name] = self._own_decisions.get(name, 0) + settled.by_source
            self._asked.setdefault(name, set()).update(settled.resident.tolist())
        if len(Readings(world)) > self._readings_seen:
            read = set(Measured(world).measure[Readings(world).series[self._readings_seen :]])
            self._values |= {name: values for name, values in self._stage.outcomes().items() if name in read}
            self._readings_seen = len(Readings(world))
        if minute % math.ceil(self._minutes / POINTS_IN_A_SERIES) == 0 or minute == self._minutes:
            weights, figures = fields.survey_weights(world), town_measures.by_resident(world)
            self._values |= figures
            for name, values in figures.items():
                self._town_series[name].append((minute, mean := subgroups.mean(values, weights)))
                self._clearance.hear([Figure(name, EVERYONE, mean, (np.isfinite(values), values))])
        if minute % MINUTES_BETWEEN_GATHERINGS == 0 or minute == self._minutes:
            self._calls.gather()
            self._secrets.gather(world)

    def _padded(self, values: Array) -> Array:
        return np.append(values, np.full(self._world.population - len(values), np.nan))

    def _withheld(
        self, name: str, by: Sequence[str], by_group: dict[str, dict[int, float]]
    ) -> list[Withheld]:
        """A series goes as a whole if its last point does, since that is its result."""
        found = []
        for label, points in by_group.items():
            group = ("", "") if label == EVERYONE else _field_and_group(label, by)
            cleared = {at: self._clearance.has_cleared(self._first_tick + at, name, label) for at in points}
            minutes = [at for at in points if not cleared[at]] if cleared[max(points)] else [THE_WHOLE]
            found += [(*group, minute) for minute in minutes]
        return found if EVERYONE in by_group else [*found, ("", "", THE_WHOLE)]

    def _readings(self) -> dict[str, Reading]:
        world, found = self._world, dict[str, dict[str, dict[int, float]]]()
        self._clearance.learn_of(self._secrets.private)
        self._clearance.hear(self._stage.figures_now())
        for tick, measure, group, value in self._stage.results():
            # `own_decisions` has the sources of choices.
            if tick >= self._first_tick and not measure.endswith(BY_HABIT):
                found.setdefault(measure, {}).setdefault(group, {})[tick - self._first_tick] = value
        read_last = {name for name, groups in found.items() if self._minutes in groups.get(EVERYONE, {})}
        self._values |= {name: values for name, values in self._stage.outcomes().items() if name in read_last}
        town = {
            name: {EVERYONE: dict(series)} for name, series in self._town_series.items() if name not in found
        }
        entries = entries_of(world)
        # A field that came during the run can only be taken as it is now.
        for name, split in subgroups.splits(world).items():
            self._splits.setdefault(name, split)
        weights, readings = fields.survey_weights(world), {}
        for name, by_group in (found | town).items():
            entry = entries.get(name.partition(": ")[0])
            withheld = self._withheld(name, by := entry.by if entry else (), by_group)
            series = list(by_group.pop(EVERYONE, {}).items())
            value = series[-1][1] if series else math.nan
            groups: dict[str, dict[str, tuple[float, int | None]]] = {}
            group_series: dict[str, dict[str, Series]] = {}
            for label, points in by_group.items():
                field, group = _field_and_group(label, by)
                group_series.setdefault(field, {})[group] = list(points.items())
                groups.setdefault(field, {})[group] = points[max(points)], None
            values = self._padded(self._values.pop(name, np.zeros(0)))
            # Not if the reading was of something else, such as only those who were asked last.
            if math.isclose(subgroups.mean(values, weights), value, rel_tol=1e-6, abs_tol=1e-9):
                self._values[name] = values
                splits = {field: split for field, split in self._splits.items() if field not in groups}
                cleared = self._clearance.cleared_groups(name, values, splits)
                for field, split in splits.items():
                    groups[field] = dict(subgroups.means(values, weights, split))
                    peopled = (group for group, (_, count) in groups[field].items() if count)
                    withheld += [(field, one, THE_WHOLE) for one in peopled if (field, one) not in cleared]
            readings[name] = Reading(
                about=town_measures.TOWN_MEASURES[name].about if name in town else _described(entry),
                of_the_town=name in town,
                value=value,
                series=series,
                groups=groups,
                group_series=group_series,
                withheld=withheld,
            )
        self._values = {name: self._values[name] for name in readings if name in self._values}
        return readings

    def _kept_secret(self, results: list[str]) -> Secrets:
        log, clearance = self._secrets, self._clearance
        return Secrets(
            fields=log.private,
            values=sorted(log.values),
            names=sorted(log.names),
            real_people=self._real_people,
            derived=sorted({name.partition(": ")[0] for name in results if clearance.is_derived(name)}),
            touch_the_town=clearance.is_derived(),
        )

    def outcome(self, has_model: bool, remarks: list[str]) -> Outcome:
        world, city, calls = self._world, self._city, self._calls.calls
        *decided, conversations, memories = (_counts(world) - self._first_counts).tolist()
        known = Knowledge(world, world.living)
        heard = (known.story != NOTHING) & (known.heard_from != NOBODY) & (known.tick >= self._first_tick)
        agreement = city.agreement() if has_model else {}
        return Outcome(
            first_tick=self._first_tick,
            last_tick=world.tick,
            residents=self._residents,
            state_hash=city.state_hash,
            readings=(readings := self._readings()),
            weighted=bool(np.ptp(fields.survey_weights(world))),
            decisions=live_figures.by_source(np.array(decided[: len(OWN_SOURCES)])),
            free_choices=live_figures.by_source(np.array(decided[len(OWN_SOURCES) :])),
            own_decisions={
                name: live_figures.by_source(counts) for name, counts in self._own_decisions.items()
            },
            residents_asked={name: len(residents) for name, residents in self._asked.items()},
            leanings=self._calls.leanings() if has_model else {},
            agreement={
                kind: (one.answers, one.instinct, one.town_average) for kind, one in agreement.items()
            },
            quotes=words.quotes(city, self._first_tick) if has_model else [],
            model_calls=len(calls),
            prefixes=list(self._calls.prefixes),
            calls=calls,
            evidence=Evidence(
                distinct_profiles=self._distinct_profiles,
                conversations=conversations,
                stories_passed_on=int(heard.sum()),
                memories_made=memories,
                memory_mode=world.rules.constants.memory_mode,
                prompts_with_anothers_secret=self._secrets.misplaced(calls),
            ),
            secrets=self._kept_secret([*readings, *self._own_decisions]),
            remarks=remarks,
            versions=provenance.versions(),
            seconds=time.monotonic() - self._began,
        )

    def files(self) -> dict[str, bytes]:
        """After `outcome`."""
        world, graph = self._world, io.BytesIO()
        nx.write_graphml_xml(network.graph(world), graph)
        columns = {"resident": np.arange(world.population), "weight": fields.survey_weights(world)}
        for field, (codes, names) in self._splits.items():
            unknown = np.full(world.population - len(codes), NOTHING)
            columns[f"group: {field}"] = np.array([*names, ""], object)[np.append(codes, unknown)]
        columns |= {name: values for name, values in self._values.items() if name not in columns}
        table = csv_text(from_columns(**columns))
        return {NETWORK: graph.getvalue(), "residents.csv": table.encode(errors="replace")}
