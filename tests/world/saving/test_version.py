"""A log is replayed on trust while the stamp of the rules is the same, so equal stamps must play alike."""

import subprocess
import sys

from citysim_app.history.upgrades import UPGRADES
from citysim_app.world.commands import News, StartEvent
from citysim_app.world.commands.model import Appraise
from citysim_app.world.decisions import questions
from citysim_app.world.founding import new_world
from citysim_app.world.rules.constants import Constants
from citysim_app.world.saving import catching_up, version
from citysim_app.world.state import snapshot
from tests.helpers import policy, pulling, skip

# Replace both together, and never the hash alone.
STAMP, HASH = "7.b7002e42", "4ae27c593428bb86"


def known_run(layout):
    """Three days that hold a year, with every kind of event, news, and an instinct for every decision."""
    constants = Constants(beat_minutes=15, days_per_year=4, intrigues=10, storyteller="eventful")
    world = new_world.found(layout, 60, 1, constants)
    for name in sorted(questions.KINDS):
        policy(world, name).apply(world)
    Appraise(
        story=News(text="The cafe has cake.", to=[0, 1]).apply(world),
        effects=[pulling(80, place_kind="cafe")],
    ).apply(world)
    for kind in world.rules.events:
        catching_up.apply_if_possible(world, StartEvent(kind=kind.key))
        skip(world, 90)
    return snapshot.state_hash(skip(world, 3 * 1440 - world.tick))[:16]


def test_rules_that_play_differently_have_another_stamp(town_layout):
    found = version.text(), known_run(town_layout)
    assert found[0] == STAMP, f"The rules have a new stamp. Put it here with its hash: {found}"
    assert found[1] == HASH, "The known run ends otherwise. Raise RULES_VERSION in world/saving/version.py."


def test_the_stamp_does_not_depend_on_what_else_is_imported():
    script = "from citysim_app.world.saving import version; print(version.text())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == version.text()


def test_upgrades_are_in_the_order_of_their_rules():
    versions = [upgrade.rules_version for upgrade in UPGRADES]
    assert versions == sorted(versions) and versions[-1] <= version.RULES_VERSION
