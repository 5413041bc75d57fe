"""Damaged and oversized files are refused with a message, never a traceback."""

import contextlib
import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from citysim_app.errors import CitySimError
from citysim_app.maps import check_map, limits

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def refusal(path):
    with pytest.raises(CitySimError) as caught:
        check_map(path)
    assert path.name in str(caught.value)
    return str(caught.value).replace(str(path), "")


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal"])
def test_other_orientations_are_refused_by_name(editor, orientation):
    assert orientation in refusal(editor.tmx(orientation=orientation))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("town.tmx", "", "empty"),
        ("town.tmj", "", "empty"),
        ("town.tmx", "name,age", "not XML"),
        ("town.tmj", "name,age", "not JSON"),
        ("town.tmx", '{"layers": []}', ".tmj"),
        ("town.tmx", "<map>\n<layer", "line 2"),
        ("town.tmj", '{"width":\n', "line 2"),
        ("town.JSON", '{"name": "town"}', "not a Tiled map"),
        ("town.json", "null", "not a Tiled map"),
        ("town.json", "[1]", "a group of fields"),
        ("town.tmx", '<tileset name="town"/>', '"tileset" file'),
        ("town.tmx", '<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>', "entity"),
        pytest.param("town.tmj", '{"layers":' + "[" * 100_000, "nested", id="deep"),
    ],
)
def test_files_that_are_not_maps(editor, name, content, words):
    assert words in refusal(editor.write(name, content))


def test_a_missing_file_or_a_folder(editor):
    assert "no such file" in refusal(editor.folder / "absent.tmx")
    assert "no such file" in refusal(editor.folder)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("", "truncated"),
        ("1," * 47, "47 of 48"),
        ("1," * 49, "more than"),
        ("1,x", "'x'"),
        ("9" * 30, "larger"),
    ],
)
def test_bad_csv_names_the_layer(editor, cells, words):
    message = refusal(editor.tmx(editor.layer("streets", data=f'<data encoding="csv">{cells}</data>')))
    assert words in message
    assert 'layer "streets"' in message


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd"])
def test_base64_must_hold_exactly_the_layer(editor, compression):
    def with_data(text):
        data = f'<data encoding="base64" compression="{compression}">{text}</data>'
        return editor.tmx(editor.layer(data=data))

    assert "truncated" in refusal(with_data(editor.packed(editor.gids()[:5], compression)))
    assert "truncated" in refusal(with_data(editor.packed(editor.gids(), compression)[:-4]))
    assert "more than" in refusal(with_data(editor.packed(bytes(2_000_000), compression)))


def test_size_and_nesting_limits(editor):
    assert "4,096 a side" in refusal(editor.tmx(width=100_000, height=100_000))
    assert "32 nested groups" in refusal(editor.tmx("<group>" * 5000 + "</group>" * 5000))
    huge = '<data encoding="csv"><chunk x="0" y="0" width="99999" height="99999">1</chunk></data>'
    assert "cells in all layers" in refusal(editor.tmx(editor.layer(data=huge), infinite=1))
    far = "".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in (0, 10**7))
    assert "a side" in refusal(
        editor.tmx(editor.layer(data=f'<data encoding="csv">{far}</data>'), infinite=1)
    )
    assert "pixels" in refusal(editor.tmx(objects='<object gid="1" width="9999999" height="9999999"/>'))


@pytest.mark.parametrize(
    "limit",
    [
        "MAX_FILE_BYTES",
        "MAX_XML_TAGS",
        "MAX_LAYERS",
        "MAX_TILESETS",
        "MAX_OBJECTS",
        "MAX_COVERED_CELLS",
        "MAX_PIXELS",
        "MAX_TILE_STACKS",
    ],
)
def test_every_limit_is_enforced(editor, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 0)
    assert "over the limit" in refusal(editor.tmx())


@seeded
@given(
    position=st.integers(0, 1000),
    value=st.sampled_from(["", "0", "-1", "0.5", "1e-300", "99999999", "1e999", "nan", "x", "..", "é" * 300]),
)
def test_any_attribute_may_hold_anything(editor, position, value):
    text = editor.tmx(
        f'<group offsetx="1" opacity="1" tintcolor="#ffffff">{editor.layer()}</group>',
        '<objectgroup name="collision">'
        '<object x="1" y="1"><polygon points="0,0 2,0 0,2"/></object></objectgroup>',
        objects=editor.home + '<object gid="7" x="4" y="4" width="4" height="4" rotation="45"/>',
        tilesets=editor.embedded_tileset,
    ).read_text()
    quoted = list(re.finditer(r'(?<==")[^"]*', text))
    start, end = quoted[position % len(quoted)].span()
    with contextlib.suppress(CitySimError):
        check_map(editor.write("town.tmx", text[:start] + value + text[end:]))


def fields_of(value):
    for key in value if isinstance(value, dict) else range(min(len(value), 2)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from fields_of(value[key])


@seeded
@given(
    position=st.integers(0, 1000),
    value=st.sampled_from(
        [None, True, -1, 1.5, 10**400, float("nan"), "", "\0", "\ud800", [], [[]], [{}], {}]
    ),
)
def test_any_json_field_may_hold_anything(editor, position, value):
    document = editor.as_json()
    fields = list(fields_of(document))
    holder, key = fields[position % len(fields)]
    holder[key] = value
    with contextlib.suppress(CitySimError):
        check_map(editor.write("town.tmj", json.dumps(document)))


def test_json_of_countless_small_parts_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_XML_TAGS", 10)
    (tmp_path / "town.tmj").write_text("[" + "[]," * 30)
    assert "over the limit" in refusal(tmp_path / "town.tmj")
