"""Words are held to their brief."""

import pytest

from citysim_app.llm import WriteJob
from citysim_app.minds.checks import grounding
from citysim_app.minds.prompts import templates
from citysim_app.minds.running import briefs, manners
from citysim_app.minds.running.context import RICH
from citysim_app.minds.running.writing import held_to
from citysim_app.minds.tasks import thoughts
from citysim_app.world.commands import EditProfile, Effect, News
from citysim_app.world.commands.model import Think
from citysim_app.world.residents import demeanour
from citysim_app.world.views.resident import Resident
from tests.minds.prompts.test_prompts import only, play

NOTE = "I lent Ida my ladder, and Ida broke it. I am still cross."
JOB = WriteJob(templates.load().thought.plain_prefix, NOTE, 30, (), 0, 0)


def test_a_fact_of_the_examples_is_not_borrowed_unless_the_brief_has_it_too():
    assert grounding.borrows("I miss that barge.", NOTE, JOB.prefix)
    assert not grounding.borrows("I miss that barge.", "I sold my barge.", JOB.prefix)


def test_the_vocabulary_is_the_brief_and_free_words_unless_a_setting_may_need_others():
    words = held_to(templates.load(), JOB, NOTE).vocabulary.split()
    assert [word in words for word in ("ladders", "miss", "barge")] == [True, True, False]
    for overrides in ('tone = "They speak French."', "keeps_to_the_brief = false"):
        assert held_to(templates.load(overrides), JOB, NOTE) == JOB


@pytest.mark.parametrize("manner", demeanour.CATALOGUE)
def test_every_manner_has_examples_and_openers(context, manner):
    world = context.world
    EditProfile(resident=0, field="manner", value=manner).apply(world)
    assert '""' not in manners.examples(world, 0, context.frames.thought.in_their_manner) != ""
    assert "''" not in manners.beginning(context, 0, 5)


def test_alarming_news_is_something_else_to_each_and_no_two_think_alike(context, monkeypatch):
    world, context.richness = context.world, RICH
    News(text="The dam has burst.", effects=[Effect(kind="leave_town", strength=80)]).apply(world)
    story, adults = len(world.stories) - 1, world.adults.tolist()
    assert len({briefs.stake_in(world, Resident(world, who), story) for who in adults}) > len(adults) // 2
    monkeypatch.setattr(briefs, "drawn", lambda every, seed: briefs.Brief("news", "The dam has burst.", 1))
    first, second = (play(thoughts.think(context, who), "Oh no, the dam has burst!")[0] for who in adults[:2])
    assert (len(only(Think, first)), len(only(Think, second))) == (1, 0)


def test_a_users_own_frame_without_the_brief_is_not_held_to_it(context):
    context.frames = templates.load('[thought]\nsentences = ["{name} is {doing}."]')
    steps = play(thoughts.think(context, 0), "What a fine morning for a stroll.")[0]
    assert (only(WriteJob, steps)[0].vocabulary, len(only(Think, steps))) == ("", 1)
