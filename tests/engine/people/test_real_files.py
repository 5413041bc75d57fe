"""People files as survey programs, spreadsheets and persona generators write them."""

import json
import tracemalloc
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citysim_app.engine.people import ages, read_people
from citysim_app.errors import CitySimError
from tests.helpers import everyone

PLAIN = "Name,Age,Sex\nAna Lee,41,female\nBo Marsh,29,male\n"
RIGHT = [("Ana", 41, 1), ("Bo", 29, 0)]
ANA, BO = {"name": "Ana Lee", "age": 41, "sex": "female"}, {"name": "Bo Marsh", "age": 29, "sex": "male"}
ROWS = PLAIN.partition("\n")[2]


def profiles(people):
    roster = people.roster
    return list(zip(roster.given_name, roster.youngest_age.tolist(), roster.female.tolist(), strict=True))


def values(people):
    return {each.name: each.values for each in people.roster.custom}


def said(people, words):
    return any(words in notice for notice in people.notices)


def nested(person):
    first, last = person["name"].split()
    inner = {
        "name": {"first": first, "last": last},
        "demographics": {"age": person["age"], "sex": person["sex"]},
    }
    return {"persona": inner | {"friends": [{"name": "Cy Dee", "age": 3}]}}


@pytest.mark.parametrize(
    "text",
    [
        "Q1,Q2,Q3\nWhat is your name?,How old are you?,What is your gender? - Selected Choice\n" + ROWS,
        'Q1,Q2,Q3\nName,Age,Gender\n"{""ImportId"":""a""}","{""ImportId"":""b""}",'
        '"{""ImportId"":""c""}"\n' + ROWS,
        "Name,Age,Gender\nOpen-Ended Response,Response,Response\n" + ROWS,
        "Id,About you,,Gender,\n,Name,Age,Female,Male\n7,Ana Lee,41,Female,\n8,Bo Marsh,29,,Male\n",
        "Your name,1. What is your age? (in years),Which gender do you identify with?\n" + ROWS,
        "Name,Partner's age,Age (years),Sex at birth\nAna Lee,60,41,Woman\nBo Marsh,61,29,Cis man\n",
        "Name,Age,Sex,Age\nAna Lee,41,female,3\nBo Marsh,29,male,4\n",
        ROWS,
        "Our village\n\n" + ROWS,
        "1,Ana Lee,41,F,married\n2,Bo Marsh,29,M,single\n",
        PLAIN.replace("Bo ", "Subtotal,41,\nBo ") + "South total,29,\nAverage,35,\nGrand Total,70,\n",
        PLAIN.replace("Bo ", "Total (North),41,\n* Ages as of May\nBo ") + "Source: the census, 2020\n",
        PLAIN + "1) Two people declined.\nAll figures were checked by hand\nn = 2\n",
        json.dumps([ANA, BO], indent=2),
        f"{json.dumps(ANA)}\r\n\r\n{json.dumps(BO)}\r\n",
        "\n".join(json.dumps(nested(each), indent=1) for each in (ANA, BO)),
        json.dumps({"name": "A study", "personas": [nested(ANA), nested(BO)]}),
        f"```json\n// two people\n{json.dumps([ANA, BO], indent=2)}\n```\n",
        json.dumps({"version": 2, "cast": [ANA, BO]}),
        json.dumps({"a1": ANA, "b2": BO}),
        json.dumps({"agents": {"Ana Lee": {"age": 41, "sex": "f"}, "Bo Marsh": {"age": 29, "sex": "m"}}}),
        json.dumps({key: [ANA[key], BO[key]] for key in ANA}),
        json.dumps({key: {"0": ANA[key], "1": BO[key]} for key in ANA}),
        json.dumps({"columns": [*ANA], "data": [[*ANA.values()], [*BO.values()]]}),
    ],
)
def test_they_are_the_same_two_people(read, text):
    assert profiles(read(text)) == RIGHT


