import pytest

from citysim_app.engine.city import City
from citysim_app.history import journal_writer
from citysim_app.minds.prompts import templates
from citysim_app.world.commands.model import Appraise, Reflect, Say
from citysim_app.world.rules.constants import Constants
from citysim_app.world.space import places
from tests.helpers import pulling


def test_news_becomes_a_story_that_can_be_found_and_refuted(citysim, printed):
    assert citysim("stories", "w.city") == {"stories": []}
    assert (
        citysim("news", "w.city", "Free  cake\nat the café.", "--to", "3, 4", "--truth", "false")["story"]
        == 0
    )
    assert citysim("news", "w.city", "There is no cake.", "--to", "all", "--refutes", 0)["story"] == 1
    with City.open("w.city") as city:
        city.do(Appraise(story=0, effects=[pulling(60, place=places.find(city.world, "cafe"))]))
    cake, denial = citysim("stories", "w.city")["stories"]
    assert (cake["text"], cake["truth"], cake["known_by"], cake["believed_by"]) == (
        "Free cake at the café.",
        False,
        2,
        0,
    )
    assert (denial["refutes"], denial["known_by"], denial["truth"]) == (0, 30, None)
    assert cake["effect"] == "Believers are drawn to Copper Kettle Cafe for 3 days."
    assert cake["effect"] in printed("stories", "w.city")
    assert [who["id"] for who in citysim("search", "w.city", "knows:café")["residents"]] == [3, 4]


def test_resident_shows_the_whole_mind(citysim, printed):
    citysim("run", "w.city", "--for", "2h", "--model", "none")
    with City.open("w.city") as city:
        talks = next(city.journal("talk"))
        who, other, chat = (int(talks[name][0]) for name in ("resident", "listener", "conversation"))
        city.do(Say(conversation=chat, speaker=who, listener=other, text="Morning!"))
        city.do(Reflect(resident=who, text="I like it here.", cites=(0,)))
    citysim("whisper", "w.city", who, "Win the lottery", "--goal")
    citysim("edit", "w.city", who, "secret", "keeps bees", "--private")
    shown = citysim("resident", "w.city", who)
    assert (shown["goal"], shown["knowledge"][0]["text"]) == ("Win the lottery", "Win the lottery")
    assert shown["profile"]["private"]["static"]["secret"] == "keeps bees"
    assert shown["mood"] == sum(reason["points"] for reason in shown["mood_reasons"])
    assert other in [tie["other"] for tie in shown["relationships"]]
    assert "the cafe" in shown["opinions"]
    assert "sleep" in [item["text"] for item in shown["plan"]]
    assert [(m["kind"], m["cites"]) for m in shown["memories"][-2:]] == [
        ("reflected", [0]),
        ("set_a_goal", []),
    ]
    assert {line["text"] for memory in shown["memories"] for line in memory["transcript"]} == {"Morning!"}
    worded = next(memory["id"] for memory in shown["memories"] if memory["transcript"])
    assert citysim("hear", "w.city", who, worded, "--model", "none")["transcript"][0]["text"] == "Morning!"
    text = printed("resident", "w.city", who)
    assert all(part in text for part in ('"Morning!"', "(from #0)", "secret (private): keeps bees"))


def test_why_lists_decisions_newest_first(citysim, printed):
    citysim("news", "w.city", "The mayor has resigned.", "--to", 2)
    citysim("run", "w.city", "--for", "1h", "--model", "none")
    found = citysim("why", "w.city", 2)["decisions"]
    assert [entry["tick"] for entry in found] == sorted((entry["tick"] for entry in found), reverse=True)
    belief = next(entry for entry in found if entry["kind"] == "believe")
    assert (belief["about"], belief["source"]) == ("The mayor has resigned.", "habit")
    assert sum(option["share"] for option in belief["options"]) == pytest.approx(1)
    assert citysim("why", "w.city", 2, "--tick", belief["tick"], "--count", 1)["decisions"] == [belief]
    assert f"believe: {belief['choice']} (habit)" in printed("why", "w.city", 2)


