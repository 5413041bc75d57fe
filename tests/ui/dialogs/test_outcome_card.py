import threading

from citysim_app.world.commands import Effect


def test_the_card_is_offered_can_be_stopped_and_leads_to_people(start, monkeypatch):
    monkeypatch.setattr("citysim_app.ui.panels.outcome_offer.OFFERED_FROM", 30)
    player = start(residents=20)
    city, player.play.paused = player.play.city, True
    city.tell_news("Flee", effects=[Effect(kind="leave_town", strength=100)])
    for _ in range(30):
        city.step()
    player.frames(2)
    player.press("What came of it?")
    player.do("key", "Escape")
    player.until(lambda: "outcome" not in [thread.name for thread in threading.enumerate()])
    player.do("key", "n")
    player.press("What came of it")
    player.until(lambda: "Playing the town again" not in player.words)
    first = player.window.game.dialogs.top._job.outcome.effects[0].residents[0]
    player.press(city.resident(first).name)
    assert (player.play.selected, player.play.in_dialog, len(city.branches)) == (first, False, 1)
