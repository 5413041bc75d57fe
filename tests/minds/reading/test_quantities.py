import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from citysim_app.minds.reading import numbers, times
from citysim_app.world.core import clock
from citysim_app.world.core.clock import DAY, HOUR


@pytest.mark.parametrize(
    ("read", "text", "amount"),
    [
        (numbers.dollars, "At 5 Ana wins $1,500", 1500),
        (numbers.dollars, "two hundred and fifty dollars for 3 people", 250),
        (numbers.dollars, "she inherits $2.5 million", 2_500_000),
        (numbers.dollars, "a 10k prize", 10_000),
        (numbers.people, "For two days, twenty-five newcomers arrive at 7pm", 25),
        (numbers.people, "a dozen refugees", 12),
        (numbers.people, "no one is left", 0),
        (numbers.percent, "bread is up 15 per cent", 15),
        (numbers.percent, "prices have doubled", 100),
        (numbers.percent, "it costs three times as much", 200),
        (numbers.percent, "rents fall by a quarter", 25),
        (numbers.percent, "prices soar", 0),
    ],
)
def test_amounts(read, text, amount):
    assert read(text) == amount


@pytest.mark.parametrize(
    ("text", "rises", "value"),
    [
        ("tax goes from 24% to 30% for 3 days", True, 30),
        ("tax is cut by five points", False, 19),
        ("tax is doubled", True, 48),
        ("tax is cut in half", False, 12),
        ("tax rises", True, None),
    ],
)
def test_a_new_level(text, rises, value):
    assert numbers.level(text, 24, rises=rises) == value


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("curfew at 7", "day 1, Mon 19:00"),
        ("party on Friday at 8pm, for 3 hours", "day 5, Fri 20:00"),
        ("10 guests, tomorrow at seven thirty", "day 2, Tue 19:30"),
        ("tomorrow morning at 9", "day 2, Tue 09:00"),
        ("tonight at 11", "day 1, Mon 23:00"),
        ("Monday at 6am", "day 8, Mon 06:00"),
        ("at noon", "day 1, Mon 12:00"),
        ("Saturday 21:15", "day 6, Sat 21:15"),
        ("this weekend", "day 6, Sat 18:00"),
        ("in two hours", "day 1, Mon 09:00"),
        ("closed today until Friday", None),
        ("it fell down last night", None),
    ],
)
def test_when_it_begins(text, when):
    tick = times.start(text, 0, usual_hour=18)
    assert (tick and clock.date_text(tick)) == when


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("shut for three days", 3 * DAY),
        ("a two-week strike", 14 * DAY),
        ("for half an hour", 30),
        ("rain all week", 7 * DAY),
        ("closed until Wednesday", 2 * DAY),
        ("until 6pm", 11 * HOUR),
        ("$50 a day for a 9 year old", 0),
    ],
)
def test_how_long_it_lasts(text, minutes):
    assert times.length(text, 0) == minutes


WORDS = "at by for until in $ % . : - 0 7 24 99 1.5 1.2.3 ٣ half a hundred million twenty days pm times"


@given(
    st.lists(st.sampled_from([*WORDS.split(), " ", " ", "9" * 400]), max_size=8), st.sampled_from(["", " "])
)
@example(["1..", "million"], " ")
def test_any_words_give_numbers_or_nothing(words, gap):
    text = gap.join(words)
    found = numbers.dollars(text), numbers.percent(text), times.start(text, 0, 18) or 0, times.length(text, 0)
    assert all(0 <= round(each) < 10**30 for each in found)
