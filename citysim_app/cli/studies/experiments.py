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
    from citysim_app.lab.experiment.progress import Bars
    from citysim_app.lab.experiment.runner import conduct

    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        given = attributes(options, "ray", "workers", "model", "voice", "seeds", "world", "force")
        done = conduct(options.file, options.out, progress=Bars(), **given)
    except KeyboardInterrupt:
        print("Stopped. The finished runs are kept; give the same command to go on.", file=sys.stderr)
        raise
    finally:
        signal.signal(signal.SIGTERM, earlier)
    effects = done.study.main_effects
    data = {
        **attributes(done, "runs", "kept", "retried"),
        "files": list(map(str, done.files)),
        "effects": [
            {
                "measure": one.measure,
                "condition": one.contrast.arm.condition,
                "effect": _finite(one.estimate.mean),
                "low": _finite(one.estimate.low),
                "high": _finite(one.estimate.high),
            }
            for one in effects
        ],
    }
    lines = ["Differences, with 95% intervals:", *(f"  {one.text}" for one in effects)] if effects else []
    return Report(data, "\n".join([*lines, f"The report is {options.out / REPORT}."]))
