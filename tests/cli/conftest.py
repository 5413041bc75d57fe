import json
import shutil

import pytest

from citysim_app.cli.main import main


@pytest.fixture(scope="session")
def new_world(tmp_path_factory):
    """Founded once, since that takes longer than most of these tests."""
    path = tmp_path_factory.mktemp("cli") / "w.city"
    assert main(["new", str(path), "--residents", "30"]) == 0
    return path


@pytest.fixture
def citysim(new_world, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    shutil.copy(new_world, tmp_path)
    return call


@pytest.fixture
def printed(citysim, capsys):
    """What a command shows without --json."""

    def call(*arguments):
        assert main(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    return call


@pytest.fixture
def refused(citysim, capsys, tmp_path):
    """The complaint of a command that exits 2 and leaves the world as it was."""

    def call(*arguments):
        before = (tmp_path / "w.city").read_bytes()
        assert main(list(map(str, arguments))) == 2
        assert (tmp_path / "w.city").read_bytes() == before
        return capsys.readouterr().err

    return call
