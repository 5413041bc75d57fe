"""One model decides, and another writes."""

import threading
import time

import pytest

from citysim_app.cli.main import main
from citysim_app.correction.tuning import plan
from citysim_app.engine import readers, thinking
from citysim_app.engine.city import City
from citysim_app.engine.model_watch import ModelFailedError
from citysim_app.engine.settings import Settings, change_settings
from citysim_app.engine.thinking import Thinking, models
from citysim_app.errors import CitySimError
from citysim_app.llm import ModelService, ModelState, ScoreJob, WriteJob
from citysim_app.llm.job_queue import Pending
from citysim_app.llm.turns import URGENT, Seat, Turns
from citysim_app.minds.running.context import PLAIN, RICH
from citysim_app.minds.running.work import Task
from citysim_app.minds.tasks.retelling import Notes
from tests.llm.mock_server import serving

JOB = WriteJob("", "Ida says:", 4, (), 0, 0)


@pytest.fixture
def server(borrowed_models, monkeypatch):
    borrow = models.ModelService
    monkeypatch.setattr(
        models,
        "ModelService",
        lambda spec, **options: (ModelService if spec.server else borrow)(spec, **options),
    )
    with serving() as mock:
        yield mock


@pytest.fixture
def village(tmp_path):
    with City.create(tmp_path / "village.city", residents=20) as city:
        yield city


def finish(minds, city, task):
    while not (task.done and minds.idle):
        minds.collect(city, wait_seconds=0.05)


def both():
    yield ScoreJob("", "Ida decides to", (" eat", " sleep"))
    yield JOB


def test_the_voice_writes_and_its_words_do_not_train_the_model_that_decides(server, village):
    with Thinking("tiny", Settings(), voice=f"{server.url}#second") as minds:
        finish(minds, village, minds.warm(village, JOB))
        finish(minds, village, minds.begin(village, both(), "decision"))
        finish(minds, village, minds.begin(village, both(), "thought"))
        context = minds._mind.context
        assert (context.deciding, context.richness, minds.voice_name) == (PLAIN, RICH, "second")
    choice, words = village.answers.calls()
    assert [(call.model, call.by_voice) for call in (choice, words)] == [("tiny", False), ("second", True)]
    assert [body["prompt"] for body in server.prompts].count(JOB.prompt) == 2
    village.answers.add_labels(
        words.model_copy(update={"prompt": f"Case {n}:"}).labelled(1, "Hello.") for n in range(40)
    )
    with pytest.raises(CitySimError, match="has 0, besides 40 on what another model wrote"):
        plan.gather(village, "sft", "tiny")
    assert len(plan.gather(village, "sft", "second").judged) == 40


def test_a_failed_voice_stops_a_run_and_leaves_a_window_to_the_other_model(server, village):
    server.failures = [401] * 9
    with Thinking("tiny", Settings(), voice=server.url) as minds:
        with pytest.raises(ModelFailedError, match=r"the voice: .* wants a key.* as it was.* --voice"):
            thinking.run(village, 5, minds)
        assert village.tick == 0
    with Thinking("tiny", Settings(), voice=server.url, beside_a_window=True) as minds:
        minds.start_models()
        assert minds.voice.service().wait_until_settled().state is ModelState.UNAVAILABLE
        finish(minds, village, task := minds.begin(village, both(), "thought"))
        assert (task.error, task.model, minds._mind.context.richness) == (None, "tiny", PLAIN)


def test_a_run_takes_no_voice_that_it_was_not_given(borrowed_models, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(readers, "large_is_at_hand", lambda: True)
    City.create(path := tmp_path / "w.city", residents=20).close()
    for voice in ("auto", "large"):
        change_settings(model="tiny", voice=voice)
        monkeypatch.setattr(Thinking, "caught_up", lambda minds, city: True)
        assert main(["run", str(path), "--for", "1m", "--json"]) == 0
        assert '"voice": "tiny"' in capsys.readouterr().out


def test_those_in_view_get_a_first_thought_from_the_small_model_and_a_click_goes_to_the_voice(
    server, village
):
    with Thinking("tiny", Settings(), voice=server.url) as minds:
        minds.wait_for_voice()
        minds.collect(village)
        one, other = village.world.adults[:2].tolist()
        minds.get_ready(village)
        assert minds.idle, "nobody goes first before it is known who is in view"
        minds.watch(None, [one])
        minds.get_ready(village)
        assert minds.working_for("thought")[0] == one
        assert all(task.spares_the_voice for task in minds._mind.runner.tasks if task.purpose == "thought")
        minds._mind.runner.drop()
        minds.think_now(village, other)
        finish(minds, village, minds._mind.runner.tasks[0])
    assert list(dict.fromkeys(call.by_voice for call in village.answers.calls(resident=other))) == [
        False,
        True,
    ]


def test_a_voice_loads_after_the_warming_up_and_takes_over_no_first_thought(server, village):
    with Thinking("tiny", Settings(), voice=server.url, beside_a_window=True) as minds:
        minds.warm_up(village)
        minds.watch(None, village.world.adults[:1].tolist())
        minds.get_ready(village)
        minds.start_models()
        assert minds.voice.service.status is None
        first = [task for task in minds._mind.runner.tasks if task.purpose == "thought"]
        assert first
        assert all(task.spares_the_voice for task in first)
        minds._mind.runner.drop()
        minds.start_models()
        assert minds.voice.service.status is not None


def test_only_a_capable_voice_retells_and_a_server_is_not_warmed_up(server, village):
    notes = Notes(("Ida lent Otto a ladder.", "Otto lost the ladder."), 1, (("Ida", True), ("Otto", False)))
    with Thinking("tiny", Settings(), beside_a_window=True) as minds:
        assert minds.begin_retelling(village, notes) is None
    with Thinking(server.url, Settings(), beside_a_window=True) as minds:
        minds.warm_up(village)
        assert minds.idle
        minds.service.wait_until_settled()
        finish(minds, village, task := minds.begin_retelling(village, notes))
    assert (task.value, task.error) == (None, None)
    assert "- Otto lost the ladder." in server.prompts[-1]["prompt"]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("What a fine da", "What a fine"),
        ("What a fuck", "What a"),
        ("What a fucking d", ""),
        ("Oh shit, it is", ""),
        ("Well\x1b now, ", "Well now,"),
        ("今日は", "今日は"),
    ],
)
def test_only_whole_and_decent_words_are_shown_early(written, shown):
    task = Task(both(), "thought", 0, writing=Pending())
    task.writing.so_far = written
    assert task.so_far == shown
    task.done = True
    assert task.so_far == ""


def test_models_take_turns_and_urgent_work_waits_for_none():
    turns, order, left = Turns(), [], {"voice": 4, "model": 4}

    def work(name, seat):
        while left[name]:
            with turns.turn(seat):
                order.append(name)
                time.sleep(0.002)
                left[name] -= 1

    seats = {
        "model": Seat(lambda: URGENT + 2 if left["model"] else None),
        "voice": Seat(lambda: URGENT if left["voice"] else None),
    }
    threads = [threading.Thread(target=work, args=pair) for pair in seats.items()]
    for step, each in (
        (turns.join, seats.values()),
        (threading.Thread.start, threads),
        (threading.Thread.join, threads),
    ):
        for one in each:
            step(one)
    assert order == ["voice"] * 4 + ["model"] * 4
