"""A town starts with the lessons that its model has taught before, and with no others."""

from concurrent.futures import Future

import pytest

from citysim_app.engine.city import City, verify
from citysim_app.engine.replicas import Forwarded
from citysim_app.engine.settings import Budget, Settings
from citysim_app.engine.thinking import Thinking, models, run
from citysim_app.llm import ModelState, ModelStatus, Scores
from citysim_app.minds.learning import primer
from citysim_app.minds.learning.fitting import FEWEST_LESSONS, Learner
from citysim_app.minds.learning.syllabus import Syllabus
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.running.work import Runner
from citysim_app.minds.tasks import priming
from citysim_app.world.commands.fields import SetField
from citysim_app.world.decisions import questions

PRESETS = [path.stem for path in primer.SHIPPED.glob("*.json")]


@pytest.fixture
def village(tmp_path):
    with City.create(tmp_path / "village.city", residents=20, seed=7) as city:
        yield city


def usable(world, model, prompts=""):
    context, chapters = (
        Context(world, templates.load(prompts), PLAIN),
        primer.read(primer.shipped_file("small")),
    )
    return {name for name in chapters if priming.still_true(context, model, name, chapters[name])}


@pytest.mark.parametrize("model", sorted({"small", *PRESETS}))
def test_the_shipped_lessons_are_up_to_date_and_leave_nothing_to_practise(village, model):
    context, chapters = (
        Context(village.world, templates.load(), PLAIN),
        primer.read(primer.shipped_file(model)),
    )
    learner = Learner(
        lesson
        for name in questions.KINDS
        for lesson in priming.still_true(context, model, name, chapters.get(name))
    )
    advice = f"Run `python -m benchmarks.minds.fit_primer {model}`."
    assert Syllabus(learner).next_lesson(village.world, basics_only=False) is None, advice
    assert chapters.keys() == questions.KINDS.keys(), advice


def test_they_hold_for_one_model_and_for_the_very_words_that_it_was_asked(village):
    reworded = '[decision.situations]\nsick_day = ["{They} has a cough."]'
    assert usable(village.world, "small", reworded) == questions.KINDS.keys() - {"sick_day"}
    assert not usable(village.world, "small+adapter")
    village.do(SetField(field="diet", values=("vegan",)))
    assert not usable(village.world, "small")


def test_a_town_takes_them_in_once_as_logged_commands_and_practises_nothing(village, monkeypatch):
    monkeypatch.setattr(Thinking, "embedder_status", models.NO_MODEL)
    asked = []

    def send(job, priority):
        asked.append(job)
        (reply := Future()).set_result((ModelStatus(ModelState.READY, "", identity="small"), None))
        return reply

    settings = Settings(budget=Budget(decision=0, thought=0, talk=0))
    shipped = sum(len(chapter.answers) for chapter in primer.read(primer.shipped_file("small")).values())
    with Thinking("small", settings, service=Forwarded(send)) as minds:
        for _ in range(2):
            village.rewind(0)
            run(village, 1, minds)
            assert all(questions.has_instinct(village.world, name) for name in questions.KINDS)
            assert (len(village.lessons()), asked) == (shipped, [None])
    assert verify(village.path).ok


@pytest.mark.parametrize(
    ("in_a_window", "model", "kept"), [(True, "mine", 6), (True, "other", 0), (False, "mine", 0)]
)
def test_what_any_model_teaches_in_a_window_serves_its_next_town_there(context, in_a_window, model, kept):
    def town(model, in_a_window):
        return priming.Priming(Runner(None, lambda: None, model), context, Learner(), in_a_window)

    first = town("mine", True)
    for number in range(FEWEST_LESSONS):
        work = first.practise("retell", number)
        next(work), next(work)
        work.send(Scores((-1.0, -number), (0.0, 0.0), 1.0, 1))
        list(work)
    assert len(list(town(model, in_a_window).prime("retell"))[:-1]) == kept
