"""The overlays that there are, which one is open, and what it shows now."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from citysim_app.ui.drawing.theme import Colour
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.state.world import World
from citysim_app.world.views import social_maps
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.social_maps import Shading

# No scale sets red against green, and a test holds its colours apart for three kinds of colour blindness.
GREY: Colour = (138, 138, 150, 255)
BLUE: Colour = (48, 134, 245, 255)
ORANGE_TO_BLUE = (226, 92, 10, 255), (255, 200, 130, 255), GREY, (170, 222, 255, 255), BLUE
DARK_TO_LIGHT = (
    (141, 25, 148, 255),
    (36, 98, 255, 255),
    (43, 200, 176, 255),
    (222, 188, 46, 255),
    (235, 255, 183, 255),
)
COOL_TO_HOT = (
    (62, 110, 235, 255),
    (176, 76, 150, 255),
    (240, 112, 70, 255),
    (255, 196, 60, 255),
    (255, 255, 215, 255),
)
# While the clock runs, a town is read again after this long, and a city later still.
REREAD_SECONDS, RESIDENTS_READ_A_SECOND = 0.25, 60_000
# From afar, up to this many residents stand out as dots of their own.
MOST_MARKED = 1500
MOST_SUBJECTS = 200


@dataclass(frozen=True)
class Overlay:
    name: str
    label: str
    icon: str
    tip: str
    note: str
    colours: tuple[Colour, ...]
    read: Callable[[World, int], Shading]  # given the subject
    subjects: Callable[[World], dict[int, str]] | None = None  # the first is shown until one is chosen


def _stories(world: World) -> dict[int, str]:
    listed = social_maps.leading_story(world), *social_maps.public_stories(world)[:MOST_SUBJECTS]
    return {story: Stories(world).text[story] for story in listed if story != NOTHING}


OVERLAYS = (
    Overlay(
        "story",
        "Who knows",
        "story",
        "Who knows a story, and from whom",
        "Lines narrow from teller to hearer. A home is coloured if someone in it knows.",
        (GREY, BLUE, (244, 240, 232, 255), (255, 170, 20, 255)),
        social_maps.story,
        _stories,
    ),
    Overlay(
        "opinion",
        "Opinion",
        "opinion",
        "What residents think of a topic",
        "A home shows its residents' mean.",
        ORANGE_TO_BLUE,
        social_maps.opinion,
        lambda world: {number: sentence(topic.key) for number, topic in enumerate(world.rules.topics)},
    ),
    Overlay(
        "friendships",
        "Friendships",
        "friendships",
        "Who is friends with whom, and who has nobody",
        "Lines join friends in view. Select someone to see all of theirs.",
        DARK_TO_LIGHT,
        lambda world, _: social_maps.friendships(world),
    ),
    Overlay(
        "wealth",
        "Wealth",
        "windfall",
        "Rich and poor households",
        "Savings, homes and firms, less debts, in fifths of the residents.",
        DARK_TO_LIGHT,
        lambda world, _: social_maps.wealth(world),
    ),
    Overlay(
        "mood",
        "Mood",
        "mood",
        "Who is cheerful, and who is low",
        "A home shows its residents' mean.",
        ORANGE_TO_BLUE,
        lambda world, _: social_maps.moods(world),
    ),
    Overlay(
        "illness",
        "Illness",
        "epidemic",
        "Who is ill, about to be, or immune",
        "A home shows its worst case.",
        (GREY, BLUE, (255, 236, 130, 255), (232, 80, 30, 255)),
        lambda world, _: social_maps.illness(world),
    ),
    Overlay(
        "traffic",
        "Traffic",
        "traffic",
        "Where people walk",
        "Routes over a tile, and the tiles with that many. Walkers are white.",
        COOL_TO_HOT,
        lambda world, subject: social_maps.traffic(world, under_way=bool(subject)),
        lambda world: {0: "Everyone's latest walk", 1: "Walks under way"},
    ),
)


class Reading:
    """An overlay at one moment. What drawing needs is worked out once."""

    def __init__(self, overlay: Overlay, subjects: dict[int, str], subject: int, shading: Shading) -> None:
        self.overlay, self.subjects, self.subject, self.shading = overlay, subjects, subject, shading
        self.counts = shading.counts
        # After the bands: walkers in the traffic, and NOTHING.
        self.palette = np.array([*overlay.colours, (255, 255, 255, 255), GREY], np.uint8)
        self.stands_out = (self.palette != GREY).any(axis=1)

    def tints(self, residents: Array) -> Array:
        return self.palette[self.shading.of_resident[residents]] / 255

    @cached_property
    def marked(self) -> Array:
        return np.flatnonzero(self.stands_out[self.shading.of_resident])

    @cached_property
    def crowd_pixels(self) -> Array | None:
        """For the crowd from afar. None where dots, or the streets, say it better."""
        if len(self.marked) <= MOST_MARKED or self.shading.of_cell is not None:
            return None
        return (self.palette.view(np.uint32)[:, 0] * self.stands_out)[self.shading.of_resident]

    @cached_property
    def with_lines(self) -> Array:
        linked = self.shading.linked
        return np.empty(0, np.int64) if linked is None else np.flatnonzero(linked.max(axis=1) >= 0)


class Overlays:
    def __init__(self, play: Play) -> None:
        self._play = play
        self.current: Overlay | None = None
        self.chosen: dict[str, int] = {}  # subjects, by overlay
        self._reading: Reading | None = None
        self._world: World | None = None
        self._read_for: object = None
        self._read_at = 0, 0.0  # the tick, and the time

    def toggle(self, overlay: Overlay) -> None:
        self.current = None if overlay is self.current else overlay

    def cycle(self) -> None:
        ring = None, *OVERLAYS
        self.current = ring[(ring.index(self.current) + 1) % len(ring)]

    def choose(self, subject: int) -> None:
        if self.current:
            self.chosen[self.current.name] = subject

    def show_story(self, story: int) -> None:
        self.current = OVERLAYS[0]
        self.choose(story)

    @property
    def story(self) -> int | None:
        """The one that the overlay shows, or would."""
        known = _stories(self._play.world)
        return chosen if (chosen := self.chosen.get("story")) in known else next(iter(known), None)

    def read(self) -> Reading | None:
        play, world, overlay = self._play, self._play.world, self.current
        if overlay is None:
            self._reading = self._world = None
            return None
        chosen, (tick, then) = self.chosen.get(overlay.name), self._read_at
        situation = overlay, chosen, play.edits, world.population, len(Places(world))
        rest = REREAD_SECONDS + world.population / RESIDENTS_READ_A_SECOND
        is_stale = tick != world.tick and (play.halted or time.monotonic() - then > rest)
        if world is not self._world or situation != self._read_for or is_stale:
            subjects = overlay.subjects(world) if overlay.subjects else {}
            subject = chosen if chosen is not None and chosen in subjects else next(iter(subjects), NOTHING)
            self._reading = Reading(overlay, subjects, subject, overlay.read(world, subject))
            self._world, self._read_for, self._read_at = world, situation, (world.tick, time.monotonic())
        return self._reading
