from pathlib import Path

import pytest
from markupsafe import Markup

from citysim_app import CitySimError
from citysim_app.lab import pool
from citysim_app.lab.experiment.runner import conduct
from citysim_app.lab.experiment.spec import ExperimentFile
from citysim_app.lab.report import plots


@pytest.fixture
def in_this_process(monkeypatch, tmp_path):
    """Starting a process takes longer than these runs do."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        pool, "spread", lambda work, items, *_: ((index, work(item)) for index, item in enumerate(items))
    )


@pytest.fixture
def without_pictures(monkeypatch):
    for kind in ("lines", "intervals", "shares"):
        monkeypatch.setattr(plots, kind, lambda *_, **__: Markup())


@pytest.fixture
def experiment(in_this_process, without_pictures):
    def experiment(text, out="out", model="none", world=None, **options):
        Path("e.toml").write_text(text, encoding="utf-8")
        file = ExperimentFile.load("e.toml")
        return conduct(file.forking(world) if world else file, Path(out), model=model, **options)

    return experiment


@pytest.fixture
def complaint(experiment):
    def complaint(text, **options):
        with pytest.raises(CitySimError) as refusal:
            experiment(text, **options)
        assert not Path("out").exists()
        return str(refusal.value)

    return complaint
