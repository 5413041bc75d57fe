"""The command that validates CitySim."""

import sys
from argparse import Namespace

from citysim_app.cli.common.output import Report, sections
from citysim_app.engine import provenance, readers
from citysim_app.engine.settings import load_settings


def validate(options: Namespace) -> Report:
    # Imported late: matplotlib and networkx would slow every other command down.
    from citysim_app.lab import pool
    from citysim_app.lab.validation import report, report_people, runner
    from citysim_app.lab.validation.scale import FULL, QUICK
    from citysim_app.lab.validation.yardsticks import YARDSTICKS

    settings = load_settings()
    model = options.model or settings.model
    others = options.also or [readers.best_at_hand(settings)] * (options.model is None and model != "none")
    found = runner.validate(
        options.out,
        QUICK if options.quick else FULL,
        model,
        settings,
        min(options.workers or (1 if options.quick else pool.cores()), pool.cores()),
        f"citysim validate --out DIR --model {provenance.model_name(model)}"
        + "".join(f" --also {provenance.model_name(other)}" for other in others if other != model)
        + " --quick" * options.quick,
        lambda message: print(message, file=sys.stderr),
        force=options.force,
        others=others,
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
    data["classics"] = {
        trial.model: {one.key: one.judged[0] for one in trial.classics} for trial in found.trials
    }
    told = {"Beside real people": [*map(report_people.in_words, found.trials)], "Unlike real towns": unlike}
    return Report(data, "\n".join([*sections(told), f"Wrote {path}."]))
