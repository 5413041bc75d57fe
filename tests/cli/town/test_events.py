import re

import pytest

from citysim_app.engine.event_files import MOST_CHARACTERS, read_events
from citysim_app.errors import CitySimError
from citysim_app.world.rules.catalogue import EventKind
from run import ROOT

MANUAL = (ROOT / "docs" / "events.md").read_text(encoding="utf-8")
FAIR = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_events_start_now_later_and_again_until_cancelled(citysim, printed):
    now = citysim("event", "w.city", "storm", "--for", "10m", "--strength", "50%", "--every", "1h")
    later = citysim("event", "w.city", "fire", "--place", "library", "--in", "45m")
    never = citysim("event", "w.city", "flood", "--at", 50)
    assert (now["story"], later["story"], later["tick"]) == (0, None, 45)
    citysim("events", "w.city", "--cancel", never["scheduled"])
    citysim("run", "w.city", "--for", "65m", "--model", "none")
    listed = citysim("events", "w.city")
    fire, storm = ((one["kind"], one["tick"], one["strength"], one["minutes"]) for one in listed["under_way"])
    assert storm == ("storm", 60, 50, 10)
    # Those who fight a fire shorten it.
    assert fire[:3] == ("fire", 45, 100) and 20 < fire[3] <= 120
    assert [(one["id"], one["tick"]) for one in listed["agenda"]] == [(now["scheduled"], 120)]
    assert "every 1h" in printed("events", "w.city")
    assert citysim("place", "w.city", "library")["status"].startswith("shut until")
    assert citysim("verify", "w.city")["ticks_replayed"] == 65


def test_an_event_that_cannot_start_leaves_no_repeats_behind(citysim, refused):
    citysim("event", "w.city", "election")
    assert "under way already" in refused("event", "w.city", "election", "--every", "30d")


def test_the_manuals_event_is_added_all_or_nothing_and_rewinds_away(citysim, refused, tmp_path):
    mine, kinds = tmp_path / "mine.toml", citysim("events", "w.city")["catalogue"]
    mine.write_text(FAIR + FAIR.replace("street_fair", "other").replace("spring", "monsoon"))
    assert re.search(r"mine\.toml.*other.*monsoon.*seasons", refused("events", "w.city", "mine.toml"))
    mine.write_text(FAIR)
    assert citysim("events", "w.city", "mine.toml")["added"] == ["street_fair"]
    mine.unlink()
    assert citysim("event", "w.city", "street_fair")["text"].startswith("A fair opened at")
    assert citysim("verify", "w.city")["ok"]
    citysim("rewind", "w.city", "--to", 0)
    assert citysim("events", "w.city")["catalogue"] == kinds
    assert [name for name in [kind["key"] for kind in kinds] if f"`{name}`" not in MANUAL] == []
    assert [field for field in EventKind.model_fields if f"`{field}`" not in MANUAL] == []


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_event_files_are_read_as_editors_save_them(tmp_path, encoding, newline):
    text = FAIR.replace('"A fair opened at {place}."', '"""\nA fête\n  opened at {place}.\n"""')
    (tmp_path / "mine.toml").write_text(text, encoding=encoding, newline=newline)
    assert [kind.news for kind in read_events(tmp_path / "mine.toml")] == ["A fête opened at {place}."]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("minutes = 240", "minutes = 0", "line 6, events.1..minutes: 0 will not do"),
        ("minutes = 240", "minute = 240", "line 6, events.1..minute: .*Did you mean minutes"),
        ("minutes = 240", "minutes = ", "not valid TOML.*line 6"),
        ("draw = 200", "draw = true", "events.1..draw: it cannot be true"),
        ('key = "street_fair"', "", "events.1..key: it is missing"),
        ("street_fair", "Street Fair", "key: 'Street Fair' will not do.*a letter"),
        ('["spring", "summer"]', '"spring"', "seasons: .*Write a list"),
        ("opened at {place}", "opened at {plaice}", "news: it cannot hold {plaice}"),
        ("A fair", r"\u001b[2J", "news: it has a character"),
        ('aim = "place"', 'aim = "town"', "news: it names a {place}"),
        ("[[events]]", "", "key: it is outside any event"),
        ("[[events]]", "[events]", "holds no events"),
        pytest.param("odds = 5", "#" * MOST_CHARACTERS, "longer than", id="too long"),
    ],
)
def test_a_mistake_in_an_event_file_is_named(tmp_path, old, new, complaint):
    (tmp_path / "mine.toml").write_text(FAIR.replace(old, new))
    with pytest.raises(CitySimError, match=rf"mine\.toml.*{complaint}"):
        read_events(tmp_path / "mine.toml")
