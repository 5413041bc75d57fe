"""The upgrade from intrigues, disputes and courtship to concerns.

The texts and numbers here are those that were stored, and do not follow today's catalogue.
"""

import functools
import json
from collections.abc import Callable
from typing import Any

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.decisions.custom_kinds import Definition
from citysim_app.world.residents import concerns
from citysim_app.world.rules.lives import clauses
from citysim_app.world.state import snapshot
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.snapshot import Snapshot
from citysim_app.world.state.world import World

_CRUSH, _FEUD, _DEBT, _SECRET = range(4)
_EXPERIENCED, _EXPERIENCE_KINDS = 21, 256
# The one intrigue that could begin after a town's founding.
_LATER_FEUD = "a broken confidence"
# They become the world's own first `details`, so that the journal's numbers hold whatever is added later.
_DETAILS = {
    "quarrel": (
        "a boundary fence",
        "a barking dog",
        "a borrowed ladder",
        "an insult at a wedding",
        "an inheritance",
        "a dented bicycle",
        "a game of cards",
        "a felled pear tree",
    ),
    "secret": (
        "cheated in last year's baking contest",
        "forged a school certificate",
        "wrote the anonymous letters last winter",
        "gambled away the family savings",
        "ran off from a wedding years ago",
        "won the lottery and told nobody",
        "spent a year in prison",
        "broke the old clock and let a child take the blame",
    ),
    "wrong": (_LATER_FEUD,),
}
_DETAIL_ROWS = {text: row for row, text in enumerate(text for texts in _DETAILS.values() for text in texts)}

_STANDING = ("a neighbour", "a good friend", "a rude neighbour")
_MEANS = ("has almost no money left", "has a little money put by", "has plenty of savings")
# By name: the options, and the facts of the situation, which is in the prompt file.
_DECISIONS: dict[str, tuple[tuple[str, ...], dict[str, tuple[str, ...]]]] = {
    "romance": (("say yes", "say no"), {"asker": _STANDING}),
    "crush": (("ask for a date", "say nothing for now"), {"beloved": _STANDING}),
    "debt": (("pay the money back now", "put off paying"), {"means": _MEANS}),
    "secret": (("tell other people about it", "keep quiet about it"), {"owner": _STANDING}),
    "dispute": (("talk it over with them", "complain to the town hall", "let it go"), {}),
    "settlement": (("make amends", "refuse"), {}),
}


def _read(values: Array) -> Any:
    return json.loads(values.tobytes())


def _details(state: Snapshot) -> Array:
    """For each intrigue, and last for any that came after this state."""
    texts = [*_read(state["intrigues.text"]), _LATER_FEUD]
    return np.array([_DETAIL_ROWS[text] if text else 0 for text in texts])


def _renumbering(state: Snapshot) -> Callable[[Array], Array]:
    """For the subjects of experiences, which named a row of `intrigues`."""
    experiences, details = _read(state["rules"])["experiences"], _details(state)
    numbers = [number for number, entry in enumerate(experiences) if entry["about"] == "intrigue"]

    def renumbered(subjects: Array) -> Array:
        row, number = np.divmod(subjects, _EXPERIENCE_KINDS)
        detailed = number + _EXPERIENCE_KINDS * details[row.clip(0, len(details) - 1)]
        return np.where(np.isin(number, numbers), detailed, subjects).astype(subjects.dtype)

    return renumbered


def change_of_journal(first_state: Snapshot) -> Callable[[dict[str, Any]], None]:
    renumbered = _renumbering(first_state)
    return lambda rows: rows.update(subject=renumbered(rows["subject"]))


def _began_as_a_scenario(state: Snapshot) -> bool:
    store = dict(zip(_read(state["store.key"]), _read(state["store.json"]), strict=True))
    return any(plan["start_tick"] == 0 for plan in json.loads(store.get("$plans", "[]")))


