"""Whose answers a world keeps, and what a run without a window does when its model fails."""

import json
import os
from concurrent.futures import Future

import pytest

from citysim_app.cli.main import main
from citysim_app.engine import provenance
from citysim_app.engine.city import City
from citysim_app.engine.model_watch import ModelFailedError
from citysim_app.engine.replicas import Forwarded
from citysim_app.engine.settings import change_settings
from citysim_app.engine.thinking import Thinking, headless, models, run
from citysim_app.lab.validation import teaching
from citysim_app.llm import PRESETS, ModelError, ModelState, ModelStatus, identity, outage, resolve_model
from citysim_app.llm.remote.server_model import ServerModel
from tests.llm.mock_server import serving

LONG_NAME = "a-model-with-a-very-long-name-"


@pytest.fixture(autouse=True)
def no_embedder(monkeypatch):
    monkeypatch.setattr(Thinking, "embedder_status", models.NO_MODEL)


@pytest.fixture
def server():
    with serving() as mock:
        yield mock


@pytest.fixture
def village(tmp_path):
    with City.create(tmp_path / "village.city", residents=20) as city:
        yield city


def in_this_process(url):
    """Spares the start of a process."""
    model = ServerModel(resolve_model(url).server)

    def send(job, priority):
        try:
            outcome = job and model.answer(job)
        except ModelError as error:
            outcome = error
        (reply := Future()).set_result(
            (ModelStatus(ModelState.READY, "", identity=model.served.identity), outcome)
        )
        return reply

    return Thinking(url, service=Forwarded(send))


def test_models_with_one_display_name_share_no_scores_and_no_lessons(server, village):
    def learned(name):
        with in_this_process(f"{server.url}#{LONG_NAME}{name}") as minds:
            run(village, 1, minds)
            fresh = len(server.prompts)
            village.rewind(0)
            return minds.name, len(village.lessons()), fresh

    name, lessons, asked = learned("q4")
    other_name, other_lessons, asked_both = learned("q8")
    assert (other_name, other_lessons, asked_both) == (name, lessons, 2 * asked)
    assert learned("q4")[1] > lessons > 0


def test_a_file_is_known_by_its_weights_and_read_once(tmp_path, monkeypatch):
    def known_as(name, weights=None):
        if weights:
            (tmp_path / name).write_bytes(weights)
        identity._own_checksum.cache_clear()
        return identity.of_file(resolve_model(str(tmp_path / name)), tmp_path / name)

    first = known_as("small.gguf", b"GGUF1")
    assert known_as("copy.gguf", b"GGUF1") == first != "small"
    assert known_as("small.gguf", b"GGUF22") != first
    assert teaching.from_the_example(provenance.identify(str(tmp_path / "small.gguf")).name) is None
    monkeypatch.delattr(identity, "sha256_of")
    assert known_as("copy.gguf") == first


def test_the_example_s_instinct_serves_a_new_town():
    kinds = {policy.kind for policy in teaching.from_the_example("small").policies}
    assert {"next_activity", "believe"} <= kinds and "crush" not in kinds


def test_a_preset_goes_on_with_what_it_taught_a_stored_world(first_day):
    known_as = identity.of_file(PRESETS["small"], None)
    (reply := Future()).set_result((ModelStatus(ModelState.READY, "", identity=known_as), None))
    with Thinking("small", service=Forwarded(lambda job, priority: reply)) as minds:
        mind = minds._mind_of(first_day)
        assert first_day.lessons(minds._teacher(mind.context.frames)) == first_day.lessons() != []
        assert (mind.runner.identity, bool(mind.runner.cache)) == ("small", True)


def test_an_experiment_tells_a_server_s_models_apart_and_learns_where_they_run(server):
    sources = {provenance.identify(server.url).source}
    server.models = {"second": {}}
    sources.add(provenance.identify(server.url).source)
    server.kind = "ollama"
    for facts in ({"weights": "a"}, {"weights": "b"}, {"remote_host": "https://far.example:443"}):
        server.models = {"second": facts}
        sources.add((found := provenance.identify(f"{server.url}#second")).source)
    assert (len(sources), found.remote_host, server.prompts) == (5, "far.example", [])


def test_a_model_that_refuses_every_real_prompt_plays_no_minute(server, village):
    with in_this_process(server.url) as minds, pytest.raises(ModelFailedError, match=r"too long.*as it was"):
        server.refuses = lambda body: 400
        run(village, 30, minds)
    assert village.tick == 0


def test_a_run_waits_out_an_outage_and_stops_at_a_lasting_one(server, village, monkeypatch, capsys):
    for module in (models, headless):
        monkeypatch.setattr(module, "WAIT_SECONDS", 0.02)
    monkeypatch.setenv("CITYSIM_API_KEY", "made-up-key")
    change_settings(budget={"practice": 60})
    server.kind, server.models = "ollama", {"big:cloud": {}}
    real_step = City.step

    def step(city):
        real_step(city)
        if city.tick == 1:
            server.refuses = lambda body: vars(server).update(refuses=lambda body: None) or 307
        elif city.tick == 3:
            server.refuses = lambda body: 401

    monkeypatch.setattr(City, "step", step)
    monkeypatch.setattr(outage.Backoff, "delay_after", lambda _, error: 0.01 if "307" in str(error) else None)
    village.close()
    assert (
        main(["run", str(village.path), "--for", "1h", "--model", f"{server.url}#big:cloud", "--json"]) == 1
    )
    printed = capsys.readouterr()
    report = json.loads(printed.out)
    assert "will be sent to ollama.com" in printed.err.splitlines()[0]
    assert report["tick"] == 3
    assert "refused the key" in report["model_trouble"]
    assert "The 3 minutes played with it are saved" in printed.err
    with City.open(village.path, read_only=True) as kept:
        assert (kept.tick, bool(kept.lessons())) == (3, True)
    assert os.environ["CITYSIM_API_KEY"].encode() not in village.path.read_bytes()
