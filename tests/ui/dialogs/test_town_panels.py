import numpy as np
import pytest

from citysim_app.engine import explanations
from citysim_app.engine.thinking import run
from citysim_app.minds.learning.fitting import Agreement
from citysim_app.ui.dialogs.town.town_dialog import TownDialog
from citysim_app.ui.widgets.chart import axis_range
from citysim_app.ui.widgets.decision_words import KINDS, kind_words
from citysim_app.world.commands import ScheduleEvent
from citysim_app.world.core import clock
from citysim_app.world.decisions import questions
from citysim_app.world.life import departures
from citysim_app.world.state.wording import money
from citysim_app.world.views.place import Place


def open_town(player, tab=None):
    player.do("key", "t")
    if tab:
        player.press(tab)


def policy(play, key):
    return next((entry.value, entry.pinned) for entry in play.city.town.policies if entry.key == key)


@pytest.mark.parametrize("values", [[0], [0, 0, 1], [100], [-1_037_100, 5], [59_495_500, 59_400_000]])
def test_an_axis_holds_its_values_and_is_never_flat(values):
    low, high = axis_range(np.array(values), least_step=1)
    assert low <= min(values) <= max(values) <= high
    assert high - low >= 1
    assert (low < 0) == (min(values) < 0)


def test_every_built_in_decision_has_its_words():
    built_in = {
        name for name, kind in questions.KINDS.items() if "citysim_app.world" in kind.offer.__module__
    }
    assert built_in | {explanations.ORDER} == KINDS.keys()


def test_the_town_is_governed_and_given_ways_and_its_charts_follow_a_rewind(start):
    player = start(residents=25)
    play = player.play
    play.paused = True
    play.select(3)
    play.do(ScheduleEvent(kind="storm", tick=5 * clock.DAY, every_minutes=clock.DAY))
    open_town(player)
    assert "No figures yet" in player.words

    player.press("Government")
    tax, _ = policy(play, "tax")
    player.press("Income tax up")
    assert (policy(play, "tax"), f"{tax + 1}%" in player.words) == ((tax + 1, True), True)
    player.press("Income tax hand back")
    assert (policy(play, "tax"), "Hand back" in player.words) == ((tax + 1, False), False)
    player.press("Curfew up")
    assert policy(play, "curfew") == (12, True)
    player.press("Year down")
    assert play.world.rules.constants.days_per_year == 84

    player.press("Culture")
    player.press("Coin")
    assert "The text is empty" in player.words
    player.press("expression")
    player.type("Ahoy\n")
    player.press("Begin")
    assert {(way.kind, way.founder) for way in play.city.town.ways} == {("greeting", 3), ("custom", 3)}
    assert "Greeting 'Ahoy'" in player.words

    player.press("Chronicle")
    assert "every day" in player.words
    player.press("Cancel")
    assert (play.city.town.agenda, "Nothing is scheduled" in player.words) == ([], True)

    player.press("Figures")
    run(play.city, 2 * clock.DAY)
    player.frames(1)
    first, latest = (money(cents) for cents in play.city.town.days["deposits_cents"])
    assert latest in player.window.canvas.lines
    card = next(spot.box for spot in player.window.canvas.hotspots if spot.name == "Deposits")
    player.move(card.x + 20, card.bottom + 40)
    assert (first in player.window.canvas.lines, latest in player.window.canvas.lines) == (True, False)
    play.city.rewind(60)
    player.frames(1)
    assert "No figures yet" in player.words

    player.press("Run the clock")
    player.until(lambda: play.city.tick > 60)
    assert isinstance(player.window.dialog, TownDialog)


def test_firms_lead_to_places_and_owners_who_can_be_read_after_their_death(start, monkeypatch):
    player = start(residents=25)
    play, world = player.play, player.play.world
    play.paused = True
    place = Place(world, int(np.flatnonzero(world.premises.trading)[0]))
    owner = play.city.resident(place.firm.owner)
    open_town(player, "Firms")
    player.press(place.name)
    assert (play.selected_place, player.window.dialog) == (place.id, None)
    assert f"{money(place.firm.wage_cents)} a day" in player.words
    player.press(owner.name)
    player.press("Money")
    assert {place.name, money(owner.money.deposit_cents)} <= set(player.window.canvas.lines)

    departures.die(world, np.array([owner.id]))
    player.frames(1)
    assert "Died on day 1" in player.words
    assert not {"Chat", "Whisper", "Edit", "Follow"} & {spot.name for spot in player.window.canvas.hotspots}
    player.press("News")
    assert "Only to" not in player.words

    monkeypatch.setattr(play.city, "agreement", lambda: dict.fromkeys(KINDS, Agreement(9, 0.8, 0.4)))
    player.do("key", "Escape", "m")
    above = set(player.window.canvas.lines)
    player.move(1000, 400)
    player.do("click", "--repeat", 4, 5)
    assert set(map(kind_words, KINDS)) <= above | set(player.window.canvas.lines)
