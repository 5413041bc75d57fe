"""The paper leads with arcs, as far as the town could know them."""

import numpy as np
import pytest

from citysim_app.world.commands import StartEvent
from citysim_app.world.residents import beats, stories
from citysim_app.world.space import places
from citysim_app.world.state.cast import Cast
from citysim_app.world.views import newspaper_facts
from citysim_app.world.views.lives.common_knowledge import FEWEST_FOR_A_RUMOUR


def scene(world, concern, move, one, other, at="park", cause=-1):
    """Its weightiest outcome. Gives the beat's text."""
    lives = world.rules.lives
    outcomes = np.flatnonzero(np.array(lives.move_of_outcome) == lives.move_ids[move]).tolist()
    world.doing.place[one], world.doing.travelling[one] = places.of_kind(world, at)[0], False
    cast = Cast.of(np.array([one]), other=other, concern=lives.concern_ids[concern], cause=cause)
    beats.add(world, cast, max(outcomes, key=lambda each: lives.outcomes[each].stakes), met=True)
    return beats.text(world, len(world.beats) - 1)


def printed(world):
    return " ".join(text for item in newspaper_facts.items(world, 1) for text in (*item.facts, *item.earlier))


def test_an_arc_leads_with_its_story_so_far_unless_the_town_has_graver_news(town):
    one, other = town.adults[:2]
    private = scene(town, "crush", "confide", one, other)
    first = scene(town, "crush", "ask_out", one, other, cause=town.beats.id[-1])
    second = scene(town, "crush", "ask_out", other, one, cause=town.beats.id[-1])
    StartEvent(kind="market_day").apply(town)
    lead = newspaper_facts.items(town, 1)[0]
    assert (lead.facts[0], lead.earlier) == (second, (first,)) and private not in printed(town)
    StartEvent(kind="fire").apply(town)
    assert [item.kind for item in newspaper_facts.items(town, 1)[:2]] == ["fire", "romance"]


@pytest.mark.parametrize(
    ("concern", "move", "at", "is_a_child"),
    [
        ("affair", "tryst", "park", False),
        ("short", "steal", "pub", False),
        ("health_scare", "see_the_doctor", "clinic", False),
        ("crush", "ask_out", "home", False),
        ("crush", "ask_out", "park", True),
    ],
)
def test_a_private_matter_is_printed_only_once_it_has_got_about(town, concern, move, at, is_a_child):
    one, other = town.adults[:2]
    town.people.age[other] = 12 if is_a_child else 30
    before = printed(town)
    scene(town, concern, move, one, other, at)
    story = stories.begin(town, stories.Kind.EVENT, "So it is told.", 5, beat=town.beats.id[-1], source=one)
    stories.learn(town, town.adults[3 : 2 + FEWEST_FOR_A_RUMOUR], story, stories.CERTAIN)
    assert printed(town) == before
    stories.learn(town, town.adults[2:3], story, stories.CERTAIN)
    assert printed(town) == before if is_a_child else "People are saying: So it is told." in printed(town)