@pytest.mark.parametrize(
    "persona", [ANA, nested(ANA), ANA | {"friends": [BO, BO], "likes": ["kites", "maps"]}]
)
def test_one_persona_is_one_person(read, persona):
    assert profiles(read(json.dumps(persona, indent=4))) == RIGHT[:1]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Age\nMax,41\nMin Sum,29\nAl Mean,50\n",
        "Health,Age\nAverage,41\nGood,29\nAverage,50\n",
        "Name,Age,View\nAl,41,Total nonsense\nBo,29,Total\nCy,50,Fine\n",
        "View,Age\nTotal agreement,41\nNone,29\nSome,50\n",
        "Name,2019,2020\nAl,1,2\nBo,3,4\nCy,5,6\n",
        "Male,Female\n1,0\n0,1\n1,0\n",
        "Name,Age,Sex\nAl\nBo,29,male\nCy\n",
        "Plan,Age\na) Stay at home,41\nb) Move to town,29\na) Stay at home,50\n",
        "Name,Remark\nAl,Why not?\nBo,Is it safe?\nCy,No\n",
    ],
)
def test_no_person_is_taken_for_a_total_a_note_or_a_header(read, text):
    assert read(text).roster.count == 3


def test_further_headers_word_the_fields(read):
    people = read("Q1,Q2\nHow old are you?,How do you get to work?\n41,Bus\n29,Tram\n")
    assert values(people) == {"q1": ["41", "29"], "q2": ["Bus", "Tram"]}
    assert (people.roster.custom[1].label, said(people, "headers: 2.")) == ("How do you get to work", True)
    people = read("Id,What do you grow?,,\n,Beans,Roses,Figs\n1,Beans,,Figs\n2,,Roses,\n")
    assert (values(people)["roses"], values(people)["figs"]) == (["", "Roses"], ["Figs", ""])
    assert values(read("Age,Other,Other\n30,a,b\n", "columns.other_2.means = 'nothing'")) == {"other": ["a"]}


@pytest.mark.parametrize(
    ("span", "wordings"),
    [
        ((18, 24), "18-24|18 \u2013 24|18 to 24 years|18-24 years old|Between 18 and 24|Aged 18-24|Under 25"),
        ((18, 24), "18 to under 25|[18, 25)|(17,24]|Y18-24|2. 18-24|Young adult (18-24)|18yrs - 24yrs"),
        ((65, 85), "65+|65 +|65 years or older|65 and over|65 or above|Over 64|> 64|≥65|65+ years|65 plus"),
        ((0, 17), "Under 18|< 18|17 or younger|Less than 18 years old|Up to 17|17 and under"),
        ((30, 39), "30s|30's"),
        ((34, 34), "34|34.6|34 years old|034|34 y/o"),
        ((1, 1), "18 months"),
        (None, "999|-4|44-30|Oct-14|old|1990|3 4"),
    ],
)
def test_the_wordings_of_an_age(span, wordings):
    assert {text: ages.span_of(text) for text in wordings.split("|")} == dict.fromkeys(
        wordings.split("|"), span
    )


@pytest.mark.parametrize(
    ("column", "part"),
    [
        ("Year of birth\n1980\n1990", "Age"),
        ("Q7\n34\n52", "Age"),
        ("Bracket\n25-34\n65+", "Age"),
        ("Age group\n1\n2", "Age"),
        ("Q8\nFemale\nMale", "Sex"),
        ("Geschlecht\nw\nm", "Sex"),
    ],
)
def test_a_column_that_is_passed_over_is_named(read, column, part):
    assert said(read(column), f"{part} is drawn, though {column.splitlines()[0]!r}")


def test_only_those_who_work_get_a_post(town_from):
    idle = "Student|PhD student|homemaker|Not employed|Stay-at-home dad|Retired teacher|Unable to work|None"
    idle += "|Unemployed, looking for work|Not in labor force|Housewife|Not currently working"
    busy = "Student nurse|Primary school teacher|Self-employed|Notary|Home carer|Retirement planner"
    rows = [f'40,"{title}",Employed' for title in f"{busy}|{idle}".split("|")] + ["40,baker,Retired"]
    jobs = [who.job for who in everyone(town_from("\n".join(["Age,Job,Employment status", *rows])))]
    assert ([*map(bool, jobs)], jobs[1]) == ([True] * 6 + [False] * 13, "teacher")


@pytest.mark.parametrize("text", ["Age,Income\n40,52.000\n30,900\n", "Age;Income\n40;52.000 €\n30;900 €\n"])
def test_a_point_in_an_income_parts_the_thousands(read, text):
    assert read(text).roster.yearly_income_cents.tolist() == [5_200_000, 90_000]
    assert read(text, 'decimal = "."').roster.yearly_income_cents[0] == 5200


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Age,Savings\n40,52.000\n30,1.500\n", "'52.000' could be 52 or 52000"),
        ("Age,Income\n40,52.000\n30,1234.50\n", "'52.000' could be 52 or 52000"),
        ('[{"age": 30},\n{"age": 31', "line 2: this is not valid JSON"),
        ('[{"age": 30}, {"age": "lots"}]', "record 2, column 'age'"),
        (f"Here they are:\n{[ANA, BO]}", "line 1: this is not valid JSON"),
        ("[" * 5000, "nested too deeply"),
    ],
)
def test_what_is_in_doubt_is_refused(read, text, complaint):
    with pytest.raises(CitySimError, match=complaint):
        read(text)


