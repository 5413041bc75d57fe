"""What the catalogue gives the two in a scene to say, and what counts as saying it."""

import re

import pytest

from citysim_app.minds.checks import form, word_checks
from citysim_app.minds.tasks.talk import speech
from citysim_app.world.commands import MakeMove
from citysim_app.world.residents import ties
from citysim_app.world.rules.lives import NEXT_TURN
from citysim_app.world.views.lives import meetings
from tests.helpers import run

BRIEF = "You still owe Ida $80. I cannot wait. Will you pay her?"


def test_every_scene_has_briefs_that_can_be_said(context):
    rules = context.world.rules
    spoken = [
        move for move, stakes in zip(rules.moves, rules.move_columns.spoken_stakes, strict=True) if stakes
    ]
    everything = [each.says for move in spoken for each in (move, *move.outcomes)]
    for says in everything + [concern.says for concern in rules.concerns if concern.matter]:
        for turn in re.split(rf" \| |{NEXT_TURN}", re.sub("{why}|{latest}", "", says)):
            brief = re.sub(r"\{\S+?\}", "Ida Bell", turn).strip()
            assert len(word_checks.words_of(brief)) > 1 and not word_checks.loops(brief), says
            assert all(form.is_kept(each, each) for each in (brief, *speech.pieces(brief)))


@pytest.mark.parametrize(
    ("line", "is_the_same"),
    [
        ("Look, you still owe Ida $80, and I simply can't wait. Will you pay her?", True),
        ("I still owe Ida $80. I cannot wait. Will you pay her?", False),
        ("You still owe Ida $8. I cannot wait. Will you pay her?", False),
        ("You still owe Ida $80. I can wait. Will you pay her?", False),
        ("You don't still owe Ida $80. I cannot wait. Will you pay her?", False),
        ("You still owe Ida $80. I cannot wait. You will pay her.", False),
        ("", False),
    ],
)
def test_a_line_must_have_its_briefs_people_and_sums_the_right_way_round(line, is_the_same):
    assert form.is_kept(BRIEF, line) == is_the_same
    assert not form.is_kept("I wanted you to myself.", "I wanted you to yourself.")


def errand(world):
    one, other = run(world, 180).adults[[0, 5]].tolist()
    MakeMove(resident=one, move="have_a_word", other=other).apply(world)
    return one, other, world.rules.lives.move_ids["have_a_word"]


def test_a_reply_gives_a_reason_only_if_it_is_so(context):
    one, other, move = errand(world := context.world)
    snub = meetings.Ending(world.rules.lives.first_outcomes[move] + 2, "change the subject", ("Busy. {why}",))
    assert "like you" not in snub.briefs(meetings.meeting(world, one))[0]
    world.ties.other[other, 0], world.ties.liking[other] = one, ties.SOURED
    assert snub.briefs(meetings.meeting(world, one)) == ["Busy. I do not much like you."]


def test_a_catalogue_without_briefs_still_has_something_to_say(context):
    one, other, _ = errand(world := context.world)
    moves = tuple(
        move.model_copy(
            update={"says": "", "outcomes": tuple(o.model_copy(update={"says": ""}) for o in move.outcomes)}
        )
        for move in world.rules.moves
    )
    world.rules = type(world.rules).model_validate(world.rules.model_dump() | {"moves": moves})
    while (number := meetings.conversation_of(world, one)) is None:
        run(world, 1)
    meeting = meetings.meeting(world, one)
    assert (meeting.other, meeting.opening) == (other, ("I want to talk to you.",))
    assert meetings.ending(run(world, 20), number).briefs(meeting)[0]
