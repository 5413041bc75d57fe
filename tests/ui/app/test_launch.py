from types import SimpleNamespace

import pytest

from citysim_app.llm import ModelState, ModelStatus
from citysim_app.ui.app import launch


def test_the_window_says_once_that_the_gpu_is_not_used(monkeypatch):
    looks, told = [], []
    monkeypatch.setattr("arcade.schedule", lambda look, seconds: looks.append(look))
    thinking = SimpleNamespace()
    launch._watch_the_model(
        SimpleNamespace(thinking=thinking, tell=lambda text, is_problem: told.append(text))
    )
    on_the_cpu = ModelStatus(ModelState.READY, "small is on the CPU", gpu_trouble="no GPU was found")
    for thinking.status in (ModelStatus(ModelState.LOADING, "Loading small"), on_the_cpu, on_the_cpu):
        looks[0](1)
    assert told == ["small is on the CPU."]


def test_ctrl_c_in_a_library_is_not_blamed_on_opengl(monkeypatch):
    def interrupted():
        raise ImportError("failed to load") from KeyboardInterrupt()

    monkeypatch.setattr(launch.speaker, "open_device", interrupted)
    with pytest.raises(KeyboardInterrupt):
        launch.open_window(None)
