"""An experiment from its file to its folder of results."""

import contextlib
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from pathlib import Path

from citysim_app import outputs
from citysim_app.engine import machine
from citysim_app.errors import CitySimError
from citysim_app.files import reads_noted
from citysim_app.lab import pool
from citysim_app.lab.experiment import cluster, manipulation, plan, probing, single_run
from citysim_app.lab.experiment.folder import BUNDLE, REPORT, Folder
from citysim_app.lab.experiment.order import Order
from citysim_app.lab.experiment.outcome import Outcome, Result
from citysim_app.lab.experiment.plan import Plan
from citysim_app.lab.experiment.progress import Progress
from citysim_app.lab.experiment.reporting import checklist, checks, report, sharing, tables
from citysim_app.lab.experiment.reporting.digest import Digest, digest
from citysim_app.lab.experiment.spec import ExperimentFile
from citysim_app.lab.experiment.study import Study
from citysim_app.lab.report.verdict import Check


@dataclass(frozen=True)
class Summary:
    study: Study
    runs: int
    kept: int  # found finished in the folder
    retried: int
    files: list[Path]
    checks: list[Check]

    @property
    def digest(self) -> Digest:
        return digest(self.study, self.checks)


def _locally(
    orders: list[Order], planned: Plan, workers: int | None, scratch: Path, progress: Progress
) -> Generator[tuple[Order, Result], None, None]:
    fitting = max(machine.memory_bytes() // planned.bytes_a_run, 1)
    workers = min(workers or min(pool.cores(), fitting), len(orders))
    threads = min(max(pool.cores() // workers, 1), cluster.CORES_OF_A_REPLICA)
    results = pool.spread(
        single_run.in_the_pool,
        [(replace(order, threads=threads), scratch) for order in orders],
        workers,
        lambda index, step: progress.advance(orders[index].key, step),
        lambda index: progress.lose(orders[index].key),
    )
    with contextlib.closing(results):
        yield from ((orders[index], result) for index, result in results)


def _announce(orders: int, kept: int, others: int, say: Callable[[str], None]) -> None:
    if others and kept < orders:
        say(
            f"The experiment, its files or CitySim has changed since this folder was last used: {others} "
            "runs there no longer fit. They are left as they are, and out of the results."
        )
    if kept:
        say(f"{kept} of {orders} runs are finished already, and are kept.")


def _write(study: Study, found: list[Check], out: Path, force: bool) -> list[Path]:
    points = checklist.judge(study)
    contents: dict[str, str | bytes] = {**tables.as_csv(study), REPORT: report.html(study, found, points)}
    contents[BUNDLE] = sharing.bundle(study, points, out)
    outputs.write({out / name: content for name, content in contents.items()}, force=force)
    return [out / name for name in contents]


def _check_ray(address: str, voice: str | None) -> None:
    if voice:
        raise CitySimError("A node of a cluster holds one model. Leave out --voice, or --ray.")
    cluster.check_address(address)


def _study(planned: Plan, finished: dict[str, tuple[Path, Outcome]], out: Path) -> Study:
    design, found = planned.design, {run: finished[order.key] for run, order in planned.orders.items()}
    runs = {arm: {seed: found[arm, seed][1] for seed in design.seeds} for arm in design.arms}
    return Study(
        design,
        runs,
        {run: path.relative_to(out).as_posix() for run, (path, _) in found.items()},
        {arm.number: manipulation.reach(runs[arm].values(), design.terms) for arm in runs if arm.has_model},
    )


def conduct(
    file: ExperimentFile,
    out: Path,
    *,
    ray: str | None = None,
    workers: int | None = None,
    model: str | None = None,
    voice: str | None = None,
    seeds: int | None = None,
    progress: Progress | None = None,
    force: bool = False,
) -> Summary:
    """Does the runs that `out` lacks, and writes the tables and the report anew."""
    progress, folder = progress or Progress(), Folder(out)
    if ray is not None:
        _check_ray(ray, voice)
    with contextlib.closing(progress):
        with reads_noted() as inputs:
            planned = plan.make(file, model, seeds, progress.say, voice, progress.set_up)
        written = [out / name for name in (*tables.TABLES, REPORT, BUNDLE)]
        outputs.check(written, force=force, inputs=[*inputs, *[file.path] * file.is_filed])
        design = planned.design
        models = [each for arm in design.arms for each in (arm.model, arm.voice) if each]
        for host in {each.remote_host for each in models} - {None}:
            progress.say(f"Prompts, with residents' memories and private fields, will be sent to {host}.")
        # Arms that do not differ, such as the controls of two wordings, share their runs.
        orders: dict[str, Order] = {}
        for order in planned.orders.values():
            orders.setdefault(order.key, order)
        with folder.held() as scratch:
            finished, others = folder.read(orders)
            kept = len(finished)
            _announce(len(orders), kept, others, progress.say)
            missing = [order for key, order in orders.items() if key not in finished]
            # Seed by seed, so that an experiment that is cut short has whole pairs.
            missing.sort(key=lambda order: design.seeds.index(order.seed))
            if missing:
                progress.begin(missing, kept)
                results = (
                    _locally(missing, planned, workers, scratch, progress)
                    if ray is None
                    else cluster.spread(ray, missing, workers, scratch, progress)
                )
                with contextlib.closing(results):
                    for order, result in results:
                        finished[order.key] = folder.keep(order, result), result.outcome
                        progress.finish(order.key)
            progress.end_with("Checking the model")
            study = _study(planned, finished, out)
            study = replace(study, probed=list(probing.probed(study, planned)))
            progress.end_with("Writing the report")
            found = checks.checks(study)
            return Summary(study, len(orders), kept, progress.losses, _write(study, found, out, force), found)
