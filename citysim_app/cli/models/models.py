"""Commands that test and manage models, and starting a model for the other commands."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from citysim_app import llm, paths
from citysim_app.cli.common.output import Report
from citysim_app.cli.common.progress import StatusLines
from citysim_app.engine import readers
from citysim_app.engine.model_watch import ModelFailedError
from citysim_app.engine.settings import change_settings, load_settings
from citysim_app.engine.thinking import Thinking
from citysim_app.engine.thinking.models import SETTLED
from citysim_app.errors import CitySimError
from citysim_app.minds.tasks import model_test

WAIT_SECONDS = 0.2


def start(model: str | None, voice: str | None = None) -> Thinking:
    """The named model or the user's usual one, with a warning first if prompts would leave this computer."""
    settings = load_settings()
    model, voice = readers.chosen(settings, model, voice)
    minds = Thinking(model, settings, voice=voice)
    if minds.warning:
        print(minds.warning, file=sys.stderr, flush=True)
    return minds


@contextmanager
def start_ready(model: str | None, voice: str | None = "none") -> Iterator[Thinking]:
    """For work that cannot do without a model, and is not whole unless the model lasts."""
    with start(model, voice) as minds:
        lines = StatusLines()
        while minds.service and minds.service.wait_until_settled(WAIT_SECONDS).state not in SETTLED:
            lines.show(minds.status)
        if not minds.ready:
            raise CitySimError(
                f"This needs a model: {minds.status.cause or minds.status.message}. Choose one with --model."
            )
        yield minds
        if not minds.ready and (cause := minds.status.cause):
            raise ModelFailedError(
                cause, "What it had finished is kept. Give the command again for the rest."
            )


def _size(size_bytes: int) -> str:
    return f"{size_bytes / 1e6:,.1f} MB"


def _real_model(name: str) -> llm.ModelSpec:
    if (spec := llm.resolve_model(name)) is None:
        raise CitySimError("`none` stands for no model. Name one, such as small.")
    return spec


def test(options: Namespace) -> Report:
    cases = model_test.read_cases(options.cases or model_test.BUILT_IN_CASES)
    with start(options.model, "none") as minds:
        # Scoring needs no embedder, so only the model itself is waited for.
        lines = StatusLines()
        while minds.service and not minds.ready and minds.status.state is not llm.ModelState.UNAVAILABLE:
            lines.show(minds.status)
            minds.service.wait_until_settled(WAIT_SECONDS)
        result = minds.test(cases)
    misses = [f"{miss.situation}\n  chose: {miss.chosen}\n  best:  {miss.best}" for miss in result.misses]
    summary = (
        f"{minds.name}: {result.right} of {result.cases} right ({result.right / result.cases:.0%}), "
        f"{result.seconds_per_decision:.2f} s a decision."
    )
    return Report({"model": minds.name, **asdict(result)}, "\n".join([*misses, summary]))


def list_stored(options: Namespace) -> Report:
    stored, chosen, folder = llm.stored_models(), load_settings().model, paths.models_folder()
    lines = [f"{'*' if one.name == chosen else ' '} {one.name}  {_size(one.size_bytes)}" for one in stored]
    data = {
        "model": chosen,
        "folder": str(folder),
        "presets": list(llm.PRESETS),
        "models": [asdict(model) | {"path": str(model.path)} for model in stored],
    }
    summary = f"{len(stored)} stored in {folder}. Presets: {', '.join(llm.PRESETS)}. Your setting: {chosen}."
    return Report(data, "\n".join([*lines, summary]))


def fetch(options: Namespace) -> Report:
    spec = _real_model(options.model)
    path = llm.fetch_model(spec, StatusLines().show)
    size = path.stat().st_size
    data = {"model": spec.name, "path": str(path), "size_bytes": size}
    return Report(data, f"{spec.name} is at {path} ({_size(size)}).")


def remove(options: Namespace) -> Report:
    spec = _real_model(options.model)
    freed = llm.remove_model(spec)
    return Report({"model": spec.name, "freed_bytes": freed}, f"Removed {spec.name}, freeing {_size(freed)}.")


def use(options: Namespace) -> Report:
    spec = llm.resolve_model(options.model)
    if spec and spec.embeds:
        raise CitySimError("That model only compares sentences. Choose another, such as small.")
    # A relative path would stop working in another folder.
    model = str(spec.path) if spec and spec.path else options.model.strip()
    change_settings(model=model)
    return Report({"model": model}, f"Commands without --model now use {model}.")
