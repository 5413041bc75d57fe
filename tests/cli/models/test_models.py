import json

import pytest

from citysim_app.cli.main import main
from citysim_app.cli.models import models
from citysim_app.engine.settings import load_settings
from citysim_app.engine.thinking import Thinking
from tests.llm.store.mock_hub import MockHub, gguf_of

WEIGHTS = gguf_of()


@pytest.fixture
def empty_store(monkeypatch, tmp_path):
    with MockHub({"m.gguf": WEIGHTS}).serving() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CITYSIM_MODELS", str(tmp_path / "models"))
        yield


def test_fetch_list_and_remove(empty_store, citysim, printed, capsys):
    name = "acme/mini/m.gguf"
    assert citysim("model", "list")["models"] == []
    assert main(["model", "fetch", name, "--json"]) == 0
    output = capsys.readouterr()
    assert "Downloading" in output.err
    path = json.loads(output.out)["path"]
    assert citysim("model", "list")["models"] == [{"name": name, "path": path, "size_bytes": len(WEIGHTS)}]
    citysim("model", "use", name)
    assert f"* {name}" in printed("model", "list")
    assert citysim("model", "remove", name)["freed_bytes"] >= len(WEIGHTS)
    assert citysim("model", "list")["models"] == []
    assert main(["model", "remove", name]) == 2


def test_use_sets_the_default_and_keeps_a_file_findable_from_any_folder(citysim, tmp_path):
    (tmp_path / "own.gguf").write_bytes(WEIGHTS)
    citysim("model", "use", "own.gguf")
    assert load_settings().model == str(tmp_path / "own.gguf")
    citysim("model", "use", "none")
    assert citysim("run", "w.city", "--for", "1m")["model"] == "none"


def test_a_model_test_counts_right_answers_and_lists_the_misses(citysim, tmp_path):
    """The two cases differ only in what counts as best, so any model gets exactly one right."""
    case = {"name": "Ana", "situation": "Ana is hungry.", "options": ["eat lunch", "go to bed"]}
    (tmp_path / "two.jsonl").write_text(
        "\n".join(json.dumps(case | {"best": best}) for best in case["options"])
    )
    result = citysim("model", "test", "two.jsonl", "--model", "tiny")
    assert (result["cases"], result["right"], result["seconds_per_decision"] > 0) == (2, 1, True)
    ((chosen, best),) = [(miss["chosen"], miss["best"]) for miss in result["misses"]]
    assert {chosen, best} == set(case["options"])


class FarAway(Thinking):
    """Has the warning of a distant server, and no model at all."""

    warning = "Prompts will be sent far away."

    def __init__(self, model, settings, voice):
        super().__init__("none", settings)


@pytest.mark.parametrize("arguments", ["run w.city --for 1m", "ask w.city 0 Why?", "model test"])
def test_the_warning_comes_first(citysim, capsys, monkeypatch, arguments):
    monkeypatch.setattr(models, "Thinking", FarAway)
    main(arguments.split())
    assert capsys.readouterr().err.splitlines()[0] == FarAway.warning
