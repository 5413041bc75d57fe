import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citysim_app
from citysim_app.errors import CitySimError
from citysim_app.llm import resolve_model


def test_none_and_presets():
    assert resolve_model("none") is None
    assert resolve_model(" Small ").quantization == "Q4_0"
    assert resolve_model("tiny").quantization == "Q8_0"
    assert resolve_model("standard").hub_file.endswith(".gguf")


@pytest.mark.parametrize(
    ("text", "name", "hub_file"),
    [("acme/mini", "mini", ""), ("acme/mini/q4/m-1.5b.gguf", "m-1.5b", "q4/m-1.5b.gguf")],
)
def test_hub_repositories(text, name, hub_file):
    spec = resolve_model(text)
    assert (spec.name, spec.repository, spec.hub_file, spec.path) == (name, "acme/mini", hub_file, None)


def test_a_file_wins_over_a_repository_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("acme/mini").mkdir(parents=True)
    Path("acme/mini/m.gguf").write_text("not checked yet")
    assert resolve_model("acme/mini/m.gguf").path == Path.cwd() / "acme/mini/m.gguf"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("http://127.0.0.1/v1", "is a URL"),
        ("smal", "no model called"),
        ("", "no model called"),
        ("acme/mini/model.bin", "no model called"),
        ("missing.gguf", "no model file"),
        ("models/missing.gguf", "no model file"),
        ("acme/../missing.gguf", "no model file"),
        ("notes.txt", "not a GGUF"),
        (".", "is a folder"),
    ],
)
def test_anything_else_names_cause_and_fix(text, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("hello")
    with pytest.raises(CitySimError, match=f"{cause}.*Use tiny, small"):
        resolve_model(text)


@given(st.text(max_size=400))
def test_any_text_gives_a_model_or_a_plain_error(text):
    try:
        spec = resolve_model(text)
    except CitySimError:
        return
    assert spec is None or spec.name


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, citysim_app.llm; print({'llama_cpp', 'gguf', 'httpx', 'numpy'} & set(sys.modules))"
    root = Path(citysim_app.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "set()"
