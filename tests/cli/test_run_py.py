import ast
import contextlib

import pytest

import run
from citysim_app.llm import library_build


@pytest.fixture
def pip_calls(tmp_path, monkeypatch):
    """Set-up with the installing itself left out, and llama-cpp-python failing every way."""
    calls = []

    def quietly(command, environment=None):
        calls.append(" ".join(command))
        return "llama" not in calls[-1]

    for name in ("CITYSIM_LLAMA_WHEELS", "CMAKE_ARGS"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "python").touch()
    for name, value in {
        "PYTHON": str(tmp_path / "python"),
        "VENV": tmp_path,
        "LOG": tmp_path / "log",
        "STAMP": tmp_path / "stamp",
        "BUILD_NOTE": tmp_path / "note",
        "quietly": quietly,
    }.items():
        monkeypatch.setattr(run, name, value)
    return calls


def test_the_wheel_is_tried_then_the_build_and_the_town_opens_without_either(pip_calls, capsys):
    assert run.set_up(["info"]) is False
    attempts = [call for call in pip_calls if " install " in call and "llama" in call]
    assert ["--only-binary" in call for call in attempts] == [True, False]
    assert "act on habit" in capsys.readouterr().err
    assert "compiling" in pip_calls[-1]


@pytest.mark.parametrize("arguments", ["", "play w.city", "--model tiny"])
def test_the_window_waits_for_the_other_packages_alone(pip_calls, monkeypatch, arguments):
    behind = []
    monkeypatch.setattr(run, "start_llama_behind", lambda: behind.append(len(pip_calls)))
    assert run.set_up(arguments.split()) is False
    assert behind == [len(pip_calls)]
    assert not any(word in call for call in pip_calls for word in ("llama", "compiling", "pytest>"))


@pytest.mark.parametrize("arguments", ["", "info w.city"])
def test_a_launch_during_a_build_starts_no_other(pip_calls, monkeypatch, arguments):
    monkeypatch.setattr(run, "start_llama_behind", pytest.fail)
    with run.alone("llama", "building"):
        assert run.set_up(arguments.split()) is False
    assert not any("llama" in call for call in pip_calls)


def test_the_tests_wait_for_a_build_that_is_under_way(pip_calls, monkeypatch, capsys):
    with contextlib.ExitStack() as building:
        building.enter_context(run.alone("llama", "building"))
        monkeypatch.setattr(
            run.time, "sleep", lambda _: (run.note(llama=run.wanted_llama()), building.close())
        )
        assert run.set_up(["test"]) is True
    assert "Waiting for another launch" in capsys.readouterr().err
    assert not any("llama" in call for call in pip_calls)


def test_a_missing_compiler_is_named_to_the_window(pip_calls, monkeypatch):
    monkeypatch.setattr(run, "WINDOWS", False)
    monkeypatch.setattr(run.shutil, "which", lambda name: None)
    monkeypatch.delenv("CXX", raising=False)
    monkeypatch.setattr(library_build, "NOTE", run.BUILD_NOTE)
    run.set_up(["info"])
    assert "needs a C++ compiler" in str(library_build.not_installed())


def test_the_build_leaves_out_amx_and_keeps_the_users_flags(monkeypatch):
    builds = []
    monkeypatch.setenv("CXXFLAGS", "-g")
    monkeypatch.setattr(run, "WINDOWS", False)
    monkeypatch.setattr(run, "quietly", lambda command, environment=None: builds.append(environment))
    run.install_llama("llama-cpp-python==1")
    assert builds[-1]["CXXFLAGS"] == "-U__AMX_INT8__ -g"


def test_a_second_launch_installs_nothing_until_asked_to(pip_calls):
    run.set_up(["info"])
    pip_calls.clear()
    run.set_up(["info"])
    assert pip_calls == []
    run.set_up(["setup"])
    assert any("llama" in call for call in pip_calls)


