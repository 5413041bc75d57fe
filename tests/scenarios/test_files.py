"""Reading scenario files, and the formulas in them."""

import contextlib
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citysim_app import CitySimError, Scenario
from citysim_app.scenarios import timing
from citysim_app.scenarios.formulas.columns import COLUMNS
from citysim_app.world.core import clock
from tests.helpers import everyone

ASK = '[decisions.d]\noptions = ["a", "b"]\n'
SLIPS = {
    'lenght = "2h"': "s.toml, line 1, lenght: there is no such field. Did you mean length?",
    "title = ": "s.toml is not valid TOML: Invalid value (at end of document)",
    'residents = "many"': "line 1, residents: 'many' will not do. Use a whole number.",
    'title =\xa0"x"': r"column 8) in 'title =\xa0",
    'roles.r.who = "ADULT"': "Did you mean adult?",
    "residents = true": "Use a whole number",
    '[[events]]\nnote = "a"\n\n[[events]]\nnote = "b"\nat = "soon"': "line 6, events[2].at: 'soon'",
    '[[events]]\nnwes = "a"': "line 2, events[1].nwes: there is no such field. Did you mean news?",
    '[[events]]\nat = "1h"': "it does nothing",
    '[[events]]\nnote = "a"\nevery = "0m"': "no time at all",
    '[[events]]\nnote = "a"\nuntil = "2h"': "Add every",
    '[[events]]\nnote = "a"\nat = "day 1 06:00"': "before the scenario begins",
    '[[events]]\nnote = "a"\ntruth = true': "truth does nothing by itself. Add news",
    '[[events]]\nnote = "a"\nshare = 25': "a share cannot be 25",
    '[[events]]\nnote = "a"\nwho = "agee > 3"': "word called agee. Did you mean age?",
    '[[events]]\nnote = "a"\nwho = "job == \'nurce\'"': "Did you mean nurse?",
    '[[events]]\nnote = "a"\nwho = "age = 3"': "is not a formula",
    '[[events]]\nnote = "a"\nif = "age > 3"': "line 3, events[1].if: 'age > 3' has a value for each resident",
    '[[events]]\nevent = "fier"': "line 2, events[1].event",
    '[[events]]\nevent = "fire"\nplace = "Atlantis"': "line 3, events[1].place",
    "[[events]]\npolicies.tax = 900": "tax cannot be 900",
    '[[events]]\nnews = "a"\nrefutes = "rumour"': "No story is called 'rumour'",
    '[[events]]\nset.score = "1"': "no variable or field score",
    '[[events]]\nstore.pot = "1"': "Give it a starting value under [store]",
    '[[events]]\nask = "poll"': "no decision or survey 'poll'",
    '[[events]]\nnews = "${gone}"': "line 2, events[1].news: there is no parameter gone",
    "[constants]\nbeat_minuts = 5": "Did you mean beat_minutes",
    "[variables]\nage = 0": "line 2, variables.age: the name age is taken",
    "[variables]\nclass = 0": "Formulas use the word class",
    "[store]\nwhen = 2020-01-01": "Use a text, a number",
    "[store]\nlots = inf": "Use a text, a number",
    '[decisions.plan]\noptions = ["a", "b"]': "already a decision called plan",
    '[decisions.d]\noptions = ["a", "a"]': "a word comes twice",
    '[decisions.d]\nsituation = "x"': "decisions.d.options: it is missing",
    '[decisions.d.options]\na = "a"\nb = {txt = "b"}': "no such field. Did you mean text?",
    ASK + 'situation = "{They} is {age}."': "{age} is a number",
    ASK + 'situation = "{news}"\nfacts.news = ["x"]': "a fact cannot be called news",
    ASK + 'facts.luck = ["x"]': "never names {luck}",
    "[measures]\nm = \"__import__('os').getcwd()\"": "A formula cannot hold",
    '[measures]\nm = {value = "age", by = "id * 1.5 + age / 1000 + name"}': "A word is not a number",
    "a = " + "[" * 5000 + "]" * 5000: "levels deep",
    "a" + ".a" * 50_000 + " = 1": "levels deep",
    "a = {" + '"é!".' * 30_000 + "a = 1}": "levels deep",
    " " * 199_000 + "x = 1": "line 1, x: there is no such field",
    'a = "' + '\\"' * 90_000: "not valid TOML",
    'town_thinks = ["beleive"]': "no work called 'beleive'. Did you mean believe?",
    "#" * 200_001: "over 200,000 characters",
}


def test_a_slip_is_refused_with_its_place_and_a_fix(complaint):
    wrong = {text[:80]: said for text, wanted in SLIPS.items() if wanted not in (said := complaint(text))}
    assert wrong == {}


