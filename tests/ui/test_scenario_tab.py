from citysim_app.ui.play import SPEEDS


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
