"""The same experiments in local processes and on a two-node Ray cluster, which has no network."""

import contextlib
import csv
import importlib.util
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import psutil

from benchmarks.common.figures import Figure
from benchmarks.studies import sealed_ray
from citysim_app.engine import provenance
from citysim_app.engine.warm_up import warm_up
from citysim_app.lab.experiment.folder import NETWORK
from citysim_app.lab.experiment.progress import Progress, Step
from citysim_app.lab.experiment.reporting import tables
from citysim_app.lab.experiment.runner import Summary, conduct
from citysim_app.lab.experiment.spec import ExperimentFile
from citysim_app.llm import EMBEDDER, fetch_model

NO_MODEL = """
model = "none"
residents = 100
for = "1d"
seeds = 3
conditions = [{ name = "calm" }, { name = "storm", events = [{ at = "1h", event = "storm" }] }]
"""
WITH_A_MODEL = """
model = "tiny"
residents = 20
for = "10m"
seeds = 2
budget.practice = 0
conditions = [{ name = "asked" }]

[surveys.weather]
at = "1m"
within = "5m"
sample = 10
question = "Is it a fine day?"
options = { yes = "\\"Yes.\\"", no = "\\"No.\\"" }
"""
RUN, REPLICA = "ray::_run_there", "ray::Replica"


class _Onlooker(Progress):
    """Sees from Ray's process titles what runs on which node, and can kill a worker in mid-run."""

    def __init__(self, *, kills: bool = False) -> None:
        super().__init__()
        self._kills = kills
        self.nodes: dict[str, set[int]] = {RUN: set(), REPLICA: set()}

    def advance(self, key: str, step: Step) -> None:
        # As the namespace's first process, this one inherits the nodes that it has started.
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                self._see(process, step.minute / step.minutes)

    def _see(self, process: psutil.Process, share: float) -> None:
        for title, nodes in self.nodes.items():
            if " ".join(process.cmdline()).startswith(title):
                nodes.add(process.ppid())
                if self._kills and title == RUN and 0.1 < share < 0.7:
                    process.kill()
                    self._kills = False


def _timed(file: Path, name: str, ray: str | None, progress: Progress) -> tuple[Summary, Figure]:
    began = time.perf_counter()
    done = conduct(ExperimentFile.load(str(file)), file.with_name(name), ray=ray, progress=progress)
    return done, Figure(f"{name}: {done.runs} runs and their report", time.perf_counter() - began, "s")


def _differing(one: Path, other: Path) -> int:
    """Of the tables, in which each run's state hash is, and of each run's residents and network."""
    of_runs = [*one.glob("runs/*/residents.csv"), *one.glob(f"runs/*/{NETWORK}")]
    names = [*map(Path, tables.TABLES), *(path.relative_to(one) for path in of_runs)]
    return sum((one / name).read_bytes() != (other / name).read_bytes() for name in names)


def _without_a_model(folder: Path) -> Iterator[Figure]:
    (file := folder / "storm.toml").write_text(NO_MODEL, encoding="utf-8")
    yield _timed(file, "Local", None, Progress())[1]
    for name, kills in (("Ray", False), ("Ray with a kill", True)):
        done, seconds = _timed(file, name, sealed_ray.ADDRESS, onlooker := _Onlooker(kills=kills))
        yield seconds
        yield Figure(f"{name}: nodes that did runs", len(onlooker.nodes[RUN]), least=2)
        yield Figure(f"{name}: runs that were started again", done.retried, least=1 if kills else None)
        yield Figure(
            f"{name}: files that differ from the local ones",
            _differing(folder / "Local", folder / name),
            most=0,
        )


def _with_replicas(folder: Path) -> Iterator[Figure]:
    (file := folder / "survey.toml").write_text(WITH_A_MODEL, encoding="utf-8")
    yield _timed(file, "tiny, local", None, Progress())[1]
    done, seconds = _timed(file, "tiny, Ray", sealed_ray.ADDRESS, onlooker := _Onlooker())
    yield seconds
    yield Figure("tiny, Ray: nodes with a replica", len(onlooker.nodes[REPLICA]), least=2)
    asked = sum(outcome.own_decisions["weather"]["deliberate"] for outcome in done.study.outcomes)
    yield Figure("tiny, Ray: survey answers by a replica", asked, least=20)
    answers = []
    for name in ("tiny, local", "tiny, Ray"):
        with (folder / name / "prompts.csv").open(encoding="utf-8", newline="") as table:
            rows = [row for row in csv.DictReader(table) if row["options"]]
        answers.append({(row["seed"], row["prompt"], row["options"]): row["answer"] for row in rows})
    same = [answers[0][key] == answers[1][key] for key in answers[0].keys() & answers[1].keys()]
    yield Figure(
        f"tiny: the same first choice, of {len(same)} prompts that both had", 100 * sum(same) / len(same), "%"
    )


def _inside(folder: Path) -> None:
    sealed_ray.enter()
    with tempfile.TemporaryDirectory(prefix="ray", dir="/tmp", ignore_cleanup_errors=True) as sockets:
        for address in (sealed_ray.HEAD, sealed_ray.SECOND):
            sealed_ray.start_node(address, Path(sockets))
        for part in (_without_a_model, _with_replicas):
            for figure in part(folder):
                print(json.dumps(asdict(figure)), flush=True)


def measure(folder: Path) -> Iterator[Figure]:
    if reason := sealed_ray.why_not() if importlib.util.find_spec("ray") else "Ray is not installed":
        print(f"  Not measured: {reason}.")
        return
    # Nothing can be fetched from inside.
    provenance.identify("tiny")
    fetch_model(EMBEDDER, lambda status: None)
    warm_up()
    command = sealed_ray.sealed(sys.executable, "-m", "benchmarks.studies.cluster", folder.absolute())
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]
    ) as inside:
        assert inside.stdout is not None
        yield from (Figure(**json.loads(line)) for line in inside.stdout if line.startswith("{"))
    if inside.returncode:
        raise RuntimeError(f"The cluster's benchmark exited with {inside.returncode}")


if __name__ == "__main__":
    _inside(Path(sys.argv[1]))
