"""The town's sounds, each a loop made from noise and sine waves, and their mixing."""

from collections.abc import Callable
from functools import cache

import numpy as np

from citysim_app.world.core.arrays import Array

RATE, LOOP_SECONDS = 22_050, 12
LENGTH = RATE * LOOP_SECONDS
# Semitones above the tune's lowest note.
PENTATONIC = 0, 2, 4, 7, 9, 12, 14, 16
Random = np.random.Generator


def _noise(random: Random, low: float, high: float) -> Array:
    """Between two pitches. Made from its spectrum, so that its end joins its beginning."""
    pitch = np.fft.rfftfreq(LENGTH, 1 / RATE)
    shape = 1 / (1 + (low / np.maximum(pitch, 1e-3)) ** 4) / (1 + (pitch / high) ** 4)
    wave = np.fft.irfft(shape * np.exp(2j * np.pi * random.random(len(pitch))), LENGTH)
    return wave / wave.std()


def _swell(random: Random, times_a_second: float) -> Array:
    return 0.5 + 0.5 * np.tanh(_noise(random, times_a_second / 3, times_a_second))


def _add(loop: Array, second: float, sound: Array) -> None:
    loop[(int(second * RATE) + np.arange(len(sound))) % LENGTH] += sound


def _time(seconds: float) -> Array:
    return np.arange(int(seconds * RATE)) / RATE


def _chirp(start_pitch: float, end_pitch: float, seconds: float) -> Array:
    share = _time(seconds) / seconds
    pitch = start_pitch + (end_pitch - start_pitch) * share
    return np.sin(2 * np.pi * pitch.cumsum() / RATE) * np.sin(np.pi * share) ** 2


def _pluck(pitch: float, seconds: float) -> Array:
    time = _time(seconds)
    tone = sum(np.sin(2 * np.pi * pitch * overtone * time) / overtone**2 for overtone in (1, 2, 3))
    return tone * np.minimum(time * 200, 1) * np.exp(-6 * time / seconds)


def _birds(random: Random) -> Array:
    loop = np.zeros(LENGTH)
    for second in random.uniform(0, LOOP_SECONDS, 7):
        pitch = random.uniform(2400, 3900)
        slide = random.uniform(0.75, 1.3)
        length = random.uniform(0.05, 0.13)
        call = _chirp(pitch, pitch * slide, length) * random.uniform(0.3, 1)
        for number in range(random.integers(2, 6)):
            _add(loop, second + number * length * 1.6, call)
    return loop * 0.16


def _crickets(random: Random) -> Array:
    loop = np.zeros(LENGTH)
    for pitch, calls, loudness in ((4300, 19, 0.06), (4700, 26, 0.03)):
        for call, pulse in np.ndindex(calls, 3):
            _add(loop, call * LOOP_SECONDS / calls + pulse * 0.04, _chirp(pitch, pitch, 0.03) * loudness)
    return loop * (0.4 + 0.6 * _swell(random, 0.3))


def _wind(random: Random) -> Array:
    return _noise(random, 90, 380) * (0.03 + 0.09 * _swell(random, 0.35))


def _rain(random: Random) -> Array:
    return _noise(random, 900, 5200) * (0.045 + 0.025 * _swell(random, 30)) + _noise(random, 150, 600) * 0.02


def _thunder(random: Random) -> Array:
    loop, time = np.zeros(LENGTH), _time(6)
    _add(loop, 2, np.minimum(time * 5, 1) * np.exp(-time * 0.9))
    return loop * _noise(random, 30, 130) * (0.08 + 0.16 * _swell(random, 7))


def _voices(random: Random) -> Array:
    """Bands of vowel sounds that come and go at the pace of syllables."""
    vowels = (
        _noise(random, pitch * 0.8, pitch * 1.2) * _swell(random, 5) ** 2 for pitch in (260, 480, 760, 1200)
    )
    return np.average(list(vowels), axis=0, weights=(4, 4, 2, 1)) * 0.2


def _fire(random: Random) -> Array:
    loop, time = _noise(random, 60, 300) * (0.03 + 0.05 * _swell(random, 4)), _time(0.02)
    for second in random.uniform(0, LOOP_SECONDS, 150):
        crackle = random.uniform(-1, 1, len(time)) * np.exp(-time * 350)
        _add(loop, second, crackle * random.random() ** 3 * 0.4)
    return loop


def _music(random: Random) -> Array:
    """A waltz that wanders over five notes."""
    loop, beats, note = np.zeros(LENGTH), 48, 3
    for beat in range(beats):
        second = beat * LOOP_SECONDS / beats
        note = int(np.clip(note + random.choice((-2, -1, 1, 2)), 0, len(PENTATONIC) - 1))
        if beat % 12 < 10:
            _add(loop, second, _pluck(392 * 2 ** (PENTATONIC[note] / 12), 0.6) * 0.1)
        if beat % 3 == 0:
            _add(loop, second, _pluck((98, 147, 131, 147)[beat // 6 % 4], 0.9) * 0.14)
    return loop


SOUNDS: dict[str, Callable[[Random], Array]] = {
    "birds": _birds,
    "crickets": _crickets,
    "wind": _wind,
    "rain": _rain,
    "thunder": _thunder,
    "voices": _voices,
    "fire": _fire,
    "music": _music,
}


@cache
def loop(name: str) -> Array:
    return SOUNDS[name](np.random.default_rng(list(SOUNDS).index(name))).astype(np.float32)


class Mixer:
    """`wanted` has a loudness from 0 to 1 for each sound. It is set on one thread, and read on another."""

    FADE_SECONDS = 1.5

    def __init__(self) -> None:
        self.wanted: dict[str, float] = {}
        self._loudness = dict.fromkeys(SOUNDS, 0.0)
        self._at = 0

    def take(self, count: int) -> Array:
        """The next samples, in 16 bits."""
        mixed, wanted, most = np.zeros(count), self.wanted, count / RATE / self.FADE_SECONDS
        for name, before in self._loudness.items():
            after = self._loudness[name] = before + min(max(wanted.get(name, 0) - before, -most), most)
            if before or after:
                samples = loop(name).take(self._at + np.arange(count), mode="wrap")
                mixed += samples * np.linspace(before, after, count)
        self._at = (self._at + count) % LENGTH
        return (np.tanh(mixed) * 32_767).astype(np.int16)