@pytest.mark.parametrize(
    ("stored", "age"),
    [
        ("><f>9</f><v/>", None),
        ("><f>9</f><v>0</v>", None),
        ("><f>9</f><v>41</v>", 41),
        (' t="str"><f>9</f><v></v>', -1),
    ],
)
def test_a_formula_gives_its_saved_value_or_is_refused(tmp_path, stored, age):
    book = openpyxl.Workbook()
    for row in (["Name", "Age"], ["Ana", "=9"], ["Bo", 29], ["Total", "=SUM(B2:B3)"]):
        book.active.append(row)
    book.save(tmp_path / "plain.xlsx")
    with zipfile.ZipFile(tmp_path / "plain.xlsx") as old, zipfile.ZipFile(tmp_path / "p.xlsx", "w") as new:
        for name in old.namelist():
            before, cell, after = old.read(name).decode().partition('<c r="B2"')
            new.writestr(name, before + (cell and cell + stored + after[after.index("</c>") :]))
    if age is None:
        with pytest.raises(CitySimError, match="line 2, column 'Age': its formula has no saved value"):
            read_people(tmp_path / "p.xlsx")
    else:
        assert read_people(tmp_path / "p.xlsx").roster.youngest_age.tolist() == [age, 29]


@pytest.mark.parametrize("start", [b"a,b,c", b"name,age\n", b'[{"age": 3},', b'{"people": ['])
def test_a_huge_line_is_refused_unread(tmp_path, start):
    with (tmp_path / "people.csv").open("wb") as file:
        file.write(start + b"x" * 2000)
        file.truncate(200 * 2**20)
    tracemalloc.start()
    try:
        with pytest.raises(CitySimError, match="a line of over 1 MB"):
            read_people(tmp_path / "people.csv")
        assert tracemalloc.get_traced_memory()[1] < 5 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("encoding", "names", "is_read"),
    [
        ("cp1252", "Søren Bjørnæs|Iñaki Muñoz|João Conceição|Hélène Lefèvre|Jörg Groß", True),
        ("cp1251", "Анна Смирнова|Иван Петров|Ольга Кузнецова|Дмитрий Соколов|Елена Попова", True),
        ("cp1253", "Μαρία Παπαδοπούλου|Γιώργος Νικολάου|Ελένη Βασιλείου|Κώστας Αντωνίου", True),
        ("cp1250", "Michał Nowak|Anna Wójcik", False),
        ("cp1250", "Łukasz Wiśniewski|Małgorzata Dąbrowska|Paweł Zieliński", False),
        ("cp1254", "Ayşe Yılmaz|Emre Doğan", False),  # noqa: RUF001
        ("cp1257", "Rasa Šimkutė|Jonas Žukauskas", False),
        ("cp932", "山田 太郎|佐藤 花子|鈴木 一郎", False),
        ("gbk", "王伟|李娜|张敏|刘洋", False),
    ],
)
def test_an_old_encoding_is_read_rightly_or_asked_for(tmp_path, encoding, names, is_read):
    path, book, names = tmp_path / "people.csv", tmp_path / "book.toml", names.split("|")
    path.write_bytes("".join(["Surname,Age\r\n", *(f"{name},34\r\n" for name in names)]).encode(encoding))
    book.write_text("" if is_read else f"encoding = '{encoding}'")
    if not is_read:
        with pytest.raises(CitySimError, match="give its `encoding`"):
            read_people(path)
    assert read_people(path, book).roster.family_name == names


@settings(max_examples=40)
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(0, 99) | st.sampled_from(["", "Al", "f"]),
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.dictionaries(
                st.sampled_from(["name", "age", "data", "columns", "people", "0", ""]), inner, max_size=3
            )
        ),
        max_leaves=8,
    )
)
def test_any_json_is_read_or_refused_in_words(tmp_path_factory, document):
    (path := tmp_path_factory.getbasetemp() / "any.json").write_text(
        json.dumps([document] if not isinstance(document, dict) else document)
    )
    try:
        assert read_people(path).format == "JSON"
    except CitySimError as error:
        assert str(path) in str(error)
