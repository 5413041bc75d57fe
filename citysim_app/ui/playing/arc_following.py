"""Keeps up with one story: whom the camera should be on, and how fast the clock may run."""

from enum import IntEnum

from citysim_app.world.state.world import World
from citysim_app.world.views.lives import scenes

# They are watched for a moment after they have parted.
LINGERING_MINUTES = 2


class Nearness(IntEnum):
    FAR = 0
    ON_THE_WAY = 1
    AT_HAND = 2


class ArcFollowing:
    def __init__(self, arc: int) -> None:
        self.arc = arc
        self.lead: int | None = None
        self.nearness = Nearness.FAR
        # The player may look elsewhere, or hurry on. That lasts until the next scene draws near.
        self.has_the_camera = self.has_the_clock = True
        self.is_skipping = False  # to the next scene

    def look(self, world: World) -> bool:
        """Call before every tick. Says whether the next scene has drawn nearer."""
        before = self.lead, self.nearness
        watched = self.lead if self.nearness == Nearness.AT_HAND else None
        if watched is not None and world.tick < scenes.until_tick(world, watched) + LINGERING_MINUTES:
            return False
        if approach := scenes.next_of(world, self.arc):
            self.lead = approach.resident
            self.nearness = Nearness.AT_HAND if approach.is_at_hand else Nearness.ON_THE_WAY
        else:
            self.lead, self.nearness = None, Nearness.FAR
        self.is_skipping &= self.nearness != Nearness.AT_HAND
        if self.lead != before[0] or self.nearness > before[1]:
            self.has_the_camera = self.has_the_clock = True
        return self.nearness > before[1]
