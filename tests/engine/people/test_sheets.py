"""One table, saved in the ways that spreadsheets save it."""

import random
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citysim_app.engine.sheets import limits, numbers, read_sheet
from citysim_app.engine.sheets.rows import open_rows
from citysim_app.errors import CitySimError

PLAIN = "name,age,income\nZoë Müller,34,1234.5\nJosé Núñez,51,100000\n"
EXPECTED = {"name", "age", "income"}


def table(path):
    sheet = read_sheet(path, EXPECTED)
    return sheet.keys, sheet.columns[0], sheet.numbers(1), sheet.numbers(2)


RIGHT = (["name", "age", "income"], ["Zoë Müller", "José Núñez"], ["34", "51"], ["1234.5", "100000"])


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "people.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.encode("cp1252"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", ";").replace(".", ",").replace("100000", "1e+05"),
        "sep=|\r\n" + PLAIN.replace(",", "|"),
        PLAIN.replace("name,age,income", " Name , AGE ,Income"),
        "Survey of 2020,,\nName:,Ours,\n,,\n" + PLAIN.replace("5\n", "5\n,,\n") + "Total,,101234.5\n\nAsk us",
        PLAIN.replace("1234.5", '"$1,234.50"').replace(",34,", ",34.0,"),
        PLAIN.replace(",", ";").replace("1234.5", "1.234,50 €").replace("100000", "100.000"),
        PLAIN.replace("5\n", "5\nname,age,income\n").replace("ë", "e\u0308").replace("é ", "é\u00a0"),
        PLAIN.replace("income\n", "income\n,(years),[USD]\n"),
        PLAIN.replace("income\n", "income\n-,-,\n"),
        f"```csv\n{PLAIN}```\n",
        "".join(f",{line},,\n" for line in PLAIN.splitlines()),
    ],
)
def test_it_is_the_same_table(saved, content):
    assert table(saved(content)) == RIGHT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_few_names_are_never_misread(saved, encoding):
    names = ["Zoë", "José Núñez", "Søren Ødegård", "ÉLODIE", "£5", "«Renée»", "Groß"]
    names += ["王伟", "Иван", "محمد", "😀"] * (encoding != "cp1252")
    chance = random.Random(encoding)
    for _ in range(100):
        rows = [[name, "34"] for name in ["Zoë", *chance.sample(names, chance.randrange(4))][::-1]]
        source = open_rows(saved("\n".join(map(",".join, rows)).encode(encoding)), None, None, ())
        assert [cells for _, cells in source.rows] == rows
        assert ["read as cp1252" in notice for notice in source.notices] == [True] * (encoding == "cp1252")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("windows-1251", "Иван"), ("cp1250", "Wałęsa"), ("Shift-JIS", "山田"), ("latin-1", "Zoë"),
     ("mac-roman", "Zoë"), ("UTF-8-SIG", "Zoë"), ("utf-16-le", "Zoë"), ("utf-16", "Zoë"), ("gbk", "王伟")],
)  # fmt: skip
def test_a_stated_encoding_is_used(saved, encoding, name):
    source = open_rows(saved(f"{name},34".encode(encoding)), None, encoding, ())
    assert (list(source.rows), source.notices) == ([(1, [name, "34"])], [])


def test_a_workbook_is_read_from_the_sheet_that_has_the_people(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data")
    for row in (
        ["Survey"],
        [],
        ["Name", "Age", "Income"],
        ["Zoë Müller", 34.0, 1234.5],
        ["José Núñez", "51", 1e5],
    ):
        sheet.append(row)
    book.save(tmp_path / "people.xlsx")
    assert table(tmp_path / "people.xlsx") == RIGHT
    assert read_sheet(tmp_path / "people.xlsx", EXPECTED).lines == [4, 5]
    with pytest.raises(CitySimError, match=r"no sheet 'Dat'.*'Data'"):
        read_sheet(tmp_path / "people.xlsx", sheet="Dat")


def test_a_workbook_that_unpacks_too_far_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 2**20)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2**21)
    with pytest.raises(CitySimError, match="once it is decompressed"):
        read_sheet(tmp_path / "big.xlsx")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "is empty"),
        ("name,age\n", "no rows below"),
        ("59,1,9\n31,0,1\n", "line 1: this is no header"),
        (PLAIN + "Lee, Ana,20,5\n", "line 4: it has 4 cells"),
        (PLAIN.replace("José", '"José') + "Al,3,4\n", "line 3: a quotation mark is never closed"),
        ("name;age;income\nAl;30;1.234\n", "line 2, column 'income': '1.234' could be 1.234 or 1234"),
        (",".join(f"c{n}" for n in range(200)), "150 columns"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel"),
        (bytes(range(256)), "not text"),
        ("name,age\n山田\u3000太郎,34\n".encode("cp932"), "give its `encoding` in a codebook"),
        (b"\xef\xbb\xbf" + PLAIN.encode("cp1252"), "not UTF-8 text throughout"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(saved, content, complaint):
    with pytest.raises(CitySimError, match=complaint):
        table(saved(content))


@given(st.decimals(-(10**12), 10**12, places=2), st.sampled_from(["{:f}", "{:,f}", "{:e}"]))
def test_a_number_survives_either_decimal_mark(number, form):
    text = form.format(number)
    assert float(numbers.plain(text, ".")) == float(number)
    assert numbers.plain(text.translate(str.maketrans(".,", ",.")), ",") == numbers.plain(text, ".")


@pytest.mark.parametrize("text", ["01234", "1e999", "12,34.5", "2024-01-02", "$", "١٢", "9" * 200])
def test_these_are_not_numbers(text):
    assert numbers.plain(text, ".") is None
