import pytest

from citysim_app.world.commands import EditProfile
from citysim_app.world.views.lives import mentions
from tests.helpers import town_of

NAMES = (
    "Rose Park",
    "Will Price",
    "May Snow",
    "Zoë Brändle",
    "Mary Ann O'Neil-Hart",
    "Quillon Ash",
    "Quillon Dray",
)


@pytest.fixture(scope="module")
def named(town_layout):
    world = town_of(town_layout)
    for number, name in enumerate(NAMES):
        EditProfile(resident=number, field="name", value=name).apply(world)
    world.people.given_name[8] = world.name_id("Heron")
    world.people.given_name[7] = world.name_id("林小舟")
    return world


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rose Park has been stealing in the park", [("Rose Park", 0)]),
        ("ROSE PARK ROBS PENNY BANK", [("ROSE PARK", 0), ("PENNY BANK", "Penny Bank")]),
        ("rose stole will price's bike", [("rose", 0), ("will price", 1)]),
        ("Will loves May", [("Will", 1), ("May", 2)]),
        ("Rose's cake is at Riverside Park", [("Rose", 0), ("Riverside Park", "Riverside Park")]),
        ("tell rose that zoe is ill", [("rose", 0), ("zoe", 3)]),
        ("Mrs Brandle and Zoe\u0308", [("Brandle", 3), ("Zoe\u0308", 3)]),
        ("mary ann o\u2019neil-hart wins", [("mary ann o\u2019neil-hart", 4)]),
        ("林小舟偷了钱", [("林小舟", 7)]),
        ("rats at the copper kettle", [("copper kettle", "Copper Kettle Cafe")]),
        (
            "Fire guts the Starlight and 3 Willow Lane",
            [("Starlight", "Starlight Cinema"), ("3 Willow Lane", "3 Willow Lane")],
        ),
        ("Prices rose, and it may snow in May", []),
        ("Will the price rise? Prices rose, and snow will fall in May.", []),
        ("Prices Rose Sharply Near Park", []),
        ("May I pick a rose in the Park?", []),
        ("Quillon Dray moved to Heron Walk", [("Quillon Dray", 6)]),
        ("", []),
    ],
)
def test_names_are_linked_and_ordinary_words_are_not(named, text, expected):
    found = mentions.find(named, text)
    linked = [each.resident if each.place is None else named.places.name[each.place] for each in found]
    assert list(zip([text[each.start : each.end] for each in found], linked, strict=True)) == expected


def test_a_shared_name_is_ambiguous_and_is_not_the_hearer_s_own(named):
    assert mentions.find(named, "Quillon left") == [mentions.Mention(0, 7, 5, None, True)]
    assert mentions.find(named, "Quillon left", near=5)[0].resident == 6
    assert mentions.find(named, "Quillon Dray left") == [mentions.Mention(0, 12, 6, None, False)]
