"""Stories that older rules appraised, and events that they began, go on as they would have."""

import json

import numpy as np

from citysim_app.history import upgrading
from citysim_app.world.commands import News, StartEvent
from citysim_app.world.commands.base import parse
from citysim_app.world.daily import leanings
from citysim_app.world.residents import stories
from citysim_app.world.saving import effects_upgrade, state_checks
from citysim_app.world.space import places
from citysim_app.world.state import snapshot
from citysim_app.world.town import events_now, seasons
from citysim_app.world.views.story import Story
from tests.helpers import skip


def as_rules_6_stored_it(world, **columns):
    state = {name: values for name, values in snapshot.take(world).items() if not name.startswith("effects.")}
    return upgrading.restore(
        state | {f"stories.{name}": np.array(values, np.int32) for name, values in columns.items()}, 6
    )


def test_a_stored_pull_and_an_event_under_way_still_act(town):
    cafe, bank = places.find(town, "cafe"), town.rules.topic_ids["the bank"]
    StartEvent(kind="blizzard", strength=50).apply(town)
    rats, scare = (News(text=text).apply(town) for text in ("Rats!", "The bank is broke."))
    town.stories.appraised[:] = True
    world = as_rules_6_stored_it(
        skip(town, 30), topic=[-1, 0, bank], place=[-1, cafe, -1], pull=[0, -70, -80]
    )
    believers = stories.holders(world, rats, stories.CERTAIN)
    assert set(leanings.sway(world, believers, np.full((len(believers), 1), cafe))[1].ravel()) == {70}
    assert [(Story(world, n).about, Story(world, n).pull) for n in (rats, scare)] == [
        (world.places.name[cafe], -70),
        ("the bank", -80),
    ]
    assert (events_now.outing_percent(world), seasons.weather(world).key) == (57, "snow")
    assert state_checks.flaw(world) is None
    assert skip(world, 240).days.withdrawals_cents[-1] > 0
    assert events_now.outing_percent(skip(world, 1440 - world.tick)) == 100


def test_a_logged_appraisal_becomes_effects(town):
    first, second = (News(text=text).apply(town) for text in ("Rain.", "A party, and no rain."))
    logged = {
        "type": "appraise",
        "story": second,
        "topic": 2,
        "place": 5,
        "pull": 0,
        "gathering_tick": 700,
        "refutes": first,
        "interest": 9,
    }
    effects_upgrade.change_appraisal(logged)
    parse(json.dumps(logged)).apply(town)
    story = Story(town, second)
    assert (story.gathering_tick, story.refutes, story.about) == (700, first, town.places.name[5])
