import random

import pytest

from citysim_app.errors import CitySimError
from citysim_app.files import read_text, replacing, write_whole

PIECES = [
    *'😀€«½#",\n 7a\x1b',
    "Zoë",
    "Łukasz",
    "Анна",
    "王伟",
    "محمد",
    "ÉÈ",
    "Ã©",
    "+/v8",
    "coding: cp1251 ",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_short_text_is_never_misread(tmp_path, encoding):
    chance = random.Random(encoding)
    for _ in range(300):
        text = "".join(chance.choices(PIECES, k=chance.randrange(8)))
        (tmp_path / "a").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "a", len(text), "a file") == text


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_big_endian_text_and_any_line_end(tmp_path, encoding):
    (tmp_path / "a").write_bytes("\ufeffé\r\nb\rc\n".encode(encoding))
    assert read_text(tmp_path / "a", 100, "a file") == "é\nb\nc\n"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("café au lait".encode("cp1252"), "not UTF-8"),
        ("café".encode("utf-16")[:-1], "not UTF-8"),
        (b"a\0b\0", "not UTF-8"),
        (b"a" * 21, "longer than 20"),
        ("é".encode() * 500, "longer than 20"),
    ],
)
def test_what_cannot_be_read_is_refused(tmp_path, content, complaint):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(CitySimError, match=complaint):
        read_text(tmp_path / "a", 20, "a file")


@pytest.mark.parametrize(
    ("mishap", "raised"), [(OSError(28, "No space"), CitySimError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, mishap, raised):
    path = write_whole(tmp_path / "new" / "a.txt", "old")
    with pytest.raises(raised), replacing(path) as draft:
        draft.write_text("half")
        raise mishap
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")
    assert write_whole(path, b"new").read_text() == "new"
