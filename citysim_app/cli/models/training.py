"""Commands that tune the model on a world's labels, and manage the adapters that come of it."""

import sys
import time
from argparse import Namespace
from dataclasses import asdict

from citysim_app.cli.common.output import Report
from citysim_app.cli.common.progress import SECONDS_BETWEEN_LINES
from citysim_app.cli.models.models import WAIT_SECONDS
from citysim_app.correction.tuning.rounds import Result, Tuning
from citysim_app.engine.adapters import Adapters, DamagedAdapterError
from citysim_app.engine.city import City
from citysim_app.engine.settings import load_settings
from citysim_app.errors import CitySimError


def tune(options: Namespace) -> Report:
    model = load_settings().model if options.model is None else options.model
    with City.open(options.world) as city, Tuning(city, model, options.method) as tuning:
        stage, shown_at = "", 0.0
        while not tuning.poll(WAIT_SECONDS):
            text, fraction = tuning.progress
            if text.split()[0] != stage or time.monotonic() - shown_at >= SECONDS_BETWEEN_LINES:
                stage, shown_at = text.split()[0], time.monotonic()
                print(f"{text} ({fraction:.0%})", file=sys.stderr, flush=True)
    if tuning.error:
        raise tuning.error
    assert tuning.result is not None
    return _report(tuning.result)


def _report(result: Result) -> Report:
    found = result.comparison
    data = {name: value for name, value in vars(result).items() if name not in ("comparison", "matrices")}

    def share(error: float, interval: tuple[float, float]) -> str:
        return f"{error:.0%} ({interval[0]:.0%} to {interval[1]:.0%})"

    start = "" if result.parent is None else f", going on from adapter {result.parent}"
    lines = [
        f"{result.method.upper()} on {result.model}{start}: {result.labels} labels, {result.trained_on} "
        f"trained on and {result.held_out} held out, in {result.seconds:.0f} s.",
        f"Wrong on the held-out labels: {share(found.error_before, found.interval_before)} before, "
        f"{share(found.error_after, found.interval_after)} after.",
        f"Right in the model test: {result.test_before} of {result.test_cases} before, "
        f"{result.test_after} after.",
        result.reason + (f" It is adapter {result.adapter}." if result.adopted else ""),
    ]
    return Report(data | asdict(found), "\n".join(lines))


def adapter(options: Namespace) -> Report:
    if (options.change == "use") != (options.number is not None):
        raise CitySimError("Only `use` takes a number, and it needs one: citysim adapter WORLD use 1.")
    with City.open(options.world, read_only=options.change == "list") as city:
        if options.change == "use":
            city.adapters.use(options.number)
        elif options.change == "off":
            city.adapters.take_off()
        return _listing(city.adapters)


def _listing(adapters: Adapters) -> Report:
    entries, lines, adopted = [], [], adapters.adopted
    for number in adapters.numbers:
        entry: dict[str, object]
        try:
            stored = adapters.get(number)
        except DamagedAdapterError:
            entry, text = {"damaged": True}, "damaged"
        else:
            record = stored.record
            entry = {"model": stored.model, **record.model_dump(exclude={"seen"})}
            start = "" if record.parent is None else f" from adapter {record.parent}"
            text = (
                f"{stored.model}, {record.method.upper()}{start} on {record.labels} labels: "
                f"{record.error_before:.0%} wrong before, {record.error_after:.0%} after"
            )
        entries.append({"number": number, **entry})
        lines.append(f"{'*' if number == adopted else ' '} {number}  {text}")
    summary = "No adapter is in use." if adopted is None else f"Adapter {adopted} is adopted."
    return Report({"adopted": adopted, "adapters": entries}, "\n".join([*lines, summary]))
