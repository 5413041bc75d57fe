"""An experiment from its file to its folder of results."""

import contextlib
import io
from collections.abc import Generator
from dataclasses import dataclass, replace
from pathlib import Path

import networkx as nx

from citysim_app.engine import machine
from citysim_app.lab import pool
from citysim_app.lab.experiment import cluster, performing, plan, report, sharing, soundness, tables
from citysim_app.lab.experiment.folder import Folder, slug
from citysim_app.lab.experiment.order import Order
from citysim_app.lab.experiment.outcome import Result
from citysim_app.lab.experiment.plan import Plan
from citysim_app.lab.experiment.progress import Bars, say
from citysim_app.lab.experiment.spec import ExperimentFile
from citysim_app.lab.experiment.study import Study
from citysim_app.lab.files import write_whole

REPORT, BUNDLE, NETWORK = "report.html", "bundle.zip", "network.graphml"


@dataclass(frozen=True)
class Summary:
    study: Study
    runs: int
    kept: int  # found finished in the folder
    retried: int
    files: list[Path]


def _locally(
    orders: list[Order], planned: Plan, workers: int | None, scratch: Path, bars: Bars
) -> Generator[tuple[Order, Result], None, None]:
    fitting = max(machine.memory_bytes() // planned.bytes_a_run, 1)
    workers = min(workers or min(pool.cores(), fitting), len(orders))
    threads = min(max(pool.cores() // workers, 1), cluster.CORES_OF_A_REPLICA)
    results = pool.spread(
        performing.in_the_pool,
        [(replace(order, threads=threads), scratch) for order in orders],
        workers,
        lambda index, share: bars.advance(orders[index].key, share),
        lambda index: bars.lose(orders[index].key),
    )
    with contextlib.closing(results):
        yield from ((orders[index], result) for index, result in results)


def _announce(orders: int, kept: int, others: int) -> None:
    if others and kept < orders:
        say(
            f"The experiment, its files or CitySim has changed since this folder was last used: {others} "
            "runs there no longer fit. They are left as they are, and out of the results."
        )
    if kept:
        say(f"{kept} of {orders} runs are finished already, and are kept.")


def _network_to_share(path: Path, anonymous: bool) -> bytes:
    if not anonymous:
        return path.read_bytes()
    graph, content = nx.read_graphml(path), io.BytesIO()
    for _, facts in graph.nodes(data=True):
        facts.clear()
    nx.write_graphml_xml(graph, content)
    return content.getvalue()


def _write(study: Study, out: Path, anonymous: bool) -> list[Path]:
    points, shared = soundness.judge(study), sharing.for_sharing(study)
    contents: dict[str, str | bytes] = {**tables.as_csv(study), REPORT: report.html(study, points)}
    bundle = dict(contents)
    if shared.left_out:
        bundle = {**tables.as_csv(shared), REPORT: report.html(shared, points)}
    bundle |= {f"files/{name}": text for name, text in shared.design.documents.items()}
    for folder in dict.fromkeys(study.folders.values()):
        with contextlib.suppress(FileNotFoundError):
            bundle[f"{folder}/{NETWORK}"] = _network_to_share(out / folder / NETWORK, anonymous)
    contents[BUNDLE] = sharing.zipped(bundle)
    return [write_whole(out / name, content) for name, content in contents.items()]


def conduct(
    name_or_file: str,
    out: Path,
    *,
    ray: str | None = None,
    workers: int | None = None,
    model: str | None = None,
    seeds: int | None = None,
) -> Summary:
    """Does the runs that `out` lacks, and writes the tables and the report anew."""
    file = ExperimentFile.load(name_or_file)
    if ray is not None:
        cluster.check_address(ray)
    planned, folder = plan.make(file, model, seeds, say), Folder(out)
    for host in {arm.model.remote_host for arm in planned.design.arms} - {None}:
        say(f"Prompts, with residents' memories and private fields, will be sent to {host}.")
    # Arms that do not differ, such as the controls of two wordings, share their runs.
    orders: dict[str, Order] = {}
    for order in planned.orders.values():
        orders.setdefault(order.key, order)
    with folder.held([*tables.TABLES, REPORT, BUNDLE]) as scratch:
        finished, others = folder.read(orders)
        kept, retried = len(finished), 0
        _announce(len(orders), kept, others)
        # Seed by seed, so that an experiment that is cut short has whole pairs.
        if missing := sorted(
            (order for key, order in orders.items() if key not in finished),
            key=lambda order: planned.design.seeds.index(order.seed),
        ):
            with contextlib.closing(Bars({order.key: order.name for order in missing}, kept)) as bars:
                results = (
                    _locally(missing, planned, workers, scratch, bars)
                    if ray is None
                    else cluster.spread(ray, missing, workers, scratch, bars)
                )
                with contextlib.closing(results):
                    for order, result in results:
                        where = folder.keep(
                            f"{slug(order.name.rpartition(',')[0])}-seed-{order.seed}", order.key, result
                        )
                        finished[order.key] = where, result.outcome
                        bars.finish(order.key)
            retried = bars.losses
        design, found = planned.design, {run: finished[order.key] for run, order in planned.orders.items()}
        study = Study(
            design,
            {arm: {seed: found[arm, seed][1] for seed in design.seeds} for arm in design.arms},
            {run: path.relative_to(out).as_posix() for run, (path, _) in found.items()},
        )
        return Summary(study, len(orders), kept, retried, _write(study, out, planned.has_real_people))
