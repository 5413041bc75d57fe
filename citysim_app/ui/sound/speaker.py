"""Plays the mixer's sound. Without a sound device it does nothing, and says nothing."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from citysim_app.ui.sound.soundscape import RATE, Mixer

STANDARD_ERROR = 2
BYTES_A_SAMPLE = 2


@contextlib.contextmanager
def _hushed() -> Iterator[None]:
    """ALSA and OpenAL write straight to the descriptor when they find no device."""
    try:
        kept = os.dup(STANDARD_ERROR)
    except OSError:  # a windowed program may have none
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STANDARD_ERROR)
        yield
    finally:
        os.dup2(kept, STANDARD_ERROR)
        os.close(kept)


def open_device() -> bool:
    """Whether there is one. Importing arcade looks for one aloud, so call this before anything else does."""
    with _hushed():
        # arcade first, since it sets pyglet's options.
        import arcade  # noqa: F401
        import pyglet.media

        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    return "silent" not in type(driver).__module__


def _player_of(mixer: Mixer) -> Any:
    from pyglet.media import Player, StreamingSource
    from pyglet.media.codecs import AudioData, AudioFormat

    class Endless(StreamingSource):
        audio_format: Any = AudioFormat(channels=1, sample_size=8 * BYTES_A_SAMPLE, sample_rate=RATE)

        def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData:
            data = mixer.take(max(int(num_bytes) // BYTES_A_SAMPLE, 1)).tobytes()
            return AudioData(data, len(data))

    player = Player()
    player.queue(Endless())
    return player


class Speaker:
    def __init__(self) -> None:
        self.works = open_device()
        self._mixer = Mixer()
        self._player: Any = None

    def play(self, loudness: dict[str, float], volume: float) -> None:
        """`volume` is from 0 to 1. At 0 the device is left alone."""
        if not self.works or not (volume or self._player):
            return
        self._mixer.wanted = loudness
        try:
            self._player = player = self._player or _player_of(self._mixer)
            if player.volume != volume:
                player.volume = volume
            if player.playing != bool(volume):
                player.play() if volume else player.pause()
        except Exception:  # noqa: BLE001
            # Each driver has its own errors for a device that is unplugged, and none is worth a game.
            self.close()

    def close(self) -> None:
        player, self._player, self.works = self._player, None, False
        if player:
            with contextlib.suppress(Exception):
                player.delete()
