"""Has a preset teach the lessons that its towns start with: `python -m benchmarks.minds.fit_primer small`.

Only the decision kinds that have changed are practised again. All of them take `small` about ten minutes.
"""

import argparse
import tempfile
from pathlib import Path

from citysim_app.engine.city import City
from citysim_app.engine.settings import load_settings
from citysim_app.llm import PRESETS, ModelService
from citysim_app.minds.learning import primer
from citysim_app.minds.learning.fitting import Learner
from citysim_app.minds.learning.syllabus import Syllabus
from citysim_app.minds.mind import BACKGROUND, TASKS_IN_A_LOT
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.running.work import Runner, Task
from citysim_app.minds.tasks import deliberation, priming
from citysim_app.world.commands.model import FitInstinct
from citysim_app.world.decisions import questions


def teach(city: City, runner: Runner, kept: primer.Primer) -> primer.Primer:
    """Just as a town would practise, until there is nothing left to."""
    context, model = Context(city.world, templates.load(), PLAIN), runner.identity
    learner = Learner(
        lesson
        for name in questions.KINDS
        for lesson in priming.still_true(context, model, name, kept.get(name))
    )
    syllabus = Syllabus(learner)
    while True:
        while len(runner.tasks) < TASKS_IN_A_LOT and (lesson := syllabus.next_lesson(city.world, False)):
            runner.start(Task(deliberation.practise(context, learner, *lesson), "practice", BACKGROUND))
        if runner.idle:
            break
        for result in runner.collect(wait_seconds=1):
            if isinstance(result, FitInstinct):
                city.do(result)
        if runner.tally.failures:
            raise SystemExit(runner.tally.last_failure)
    return {name: priming.chapter_of(context, model, name, learner.lessons[name]) for name in questions.KINDS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=PRESETS)
    model = parser.parse_args().model
    path = primer.SHIPPED / f"{model}.json"
    with (
        tempfile.TemporaryDirectory() as folder,
        City.create(Path(folder, "school.city")) as city,
        ModelService(PRESETS[model], threads=load_settings().model_threads(beside_a_window=False)) as service,
    ):
        taught = primer.read(path)
        # A kind's doubt is worked out afresh only at a fit, so a town that starts from these may want more.
        while taught != (taught := teach(city, Runner(service, lambda: None, model), taught)):
            primer.write(path, taught)
    print(f"{sum(len(chapter.answers) for chapter in taught.values())} lessons are in {path}.")


if __name__ == "__main__":
    main()
