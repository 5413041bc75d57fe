"""`citysim survey`."""

import signal
import sys
from argparse import Namespace

from citysim_app.cli.common.output import Report, attributes


def survey(options: Namespace) -> Report:
    # Imported late: it brings matplotlib with it.
    from citysim_app.lab.survey import api

    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        given = attributes(options, "model", "anchor", "codebook", "sample", "who", "before", "seed", "force")
        done = api.Survey(options.questions).run(options.people, options.out, **given)
    except KeyboardInterrupt:
        print("Stopped. A local model's scores are kept; give the same command to go on.", file=sys.stderr)
        raise
    finally:
        signal.signal(signal.SIGTERM, earlier)
    found, files = done.findings, api.files_in(options.out)
    data = {
        **attributes(done, "verdict", "checks", "worth", "distances", "notices"),
        "model": found.model.name,
        "people": int(found.panel.latest.sum()),
        "answered_by_the_model": int((found.work.by_the_model & found.panel.latest).sum()),
        "files": list(map(str, files)),
    }
    return Report(data, f"{done}\nThe report is {files[0]}.")