def test_why_says_when_the_journal_does_not_follow_someone(citysim, printed, monkeypatch):
    monkeypatch.setattr(journal_writer, "journal_stride", lambda population: 4)
    monkeypatch.setattr(City, "journal_stride", 4)
    citysim("new", "big.city", "--residents", 30)
    citysim("run", "big.city", "--for", "1h", "--model", "none")
    assert citysim("why", "big.city", 9) == {"followed": False, "journal_stride": 4, "decisions": []}
    assert "such as 8" in printed("why", "big.city", 9)


def test_an_interview_cites_its_memory_and_leaves_the_file_as_it_was(citysim, tmp_path):
    citysim("whisper", "w.city", 5, "I found a golden ring by the river.")
    memory, before = citysim("resident", "w.city", 5)["memories"][-1], (tmp_path / "w.city").read_bytes()
    reply = citysim("ask", "w.city", 5, "What about the golden ring?", "--model", "none")
    assert (reply["cites"], reply["cited"], reply["source"]) == ([memory["id"]], [memory["text"]], "memory")
    assert reply["answer"] == memory["text"]
    reply = citysim("ask", "w.city", 6, "What about the golden ring?", "--model", "none")
    assert (reply["answer"], reply["cites"], reply["source"]) == ("I don't know.", [], "none")
    assert (tmp_path / "w.city").read_bytes() == before
    assert [path.name for path in tmp_path.glob("w.city*")] == ["w.city"]


def test_a_conversation_goes_on_between_calls_and_replays_and_rewinds(citysim):
    before = citysim("info", "w.city")
    turn = citysim("chat", "w.city", 5, "You are an idiot", "--model", "none")
    assert (turn["source"], bool(turn["outcome"]), turn["trust"] < 40) == ("memory", True, True)
    turn = citysim("chat", "w.city", 5, "What did I say earlier?", "--model", "none")
    assert ("You are an idiot" in turn["answer"], turn["effects"]) == (True, [])
    citysim("verify", "w.city")
    citysim("rewind", "w.city", "--to", before["tick"])
    assert citysim("chat", "w.city", 5, "Do you remember me?", "--model", "none")["answer"].endswith(
        "before."
    )


def test_configure_shows_and_changes_the_modes(citysim, tmp_path):
    before = (tmp_path / "w.city").read_bytes()
    modes = {"memory_mode": "reflective", "talk_mode": "hybrid", "always_deliberate": False}
    shown = citysim("configure", "w.city")
    usual = Constants(intrigues=shown["constants"]["intrigues"])
    assert shown == modes | {"constants": usual.model_dump(mode="json")}
    assert (tmp_path / "w.city").read_bytes() == before
    citysim("configure", "w.city", "--memory-mode", "short", "--always-deliberate", "yes")
    modes |= {"memory_mode": "short", "always_deliberate": True, "agreement": {}}
    assert citysim("info", "w.city").items() >= modes.items()
    assert citysim("configure", "w.city", "--always-deliberate", "no")["always_deliberate"] is False


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_prompts_are_stored_as_editors_save_them(citysim, tmp_path, encoding, newline):
    text = 'setting = "A café on Mars."\ntone = "Dry."\n'
    (tmp_path / "mine.toml").write_text(text, encoding=encoding, newline=newline)
    citysim("prompts", "w.city", "mine.toml")
    (tmp_path / "mine.toml").unlink()
    assert citysim("prompts", "w.city") == {"prompts": text}
    citysim("prompts", "w.city", "--reset")
    assert citysim("prompts", "w.city") == {"prompts": ""}


def test_the_printed_defaults_can_be_stored_again(citysim, printed, tmp_path):
    (tmp_path / "all.toml").write_text(printed("prompts", "w.city", "--defaults"), encoding="utf-8")
    assert citysim("prompts", "w.city", "all.toml") == {"prompts": templates.default_text()}
