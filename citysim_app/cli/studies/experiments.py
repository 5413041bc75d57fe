"""`citysim experiment`."""

import math
import signal
import sys
from argparse import Namespace

from citysim_app.cli.common.output import Report, attributes


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def experiment(options: Namespace) -> Report:
    # Imported late: it brings matplotlib and networkx with it.
    from citysim_app.lab.experiment.folder import REPORT
    from citysim_app.lab.experiment.progress import on_standard_error
    from citysim_app.lab.experiment.reporting import sources
    from citysim_app.lab.experiment.reporting.replication import replications
    from citysim_app.lab.experiment.runner import conduct
    from citysim_app.lab.experiment.spec import ExperimentFile

    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        given = attributes(options, "ray", "workers", "model", "voice", "seeds", "force")
        file = ExperimentFile.load(options.file)
        file = file.forking(options.world) if options.world else file
        done = conduct(file, options.out, progress=on_standard_error(), **given)
    except KeyboardInterrupt:
        print("Stopped. The finished runs are kept; give the same command to go on.", file=sys.stderr)
        raise
    finally:
        signal.signal(signal.SIGTERM, earlier)
    study, digest = done.study, done.digest
    beside = {one.effect.text: one for one in replications(study)}
    data = {
        "verdict": digest.verdict,
        "checks": [{"check": one.name, **attributes(one, "passed", "finding")} for one in done.checks],
        **attributes(done, "runs", "kept", "retried"),
        "files": list(map(str, done.files)),
        "effects": [
            {
                "measure": one.measure,
                "condition": one.contrast.arm.condition,
                "baseline": one.contrast.against.condition,
                "effect": _finite(one.estimate.mean),
                "low": _finite(one.estimate.low),
                "high": _finite(one.estimate.high),
                "human_effect": replication and replication.human.mean,
                "replication": replication and replication.standing,
            }
            for one in study.main_effects
            for replication in [beside.get(one.text)]
        ],
        "decisions": [
            {
                "condition": arm.condition,
                "model": arm.model.name,
                "decision": kind,
                "residents_asked": one.residents,
            }
            | {source: one.by_source[source] for source in sources.SOURCES}
            for arm, runs in study.runs.items()
            for kind, one in sources.of_decisions(runs.values()).items()
        ],
    }
    return Report(data, f"{digest}\nThe report is {options.out / REPORT}.")
