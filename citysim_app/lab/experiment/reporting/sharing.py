"""The copy of an experiment that can be sent to others: the same tables and report, made from less."""

import contextlib
import hashlib
import io
import random
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import networkx as nx

from citysim_app.lab.experiment.folder import NETWORK, REPORT, RUNS
from citysim_app.lab.experiment.outcome import THE_WHOLE, Outcome, Reading, Series, Withheld
from citysim_app.lab.experiment.privacy.group_sizes import FEWEST
from citysim_app.lab.experiment.privacy.masking import MASK, Masker
from citysim_app.lab.experiment.reporting import checklist, checks, report, tables
from citysim_app.lab.experiment.study import Arm, Design, Study
from citysim_app.lab.experiment.sweep import MODEL, WRITTEN, Level

LEFT_OUT = "left_out.txt"


class _Censor:
    """What one run withholds is left out of all, since a mean over only some seeds would be biased."""

    def __init__(self, study: Study) -> None:
        self._study, secrets = study, [outcome.secrets for outcome in study.outcomes]
        self._fields = sorted({field for one in secrets for field in one.fields})
        self._real_people = any(one.real_people for one in secrets)
        self._derived = {name for one in secrets for name in one.derived}
        self.is_personal = self._real_people or bool(self._fields)
        self.has_networks = not any(one.touch_the_town for one in secrets)
        self.mask = Masker(
            {value for one in secrets for value in one.values},
            {name for one in secrets for name in one.names},
        )
        self._withheld = defaultdict[str, set[Withheld]](set)
        for outcome in study.outcomes:
            for name, reading in outcome.readings.items():
                self._withheld[name].update(reading.withheld)
        self._hidden = self._derived | {
            name.partition(": ")[0] for name in study.measures if not self._shows(name)
        }
        self._few = {
            kind
            for outcome in study.outcomes
            for kind, leaning in outcome.leanings.items()
            if leaning.residents < FEWEST
        }
        documents = {name: self.mask.document(text) for name, text in study.design.documents.items()}
        self._documents = {name: text for name, text in documents.items() if text is not None}

    def _shows(self, measure: str, field: str = "", group: str = "") -> bool:
        return (field, group, THE_WHOLE) not in self._withheld[measure]

    def _reading(self, name: str, reading: Reading) -> Reading:
        def shown(series: Series, field: str = "", group: str = "") -> Series:
            return [point for point in series if (field, group, point[0]) not in self._withheld[name]]

        label = self.mask.label
        groups: dict[str, dict[str, tuple[float, int | None]]] = {}
        group_series: dict[str, dict[str, Series]] = {}
        for field, of_field in reading.groups.items():
            for group in (group for group in of_field if self._shows(name, field, group)):
                groups.setdefault(label(field), {})[label(group)] = of_field[group]
                if series := reading.group_series.get(field, {}).get(group):
                    group_series.setdefault(label(field), {})[label(group)] = shown(series, field, group)
        parts = {"series": shown(reading.series), "groups": groups, "group_series": group_series}
        return reading.model_copy(update={"about": self.mask(reading.about), **parts})

    def _outcome(self, outcome: Outcome) -> Outcome:
        def of_decisions(by_kind: Mapping[str, object]) -> dict[str, object]:
            return {label(kind): figures for kind, figures in by_kind.items() if kind not in self._hidden}

        label, readings = self.mask.label, outcome.readings
        # Each is of one person. A model can also put a private fact in other words, which no filter finds.
        words: dict[str, object] = {"quotes": [], "calls": []} if self.is_personal else {}
        changes = {
            "readings": {
                label(name): self._reading(name, one) for name, one in readings.items() if self._shows(name)
            },
            "own_decisions": of_decisions(outcome.own_decisions),
            "residents_asked": of_decisions(outcome.residents_asked),
            "leanings": of_decisions(outcome.leanings),
            "agreement": of_decisions(outcome.agreement),
            "prefixes": list(map(self.mask, outcome.prefixes)),
            "remarks": list(map(self.mask, outcome.remarks)),
        }
        return outcome.model_copy(update={**changes, **words})

    def _arm(self, arm: Arm) -> Arm:
        return replace(
            arm, condition=self.mask.label(arm.condition), levels=tuple(map(self._level, arm.levels))
        )

    def _level(self, level: Level) -> Level:
        word, factor = self.mask.label(level.word), level.factor
        factor = factor if factor in (MODEL, WRITTEN) else self.mask.label(factor)
        return replace(level, factor=factor, label=level.label if word == level.word else word)

    def _design(self) -> Design:
        design, mask, label = self._study.design, self.mask, self.mask.label
        humans = [
            replace(one, condition=label(one.condition), measure=label(one.measure), source=mask(one.source))
            for one in design.humans
            if self._shows(one.measure)
        ]
        return Design(
            title=mask(design.title),
            question=mask(design.question),
            start=mask(design.start),
            seeds=design.seeds,
            arms=list(map(self._arm, design.arms)),
            changes={label(name): list(map(mask, lines)) for name, lines in design.changes.items()},
            prompts={label(name): text for name, text in design.prompts.items()},
            budgets={label(name): budget for name, budget in design.budgets.items()},
            terms=design.terms,
            outcomes=list(map(label, design.outcomes)),
            subgroups=list(map(label, design.subgroups)),
            humans=humans,
            command=mask(design.command),
            documents={label(name): text for name, text in self._documents.items()},
            inputs=[(mask(name), digest) for name, digest in design.inputs],
        )

    def _left_out(self) -> list[str]:
        """With no word of a group, a share or a script, which may be someone's."""

        def listed(names: Iterable[str]) -> str:
            return self.mask(", ".join(sorted(set(names))))

        study, derived, small, splits = self._study, set[str](), set[str](), set[str]()
        for measure, withheld in ((name, self._withheld[name]) for name in study.measures):
            name = measure.partition(": ")[0]
            is_scripted = self.is_personal and not study.measures[measure].about
            for field, _, _ in withheld:
                kind = derived if name in self._derived else splits if field else small
                kind.add("a script" if is_scripted else field if kind is splits else name)
        files = study.design.documents.keys() - self._documents
        has_words = self.is_personal and any(outcome.model_calls for outcome in study.outcomes)
        too_few = f"are of fewer than {FEWEST} people, or would let such a figure be worked out"
        telling = "are private, identify people, " * self.is_personal
        lines = {
            f"the private fields ({listed(self._fields)})": self._fields,
            f"the results of {listed(derived)}, which are derived from them": derived,
            f"residents' names and contact details, which like private values read {MASK}": self._real_people,
            f"readings of {listed(small)} that {too_few}, or are not known to be of more": small,
            f"groups by {listed(splits)} that {telling}{too_few}": splits,
            "quotes, and prompts beyond their openings, which are each of one person": has_words,
            "who is who in the networks" if self.has_networks else "the networks": self.is_personal,
            f"{listed(files)}, which may hold private values or names": files,
        }
        return [line for line, applies in lines.items() if applies]

    def study(self) -> Study:
        study = self._study
        runs = {
            self._arm(arm): {seed: self._outcome(outcome) for seed, outcome in seeds.items()}
            for arm, seeds in study.runs.items()
        }
        # A folder is named after a condition, and ends in its run's key.
        is_renamed = list(runs) != list(study.runs)
        folders = {
            (self._arm(arm), seed): f"{RUNS}/{folder.rpartition('-')[2]}" if is_renamed else folder
            for (arm, seed), folder in study.folders.items()
        }
        tests = sum(not self._shows(effect.measure) for effect in study.main_effects)
        # Who is given which words can follow from a private field, or from the decisions that do.
        reach = study.reach if self.has_networks and not self._derived else None
        decided = {kind for outcome in study.outcomes for kind in outcome.own_decisions}
        return Study(
            self._design(),
            runs,
            folders,
            reach,
            self._left_out(),
            tests,
            probed=study.probed,
            lacks_humans=not all(self._shows(one.measure) for one in study.design.humans),
            decisions_left_out=frozenset(self._hidden & decided),
            leanings_left_out=frozenset(self._few | {kind for kind in decided if self.mask(kind) != kind}),
        )


