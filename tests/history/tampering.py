"""Ways to spoil a world's file, and all that the product does with one."""

import contextlib
import json
import sqlite3
from argparse import Namespace

import numpy as np

from citysim_app.cli.worlds import exporting
from citysim_app.engine import library
from citysim_app.engine.city import City, verify
from citysim_app.errors import CitySimError
from citysim_app.history import packing
from citysim_app.minds.learning.fitting import Learner
from citysim_app.world.state import snapshot

ODD_VALUES = (None, -1, 0, 1, 2, 61, 2**31, 2**63 - 1, 0.5, 1e300,
              "", "x", "\x1b", "[]", "{}", "[" * 5000, b"", b"\xff")  # fmt: skip
ODD_JSON = (None, -1, 0, 99, 2**31, 10**30, 1e300, float("nan"), "", "x", [], [[]], [-1], {}, True)


def tamper(path, script, *parameters):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        return (
            connection.execute(script, parameters).fetchall()
            if parameters
            else connection.executescript(script)
        )


def rows(path, query):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def forge_state(path, change):
    """With a hash to match, as only a stranger's file would have."""
    with City.open(path, read_only=True) as city:
        head = city.archive.checkpoints(city.branch)[-1]
        arrays = city.archive.load(head)
    change(arrays)
    query = "UPDATE checkpoints SET base = NULL, content = ?, state_hash = ? WHERE id = ?"
    tamper(path, query, packing.pack(arrays), snapshot.digest(arrays), head.id)


def _odd_json(text, dice):
    """With one part replaced."""
    holder = whole = [json.loads(text)]
    key = 0
    while isinstance(holder[key], list | dict) and holder[key] and dice.random() < 0.95:
        holder = holder[key]
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = dice.choice(ODD_JSON)
    return json.dumps(whole[0])


def _spoil_array(arrays, dice):
    name = dice.choice(sorted(name for name, values in arrays.items() if values.size))
    values, how = arrays[name], dice.randrange(8)
    if name == "rules" or values.tobytes().startswith(b'["'):
        arrays[name] = np.frombuffer(_odd_json(values.tobytes(), dice).encode(), np.uint8)
    elif how == 0:
        del arrays[name]
    elif how == 1:
        arrays[name] = dice.choice(
            [values[:-1], values[None], values.astype(np.int8), values.ravel()[0, ...]]
        )
    else:
        odd = np.array(dice.choice([-(2**31), -2, -1, 0, 1, 7, 127, 30_000, 2**31 - 1])).astype(values.dtype)
        values.reshape(-1)[slice(None) if how < 5 else dice.randrange(values.size)] = odd
    return name


def spoil_bytes(path, dice):
    content = bytearray(path.read_bytes())
    for _ in range(dice.choice([1, 3, 30])):
        # Most of what SQLite itself reads is at the start of a page.
        page = dice.randrange(dice.choice([30, len(content) // 4096]))
        content[page * 4096 + dice.randrange(dice.choice([16, 128, 4096]))] = dice.randrange(256)
    path.write_bytes(content)


def spoil_column(path, dice):
    tables = [name for (name,) in rows(path, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    table = dice.choice(tables)
    column, value = dice.choice(rows(path, f"PRAGMA table_info({table})"))[1], dice.choice(ODD_VALUES)
    with contextlib.suppress(sqlite3.IntegrityError):
        tamper(path, f"UPDATE {table} SET {column} = ? WHERE rowid % ? = 0", value, dice.choice([1, 2, 3]))
    return table, column, str(value)[:20]


def spoil_json(path, dice):
    places = "commands body", "lessons body", "labels body", "model_calls answer", "model_calls details"
    table, column = dice.choice(places).split()
    number, text = dice.choice(rows(path, f"SELECT id, {column} FROM {table} WHERE json_valid({column})"))
    tamper(path, f"UPDATE {table} SET {column} = ? WHERE id = ?", odd := _odd_json(text, dice), number)
    return odd


def spoil_blob(path, dice):
    table, column, where = dice.choice(
        [("facts", "value", "name = 'scenery'"), *[("journal", "content", "1")] * 3]
    )
    number, blob = dice.choice(rows(path, f"SELECT rowid, {column} FROM {table} WHERE {where}"))
    name = _spoil_array(arrays := packing.unpack(blob), dice)
    tamper(path, f"UPDATE {table} SET {column} = ? WHERE rowid = ?", packing.pack(arrays), number)
    return table, name


def spoil_state(path, dice):
    names = []
    forge_state(path, lambda arrays: names.append(_spoil_array(arrays, dice)))
    return names


SPOILERS = spoil_bytes, spoil_column, spoil_json, spoil_blob, spoil_state


def use_in_every_way(path, minutes=6):
    """Returns the refusals. Any other exception is a fault."""
    refusals = []

    def attempt(action):
        try:
            return action()
        except CitySimError as error:
            refusals.append(str(error))

    def learn():
        learner = Learner(city.lessons())
        return [learner.fit(city.world, kind) for kind in learner.lessons], city.agreement()

    library.listing(path)
    attempt(lambda: refusals.extend(verify(path).problems))
    if (city := attempt(lambda: City.open(path))) is None:
        return refusals
    for action in (
        city.info,
        city.scenery,
        learn,
        city.answers.calls,
        lambda: city.answers.labels,
        lambda: city.cached_answers("sample"),
        lambda: city.why(0),
        lambda: exporting.export(Namespace(world=path, folder=path.with_name("exported"), force=False)),
        lambda: [city.step() for _ in range(minutes)],
        lambda: city.rewind(25),
        lambda: city.go_to_state("the fire"),
        lambda: city.delete_branch("main"),
        city.close,
    ):
        attempt(action)
    city.close(save=False)
    return refusals
