"""What is in bundle.zip, and what never is."""

import csv
import io
import itertools
import random
import zipfile
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citysim_app import Scenario
from citysim_app.lab.chronicle import life
from citysim_app.lab.experiment.privacy.group_sizes import FEWEST, Groups
from citysim_app.lab.experiment.privacy.masking import Masker
from tests.lab.experiment.samples import rows

PLANTED, PEOPLE = "Zyxomatosis", 24
CODEBOOK = 'columns.illness.private = true\ncolumns.email.reach = "results"'
EXPERIMENT = f"""
title = "Qorvin0 and {PLANTED}"
scenario = "s.toml"
seeds = 1
keep_worlds = false
subgroups = ["illness", "diet"]
conditions = [{{ name = "{PLANTED} ward" }}]
sweep.policies.tax = {{ "{PLANTED} rate" = 20 }}
"""
OPTIONS = 'within = "1m"\noptions = ["go", "stay"]'
# Each hands the truth of {old} on at minute {n}, and then comes the formula that has it.
STEPS = [
    ('[[events]]\nat = "{n}m"\nset.v{n} = "{old}"', "v{n} > 0"),
    ('[[events]]\nat = "{n}m"\nwho = "{old}"\nset.v{n} = "1"', "v{n} > 0"),
    ('[[events]]\nat = "{n}m"\ncount = 9\ntop = "{old}"\nset.v{n} = "1"', "v{n} > 0"),
    ("[[events]]\nat = \"{n}m\"\nset.note = \"'on' if {old} else 'off'\"", "note == 'on'"),
    ('[[events]]\nat = "{n}m"\nstore.s = "sum(id * ({old}))"', "(id + s) % 2"),
    ('[[events]]\nat = "{n}m"\nwho = "{old}"\ngroup = 3', "group >= 0"),
    ('[[events]]\nat = "{n}m"\nwho = "{old}"\npair = "anyone"', "other.age > 0"),
    ('[decisions.d{n}]\nat = "{n}m"\nwho = "{old}"\n' + OPTIONS, "d{n} != ''"),
    ('[[events]]\nat = "{n}m"\nwho = "{old}"\nask = "d{n}"\n[decisions.d{n}]\n' + OPTIONS, "d{n} != ''"),
    (
        '[decisions.d{n}]\nat = "{n}m"\nwithin = "1m"\noptions.stay = "stay"\n'
        'options.go = {{ text = "go", weight = "99 * ({old})", set.v{n} = "1" }}',
        "v{n} > 0",
    ),
    (
        '[decisions.d{n}]\nat = "{n}m"\nsituation = "{{ow}}"\nfacts.ow = {{ hurts = "{old}" }}\n' + OPTIONS,
        "d{n} == 'go'",
    ),
]
INTO_THE_TOWN = [
    ('[[events]]\nat = "{n}m"\nwho = "{old}"\npay = 5000', "savings > 5000"),
    ('[[events]]\nat = "{n}m"\nwho = "{old}"\nnews = "Rest."\nstory = "r"', "knows('r')"),
]


def scenario(source, steps):
    parts = [
        f'length = "{2 * len(steps) + 1}m"\nstore.s = 0',
        'people = "people.csv"\ncodebook = "codebook.toml"',
        f'roles.patient.who = "{source}"\nfields.note.values = ["on", "off"]',
        *(f"variables.v{2 * n} = 0" for n in range(len(steps))),
        'measures.years = { value = "age", by = ["diet", "role", "id", "name", "email", "illness"] }',
        """measures.of_one = { value = "age", who = "name == 'Qorvin0'" }""",
        """measures.of_another = { value = "age", who = "email == 'qorvin1@example.org'" }""",
        'measures.all_but_one = { value = "age", who = "id > 0" }',
        'measures.just_one = "age * (id == 1)"\nmeasures.only_one = "sum(age * (id == 1))"',
        'measures.called = "name"\nmeasures.mail = "email"\nmeasures.ill_with = "illness"',
    ]
    old, measures = "role == 'patient'", []
    for n, (step, formula) in enumerate(steps):
        parts.append(step.format(n=2 * n, old=old))
        old = formula.format(n=2 * n)
        measures += [
            f'[measures.mean{n}]\nvalue = "{old}"\nby = ["id", "sex"]',
            f'[measures.among{n}]\nvalue = "age + {n}"\nwho = "{old}"',
            f'[measures.split{n}]\nvalue = "age - {n}"\nby = "{old}"',
        ]
    return "\n".join([*parts, *measures])


def write_people(lots):
    ill = lots.sample(range(PEOPLE), 9)
    lines = [
        f"Qorvin{n} Thessaly{n},{20 + 2 * n},{'fm'[n % 2]},qorvin{n}@example.org,"
        f"{'vegan' if n < 10 else 'meat' if n < 22 else 'fish'},{PLANTED if n in ill else 'Wellish=2'}"
        for n in range(PEOPLE)
    ]
    Path("people.csv").write_text("\n".join(["name,age,sex,email,diet,illness", *lines]))
    Path("codebook.toml").write_text(CODEBOOK)


def unzipped(folder):
    with zipfile.ZipFile(f"{folder}/bundle.zip") as bundle:
        return {name: bundle.read(name).decode() for name in bundle.namelist()}


def table(files, name):
    return list(csv.DictReader(io.StringIO(files[name])))