def test_parameters_fill_texts_keys_and_numbers_and_keep_their_type(complaint):
    text = 'title = "A ${what}"\nresidents = "${size}"\n[parameters]\nwhat = "fair"\nsize = 5\non = false'
    scenario = Scenario(text, {"what": 'big "${size}" {x}', "size": "12", "on": "True"})
    assert (scenario.title, scenario.residents) == ('A big "${size}" {x}', 12)
    assert scenario.parameters["on"] is True
    assert "Did you mean size?" in complaint(text, {"sise": 3})
    assert "Use a number, such as 5" in complaint(text, {"size": "large"})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it(tmp_path, encoding):
    (path := tmp_path / "My Café_2.toml").write_bytes('title = "Café"\r\nmap = "m.tmx"\r\n'.encode(encoding))
    scenario = Scenario.load(path)
    assert (scenario.name, scenario.title, scenario.inputs) == (
        "mycaf-2",
        "Café",
        {"map": tmp_path / "m.tmx"},
    )


def test_a_refused_scenario_leaves_no_world_behind(tmp_path):
    with pytest.raises(CitySimError, match="nobody_knows"):
        Scenario('residents = 5\nmeasures.m = "nobody_knows"').create(tmp_path / "w.city")
    assert list(tmp_path.glob("w.*")) == []


def test_times():
    wanted = {"90m": 90, "45": 45, "07:00": 0, "6:00": 23 * 60, "Tue 18:00": 35 * 60, "day 2 07:30": 1470}
    assert {text: timing.tick_of(text, 0) for text in wanted} == wanted
    assert timing.tick_of("monday 07:00", 1) == 7 * clock.DAY


def test_formulas_agree_with_the_residents_own_pages(staged):
    stage = staged()
    people = everyone(stage.city.world)
    wanted = {
        "30 <= age < 50 and not sex == 'male'": [30 <= one.age < 50 and one.female for one in people],
        "job in ['nurse', 'pupil']": [one.job in ("nurse", "pupil") for one in people],
        "job": [one.job or "" for one in people],
        "'old' if age > 60 else name": ["old" if one.age > 60 else one.given_name for one in people],
        "partner.age": [0 if one.partner is None else people[one.partner].age for one in people],
        "round(wealth * 100)": [one.money.wealth_cents for one in people],
        "count(true, household)": [one.money.household_size for one in people],
        "activity": [one.activity for one in people],
        "age - mean(age)": [one.age - np.mean([other.age for other in people]) for one in people],
        "2 ** 3 // 3 % 5 + -1": [1] * 40,
    }
    assert {formula: stage.get(formula).tolist() for formula in wanted} == wanted


def test_every_column_has_a_value_for_each_resident(staged):
    stage = staged()
    assert {stage.get(name).shape for name in COLUMNS} == {(40,)}
    assert stage.get("0 < rest <= 100 and 0 <= fun <= 100").all()


def test_any_formula_has_a_value_or_a_clear_refusal(staged):
    stage = staged()
    atoms = st.sampled_from(
        ["age", "job", "0", "1e299", "'nurse'", "''", "town.ill", "weekday", "hour", "[]", "None"]
    )
    shapes = ["({} + {})", "({} / {})", "({} ** {})", "({} == {})", "({} < {})", "({} or {})", "({} in [{}])"]
    shapes += [
        "mean({}, {})",
        "count({}, {})",
        "max({}, {})",
        "at({})",
        "({}).job",
        "(-{})",
        "({0} if {1} else {1})",
    ]
    grown = st.recursive(
        atoms, lambda parts: st.builds(str.format, st.sampled_from(shapes), parts, parts), max_leaves=6
    )

    @settings(max_examples=200)
    @given(grown | st.text(max_size=12))
    def holds(formula):
        with contextlib.suppress(CitySimError):
            assert stage.get(formula).shape == (40,)
            assert set(stage.search(formula, count=3, top=formula)) <= set(range(40))

    holds()


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, citysim_app; assert 'numpy' not in sys.modules and 'Stage' in dir(citysim_app)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("import citysim_app\ndef script(:", "own.py, line 2: invalid syntax"),
        ("x = 1\n\nprint(y)", "own.py, line 3: NameError: name 'y' is not defined"),
        ("x = 1", "sets no scenario"),
    ],
)
def test_a_slip_in_a_python_file_is_refused_with_its_line(tmp_path, code, wanted):
    (tmp_path / "own.py").write_text(code)
    with pytest.raises(CitySimError, match=wanted):
        Scenario.load(tmp_path / "own.py")


def test_a_slip_in_a_script_names_its_line(staged):
    def script(stage):
        stage.store["missing"]

    with pytest.raises(CitySimError, match=f"line {script.__code__.co_firstlineno + 1}: KeyError: 'missing'"):
        staged(script=script).run(1)


def test_dots_in_texts_and_comments_are_not_nesting():
    dots = "a." * 50
    text = f'# {dots}\ntitle = \'{dots}\'\ndescription = """\n{dots} \\"\n{dots}"""'
    assert Scenario(text).title == dots
