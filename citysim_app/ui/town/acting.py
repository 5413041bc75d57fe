"""How scenes and errands look: where people stand, whom they face, and what they show."""

import math
from collections.abc import Callable

import numpy as np

from citysim_app.ui.town.crowd import Blocking, Crowd
from citysim_app.ui.town.figures import sprite_at
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import scenes
from citysim_app.world.views.lives.scenes import Gathering, Scene

# A view of a city can hold more than anyone could watch.
MOST_SCENES = 24
ABOVE_THE_HEAD, POP_SECONDS = 0.98, 0.25


def _hop(seconds: float) -> tuple[float, float]:
    return 0, abs(math.sin(seconds * 6)) * 0.16


def _sway(seconds: float) -> tuple[float, float]:
    return 0.08 + math.sin(seconds * 2.5) * 0.05, 0


def _stamp(seconds: float) -> tuple[float, float]:
    return max(math.sin(seconds * 5), 0) * 0.14, abs(math.sin(seconds * 15)) * 0.06


def _recoil(seconds: float) -> tuple[float, float]:
    return -0.12 + math.sin(seconds * 12) * 0.04 * (seconds % 1.6 < 0.8), 0


def _sob(seconds: float) -> tuple[float, float]:
    return -0.05, -0.06 + (math.sin(seconds * 11) > 0) * 0.06


def _lean(seconds: float) -> tuple[float, float]:
    return 0.15, (math.sin(seconds * 7) > 0) * 0.05


def _nod(seconds: float) -> tuple[float, float]:
    return 0, (math.sin(seconds * 5) > 0.5) * 0.06


# Tiles towards the other, and up, by the emote that goes with it.
GESTURES: dict[str, Callable[[float], tuple[float, float]]] = {
    **dict.fromkeys(("laugh", "star"), _hop),
    **dict.fromkeys(("heartbreak", "tears"), _sob),
    **dict.fromkeys(("gift", "handshake", "money", "whisper"), _lean),
    **dict.fromkeys(("talk", "worry"), _nod),
    "heart": _sway,
    "anger": _stamp,
    "no": _recoil,
}


class Acting:
    """The world is read once a tick, for those in view. Only the motion follows the frames."""

    def __init__(self) -> None:
        self.scenes: list[Scene] = []
        self.gatherings: list[Gathering] = []
        self.blocking = Blocking({}, {})
        self._errands: dict[int, str] = {}
        self._read_for: object = None
        # It runs while the clock is stopped too, so that a moment of the past is no dead picture.
        self._seconds = 0.0
        self._shown_since: dict[tuple[int, str], float] = {}

    def pass_time(self, seconds: float) -> None:
        self._seconds += seconds

    def read(self, world: World, moment: object, residents: Array) -> None:
        if self._read_for == (key := (moment, residents.tobytes())):
            return
        self._read_for = key
        self.scenes = scenes.under_way(world, residents, MOST_SCENES)
        self.gatherings = scenes.gatherings(world, residents)
        self._errands = scenes.errand_emotes(world, residents)
        faces, beside = dict[int, int](), dict[int, int]()
        for gathering in self.gatherings:
            faces |= dict.fromkeys(gathering.guests, gathering.hosts[0])
        for scene in self.scenes:
            faces |= dict.fromkeys(scene.onlookers, scene.one)
        pairs = [(each.hosts[0], each.hosts[1]) for each in self.gatherings if len(each.hosts) > 1]
        for one, other in pairs + [(each.one, each.other) for each in self.scenes if each.other is not None]:
            faces[one], faces[other], beside[one] = other, one, other
        self.blocking = Blocking(faces, beside)
        shown = [(who, emote) for who, emote, _ in self._parts() if emote]
        self._shown_since = {each: self._shown_since.get(each, self._seconds) for each in shown}

    def _parts(self) -> list[tuple[int, str | None, int | None]]:
        """Who, what they show, and to whom."""
        return [(each.one, each.emote, each.other) for each in self.scenes] + [
            (each.other, each.reply_emote, each.one) for each in self.scenes if each.other is not None
        ]

    @property
    def players(self) -> list[int]:
        return [who for who, _, _ in self._parts()]

    @property
    def marked(self) -> list[int]:
        """Those who have no room over their heads for anything else."""
        return [*self.players, *self._errands]

    def gesturing(self, crowd: Crowd) -> Crowd:
        if not self.scenes:
            return crowd
        moved = crowd.only(np.arange(len(crowd.residents)))
        for who, emote, other in self._parts():
            if emote and (row := crowd.row_of(who)) is not None and not crowd.walking[row]:
                forward, up = GESTURES[emote](self._seconds + who)
                moved.positions[row] += forward * self._side_of(crowd, other, row), -up
        return moved

    def _side_of(self, crowd: Crowd, other: int | None, row: int) -> float:
        point = None if other is None else crowd.position_of(other)
        return float(np.sign(point[0] - crowd.positions[row, 0])) if point else 0

    def emotes(self, crowd: Crowd, visible: Array) -> list[Array]:
        drawn, bob = [], math.sin(self._seconds * 4) * 0.05
        for who, wish in self._errands.items():
            if (row := crowd.row_of(who)) is not None and visible[row] and who not in self.players:
                x, y = crowd.positions[row]
                drawn.append(sprite_at(f"means_{wish}", x, y - ABOVE_THE_HEAD + bob))
        unsettled = {each.other for each in self.scenes if not each.is_settled}
        for who, emote, other in self._parts():
            if (row := crowd.row_of(who)) is None or not visible[row]:
                continue
            x, y = crowd.positions[row]
            point = None if other is None else crowd.position_of(other)
            # Where one stands below the other, their bubble must not hide the other's face.
            if point and abs(point[0] - x) < 0.6 and point[1] < y:
                x, y = x + 0.9, y + 0.6
            # Those who wait to reply are thinking, and so are those who have nobody to talk to.
            if (emote, other) == ("talk", None) or (not emote and who in unsettled):
                drawn.append(sprite_at("emote_think", x, y - ABOVE_THE_HEAD))
            elif emote:
                age = min((self._seconds - self._shown_since[who, emote]) / POP_SECONDS, 1)
                scale = 1 + 0.4 * math.sin(age * math.pi)
                drawn.append(sprite_at(f"shows_{emote}", x, y - ABOVE_THE_HEAD, scale=scale))
        return drawn
