# ruff: noqa: RUF001
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citysim_app.text import folded, is_printable, one_line

KEPT = {
    "Persian": "می\u200cخواهم",
    "Sinhala": "ශ්\u200dරී",
    "a family": "👩\u200d👩\u200d👧",
    "an emoji newer than Python": "\U0001fae9",
    "a flag": "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
}


@pytest.mark.parametrize("name", KEPT)
def test_spelling_and_emoji_survive_the_world_and_its_file(city, name):
    text = KEPT[name]
    city.tell_news(f"Look: {text}", to=[0])
    city.name_state(text)
    assert (city.resident(0).knowledge[0].text, city.archive.save_states()[0].name) == (f"Look: {text}", text)
    assert city.commands()[0][0].text == f"Look: {text}" and city.search(f"knows:{text}") == [0]


def test_what_would_command_a_terminal_or_hide_text_is_dropped():
    assert one_line("a\x1b[0m\u202eb\ud800\ufeff\n\u00a0 c\0") == "a[0mb c"
    assert one_line(" \u200d\u200c ") == ""


@given(st.text(st.characters(exclude_categories=()), max_size=20))
def test_any_text_becomes_one_line_that_can_be_stored(text):
    line = one_line(text)
    assert is_printable(line) and len(line.splitlines()) <= 1 and line.encode().decode() == line.strip()


def test_folding_leaves_scripts_alone_whose_marks_are_letters():
    assert [folded(word) for word in ("Æsa Đỗ", "Straße", "İsık", "がき", "한")] == [
        "aesa do",
        "strasse",
        "isik",
        "がき",
        "한",
    ]
