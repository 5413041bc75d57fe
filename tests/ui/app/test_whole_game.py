import subprocess
import sys
from pathlib import Path

from citysim_app.engine.city import verify


def test_a_whole_game_from_launch_to_quit_says_nothing_on_standard_error(screen, home):
    command = [sys.executable, "-m", "tests.ui.app.whole_game"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, timeout=600)
    assert (done.stderr, done.returncode) == ("", 0)
    assert verify(home / "worlds" / "Town 1.city").ok
