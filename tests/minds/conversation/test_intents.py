import numpy as np
import pytest

from citysim_app.llm import ModelError
from citysim_app.minds.conversation import intents, sorting


def by_wording(text):
    work = intents.of(text)
    next(work)
    with pytest.raises(StopIteration) as finished:
        work.throw(ModelError("no embedder"))
    return finished.value.value[0][0]


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("I'm sure it will all turn out right", "kindness"),
        ("so are you an AI", "unreal"),
        ("how was your trip to Norway", "event"),
        ("but why is that", "why"),
        ("how did you and Sam meet", "met"),
        ("do you like your job then", "job_view"),
        ("tell me a good joke", "joke"),
        ("do you have any chidren", "children"),
    ],
)
def test_a_new_wording_is_understood_even_without_an_embedder(text, intent):
    assert by_wording(text) == intent


@pytest.mark.parametrize("text", ["", "?", "'", "\U0001f600"])
def test_a_line_without_words_has_a_wording(text):
    assert np.isfinite(sorting.wording_of(text)).all()


def test_the_kind_of_apostrophe_makes_no_difference():
    assert np.array_equal(sorting.wording_of("What\u2019s up"), sorting.wording_of("whats up"))
