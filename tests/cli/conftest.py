import json

import pytest

from citysim_app.cli.main import main


@pytest.fixture
def citysim(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    call("new", "w.city", "--residents", 30)
    return call


@pytest.fixture
def printed(citysim, capsys):
    """What a command shows without --json."""

    def call(*arguments):
        assert main(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    return call
