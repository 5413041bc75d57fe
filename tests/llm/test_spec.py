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


@pytest.mark.parametrize(
    ("text", "url", "model", "remote_host"),
    [
        ("http://127.0.0.1:8080/v1/", "http://127.0.0.1:8080/v1", "", None),
        ("HTTP://LocalHost:11434#qwen2.5:7b", "http://localhost:11434/v1", "qwen2.5:7b", None),
        ("http://[::1]/v1#acme/mini", "http://[::1]/v1", "acme/mini", None),
        ("http://localhost:1234#mini@q4_k_m", "http://localhost:1234/v1", "mini@q4_k_m", None),
        ("http://192.0.2.7/v1#mini@q4", "http://192.0.2.7/v1", "mini@q4", "192.0.2.7"),
        ("http://localhost/v1#big:120b-cloud", "http://localhost/v1", "big:120b-cloud", "ollama.com"),
        ("http://localhost/v1#big:Cloud", "http://localhost/v1", "big:Cloud", "ollama.com"),
        ("https://models.example/api/v1", "https://models.example/api/v1", "", "models.example"),
        ("http://127.0.0.1.example/v1", "http://127.0.0.1.example/v1", "", "127.0.0.1.example"),
        ("http://192.0.2.7/v1", "http://192.0.2.7/v1", "", "192.0.2.7"),
    ],
)
def test_server_urls_are_judged_by_their_text(text, url, model, remote_host):
    spec = resolve_model(text)
    assert (spec.server.url, spec.server.model, spec.remote_host) == (url, model, remote_host)


@pytest.mark.parametrize(
    "text",
    [
        "http://ana:secret@localhost/v1",
        "http://ana:1#secret@localhost/v1",
        "http://localhost/v1?key=secret",
        "ftp://localhost/secret",
        "http://localhost:99999/secret",
        "http:///secret",
    ],
)
def test_a_bad_url_is_refused_and_not_repeated(text):
    with pytest.raises(CitySimError, match="URL") as raised:
        resolve_model(text)
    assert "secret" not in str(raised.value)


def test_which_models_are_small(tmp_path):
    for name, size in (("light.gguf", 599_999_999), ("heavy.gguf", 600_000_000)):
        with (tmp_path / name).open("wb") as file:
            file.truncate(size)
    small = ("tiny", "small", tmp_path / "light.gguf")
    for text in (*small, "standard", tmp_path / "heavy.gguf", "acme/mini", "http://localhost/v1"):
        assert resolve_model(str(text)).is_small == (text in small)


@given(st.text(max_size=400))
def test_any_text_gives_a_model_or_a_plain_error(text):
    try:
        spec = resolve_model(text)
    except CitySimError:
        return
    assert spec is None or spec.name


def test_importing_the_package_loads_nothing_heavy():
    heavy = {"llama_cpp", "gguf", "httpx", "numpy", "filelock", "citysim_app.llm.service"}
    code = f"import sys, citysim_app.llm; print({heavy} & set(sys.modules))"
    root = Path(citysim_app.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "set()"
