import pytest

from citysim_app.minds.checks import form


@pytest.mark.parametrize(
    ("brief", "line", "is_swapped"),
    [
        ("Maria gave me $20.", "Today I gave Maria $20.", True),
        ("Maria gave me $20.", "She gave me $20, and I thanked her.", False),
        (
            "I met Carl at a party, and said no twice.",
            "Carl and I met at a party, and he said no twice.",
            True,
        ),
        ("I met Carl at a party, and said no twice.", "Carl and I met at a party. I said no twice!", False),
        ("I still think the tax is fair.", "She thinks it's fair.", True),
        ("I asked Carl, and he asked why.", "He asked why I had asked.", False),
        ("", "I gave it away.", False),
    ],
)
def test_who_did_it_stays_the_same(brief, line, is_swapped):
    assert form.swaps_doers(brief, line) == is_swapped
