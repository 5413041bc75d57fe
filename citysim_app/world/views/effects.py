"""The kinds of effect on offer, and the effects of stories with what has come of them."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, Array, or_none
from citysim_app.world.effects.of_believers import errand
from citysim_app.world.rules.effect import OUTSIDE, Effect, Verb
from citysim_app.world.state.world import World
from citysim_app.world.town import effect_checks, effects
from citysim_app.world.town.effect_checks import completed as completed
from citysim_app.world.town.effect_kind import kinds

_PARTS = "resident", "other", "place", "place_kind", "key", "story", "amount", "reach_tiles", "minutes"


@dataclass(frozen=True)
class Offered:
    kind: str
    label: str
    on_believers: bool
    takes: tuple[str, ...]  # fields of `Effect`, besides `strength` and `tick`
    needs: tuple[str, ...]
    signed: bool
    keys: tuple[str, ...]
    unit: str
    outside: bool  # the streets will do for its kind of place


def offered(world: World, verb: Verb) -> list[Offered]:
    return [
        Offered(
            kind.name,
            kind.label,
            effects.is_for_believers(kind),
            tuple(filter(kind.has, _PARTS)),
            tuple(filter(kind.needs, _PARTS)),
            kind.signed,
            tuple(kind.keys(world)),
            kind.unit,
            kind.has(OUTSIDE),
        )
        for kind in effect_checks.offered(verb)
    ]


def completed_for(world: World, effect: Effect, verb: Verb, hearer: int | None) -> Effect:
    """A whisper's must also be open to whoever hears it."""
    effect = completed(world, effect, verb)
    if hearer is not None:
        errand.check(world, hearer, effect)
    return effect


def recast(effect: Effect, kind: str) -> Effect:
    """As that kind, without the parts that it has no use for."""
    has = kinds()[kind].has
    kept = {
        part: getattr(effect, part) for part in _PARTS if has(part) or (part == "place_kind" and has("place"))
    }
    if effect.place_kind == OUTSIDE and not has(OUTSIDE):
        kept.pop("place_kind", None)
    if kind != effect.kind:
        kept = {part: value for part, value in kept.items() if part not in ("key", "amount", "minutes")}
    return Effect(kind=kind, strength=effect.strength, tick=effect.tick, **kept)


class StoryEffect:
    def __init__(self, world: World, row: int) -> None:
        table, self._world, self.id, self._kind = world.effects, world, row, effects.kind_of(world, row)
        self.kind, self.story = self._kind.name, int(table.story[row])
        self.start_tick, self.end_tick = int(table.start_tick[row]), int(table.end_tick[row])
        self.resident, self.other, self.place = (
            or_none(ids[row]) for ids in (table.resident, table.other, table.place)
        )
        self.key, self.strength = table.key[row], int(table.strength[row])
        self.on_believers, self.implied = effects.is_for_believers(self._kind), bool(table.implied[row])
        self.event = or_none(table.event[row])
        self.done, self.heeded = self._kind.done, int(table.heeded[row])  # "12 stayed at home"

    @property
    def effect(self) -> Effect:
        world, table, row = self._world, self._world.effects, self.id
        effect = Effect(
            kind=self.kind,
            resident=self.resident,
            other=self.other,
            place=self.place,
            place_kind=table.place_kind[row],
            key=self.key,
            story=or_none(world.stories.refutes[self.story]) if self._kind.has("story") else None,
            strength=self.strength,
            amount=int(table.amount[row]),
            cents=int(table.cents[row]),
            reach_tiles=int(table.reach_tiles[row]),
            minutes=(self.end_tick - self.start_tick) * self._kind.has("minutes"),
            tick=self.start_tick if self.start_tick > world.tick or self.kind == "gather" else None,
        )
        return effect.model_copy(update={"text": effect_checks.in_words(world, effect)})

    @property
    def places(self) -> Array:
        """None, if it names no place."""
        terms = effects.terms_of(self._world, self.id)
        named = terms.place != NOWHERE or terms.place_kind
        return effects.places_of(self._world, terms) if named else np.zeros(0, np.int64)

    def is_heeded_by(self, resident: int) -> bool:
        return bool(len(self.heeded_by(np.array([resident]))))

    def heeded_by(self, among: Array | None = None) -> Array:
        """Those in town who act on it, and have not since been talked out of it."""
        among = self._world.living if among is None else among
        return among[effects.heeding(self._world, self.id, among)]


def _on_offer(world: World, rows: list[int]) -> list[StoryEffect]:
    return [StoryEffect(world, row) for row in rows if effects.kind_of(world, row).of != "rules"]


def of_story(world: World, story: int) -> list[StoryEffect]:
    return _on_offer(world, np.flatnonzero(world.effects.story == story).tolist())


def under_way(world: World, *, or_to_come: bool = False) -> list[StoryEffect]:
    to_come = np.flatnonzero(world.effects.end_tick > world.tick).tolist()
    return _on_offer(world, to_come if or_to_come else effects.under_way(world))