def test_setting_up_again_notices_that_llama_cpp_has_gone(pip_calls, monkeypatch):
    with monkeypatch.context() as at_first:
        at_first.setattr(run, "install_llama", lambda requirement: True)
        assert run.set_up(["info"]) is True
    assert run.set_up(["setup"]) is False
    assert any(" install " in call and "llama" in call for call in pip_calls)


@pytest.mark.parametrize("succeeds", [True, False])
@pytest.mark.parametrize(
    ("variable", "value", "option"),
    [
        ("CITYSIM_LLAMA_WHEELS", "https://wheels.example/cu124", "--index-url https://wheels.example/cu124"),
        ("CMAKE_ARGS", "-DGGML_CUDA=on", "--no-cache-dir --no-binary llama-cpp-python"),
    ],
)
def test_a_gpu_build_replaces_the_one_that_is_there(
    pip_calls, monkeypatch, capsys, variable, value, option, succeeds
):
    def quietly(command, environment=None):
        pip_calls.append(" ".join(command))
        assert environment is None or environment["CMAKE_ARGS"].endswith(value)
        return succeeds or "--force-reinstall" not in command

    def replacements(again=False):
        pip_calls.clear()
        assert run.set_up(["setup" if again else "info"])
        assert all("--prefer-binary" in call for call in pip_calls if " install " in call)
        return [call for call in pip_calls if "--force-reinstall" in call or "uninstall" in call]

    monkeypatch.setattr(run, "quietly", quietly)
    assert not replacements()
    monkeypatch.setenv(variable, value)
    (call,) = replacements()
    assert option in call
    assert ("It finds a GPU" if succeeds else "That failed") in capsys.readouterr().err
    assert not replacements()
    monkeypatch.delenv(variable)
    assert not replacements()
    assert replacements(again=True) == [call] * (not succeeds)


@pytest.mark.parametrize("version", [(3, 9), (3, 14)])
def test_an_unsupported_python_is_told_of_a_supported_one(version, capsys):
    with pytest.raises(SystemExit):
        run.check_python(version)
    assert "3.12" in capsys.readouterr().err


def test_old_pythons_can_read_it():
    assert ast.parse((run.ROOT / "run.py").read_text(encoding="utf-8"), feature_version=(3, 6)).body


def test_a_user_who_is_not_root_gets_the_command_for_the_display(monkeypatch, capsys):
    monkeypatch.setattr(run.sys, "platform", "linux")
    monkeypatch.setattr(run.shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(run.os, "geteuid", lambda: 1000, raising=False)
    with pytest.raises(SystemExit):
        run.provide_display()
    assert "sudo apt-get install -y xvfb xdotool" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "installs"),
    [("tune w.city --method sft", True), ("tune --help", False), ("info w.city", False)],
)
def test_only_tuning_installs_torch(monkeypatch, arguments, installs):
    steps = []
    monkeypatch.setattr(run, "set_up", lambda arguments: True)
    monkeypatch.setattr(run, "WINDOWS", True)
    monkeypatch.setattr(run.signal, "signal", lambda number, handler: None)
    monkeypatch.setattr(run.subprocess, "call", lambda command, **options: steps.append(command[2]))
    run.main(arguments.split())
    assert steps == ["citysim_app.correction.tuning.extra"] * installs + ["citysim_app"]


@pytest.mark.skipif(run.WINDOWS, reason="the stand-ins are shell scripts")
@pytest.mark.parametrize("failing", [None, "pytest", "mypy", "lint-imports"])
def test_every_check_is_heard_in_turn_and_any_can_fail_the_command(tmp_path, monkeypatch, capfd, failing):
    for name in ("pytest", "ruff", "mypy", "lint-imports"):
        (tmp_path / name).write_text(f"#!/bin/sh\necho {name}\nexit {int(name == failing)}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setattr(run, "BIN", tmp_path)
    assert run.test([]) == (failing is not None)
    said = capfd.readouterr()
    assert said.out.split() == ["pytest", "ruff", "ruff", "mypy", "lint-imports"]
    assert said.err.partition("Failed: ")[2].strip() == (failing or "")
