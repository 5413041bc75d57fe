import json
import shutil
from pathlib import Path

import pytest

from citysim_app.cli.main import main
from citysim_app.correction.audit import LiveAudit, audit, auditor, live, rule_labels, state
from citysim_app.correction.audit.findings import Finding, Kind
from citysim_app.engine.city import City
from citysim_app.minds.running.work import ModelCall
from citysim_app.world.commands import Effect
from citysim_app.world.commands.model import Say, Think
from citysim_app.world.core.arrays import NEVER

EXAMPLE = Path(__file__).parents[3] / "saves" / "first-day.city"
MADE_UP = "That earthquake broke my window."


def play(city, minutes, each=lambda: None):
    for _ in range(minutes):
        city.step()
        each()


def think(city, resident, text=MADE_UP):
    city.take_in(ModelCall(resident, "thought", None, "m", "", f"{resident} thinks:", text, 1, None, {}), "m")
    city.do(Think(resident=resident, text=text))


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """Baseless thoughts at ticks 0, 60, 100 and 130, and money from nowhere between 110 and 125."""
    with City.create(tmp_path_factory.mktemp("audit") / "w.city", residents=30) as city:
        for tick in range(131):
            if tick in (0, 60, 100, 130):
                think(city, tick // 10)
            city.world.accounts.cents[5] += (tick == 110) - (tick == 125)
            play(city, tick < 130)
    return city.path


@pytest.fixture
def path(faulty, tmp_path):
    return Path(shutil.copy(faulty, tmp_path))


@pytest.fixture
def city(path):
    with City.open(path) as city:
        yield city


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(live, "SECONDS_BETWEEN_READS", 0)


def ticks(findings):
    return [finding.tick for finding in findings]


def settled(watching, city):
    city.flush()
    for _ in range(3):
        watching.update(city, seconds=60)
    return ticks(watching.findings)


def test_the_command_reports_and_changes_nothing(path, capsys):
    before = path.read_bytes()
    assert main(["audit", str(path), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert [(one["tick"], one["resident"], one["kind"]) for one in report["findings"]] == [
        (0, 0, "baseless_claim"),
        (60, 6, "baseless_claim"),
        (100, 10, "baseless_claim"),
        (120, None, "broken_invariant"),
        (130, 13, "baseless_claim"),
    ]
    assert MADE_UP in report["findings"][0]["text"] and report["checked"] > 100
    assert main(["audit", str(path), "--since", "101"]) == 0
    assert "Findings from tick 101 to 130: 2." in capsys.readouterr().out
    for since in ("-1", "131"):
        assert main(["audit", str(path), "--since", since]) == 2
        assert "from 0 to 130" in capsys.readouterr().err
    assert path.read_bytes() == before


def test_labels_go_on_the_answers_behind_findings_once(path, capsys):
    for new in (4, 0):
        assert main(["audit", str(path), "--label", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["labels"] == new
    with City.open(path, read_only=True) as city:
        made = {(label.answer, label.score, label.by, label.judge) for label in city.answers.labels}
    assert made == {(MADE_UP, 1, "rule", "baseless_claim")}


def test_rewinding_to_just_before_words_leaves_them_out(city):
    finding = audit(city).findings[2]
    assert finding.words == Think(resident=10, text=MADE_UP)
    city.rewind(finding.rewind_tick)
    assert ticks(audit(city).findings) == [0, 60]


def test_rewinding_to_just_before_a_broken_state_gives_a_sound_one(city):
    assert audit(city).findings[3].rewind_tick == 60
    play(city, 5)
    who = next(who for who in range(30) if any(made.kind == "next_activity" for made in city.why(who)))
    city.world.doing.until_tick[who] = city.world.walks.move_tick[who] = NEVER
    stuck = audit(city).findings[-1]
    assert (stuck.resident, stuck.kind, stuck.rewind_tick) == (who, "stuck", stuck.decision_tick - 1)
    assert city.why(who, until_tick=stuck.decision_tick, count=1)[0].tick == stuck.decision_tick


def test_a_piece_a_frame_finds_what_the_whole_audit_does(city):
    watching = LiveAudit()
    for _ in range(400):
        watching.update(city, seconds=0)
    assert watching.findings == audit(city).findings != []


def test_the_live_audit_follows_play_rewinds_switches_and_loads(city, tmp_path):
    watching = LiveAudit()
    assert settled(watching, city) == [0, 60, 100, 120, 130]
    think(city, 20)
    assert settled(watching, city) == [0, 60, 100, 120, 130, 130]
    city.rewind(100)
    watching.update(city, seconds=0)
    assert ticks(watching.findings) == [0, 60]
    play(city, 30, lambda: settled(watching, city))
    think(city, 21)
    assert settled(watching, city) == [0, 60, 130]
    city.switch_branch("main")
    assert settled(watching, city) == [0, 60, 100, 120, 130, 130]
    with City.create(tmp_path / "other.city", residents=10) as other:
        assert settled(watching, other) == []
        other.world.accounts.cents[5] += 1
        play(other, 3, lambda: watching.update(other, seconds=60))
        assert ticks(watching.findings) == [1]
        other.world.accounts.cents[5] -= 1


def test_every_row_is_read_once_however_the_reading_is_split(city):
    reader = auditor.Auditor(city)
    for minutes in (1, 7, 42, 10, 3):
        play(city, minutes)
        city.flush()
        list(reader.read_on())
    whole = {
        kind: sum(len(chunk["tick"]) for chunk in city.journal(kind)) for kind in ("activity", "decision")
    }
    assert {kind: reader.checked[kind] for kind in whole} == whole and reader.checked["words"] == 4


def test_a_flood_of_findings_is_bounded_and_counted(city, monkeypatch):
    monkeypatch.setattr(auditor, "MOST_OF_A_KIND", 1)
    found = audit(city)
    assert (ticks(found.findings), found.left_out) == ([120, 130], {"baseless_claim": 3})


def test_a_damaged_journal_is_named_and_does_not_stop_the_window(city, capsys):
    city.store([("UPDATE journal SET content = x'00' WHERE kind = 'activity'", ())])
    watching = LiveAudit()
    settled(watching, city)
    assert "damaged" in watching.trouble
    assert main(["audit", str(city.path)]) == 2
    assert "damaged" in capsys.readouterr().err


def test_a_real_models_day_is_all_but_clean_and_its_answers_can_be_traced():
    with City.open(EXAMPLE, read_only=True) as city:
        # The model made those guests up.
        assert ["play with the guests" in finding.text for finding in audit(city).findings] == [True]
        lines = [
            (tick, one) for tick, given in city.commands().items() for one in given if isinstance(one, Say)
        ]
        for tick, line in lines[:6]:
            (label,) = rule_labels(city, [Finding(tick, line.speaker, Kind.REPETITION, "", words=line)])
            assert (label.purpose, label.score) == ("talk", 2)
        chosen = [
            Finding(made.tick, who, Kind.LOOPING, "", decision_tick=made.tick)
            for who in range(8)
            for made in city.why(who, count=30)
            if made.kind == "next_activity" and made.source == "deliberate"
        ]
        labels = rule_labels(city, chosen)
        assert labels and all(label.purpose == "decision" and label.resident < 8 for label in labels)


def test_a_long_absence_from_town_is_no_fault(tmp_path):
    with City.create(tmp_path / "w.city", residents=12, constants={"beat_minutes": 15}) as city:
        city.tell_news("Run!", effects=[Effect(kind="leave_town", strength=100)])
        play(city, 18 * 60)
        assert (city.world.routines.away_until_tick > city.tick).any()
        assert state.faults(city.world) == []
