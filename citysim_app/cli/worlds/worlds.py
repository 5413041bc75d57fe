"""Commands that create, run and describe a world."""

import sys
from argparse import Namespace

from citysim_app.cli.common.exit_codes import INTERRUPTED
from citysim_app.cli.common.output import Report, plain, position
from citysim_app.cli.common.progress import Progress
from citysim_app.cli.correction import audit
from citysim_app.cli.models import models
from citysim_app.cli.studies import scenarios
from citysim_app.cli.worlds.configure import constants_given, modes_of
from citysim_app.engine.city import City
from citysim_app.engine.model_watch import ModelFailedError
from citysim_app.engine.settings import load_settings
from citysim_app.errors import CitySimError
from citysim_app.scenarios import Stage
from citysim_app.world.core import clock
from citysim_app.world.decisions import questions

MODEL_FAILED = 1


def play(options: Namespace) -> Report:
    if options.after is not None and options.screenshot is None:
        raise CitySimError("--after says when to take a picture. Add --screenshot PNG.")
    scenarios.load_script(options)
    from citysim_app.ui.app.launch import launch

    after = 2.0 if options.after is None else options.after
    path, tick = launch(options.world, options.model, options.screenshot, after, options.force, options.voice)
    return Report({"world": str(path), "tick": tick}, f"Saved {path} at {clock.date_text(tick)}.")


def new(options: Namespace) -> Report:
    scenario = scenarios.named(options)
    with (scenario or City).create(
        options.world,
        residents=options.residents,
        seed=options.seed,
        map_file=options.map,
        people_file=options.people,
        codebook=options.codebook,
        constants=constants_given(options),
    ) as city:
        for line in (*city.people_summary, *(f"Notice: {notice}" for notice in city.notices)):
            print(line, file=sys.stderr)
        return position(city, "Created")


def _minutes_left(city: City) -> int:
    if minutes := Stage(city).minutes_left:
        return minutes
    cause = "has no scenario" if minutes is None else "has reached the end of its scenario"
    raise CitySimError(f"{city.path} {cause}. Say how long to run, as in --for 6h.")


def run(options: Namespace) -> Report:
    given = None if options.duration is None else clock.parse_duration(options.duration)
    scenarios.load_script(options)
    with (
        City.open(options.world) as city,
        # What a run gives, and how long it takes, must not hang on what the window has fetched or chosen.
        models.start(options.model or load_settings().model, options.voice) as minds,
        Progress(city, minds, minutes := _minutes_left(city) if given is None else given) as progress,
    ):
        if city.recovered:
            print(city.recovery_note, file=sys.stderr)
        stage, first_tick = Stage(city, minds), city.tick
        try:
            # A scenario's first events wait too, so that a model that never works changes nothing.
            while progress.should_go_on() and not minds.is_at_hand():
                continue
            if options.auto_fix:
                report = audit.run_fixing(city, minutes, minds, progress, stage.act)
            else:
                stage.run(minutes, progress.should_go_on)
                report = position(city, "Stopped and saved" if progress.interrupted else "Saved")
        except ModelFailedError as error:
            if city.tick == first_tick:
                raise error.before_any_play() from None
            report = position(city, "Stopped and saved")._replace(exit_code=MODEL_FAILED)
            trouble: str | None = str(error)
        else:
            trouble = minds.trouble
        has_surveys, prompts = (
            any(kind.is_a_survey for kind in questions.kinds(city.world).values()),
            city.prompts,
        )
    if trouble:
        print(trouble, file=sys.stderr)
    if has_surveys and minds.spec and not (trouble or progress.interrupted):
        from citysim_app.lab.survey.in_a_scenario import verdict_on

        verdict = verdict_on(minds.model, prompts)
        report = Report(
            report.data | {"verdict": verdict}, f"Surveys: {verdict}\n{report.text}", report.exit_code
        )
    adapter = minds.fitting.adapter
    data = report.data | {
        "model": minds.name,
        "voice": minds.voice_name,
        "model_trouble": trouble,
        "adapter": adapter.number if adapter else None,
    }
    return Report(data, report.text, INTERRUPTED if progress.interrupted else report.exit_code)


def info(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        data, agreement = city.info() | modes_of(city), city.agreement()
    lines = [f"{key}: {plain(value)}" for key, value in data.items()] + [
        f"agreement on {kind}: instinct {shares.instinct:.0%}, "
        f"town average {shares.town_average:.0%}, of {shares.answers} answers"
        for kind, shares in agreement.items()
    ]
    data["agreement"] = agreement
    return Report(data, "\n".join(lines))
