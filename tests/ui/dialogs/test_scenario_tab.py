from citysim_app.scenarios import Scenario, catalogue
from citysim_app.ui.playing import world_keeping
from citysim_app.ui.playing.play import SPEEDS


def test_a_scenario_is_begun_watched_and_rewound_in_the_window(start):
    player = start(residents=25)
    play = player.play
    player.do("key", "t")
    player.press("Scenario")
    player.press("Job market")
    player.until(lambda: "Nothing has been measured yet" in player.words)
    play.set_speed(SPEEDS[3])
    player.press("Run the clock")
    player.until(lambda: play.city.tick >= 30)
    player.press("Run the clock")
    assert "Accept: " in player.words
    player.press("Sex: female")
    assert ("Hired" in player.words, "Open vacancies" in player.words) == (True, False)
    play.city.rewind(7)
    player.frames(2)
    assert ("Search: " in player.words, "Accept: " in player.words) == (True, False)


OWN = """
from pathlib import Path
from citysim_app import Scenario

Path(__file__).with_suffix(".ran").touch()
text = 'length = "1h"\\nresidents = 25'
scenario = Scenario(text, script=lambda stage: stage.measure("clock", stage.minute))
"""


def test_a_python_scenario_runs_only_once_the_player_agrees_and_can_be_named_again(start, tmp_path):
    player, file = start(residents=25), tmp_path / "ticker.py"
    file.write_text(OWN)
    player.do("key", "ctrl+n")
    for answer in ("Do not", "Run it"):
        assert not file.with_suffix(".ran").exists()
        player.press("Scenario from a file…")
        player.type(f"{file}\n")
        player.press(answer)
    player.press("Create the world")
    player.play.set_speed(SPEEDS[3])
    player.until(lambda: len(player.play.world.readings) > 1)

    del catalogue.OWN_SCRIPTS["ticker"]
    player.until(lambda: "Scenario's script" in player.words)
    player.do("key", "F10")
    player.press("Scenario's script")
    player.type(f"{file}\n")
    player.press("Run it")
    stopped_at = len(player.play.world.readings)
    player.do("key", "space")
    player.until(lambda: len(player.play.world.readings) > stopped_at)
    assert not player.play.paused


def test_a_scenario_waits_for_a_model_and_any_other_new_world_begins_at_1x_with_a_storyteller(start):
    play = start(model="tiny", residents=25).play
    speeds = []
    for scenario in (Scenario.load("party"), None):
        world_keeping.new_town(play, scenario)
        speeds.append((play.speed.label, play.world.rules.constants.storyteller))
    assert speeds == [("Think", "off"), ("1x", "calm")]


def test_a_long_notice_is_dismissed_with_a_click(start):
    player = start(residents=25)
    player.play.tell("There is much to say. " * 12)
    player.frames(2)
    player.press("notice")
    assert player.play.notice is None
