"""The manual says what is so: its examples run, and its links, files and tables are real."""

import re
import runpy
import shutil
from collections import Counter
from pathlib import Path

import pytest

from citysim_app import City
from citysim_app.correction.tuning import rounds
from citysim_app.correction.tuning.recipe import Recipe
from citysim_app.engine.settings import Budget, change_settings
from citysim_app.llm import spec
from citysim_app.minds.prompts.labels import Label
from citysim_app.minds.tasks import model_test
from citysim_app.surveys import probes
from citysim_app.world import commands

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "citysim_app"
PAGES = {
    path: path.read_text(encoding="utf-8") for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}
EXAMPLES = {
    f"{path.stem}-{number}": code
    for path, text in PAGES.items()
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", text, re.DOTALL), 1)
}
PRINTED = {
    "commands-1": r"(?s)\[0[\d, ]*\]\n.+",
    "commands-2": r"30%",
    "correction-1": r"\[\]",
    "correction-2": r"(?s).*(Adopted|Not adopted|Refused).*",
    "effects-1": r"0",
    "experiments-1": r"(?s)Do not trust these results: no model.*group_size.*\[2 rows x 6 columns\]",
    "models-1": r"\[-?[\d.]+, -?[\d.]+\]",
    "people-1": r"dry, .+",
    "scenarios-1": r"(?s).*bidders.*",
    "surveys-1": r"(?s)Do not trust these results.*steak.*\[2 rows x 8 columns\]",
}


def label(place):
    options = f"go to the {place}", "knit"
    return Label(prompt=f"The {place} is shut. She decides to", options=options, answer=options[0], score=1)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_python_example_runs_as_it_is_written(name, tmp_path, monkeypatch, capsys):
    """With the smallest real model in place of the default, and little work for it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(spec.PRESETS, "small", spec.PRESETS["tiny"])
    change_settings(budget=Budget(**dict.fromkeys(Budget.model_fields, 0)))
    monkeypatch.setattr(
        rounds, "Recipe", lambda: Recipe(share_of_layers=0.04, fewest_steps=1, anchors_per_label=0)
    )
    monkeypatch.setattr(probes, "built_in", lambda part, whole=probes.built_in: whole(part)[:1])
    cases = model_test.read_cases(model_test.BUILT_IN_CASES)[:1]
    monkeypatch.setattr(model_test, "read_cases", lambda path: cases)
    with City.open(shutil.copy(ROOT / "tests/history/format_1/sample.city", "town.city")) as city:
        city.answers.add_labels(label(f"shop {number}") for number in range(10))
    Path("example.py").write_text(EXAMPLES[name], encoding="utf-8")
    runpy.run_path("example.py", run_name="__main__")
    printed = capsys.readouterr().out.strip()
    assert re.fullmatch(PRINTED[name], printed), printed


def anchors(text):
    return {
        re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", text)
    }


def test_every_link_leads_somewhere():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists() and (not anchor or anchor in anchors(PAGES[target])), (
                path.name,
                file,
                anchor,
            )


def test_every_source_file_that_is_named_exists():
    folders = "|".join(
        path.name
        for path in (*SOURCE.iterdir(), *ROOT.iterdir())
        if path.name.isidentifier() and path.is_dir()
    )
    for path, text in PAGES.items():
        for name in re.findall(rf"`((?:{folders})/[\w/.]+)`", text):
            assert (ROOT / name).exists() or (SOURCE / name).exists(), (path.name, name)


def test_the_table_of_imports_is_true():
    table = PAGES[ROOT / "docs/architecture.md"].split("| Package |")[1].split("\n\n")[0]
    listed = {
        row[0]: set(re.findall(r"`(\w+)`", row[1])) for row in re.findall(r"\| `(\w+)` \|.*\|(.*)\|", table)
    }
    packages = {path.parent.name for path in SOURCE.glob("*/__init__.py")}
    imported = {
        package: {
            name
            for path in (SOURCE / package).rglob("*.py")
            for name in re.findall(r"from citysim_app(?:\.| import )(\w+)", path.read_text(encoding="utf-8"))
            if name in packages - {package}
        }
        for package in packages
    }
    assert listed == imported


def test_the_commands_for_users_are_listed_with_their_fields():
    table = PAGES[ROOT / "docs/commands.md"].split("| Command | Fields |")[1].split("\n\n")[0]
    listed = {
        name: tuple(set(re.findall(r"`(\w+)`", part)) for part in fields.partition("[")[::2])
        for name, fields in re.findall(r"(?m)^\| `(\w+)` \|(.*?)\|", table)
    }
    assert listed == {
        name: tuple(
            {field for field, about in kind.model_fields.items() if about.is_required() == required}
            - {"type"}
            for required in (True, False)
        )
        for name, kind in vars(commands).items()
        if isinstance(kind, type) and kind not in (commands.Command, commands.Effect)
    }


def test_no_folder_is_too_full_to_take_in():
    folders = [ROOT / name for name in ("citysim_app", "tests", "benchmarks", "assets")]
    sizes = Counter(path.parent for folder in folders for path in folder.rglob("[!_]*.py"))
    assert {folder: size for folder, size in sizes.items() if size > 21} == {}
