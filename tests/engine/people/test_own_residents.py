"""Moving a household in, and writing a chronicle."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citysim_app.cli.main import main
from citysim_app.engine.city import City, verify
from citysim_app.engine.thinking import run as run_city
from citysim_app.errors import CitySimError
from citysim_app.lab.chronicle import write_chronicle
from citysim_app.lab.chronicle.markdown import escaped
from citysim_app.world.commands import MoveIn, Newcomer
from citysim_app.world.commands.model import Think
from citysim_app.world.commands.press import Publish
from citysim_app.world.state import snapshot
from citysim_app.world.town import chronicle
from citysim_app.world.views.resident import Resident
from tests.helpers import run

ANA = Newcomer(
    name="Ana Quill", age=34, female=True, traits={"active": 99}, goal="Open a shop", backstory="A sailor"
)
FAMILY = (ANA, Newcomer(name="Bo", age=36), Newcomer(name="Cy", age=7), Newcomer(name="Di", age=0))


def test_a_family_finds_room_in_a_full_town(world):
    MoveIn(people=FAMILY).apply(world)
    ana, bo, cy, _ = (Resident(run(world, 15), number) for number in range(100, 104))
    assert (bo.name, ana.partner, cy.parents, cy.home) == ("Bo Quill", 101, [100, 101], ana.home)
    assert (ana.goal, ana.trait_scores["active"], ana.female) == ("Open a shop", 99, True)
    assert ana.fields(private=True) == {"backstory": "A sailor"}


def test_a_household_that_is_refused_changes_nothing(world):
    before, no_home = snapshot.state_hash(world), int(world.places.beds.argmin())
    for wrong in (
        MoveIn(people=FAMILY[2:]),
        MoveIn(people=()),
        MoveIn(people=(ANA,) * 10),
        MoveIn(people=(ANA, Newcomer(name="Old", age=111))),
        MoveIn(people=(Newcomer(name="Al", age=30, traits={"tall": 3}),)),
        MoveIn(people=FAMILY, home=no_home),
    ):
        with pytest.raises(CitySimError):
            wrong.apply(world)
    assert snapshot.state_hash(world) == before


def test_a_chronicle_tells_of_a_newcomer_and_keeps_their_words_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    City.create("w.city", residents=12).close()
    assert main(["move-in", "w.city", "<b>Eve</b> *Star*, 30, f", "Al Bee,31", "--no-couple"]) == 0
    with City.open("w.city") as city:
        city.do(Think(resident=12, text="![x](http://example.org/x.png)"))
        assert city.resident(12).partner is None
    assert (
        main(["chronicle", "w.city", "town.md"])
        == main(["chronicle", "w.city", "eve.md", "--resident", "12"])
        == 0
    )
    town, eve = ((tmp_path / name).read_text(encoding="utf-8") for name in ("town.md", "eve.md"))
    assert r"*07:00* \<b\>Eve\</b\> \*Star\* has moved to town." in town
    assert eve.count("I moved to this town") == 1
    assert r"!\[x\](http\://example.org/x.png)" in eve
    assert main(["chronicle", "w.city", "w.city"]) == main(["move-in", "w.city", "Nobody"]) == 2
    assert verify("w.city").problems == []


def test_a_chronicle_tells_each_thread_once_and_marks_a_models_words(tmp_path):
    with City.create(tmp_path / "w.city", residents=12, constants={"intrigues": 0}) as city:
        ana, bo, cy = city.move_in([ANA, *FAMILY[1:3]])
        run_city(city, 660)
        for kind, text, one, other in (
            ("courtship", "Ana Quill has asked Bo Quill out.", ana, bo),
            ("peace", "Cy Quill has made amends to Bo Quill.", cy, bo),
            ("birth", "Bo Quill and Ana Quill have had a child.", bo, ana),
        ):
            chronicle.note(city.world, kind, text, resident=one, other=other)
        city.do(Publish(day=1, model="m", articles=[{"facts": ["A"], "headline": "Big", "text": "News."}]))
        write_chronicle(city, tmp_path / "town.md")
        write_chronicle(city, tmp_path / "ana.md", 12)
    town, life = ((tmp_path / name).read_text(encoding="utf-8") for name in ("town.md", "ana.md"))
    assert "\n*18:00* Ana Quill has asked Bo Quill out. **Bo and Ana have had a child.**\n" in town
    assert "> **Big** News.\n>\n> *The Evening Post, written by the model m*" in town
    assert "- Bo Quill, 36: partner" in life
    assert re.search(r"\nAna .*talked with ", life)
    assert "sailor" not in life
    assert "Ana Quill has moved to town" not in life


@given(st.text("\\`*_[]<>#|~&-+=:. \na1"))
def test_escaping_loses_nothing_and_leaves_no_markup(text):
    assert re.sub(r"\\(.)", r"\1", escaped(text)) == " ".join(text.split())
    assert not re.search(r"[\\`*_\[\]<>#|~&\n]|^[-+=]|^[0-9]+\.", re.sub(r"\\.", "x", escaped(text)))
