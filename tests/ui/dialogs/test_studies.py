import time
import webbrowser
from dataclasses import replace

import pytest

from citysim_app.engine import readers
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.lab.background.survey import tick_before
from citysim_app.llm import resolve_model
from citysim_app.ui.dialogs.studies import survey_dialog
from citysim_app.ui.dialogs.studies.experiment_dialog import Experiment
from citysim_app.ui.dialogs.studies.survey_dialog import Survey
from citysim_app.ui.dialogs.studies.survey_form import Filled, typed_question
from citysim_app.world.commands import ScheduleEvent
from citysim_app.world.views.happenings import Events
from tests.lab.experiment.samples import GIFT, rows
from tests.lab.survey.conftest import pundit, voters  # noqa: F401


def test_an_experiment_on_the_open_world_is_cancelled_and_run_again(start, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    for name in ("latest", "typed"):
        monkeypatch.setattr(Experiment, name, getattr(Experiment, name))
    (tmp_path / "gift.toml").write_text(GIFT)
    player = start(residents=12)
    city = player.play.city
    player.until(lambda: city.tick >= 1)
    player.do("key", "ctrl+e")
    before = city.state_hash
    player.press("Run")
    assert "Type where the experiment's file is" in player.words

    player.window.dialog.field.insert(str(tmp_path / "gift.toml"))
    # Far more seeds than could be finished before the click.
    player.type("\t999\n")
    player.press("Cancel")
    player.until(lambda: "CANCELLED" in player.words)
    player.press("seeds")
    player.do("key", "BackSpace", "BackSpace", "BackSpace")
    player.type("1\n")
    # Drawing all the while would take the processor from the runs.
    while Experiment.latest.running:
        time.sleep(0.1)
    player.frames(2)
    assert "cash, gift vs nothing: +100" in player.words
    assert "Do not trust these results" in player.words
    player.press("Open the report")
    out = Experiment.latest.out
    assert opened == [(out / "report.html").as_uri()]
    assert {row["first_tick"] for row in rows(out / "runs.csv")} == {str(city.tick)}
    assert city.state_hash == before


class AtOnce:
    """In place of `Background`, which the experiment's test runs for real."""

    running, remark, under_way, result, error = False, "", (), None, None

    def __init__(self, work, out, on_end):
        self.out, self.people = out, work.args[1]
        try:
            self.result = work()
        except CitySimError as error:
            self.error = str(error)
        on_end(self)


@pytest.fixture
def surveying(start, pundit, monkeypatch):  # noqa: F811
    monkeypatch.setattr(survey_dialog, "Background", AtOnce)
    monkeypatch.setattr(Survey, "latest", None)
    monkeypatch.setattr(Survey, "filled", Filled())
    return start(residents=12)


def test_residents_are_asked_a_typed_question_before_and_after_unsaved_news(surveying, tiny, monkeypatch):
    monkeypatch.setattr("citysim_app.surveys.residents.ModelService", lambda *spec, **options: tiny._embedder)
    monkeypatch.setattr(tiny._embedder, "close", lambda: None)
    city = surveying.play.city
    city.tell_news("A fire has burnt the bank down.", effects=[])
    city.step()
    surveying.do("key", "ctrl+u")
    state = city.state_hash
    surveying.press("Before and after")
    surveying.type("Has the bank burnt?\tyes\n")
    assert "Give 2 to 30 options" in surveying.words and Survey.latest is None

    surveying.type(", no\n")
    shares = Survey.latest.result.questions[0].shares
    assert shares["before"][0] < 0.5 < shares["after"][0]
    assert "surveyed twice" in surveying.words and f"{shares['after'][0]:.0%} after" in surveying.words
    assert city.state_hash == state and not Survey.latest.people.parent.exists()


def test_a_people_file_is_surveyed_once_its_host_is_accepted(surveying, voters, tmp_path, monkeypatch):  # noqa: F811
    questions = tmp_path / "vote.toml"
    questions.write_text('[questions.vote]\ntext = "Vote?"\noptions = ["yes", "no"]\ncolumn = "Vote"')
    texts = {"Questions file": str(questions), "People file": str(voters), "Anchors": "50"}
    Survey.filled = Filled(texts, is_typed=False, of_residents=False)
    # No server is there, and the fake model answers in its place.
    thinking, server = surveying.play.thinking, resolve_model("http://127.0.0.1:9/v1")
    thinking.spec = replace(server, server=server.server._replace(forwards_to="far.invalid"))
    thinking.model, thinking.is_withheld, surveying.play.paused = "a server", True, True
    monkeypatch.setattr(readers, "language_model", lambda name: thinking.spec)
    surveying.do("key", "ctrl+u")
    assert "Prompts, with profiles, will be sent to far.invalid." in surveying.words
    surveying.press("Ask them")
    assert Survey.latest is None

    thinking.is_withheld = False
    surveying.press("Ask them")
    assert list(Survey.latest.result.questions[0].shares) == ["simulated", "corrected", "real"]
    assert Survey.latest.result.report.is_file() and "rest on 50 real answers" in surveying.words


def test_typed_options_are_split_at_commas_unless_there_are_semicolons():
    def asked(options):
        return typed_question("Well?", options)["questions"]["your question"].get("options")

    assert [asked(" "), asked("a, b,"), asked("yes, often; no")] == [None, ["a", "b"], ["yes, often", "no"]]
    with pytest.raises(CitySimError, match="That cannot be asked: the option 'a' comes twice"):
        asked("a, A")


def test_before_is_before_a_planned_event_too(tmp_path):
    with City.create(tmp_path / "town.city", residents=12) as city:
        city.do(ScheduleEvent(kind="storm", tick=2))
        for _ in range(3):
            city.step()
        stories = int(Events(city.world).story[-1]), city.start_event("fire")
        ticks = [tick_before(city, story) for story in stories]
        assert ticks == [1, 3]


@pytest.mark.parametrize(
    ("names", "gigabytes", "best"),
    [
        (["small", "large"], 16, "large"),
        (["small", "large"], 8, "small"),
        (["none"], 8, "large"),
        (["tiny", "standard"], 4, "standard"),
        (["large", "http://127.0.0.1:9/v1"], 16, "http://127.0.0.1:9/v1"),
    ],
)
def test_a_survey_beside_a_window_takes_the_best_model_that_fits(monkeypatch, names, gigabytes, best):
    monkeypatch.setattr(readers, "memory_bytes", lambda: gigabytes * 10**9)
    monkeypatch.setattr(readers, "is_stored", lambda spec: True)
    assert readers.best_beside({name: resolve_model(name) for name in names}) == best
