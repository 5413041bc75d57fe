import time
import webbrowser

from citysim_app.ui.dialogs.studies.experiment_dialog import Experiment
from tests.lab.experiment.samples import GIFT, rows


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
