"""The command that validates CitySim."""

import sys
from argparse import Namespace

from citysim_app.cli.common.output import Report, sections
from citysim_app.engine import provenance
from citysim_app.engine.settings import load_settings


def validate(options: Namespace) -> Report:
    # Imported late: matplotlib and networkx would slow every other command down.
    from citysim_app.lab import pool
    from citysim_app.lab.validation import report, runner
    from citysim_app.lab.validation.scale import FULL, QUICK
    from citysim_app.lab.validation.yardsticks import YARDSTICKS

    settings = load_settings()
    model = options.model or settings.model
    found = runner.validate(
        options.out,
        QUICK if options.quick else FULL,
        model,
        settings,
        min(options.workers or (1 if options.quick else pool.cores()), pool.cores()),
        f"citysim validate --out DIR --model {provenance.model_name(model)}" + " --quick" * options.quick,
        lambda message: print(message, file=sys.stderr),
        force=options.force,
    )
    path, failed = options.out / runner.REPORT, report.failures(found)
    verdicts = {key: {arm.name: arm.verdict(key) for arm in found.arms} for key in YARDSTICKS}
    unlike = [
        f"{YARDSTICKS[key].label}: "
        + "; ".join(f"{verdict} with the model {switch}" for switch, verdict in verdicts[key].items())
        for key in failed
    ]
    table = options.out / runner.TABLE
    data = {"report": str(path), "table": str(table), "verdicts": verdicts, "failures": failed}
    return Report(data, "\n".join([*sections({"Unlike real towns": unlike}), f"Wrote {path}."]))
