import csv

from citysim_app.engine.favourites import favourites
from citysim_app.world.views.story import Story

METEOR = """
[[events]]
key = "meteor"
label = "Meteor shower"
aim = "town"
minutes = 60
news = "Meteors are falling."
seen = "I saw a meteor."
"""


def paused(start):
    player = start(residents=25)
    player.play.paused = True
    return player, player.play, player.play.city


def choose(player, path):
    player.do("key", "ctrl+u")
    player.window.set_clipboard_text(str(path))
    player.do("key", "ctrl+v", "Return")


def finish_job(player):
    from citysim_app.ui.playing.side_job import SideJob

    player.until(lambda: SideJob.latest.done)
    player.frames(1)


def test_a_household_is_created_and_told_news_of_its_own(start):
    player, play, city = paused(start)
    player.do("key", "p")
    player.press("Create a household")
    player.type("Ada Quill\t12x\n")
    assert "cannot be '12x'" in player.words
    player.do("key", "BackSpace", "Return")
    assert "one must be 18 or older" in player.words
    player.press("curious up")
    player.press("Add a person")
    player.press("person 1")
    player.press("Move in")
    assert ("has no name" in player.words, city.world.population) == (True, 25)
    player.type("Bo\t40\tI want a boat\tI was a cook\n")
    ada, bo = city.resident(25), city.resident(26)
    assert (ada.trait_scores["curious"], ada.parents, play.selected, favourites(city)) == (60, [26], 25, [25])
    assert (bo.name, bo.goal, bo.fields(private=True)) == (
        "Bo Quill",
        "I want a boat",
        {"backstory": "I was a cook"},
    )

    player.do("key", "n")
    player.press("False")
    player.type("Boats are free\tname:nobody\n")
    assert "Nobody matches" in player.words
    player.do("key", "ctrl+u")
    player.type("name:quill\n")
    story = Story(city.world, len(city.world.stories) - 1)
    assert (story.text, story.known_by, story.truth) == ("Boats are free", 2, False)

    player.do("key", "c")
    player.press("place name")
    player.type("Quill Hall\t5x99")
    player.press("Library")
    assert "will not do for a size" in player.words
    player.do("key", "BackSpace")
    player.press("Library")
    order = play.tool.command(city.world, (9, 9), (9, 9))
    assert (order.name, order.width, order.height) == ("Quill Hall", 5, 9)


def test_chronicles_tables_and_answers_are_exported(start, tmp_path):
    player, play, _ = paused(start)
    play.select(3)
    player.frames(2)
    player.press("their chronicle")
    choose(player, tmp_path / "life")
    assert (tmp_path / "life.md").read_text(encoding="utf-8").startswith(f"# {play.city.resident(3).name}")
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "events.csv").write_text("mine")
    player.do("key", "x")
    for card, name in (
        ("The town's chronicle", "town.md"),
        ("Answers", "answers.jsonl"),
        ("Tables", "tables"),
    ):
        player.press(card)
        choose(player, tmp_path / name)
    assert "events.csv already exists" in player.words
    player.press("Replace")
    assert "# The chronicle of Town 1" in (tmp_path / "town.md").read_text(encoding="utf-8")
    assert (tmp_path / "answers.jsonl").read_text() == ""
    finish_job(player)
    assert f"files to {tmp_path / 'tables'}" in play.notice.text
    with (tmp_path / "tables" / "residents.csv").open(encoding="utf-8") as file:
        assert len(list(csv.DictReader(file))) == len(play.world.living)


def test_constants_prompts_and_events_are_changed_and_the_world_verified(start, tmp_path):
    player, play, city = paused(start)
    player.do("key", "i")
    assert city.state_hash in player.words
    player.press("Constants")
    player.type("adult_sleep\t9\n")
    assert "will not do for adult_sleep_minutes" in player.words
    player.do("key", "ctrl+u")
    player.type("480\n")
    assert (city.world.rules.constants.adult_sleep_minutes, "Usually 505" in player.words) == (480, True)

    player.press("Prompts")
    player.press("Save the defaults")
    choose(player, prompts := tmp_path / "prompts.toml")
    (events := tmp_path / "events.toml").write_text(METEOR)
    player.press("Load prompts")
    choose(player, events)
    assert (play.notice.is_problem, city.prompts) == (True, "")
    choose(player, prompts)
    assert city.prompts == prompts.read_text(encoding="utf-8")
    player.press("Use the defaults")
    assert city.prompts == ""

    player.press("Kinds of event")
    player.press("Add from a file")
    choose(player, events)
    assert "Meteor shower" in player.words

    player.press("Facts and checks")
    player.press("Verify")
    finish_job(player)
    assert (play.notice.text[:6], player.words.count("Sound:")) == ("Sound:", 2)
    player.press("Audit")
    player.press("Stop")
    finish_job(player)
    assert "Stopped." in player.words
