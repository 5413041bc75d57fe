import csv
import shutil
from pathlib import Path

import pytest

from citysim_app import City, CitySimError
from citysim_app.cli.main import main
from citysim_app.engine.thinking import run
from citysim_app.lab.chronicle.markdown import escaped
from citysim_app.world.residents import beats


@pytest.fixture(scope="module")
def two_days_on(new_world, tmp_path_factory):
    path = shutil.copy(new_world, tmp_path_factory.mktemp("arcs"))
    assert main(["run", str(path), "--for", "2d", "--model", "none"]) == 0
    return path


@pytest.fixture
def arcs(citysim, two_days_on):
    shutil.copy(two_days_on, "w.city")
    return citysim("arcs", "w.city")["arcs"]


def rows(name):
    with Path("out", name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_each_beat_of_an_arc_follows_from_an_earlier_one(arcs):
    assert len(arcs) >= 5
    for arc in arcs:
        first, *later = arc["beats"]
        assert arc["kind"] and arc["title"] and later and first["cause"] is None
        ticks = {beat["id"]: beat["tick"] for beat in arc["beats"]}
        assert list(ticks.values()) == sorted(ticks.values())
        assert all(ticks[beat["cause"]] <= beat["tick"] for beat in later)
        assert {who for beat in arc["beats"] for who in beat["present"]} <= set(arc["residents"])
        assert arc["open"] or not arc["loose_ends"]


def test_arcs_can_be_narrowed(arcs, citysim, printed, refused):
    still_open = [arc for arc in arcs if arc["open"]]
    assert citysim("arcs", "w.city", "--open")["arcs"] == still_open != arcs
    best = sorted(still_open, key=lambda arc: -arc["interest"])[:2]
    assert citysim("arcs", "w.city", "--open", "--best", 2)["arcs"] == best
    who = arcs[0]["beats"][0]["present"][0]
    theirs = [arc for arc in arcs if any(who in beat["present"] for beat in arc["beats"])]
    assert citysim("arcs", "w.city", "--resident", who)["arcs"] == theirs != arcs
    text = printed("arcs", "w.city", "--open", "--best", 1)
    assert text.startswith(best[0]["title"]) and all(beat["brief"] in text for beat in best[0]["beats"])
    assert "numbered 0 to" in refused("arcs", "w.city", "--resident", -1)


def test_arcs_read_from_python_stay_as_they_were(arcs):
    with City.open("w.city") as city:
        found = city.arcs()
        run(city, 12 * 60)
        with pytest.raises(CitySimError, match="1 or more"):
            city.arcs(best=0)
    ends = [[each.text for _, each in arc.loose_ends] for arc in found]
    assert ends == [[each["text"] for each in arc["loose_ends"]] for arc in arcs]


def test_beats_and_errands_are_exported(arcs, citysim):
    citysim("export", "w.city", "out")
    by_id = {int(row["id"]): row for row in rows("beats.csv")}
    assert list(by_id) == list(range(len(by_id)))
    for arc in arcs:
        for beat in arc["beats"]:
            row = by_id[beat["id"]]
            assert (row["arc"], row["kind"], row["text"]) == (str(arc["id"]), arc["kind"], beat["text"])
            assert row["cause"] == ("" if beat["cause"] is None else str(beat["cause"]))
    done = {(row["resident"], row["end"]) for row in rows("errands.csv") if row["result"] == "done"}
    scenes = {
        (row["resident"], row["tick"]) for row in by_id.values() if row["cause"] and " " in row["present"]
    }
    assert len(scenes & done) > len(scenes) / 2


def test_the_export_says_when_beats_have_been_dropped(arcs, citysim, monkeypatch):
    monkeypatch.setattr(beats, "MOST_KEPT", 12)
    citysim("run", "w.city", "--for", "1d", "--model", "none")
    citysim("export", "w.city", "out")
    assert "have gone" in next(row for row in rows("coverage.csv") if row["file"] == "beats.csv")["covers"]


def test_chronicles_tell_the_best_arc_whole(arcs, citysim):
    best = max(arcs, key=lambda arc: arc["interest"])
    for narrowed in ((), ("--resident", best["beats"][0]["present"][0])):
        citysim("chronicle", "w.city", "told.md", *narrowed)
        told = Path("told.md").read_text(encoding="utf-8").partition(f"### {escaped(best['title'])}")[2]
        assert all(escaped(beat["brief"]) in told.partition("\n#")[0] for beat in best["beats"])
