"""What the first release stored opens whole, goes on and verifies, for good."""

import hashlib
import json
import shutil

import pytest

from citysim_app import Scenario
from citysim_app.cli.main import main
from citysim_app.engine import favourites, library
from citysim_app.engine.city import City, verify
from citysim_app.engine.settings import load_settings
from citysim_app.engine.thinking import run
from citysim_app.history.upgrades import latest_format
from tests.history.released import FOLDER, WORLDS, copy_of, shown

CHECKSUMS = {
    "crashed.city": "e78e7ab3038335182df5089a81964be6",
    "labels.jsonl": "7cc715c8c9d62f7d00347d8b376ff3ad",
    "sample.city": "e1227b1875837cd9977ccb29281901d2",
    "settings.json": "2f5a1f588cab0bf16661ece7d4bce533",
    "shown.json": "09f12934d1cf1410afd878d5eb66e5db",
    "study.city": "ed05ad0e62a20b19790b12a8987c7cb9",
    "wallet.toml": "1891fb8effe51cdbd03a6a54eb91dab0",
}


@pytest.fixture
def citysim(capsys):
    def citysim(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return citysim


def part_like(found, wanted):
    """Later releases may show more."""
    if isinstance(wanted, dict):
        return {key: part_like(found[key], value) for key, value in wanted.items()}
    if isinstance(wanted, list) and len(found) == len(wanted):
        return [part_like(*pair) for pair in zip(found, wanted, strict=True)]
    return found


def test_they_are_as_the_release_left_them():
    files = [path for path in FOLDER.iterdir() if path.suffix != ".md"]
    assert {path.name: hashlib.sha256(path.read_bytes()).hexdigest()[:32] for path in files} == CHECKSUMS


# The crashed world's present is recomputed, and so may differ.
@pytest.mark.parametrize("name", ["study", "sample"])
def test_every_branch_shows_what_the_release_showed(tmp_path, citysim, name):
    path, then = copy_of(name, tmp_path), shown(name)
    for branch, wanted in then["branches"].items():
        citysim("branch", path, branch)
        assert part_like(citysim("info", path), wanted["info"]) == wanted["info"]
        for resident in wanted["residents"]:
            found = citysim("resident", path, resident["id"])
            found["memory_ids"] = [memory["id"] for memory in found["memories"]]
            assert part_like(found, resident) == resident
        with City.open(path, read_only=True) as city:
            rows = {kind: sum(len(part["tick"]) for part in city.journal(kind)) for kind in wanted["journal"]}
            assert (city.tick, rows) == (wanted["info"]["tick"], wanted["journal"])
    with City.open(path, read_only=True) as city:
        assert city.info()["format"] == latest_format()
        count = city.archive.database.value
        assert {table: count(f"SELECT count(*) FROM {table}") for table in then["rows"]} == then["rows"]
        assert (len(city.lessons()), len(city.answers.labels)) == (
            then["usable_lessons"],
            then["rows"]["labels"],
        )
        weights = {str(number): city.adapters.matrices(number).values() for number in city.adapters.numbers}
        assert then["adapters"] == {
            number: hashlib.sha256(b"".join(map(bytes, parts))).hexdigest()
            for number, parts in weights.items()
        }


@pytest.mark.parametrize("name", WORLDS)
def test_every_branch_and_save_state_goes_on_and_verifies(tmp_path, name):
    path = copy_of(name, tmp_path)
    assert verify(path).problems == []
    with City.open(path) as city:
        for branch in city.branches:
            city.switch_branch(branch.name)
            run(city, 70)
        for state in city.save_states:
            city.go_to_state(state.name)
            assert (city.tick, city.arrival_note) == (state.tick, "")
            run(city, 10)
    verdict = verify(path)
    assert verdict.problems == [] and verdict.ticks_replayed >= 70 and "other rules" in verdict.notes[0]


def test_the_study_keeps_all_that_its_maker_gave_it(tmp_path, citysim):
    path, wanted = copy_of("study", tmp_path), shown("study")["results"]
    assert part_like(citysim("scenario", "results", path)["results"], wanted) == wanted
    with City.open(path, read_only=True) as city:
        constants = city.world.rules.constants
        assert (constants.norm_penalty, constants.repeat_percent) == (9, 40)
        assert (city.prompts, favourites.favourites(city)) == ('setting = "A river town."\n', [4])
        assert (city.adapters.adopted, city.adapters.get(1).record.method) == (1, "sft")
        assert "street_fair" in [kind.key for kind in city.world.rules.events]
        assert [(entry.kind, entry.tick) for entry in city.town.agenda] == [("storm", 1575)]
        assert {"deliberate", "instinct"} <= {
            choice.source for who in range(12) for choice in city.why(who, until_tick=370, count=50)
        }
    assert citysim("newspaper", path, "--day", 1)["articles"]
    citysim("run", path, "--model", "none")
    assert citysim("info", path)["tick"] == 30 * 60


def test_any_tick_of_the_past_can_be_visited_and_says_if_it_is_recomputed(tmp_path, citysim):
    path = copy_of("study", tmp_path)
    with City.open(path, read_only=True) as city:
        for tick in (0, 1, 95, 96, 299, 376, 1261, city.tick):
            assert city.past(tick).tick == tick
        assert "The café gives away cake today." in city.past(96).stories.text
    assert "recomputed" in citysim("compare", path, "main", "no fire")["notes"][0]
    assert citysim("rewind", path, "--to", 120)["recomputed"] is None
    assert "17 minutes since its checkpoint at tick 60" in citysim("rewind", path, "--to", 77)["recomputed"]
    assert citysim("info", path)["recomputed"] is None


def test_what_a_crash_left_beyond_the_checkpoint_is_kept(tmp_path):
    with City.open(copy_of("crashed", tmp_path)) as city:
        assert (city.tick, city.recovered, city.town.under_way[0].kind) == (95, True, "fire")
        assert city.world.stories.text[-1] == "The bridge is shut." and "recomputed" in city.recovery_note
    with City.open(city.path) as again:
        assert (again.state_hash, again.recovered, again.arrival_note) == (city.state_hash, False, "")


def test_looking_and_refused_changes_leave_the_file_as_it_was(tmp_path, citysim):
    path = copy_of("study", tmp_path)
    looks = "info town stories branch state policy events configure prompts adapter audit newspaper verify"
    for command in looks.split():
        citysim(command, path)
    assert citysim("info", path)["format"] == 1
    citysim("export", path, tmp_path / "out")
    citysim("labels", "export", path, tmp_path / "labels.jsonl")
    assert main(["event", str(path), "no_such_event"]) == main(["rewind", str(path), "--to", "9999"]) == 2
    City.open(path).close()
    assert "residents" in library.listing(path).summary
    assert path.read_bytes() == (FOLDER / "study.city").read_bytes()


def test_settings_labels_and_a_scenario_file_still_read(tmp_path, home, citysim):
    home.mkdir()
    shutil.copy(FOLDER / "settings.json", home)
    settings = load_settings()
    assert (settings.model, settings.volume, settings.keys) == ("tiny", 25, {"news": "J"})
    assert citysim("labels", "import", copy_of("sample", tmp_path), FOLDER / "labels.jsonl")["new"] == 18
    with Scenario.load(FOLDER / "wallet.toml").create(tmp_path / "new.city", residents=5) as city:
        assert city.town.residents == 5