def _rules(state: Snapshot) -> Array:
    rules = _read(state["rules"])
    rules["constants"].setdefault("drama_percent", 0 if _began_as_a_scenario(state) else 100)
    rules["details"] = [{"key": text, "group": group} for group, texts in _DETAILS.items() for text in texts]
    for entry in rules["experiences"]:
        if entry["about"] == "intrigue":
            entry["about"] = "detail"
    return snapshot.as_bytes(json.dumps(rules))


@functools.cache
def _former_kinds() -> list[str]:
    return [
        Definition(name=name, options=options, situation=(), facts=facts, sample=0).model_dump_json()
        for name, (options, facts) in _DECISIONS.items()
    ]


def _name_ids(state: Snapshot, *kinds: str) -> list[int]:
    wanted = {f"decision {kind}" for kind in kinds}
    return [number for number, name in enumerate(_read(state["names.text"])) if name in wanted]


def change_state(state: Snapshot) -> None:
    subjects, experienced = state["memories.subject"].copy(), state["memories.kind"] == _EXPERIENCED
    subjects[experienced] = _renumbering(state)(subjects[experienced])
    state["memories.subject"], state["rules"] = subjects, _rules(state)
    state["formerkinds.json"] = snapshot.as_bytes(json.dumps(_former_kinds()))
    gone = _name_ids(state, *_DECISIONS)
    for table in ("questions", "overrulings"):
        kept = ~np.isin(state[f"{table}.kind"], gone)
        state.update({name: values[kept] for name, values in state.items() if name.startswith(f"{table}.")})
    for name in [name for name in state if name.startswith("intrigues.")]:
        del state[name]


def _take_up(world: World, key: str, one: int, other: int, what: int = 0) -> None:
    kind, who = world.rules.lives.concern_ids[key], np.array([one])
    if len(concerns.begin(world, kind, Cast.of(who, other=other, what=what))):
        # It has been on their mind for some time.
        world.concerns.rest_until_tick[one, concerns.holding(world, who, kind)[0]] = world.tick


def _let_it_sting(world: World, story: int, teller: int, owner: int, what: int) -> None:
    """Gossip stings through the beat at which it was let out. Who heard it first is not on record."""
    lives, stories = world.rules.lives, world.stories
    outcome = next(
        number
        for number, each in enumerate(lives.outcomes)
        if [clause.key for clause in clauses(each.stings)] == ["exposed"]
    )
    beat = int(world.totals.beats[0])
    world.totals.beats[0] += 1
    told = {"concern": lives.concern_ids["secret"], "one": teller, "third": owner, "what": what}
    world.beats.append(1, id=beat, arc=beat, tick=stories.tick[story], outcome=outcome, **told)
    stories.beat[story], stories.stings[story], stories.blames[story] = beat, owner, owner


def raise_concerns(world: World, earlier: Snapshot) -> None:
    """What was in play goes on as concerns."""
    columns = [earlier[f"intrigues.{name}"] for name in ("kind", "resident", "other", "dollars", "story")]
    rows = np.stack([*columns, _details(earlier)[:-1]], axis=1)[earlier["intrigues.in_play"]]
    for kind, one, other, dollars, story, what in sorted(rows.tolist(), key=lambda row: row[4]):
        if not world.people.present[[one, other]].all():
            continue
        if kind == _CRUSH:
            _take_up(world, "crush", one, other)
        elif kind == _FEUD:
            _take_up(world, "feud", one, other, what)
            _take_up(world, "feud", other, one, what)
        elif kind == _DEBT:
            _take_up(world, "debt", one, other, dollars)
            _take_up(world, "owed", other, one, dollars)
        elif story == NOTHING:
            _take_up(world, "secret", one, other, what)
        else:
            _let_it_sting(world, story, one, other, what)
    # A suitor who was waiting for an answer has to ask in person.
    for row in np.flatnonzero(np.isin(earlier["questions.kind"], _name_ids(earlier, "romance"))):
        _take_up(
            world, "crush", int(earlier["questions.subject"][row]), int(earlier["questions.resident"][row])
        )
