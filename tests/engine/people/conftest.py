import pytest

from citysim_app.engine import beginnings
from citysim_app.engine.people import read_people


@pytest.fixture
def read(tmp_path):
    def read(text, codebook=None):
        (tmp_path / "people.csv").write_text(text, encoding="utf-8")
        (tmp_path / "book.toml").write_text(codebook or "", encoding="utf-8")
        return read_people(tmp_path / "people.csv", codebook and tmp_path / "book.toml")

    return read


@pytest.fixture
def town_from(read):
    def town_from(text, codebook=None):
        roster = read(text, codebook).roster
        return beginnings.found(roster, 1, beginnings.constants_for(roster, 1, None, {}), None)[1]

    return town_from
