"""Which situations instinct practises on, and what it carries over from one to another."""

import numpy as np
import pytest

from citysim_app.minds.learning.fitting import Learner, Lesson
from citysim_app.minds.reading import appraisal
from citysim_app.minds.tasks import deliberation
from citysim_app.world.decisions import facets, instinct, questions

SHY, SOCIABLE, CURIOUS, CALM = 0, 1, 3, 6


@pytest.mark.parametrize("round_", range(3))
def test_every_kind_of_person_is_practised_before_any_comes_again(context, round_):
    people = [deliberation.imagined(context.world, "vote", 8 * round_ + n)[0] for n in range(8)]
    assert sorted(people) == list(range(8))


def test_lessons_of_one_number_share_their_character(context):
    count = len(facets.CHARACTER)
    assert len({deliberation.imagined(context.world, name, 5)[:count] for name in questions.KINDS}) == 1


def test_what_a_first_trait_teaches_counts_for_the_same_trait_in_second_place(context):
    learner = Learner(
        Lesson("retell", (person, trait, CALM), (0, 1), (300 if trait == SOCIABLE else -300, 0))
        for person in range(8)
        for trait in (SHY, SOCIABLE)
    )
    table = np.array(learner.fit(context.world, "retell").log_odds)
    first = instinct.first_features(context.world, questions.KINDS["retell"].facets)

    def eagerness(second_trait):
        tell, keep_quiet = table[instinct.active_features(first, 3, (4, CURIOUS, second_trait))].sum(axis=0)
        return tell - keep_quiet

    assert eagerness(SOCIABLE) > 100 > -100 > eagerness(SHY)


def test_a_story_is_tried_on_listeners_with_every_source_of_news(context):
    sources = [deliberation.imagined(context.world, "believe", n)[-1] for n in appraisal.IMAGINED_LISTENERS]
    assert sorted(sources) == [0, 1, 2, 3]
