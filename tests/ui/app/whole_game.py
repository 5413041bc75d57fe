"""A newcomer's first game, from the real entry point to Ctrl+Q. `test_whole_game.py` runs it as a program."""

import os
import subprocess
import sys
import threading
import traceback

from citysim_app.cli.main import main
from citysim_app.ui.app import launch
from citysim_app.world.space import places
from tests.ui.conftest import Player

drawn, acted = threading.Semaphore(0), threading.Semaphore(0)


class Guest(Player):
    """Leaves the frames to the game's own loop, and acts between them."""

    def frames(self, count):
        for _ in range(count + 1):
            acted.release()
            drawn.acquire()


def play_a_game(player):
    play = player.play
    player.until(lambda: player.window.game.tour.scene)
    player.press("Pause")
    player.press("Skip the tour")
    opened = play.city.tick
    player.click_tile(play.world.walks.cell[0])
    who = play.city.resident(play.selected)
    assert who.name in player.words
    player.press("Memories")
    assert who.memories[-1].text[:12] in player.words

    player.do("key", "n")
    player.type("The cafe has free cake.\n")
    player.until(lambda: play.world.stories.appraised.tolist() == [True])
    player.press("10x")
    player.until(lambda: play.city.tick >= opened + 20)
    player.press("Pause")
    before = play.city.tick
    player.choose_event("Fire")
    player.click_tile(play.world.places.cell[places.find(play.world, "cafe")])
    assert len(play.world.events) == 1
    player.do("key", "ctrl+s")
    assert "Saved Town 1" in player.words

    timeline, y = player.window.timeline, player.window.height - 44
    player.move(timeline.x_of(before), y)
    player.do("mousedown", 1)
    player.move(timeline.x_of(before // 2), y)
    player.do("mouseup", 1)
    assert (play.city.tick < before, len(play.world.events)) == (True, 0)
    rewound = play.city.tick

    for name in ("Worlds", "New world", "Create the world"):
        player.press(name)
    player.until(lambda: play.city.path.stem == "Town 2")
    player.press("Worlds")
    player.press("Town 1")
    player.until(lambda: play.city.path.stem == "Town 1")
    assert (play.city.tick, len(play.city.branches)) == (rewound, 2)


def open_and_play(play, open_window=launch.open_window):
    window = open_window(play)
    flip = window.flip

    def flip_and_wait():
        flip()
        drawn.release()
        acted.acquire()

    def script():
        drawn.acquire()
        try:
            play_a_game(Guest(window))
        except BaseException:  # noqa: BLE001
            traceback.print_exc()
            os._exit(1)
        window.flip = flip
        acted.release()
        subprocess.run(["xdotool", "key", "ctrl+q"], check=True)

    window.flip = flip_and_wait
    threading.Thread(target=script, daemon=True).start()
    return window


if __name__ == "__main__":
    launch.open_window = open_and_play
    sys.exit(main(["--model", "tiny"]))