def _shape_alone(network: bytes) -> bytes:
    """Numbered anew, since an id is a row of the people file. The lots come from what is not shared."""
    graph, bare, content = nx.read_graphml(io.BytesIO(network)), nx.Graph(), io.BytesIO()
    order = random.Random(hashlib.sha256(network).digest()).sample(list(graph), len(graph))
    numbers = {node: number for number, node in enumerate(order)}
    bare.add_nodes_from(range(len(graph)))
    ties = [(*sorted((numbers[a], numbers[b])), strength) for a, b, strength in graph.edges(data="strength")]
    bare.add_weighted_edges_from(sorted(ties), "strength")
    nx.write_graphml_xml(bare, content)
    return content.getvalue()


def _zipped(files: Mapping[str, str | bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            # Undated, so that the same results give the same file.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def bundle(study: Study, points: list[checklist.Point], out: Path) -> bytes:
    """`out` is the experiment's folder, which has the networks."""
    shared = (censor := _Censor(study)).study()
    points = [replace(point, grounds=censor.mask(point.grounds)) for point in points]
    found = [replace(check, finding=censor.mask(check.finding)) for check in checks.checks(shared)]
    files: dict[str, str | bytes] = {**tables.as_csv(shared), REPORT: report.html(shared, found, points)}
    left_out = "".join(f"- {line}\n" for line in shared.left_out or ["nothing else"])
    files[LEFT_OUT] = (
        f"This copy has no world, people file or table of residents. It also leaves out:\n{left_out}"
    )
    files |= {f"files/{name}": text for name, text in shared.design.documents.items()}
    folders = dict(zip(study.folders.values(), shared.folders.values(), strict=True))
    for own, folder in folders.items() if censor.has_networks else ():
        with contextlib.suppress(FileNotFoundError):
            network = (out / own / NETWORK).read_bytes()
            files[f"{folder}/{NETWORK}"] = _shape_alone(network) if censor.is_personal else network
    return _zipped(files)
