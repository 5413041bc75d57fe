"""The work that a frame leaves out must not show."""

import math

import arcade
import numpy as np
import pytest

from citysim_app.ui.app import game
from citysim_app.ui.drawing import quads


@pytest.fixture
def player(start):
    player = start(residents=25)
    player.play.paused, player.play.notice = True, None
    player.window.game.visit(0)
    for entry in ("charts", "feed", "overlay_friendships"):
        player.window.game.run(entry)
    player.frames(12)
    return player


def test_leaving_out_the_tiles_under_panels_changes_no_pixel(player, monkeypatch):
    sparing = player.picture()
    monkeypatch.setattr(quads, "FEWEST_TO_CULL", math.inf)
    assert np.array_equal(player.picture(), sparing)


def test_a_kept_layout_looks_and_clicks_the_same_until_something_changes(player, monkeypatch):
    monkeypatch.setattr(game, "EDITION_SECONDS", math.inf)
    window, fresh = player.window, player.picture()
    hotspots, words = window.canvas.hotspots, player.words
    window.game.draw(untouched=True)
    assert np.array_equal(np.asarray(arcade.get_image().convert("RGB")), fresh)
    assert (window.canvas.hotspots, player.words) == (hotspots, words)
    player.play.select(1)
    window.game.draw(untouched=True)
    assert player.play.city.resident(1).name in window.canvas.lines
