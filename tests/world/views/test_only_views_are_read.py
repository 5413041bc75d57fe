"""Outside `world`, code reads through views, and what a view hands out cannot change the world."""

import ast
import importlib
import pkgutil
from pathlib import Path

import numpy as np
import pytest

import citysim_app
from citysim_app import maps
from citysim_app.world import views
from citysim_app.world.core.tables import Table
from citysim_app.world.founding import new_world
from citysim_app.world.state import snapshot
from citysim_app.world.views.many import Many, Shown
from citysim_app.world.views.population import Residents

SOURCE = Path(citysim_app.__file__).parent


@pytest.fixture(scope="module")
def world():
    return new_world.found(maps.grid_city(100, 1).layout, 100, 1)


def touches(source, world):
    """The lines that take a table from what is named as a world, or a column from any holder of its table."""
    tables = {name: table for name, table in vars(world).items() if isinstance(table, Table)}
    private = {*tables, "tables", "resident_tables", "derived"}
    nodes = list(ast.walk(ast.parse(source)))
    worlds = {
        node.arg if isinstance(node, ast.arg) else last_name(node.target)
        for node in nodes
        if isinstance(node, ast.arg | ast.AnnAssign) and last_name(node.annotation) == "World"
    }

    def is_world(node):
        name = last_name(node)
        return name.endswith("world") or name in {*worlds, "present"}

    def is_column(node):
        table = tables.get(node.value.attr) if isinstance(node.value, ast.Attribute) else None
        return table is not None and node.attr in table.columns and isinstance(node.value.value, ast.Call)

    return [
        node.lineno
        for node in nodes
        if isinstance(node, ast.Attribute)
        and ((node.attr in private and is_world(node.value)) or is_column(node))
    ]


def last_name(node):
    return getattr(node, "attr", None) or getattr(node, "id", "")


def test_no_file_outside_world_touches_a_table(world):
    outside = [path for path in SOURCE.rglob("*.py") if not path.is_relative_to(SOURCE / "world")]
    found = {path.relative_to(SOURCE): touches(path.read_text("utf-8"), world) for path in outside}
    assert len(found) > 100
    assert not {path: lines for path, lines in found.items() if lines}


@pytest.mark.parametrize(
    "source",
    [
        "world.people.age[0]",
        "table = self._play.world.chats",
        "len(play.present.places)",
        "city.world.derived.clear()",
        "def f(before: World): return before.tables",
        "restore(arrays).people.age",
    ],
)
def test_each_way_of_touching_a_table_is_noticed(world, source):
    assert touches(source, world)


def test_no_array_of_a_view_can_be_written(world):
    for module in pkgutil.walk_packages(views.__path__, f"{views.__name__}."):
        importlib.import_module(module.name)
    before, tried = snapshot.state_hash(world), 0
    for kind in Many.__subclasses__():
        view = object.__new__(kind)
        Many.__init__(view, world)
        for name in (name for name, member in vars(kind).items() if isinstance(member, Shown)):
            with pytest.raises(ValueError, match="read-only"):
                getattr(view, name)[...] = 0
            tried += 1
    with pytest.raises(ValueError, match="read-only"):
        Residents(world, 0).traits[0] = 0
    assert tried > 50 and snapshot.state_hash(world) == before


def test_a_view_copies_nothing_and_leaves_the_world_free_to_write(world):
    assert np.shares_memory(Residents(world).age, world.people.age)
    assert world.people.age.flags.writeable
