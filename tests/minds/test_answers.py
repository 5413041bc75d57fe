import pytest
from hypothesis import given
from hypothesis import strategies as st

from citysim_app.llm import Scores, Writing
from citysim_app.minds import answers, attention, prompts
from citysim_app.world import decisions, places
from citysim_app.world.commands import Answer, StartEvent, Think
from citysim_app.world.views import Place
from tests.helpers import run


@given(st.lists(st.floats(max_value=0, min_value=-1e6), min_size=2, max_size=5))
def test_any_scores_make_a_valid_answer_that_keeps_their_order(scores):
    weights = Answer(
        question=0, weights=answers.weights(Scores(tuple(scores), (-3.0,) * len(scores), 0, 0))
    ).weights
    assert weights[scores.index(max(scores))] == max(weights)


@pytest.mark.parametrize(
    ("text", "finished", "kept"),
    [
        (" What a  fine\x00 day. ", True, "What a fine day."),
        ("What a fine day. I think that", False, "What a fine day."),
        ("and then and so and", False, None),
        ("I want to go home. I want to go home.", True, None),
        ("Oh. My stomach is rumbling all the way to work.", True, None),
    ],
)
def test_thoughts_are_whole_sentences_that_neither_loop_nor_copy(world, text, finished, kept):
    assert answers.thought(prompts.thought_job(world, 0, 1), Writing(text, finished, 0, 0)) == kept


def test_a_prompt_holds_only_what_that_resident_knows(world):
    cafe = places.find(run(world, 330), "cafe")
    witness, far = (
        Place(world, cafe).present[0],
        int(world.distance(world.walks.cell, world.places.cell[cafe]).argmax()),
    )
    StartEvent(kind="fire", place=cafe).apply(world)
    assert "fire" in prompts.thought_job(world, witness, 1).prompt
    assert "fire" not in prompts.thought_job(world, far, 1).prompt


def test_the_selected_resident_goes_first_and_nobody_is_starved(world):
    rows = decisions.awaiting_answer(run(world, 5))
    chosen = int(world.questions.resident[rows[3]])
    assert attention.next_question(world, attention.Focus(selected=chosen), (), 0) == rows[3]
    run(world, 500)
    served = set()
    while (resident := attention.next_thinker(world, attention.Focus(in_view=(1, 2, 3)), ())) is not None:
        Think(resident=resident, text="Something.").apply(world)
        served.add(resident)
    assert len(served) >= 95
