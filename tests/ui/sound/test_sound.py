import os
import subprocess
import sys

import numpy as np
import pytest

from citysim_app.ui.sound import soundscape
from citysim_app.ui.sound.soundscape import RATE, Mixer


@pytest.mark.parametrize("name", soundscape.SOUNDS)
def test_each_sound_is_quiet_and_loops_without_a_click(name):
    loop = soundscape.loop(name)
    assert 0.003 < loop.std() < 0.1
    assert np.abs(loop).max() < 0.8
    assert abs(loop[0] - loop[-1]) <= np.abs(np.diff(loop)).max()


def test_sounds_fade_in_and_out():
    mixer = Mixer()
    assert not mixer.take(RATE).any()
    mixer.wanted = {"rain": 1}
    rising = [mixer.take(RATE // 2).std() for _ in range(3)]
    assert 0 < rising[0] < rising[1] < rising[2]
    mixer.wanted = {}
    assert mixer.take(2 * RATE).any()
    assert not mixer.take(RATE).any()


def test_without_a_sound_device_there_is_no_failure_and_no_complaint(screen):
    program = (
        "import os\n"
        "from citysim_app.ui.sound.speaker import Speaker\n"
        "speaker = Speaker(); speaker.play({'rain': 1}, 0.5); speaker.close(); os.write(2, b'still open')"
    )
    no_device = dict(os.environ, ALSOFT_DRIVERS="none", PULSE_SERVER="unix:/nonexistent")
    done = subprocess.run([sys.executable, "-c", program], env=no_device, capture_output=True, check=True)
    assert done.stderr == b"still open"
