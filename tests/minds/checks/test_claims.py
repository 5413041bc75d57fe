"""With the real checker, and without one."""

import pytest

from citysim_app.llm import CheckJob, EmbedJob, ModelError
from citysim_app.minds.running import claims
from tests.minds.prompts.test_prompts import play

NOTE = "Ida borrowed my ladder, and broke it. I feel let down."


@pytest.fixture
def checked(tiny):
    def run(work):
        answer = None
        try:
            while True:
                answer = tiny._checker().submit(work.send(answer), 0).result(1800)
        except StopIteration as finished:
            return finished.value

    return run


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Hmph. Ida went and broke my ladder, of course. Typical!", None),
        ("Oh dear, my ladder was broken by Ida. I do feel let down.", None),
        ("Ida broke my ladder. It is not the first time.", "Ida broke my ladder."),
        ("Ida broke my ladder. And she's gone now.", "Ida broke my ladder."),
        ("Ida broke my ladder. And you know what? It was her third.", "Ida broke my ladder."),
        ("Ida broke my ladder, but she has paid for a new one.", "Ida broke my ladder."),
        ("Ida broke my ladder. Her brother is a plumber. Ah well.", "Ida broke my ladder."),
        ("Oh dear. Ida never broke my ladder.", ""),
    ],
)
def test_words_end_where_they_stop_following_from_the_brief(checked, text, kept):
    assert checked(claims.founded(text, NOTE)) == (text if kept is None else kept)


def test_a_line_that_leaves_something_out_does_not_tell_all(checked):
    brief = "I need my ladder. The roof is leaking."
    assert checked(claims.tells_all("Look, the roof leaks, and I need my ladder.", brief))
    assert not checked(claims.tells_all("Look, I need my ladder.", brief))
    assert not checked(claims.tells_all("Right, Bea. Right.", "I am grateful.", "Bea"))


def test_an_answer_may_not_take_the_other_side(checked):
    sides = "No, I will not.", "Yes, I will."
    assert checked(claims.leaning("Friday's a good day. I'll be there.", *sides)) < -0.4
    assert checked(claims.leaning("I regret that I must decline.", *sides)) > 0


def test_an_answer_may_not_deny_its_fact(checked):
    fact = "Leila told me that the library has received a gift."
    assert checked(claims.goes_against("The library has not received any gift.", fact))
    assert not checked(claims.goes_against("The library got a gift.", fact))


def test_without_the_checker_nothing_new_may_be_said():
    text = "Ida broke my ladder. She paid for a new one."
    assert play(claims.founded(text, NOTE))[1] == "Ida broke my ladder."


def test_the_checker_takes_any_length_and_no_other_job(tiny):
    (shares,) = (
        tiny._checker().submit(CheckJob((("rain " * 900, "It rains. " * 400),)), 0).result(1800).shares
    )
    assert sum(shares) == pytest.approx(1)
    with pytest.raises(ModelError, match="only check"):
        tiny._checker().submit(EmbedJob(("rain",)), 0).result(1800)
