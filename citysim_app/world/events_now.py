"""What the events under way mean for everyone."""

from citysim_app.world.state import World


def outing_percent(world: World) -> int:
    """How willing people are to be out of doors."""
    under_way = world.events.kind[world.events.end_tick > world.tick]
    return min((world.rules.events[kind].outing_percent for kind in under_way), default=100)