@pytest.mark.parametrize(("seed", "source"), [(1, f"illness == '{PLANTED}'"), (2, "matches('zyxomatosis')")])
def test_nothing_shared_depends_on_who_has_a_private_value(experiment, seed, source):
    lots = random.Random(seed)
    steps = lots.sample(STEPS, len(STEPS)) if seed == 1 else [lots.choice(STEPS[:3]), *INTO_THE_TOWN]
    Path("s.toml").write_text(scenario(source, steps))
    bundles = []
    for out in ("one", "other"):
        write_people(lots)
        experiment(EXPERIMENT, out)
        bundles.append(files := unzipped(out))
        everything = " ".join([*files, *files.values()]).lower()
        assert not [
            word
            for word in (PLANTED, "wellish", "qorvin", "thessaly", "example.org")
            if word.lower() in everything
        ]
    for name in ("results.csv", "series.csv", "subgroups.csv", "effects.csv"):
        assert bundles[0][name] == bundles[1][name]
    assert rows("one/subgroups.csv", measure="mean0") != rows("other/subgroups.csv", measure="mean0")
    assert len(rows("other/subgroups.csv", measure="years", field="name")) == PEOPLE

    shared = {row["measure"] for row in table(files, "results.csv")}
    assert {name for name in shared if not name.startswith(("town_", "split"))} == {"years"}
    assert any(name.startswith("town_") for name in shared) == (seed == 1)
    groups = {
        (row["field"], row["group"]) for row in table(files, "subgroups.csv") if row["measure"] == "years"
    }
    # With the vegans too, the two who eat fish would be the total less the others.
    assert {group for field, group in groups if field == "diet"} == {"meat"}
    assert {field for field, _ in groups} <= {"diet", "sex", "age", "employment", "note"}
    assert all(int(row["residents"] or FEWEST) >= FEWEST for row in table(files, "subgroups.csv"))
    assert all(word in files["left_out.txt"] for word in ("illness", "mean0", "of_one", "diet"))
    networks = [nx.parse_graphml(text) for name, text in files.items() if name.endswith(".graphml")]
    assert [(len(one), any(dict(one.nodes(data=True)).values())) for one in networks] == [(PEOPLE, False)] * (
        seed == 1
    )


def test_a_script_of_ones_own_may_have_read_anything(experiment):
    write_people(random.Random(1))
    Path("s.py").write_text(
        "from citysim_app import Scenario\n"
        "def script(stage):\n"
        "    stage.set('v', 'true', stage.get('illness') > 'X')\n"
        "    stage.measure(stage.get('illness')[0] + 's', 1, stage.get('name')[0])\n"
        "scenario = Scenario({'length': '1m', 'people': 'people.csv', 'codebook': 'codebook.toml',\n"
        "    'variables': {'v': 0}, 'measures': {'share': 'v'}}, script=script)"
    )
    experiment(EXPERIMENT.replace("s.toml", "s.py"))
    files = unzipped("out")
    assert float(rows("out/results.csv", measure="share")[0]["value"]) == 9 / PEOPLE
    assert not table(files, "results.csv") and "files/s.py" not in files and "s.py" in files["left_out.txt"]
    assert not [
        name for name, text in files.items() if PLANTED in text or "Wellish" in text or "Qorvin" in text
    ]


def test_a_made_up_town_keeps_all_but_its_small_groups(experiment):
    experiment("""
        residents = 20
        for = "1m"
        seeds = 2
        measures.years = { value = "age", by = ["id < 8", "id < 9", "id"] }
        conditions = [{ name = "usual" }]
    """)
    files = unzipped("out")
    assert files["results.csv"] == Path("out/results.csv").read_bytes().decode()
    fields = [row["field"] for row in table(files, "subgroups.csv") if row["measure"] == "years"]
    assert (fields.count("id < 8"), fields.count("id < 9"), fields.count("id")) == (4, 0, 0)
    assert sum("label" in text for name, text in files.items() if name.endswith(".graphml")) == 2


@settings(max_examples=25)
@given(
    st.lists(st.lists(st.booleans(), min_size=4, max_size=4), max_size=6),
    st.tuples(*[st.integers(1, 12)] * 4),
)
def test_no_mix_of_shown_groups_is_of_a_few_people(wanted, sizes):
    """People come in four sorts, and a group is some of the sorts."""
    groups = Groups(sum(sizes))
    shown = np.array(
        [sorts for sorts in [[True] * 4, *wanted] if groups.admit(np.repeat(sorts, sizes))], float
    )
    for few in itertools.product((False, True), repeat=4):
        if len(shown) and np.dot(few, sizes) < FEWEST:
            # Otherwise some mix of the groups is 0 for everyone else.
            assert np.linalg.matrix_rank(shown[:, ~np.array(few)]) == np.linalg.matrix_rank(shown)


def test_groups_of_just_five_are_all_shown():
    groups, sort = Groups(4 * FEWEST), np.arange(4 * FEWEST) // FEWEST
    assert all(groups.admit(members) for members in (sort >= 0, *(sort == one for one in range(4))))


def test_a_chronicle_has_no_role_that_follows_from_a_private_field(city):
    Scenario("""
        fields.illness = { values = ["gout"], private = true }
        fields.diet.values = ["vegan"]
        roles.patient.who = "illness == 'gout'"
    """).begin(city)
    text = " ".join(life.blocks(city, city.resident(0)))
    assert "vegan" in text and "gout" not in text and "patient" not in text


def test_masks():
    mask = Masker({"heart failure", "no", "7"}, {"Rose", "Park", "林小舟"})
    assert (
        mask("heart_failure: no 7, Rose Park at('park'), prose")
        == "[private]: no 7, [private] [private] at('park'), prose"
    )
    assert mask("告诉林小舟吧") == "告诉[private]吧"
    assert [mask.label(name) for name in ("rose", "Park", "rose")] == [
        "[private]",
        "[private] (2)",
        "[private]",
    ]
    assert mask.document('a = "Rose R\\u006fse"') is None
