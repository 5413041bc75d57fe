"""Whether a loaded state can be a world. A hash proves nothing about a file from a stranger."""

import functools
import re
from collections.abc import Iterator, Sized

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, Array
from citysim_app.world.core.layout import Ground, Use
from citysim_app.world.decisions import questions
from citysim_app.world.lives import catalogue_checks, errands
from citysim_app.world.residents import (
    beats,
    fields,
    looks,
    memory,
    past_wording,
    promises,
    remarks,
    stories,
    telling,
)
from citysim_app.world.rules import rulebook
from citysim_app.world.rules.effect import LARGEST_AMOUNT, LONGEST_MINUTES
from citysim_app.world.rules.lives import LARGEST_WHAT, clauses
from citysim_app.world.social import conversation, visitor
from citysim_app.world.staging import checks as staging_soundness
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.life_tables import CONCERN_SLOTS, Act
from citysim_app.world.state.world import MOST_ACTIONS, Source, World
from citysim_app.world.town.effect_kind import kinds

LONGEST_SIDE_TILES = 4096
# A terminal obeys the first, and no file can hold the others.
_UNFIT_FOR_TEXT = re.compile("[\x1b\ud800-\udfff]")


def _references(world: World) -> list[tuple[int, str]]:
    """How many there are of something, and the columns that name one. With a `?`, it may be none."""
    rules = world.rules
    return [
        (
            world.population,
            "memories.other? memories.third? fieldentries.resident orders.resident "
            "spots.holder? moods.other? promises.other? chats.partner? ties.other? "
            "knowledge.heard_from? stories.source? lines.speaker reflections.resident questions.resident "
            "overrulings.resident thoughts.resident households.head? premises.owner? kin.partner? "
            "kin.parents? town.mayor? candidates.resident chronicle.resident? manners.rival_from? "
            "chronicle.other? attendance.resident concerns.other? concerns.third? errands.other? "
            "errands.third? errands.scene_of? beats.one beats.other? beats.third? stories.about? "
            "stories.took_part? stories.blames? stories.stings? stories.named? "
            "effects.resident? effects.other? exchanges.resident",
        ),
        (
            len(world.places),
            "cells.place? people.home? promises.place? routines.workplace? doing.place? effects.place? "
            "events.place? agenda.place? chronicle.place? memories.place? errands.place? beats.place?",
        ),
        (len(world.places), "orders.place?"),
        (len(world.cells), "places.cell? spots.cell walks.cell walks.goal events.cell? agenda.cell?"),
        (
            len(world.stories),
            "promises.story? knowledge.story? stories.refutes? events.story? effects.story exchanges.story?",
        ),
        (len(world.names), "people.given_name people.family_name questions.kind instincts.kind"),
        (len(world.accounts), "households.account premises.account"),
        (len(world.households), "people.household"),
        (len(world.spots), "doing.spot?"),
        (len(world.events), "attendance.event effects.event?"),
        (len(world.ways), "manners.way? manners.rival?"),
        (len(rules.pastimes), "doing.pastime doing.meal? promises.pastime? ways.pastime? orders.pastime?"),
        (len(rules.place_kinds), "places.kind"),
        (len(rules.jobs), "routines.job?"),
        (len(rules.events), "events.kind agenda.kind"),
        (len(rules.aims), "people.aim?"),
        (len(rules.moods), "moods.kind?"),
        (len(rules.weathers), "town.weather"),
        (len(rules.causes), "civics.movement? candidates.cause? events.cause? agenda.cause?"),
        (len(Ground), "cells.ground"),
        (len(Use), "cells.use"),
        (len(Source), "doing.source questions.source errands.source"),
        (len(memory.Kind), "memories.kind"),
        (len(stories.Kind), "stories.kind"),
        (len(Act), "exchanges.act"),
        (visitor.MOST_TRUST + 1, "exchanges.trust"),
        (len(conversation.Act), "chats.act"),
        (len(rules.concerns), "concerns.kind? beats.concern stories.goal?"),
        (len(rules.details), "stories.goal_detail?"),
        (len(rules.moves), "concerns.move? errands.move?"),
        (CONCERN_SLOTS, "errands.slot"),
        (len(errands.Stage), "errands.stage"),
        (len(telling.Obstacle), "errands.obstacle"),
        (LARGEST_WHAT + 1, "concerns.what beats.what"),
        (len(Illness), "health.stage"),
        (len(promises.Stage), "promises.stage"),
        (MOST_ACTIONS, "questions.action?"),
        (LONGEST_SIDE_TILES + 1, "places.bounds"),
        (len(world.spots) + 1, "places.first_spot places.spot_count"),
    ]


def _remembers_only_what_exists(world: World) -> bool:
    kind, rules, table = memory.Kind, world.rules, world.memories
    counts = np.full(len(kind), NEVER, np.int32)
    counts[[kind.DID, kind.TURNED_DOWN]] = len(rules.pastimes)
    counts[[kind.WITNESSED, kind.ESCAPED]] = len(world.events)
    counts[[*memory.OF_A_STORY, kind.TOLD_NEWS]] = len(world.stories)
    counts[[kind.QUARRELLED, kind.CHATTED]] = len(rules.topics)
    counts[[kind.TOOK_A_JOB, kind.DISCUSSED]] = len(rules.jobs), len(world.discussions)
    counts[kind.VISITED] = len(world.exchanges)
    counts[kind.REMINISCED] = 2 * len(rules.pasts)
    favour, request = np.divmod(table.subject[table.kind == kind.ASKED], remarks.FAVOURS)
    if (
        (favour < 0) | (favour >= len(rules.favours)) | (request >= len(world.places) * remarks.ASKINGS)
    ).any():
        return False
    subject = np.where(
        np.isin(table.kind, memory.WITH_A_DETAIL), table.subject % remarks.DETAIL, table.subject
    )
    exists = (subject >= NOTHING) & (subject < counts[table.kind])
    return bool((exists | (table.id == NOTHING) | (counts[table.kind] == NEVER)).all())


def _subjects(world: World, kind: memory.Kind) -> list[int]:
    table = world.memories
    return np.unique(table.subject[(table.kind == kind) & (table.id != NOTHING)]).tolist()


def _remembers_only_lives_that_exist(world: World) -> bool:
    kind, rules = memory.Kind, world.rules
    for each in (kind.LIVED, kind.WAS_TOLD, kind.MISSED):
        for concern, code, what, _ in map(telling.unpack, _subjects(world, each)):
            if what < 0 or concern >= len(rules.concerns):
                return False
            if each == kind.LIVED and not -len(rules.concerns[concern].own_texts) <= code < len(
                rules.lives.outcomes
            ):
                return False
            if each == kind.MISSED and not 0 <= code < len(rules.moves) * len(telling.Obstacle):
                return False
    counts: dict[str, Sized] = {
        "job": rules.jobs,
        "demand": rules.causes,
        "way": world.ways,
        "detail": rules.details,
    }
    for subject in _subjects(world, kind.EXPERIENCED):
        what, number = divmod(subject, memory.EXPERIENCE_KINDS)
        if number >= len(rules.experiences):
            return False
        if (about := rules.experiences[number].about) in counts and not NOTHING <= what < len(counts[about]):
            return False
    return True


def _are_outcomes(world: World, concern: Array, outcome: Array) -> bool:
    own_texts = np.array([len(entry.own_texts) for entry in world.rules.concerns])
    return bool(((-own_texts[concern] <= outcome) & (outcome < len(world.rules.lives.outcomes))).all())


def _beats_are_sound(world: World) -> bool:
    table = world.beats
    in_order = (np.diff(table.id, prepend=NOTHING, append=world.totals.beats[0]) > 0).all()
    # Otherwise going back from cause to cause might never end.
    after_their_causes = ((table.cause < table.id) & (table.arc <= table.id)).all()
    if not (in_order and after_their_causes and _are_outcomes(world, table.concern, table.outcome)):
        return False
    rows = beats.rows_of(world, world.stories.beat[world.stories.stings != NOBODY])
    return all(
        outcome >= 0 and clauses(world.rules.lives.outcomes[outcome].stings)
        for outcome in table.outcome[rows[rows != NOTHING]].tolist()
    )


def _effects_are_sound(world: World) -> bool:
    table = world.effects
    for name, key in set(zip(table.kind, table.key, strict=True)):
        if name not in kinds() or (
            key not in kinds()[name].keys(world) and (key or kinds()[name].needs("key"))
        ):
            return False
    bounds = {"amount": LARGEST_AMOUNT, "cents": 99, "reach_tiles": 800}
    return (
        all(
            ((getattr(table, name) >= 0) & (getattr(table, name) <= most)).all()
            for name, most in bounds.items()
        )
        and bool(
            (
                (np.abs(table.strength) <= 100)
                & (table.start_tick >= 0)
                & (table.start_tick <= table.end_tick)
            ).all()
        )
        and bool((table.end_tick.astype(np.int64) - table.start_tick <= LONGEST_MINUTES).all())
    )


@functools.lru_cache(rulebook.RULEBOOKS_KEPT)
def _flaws_of_rules(stored: str) -> list[str]:
    return list(catalogue_checks.flaws(rulebook.from_json(stored.encode())))


def _flaws(world: World) -> Iterator[str]:
    """Only the first counts: each check relies on those before it."""
    yield from _flaws_of_rules(world.rules.as_json)
    if not staging_soundness.is_sound(world):
        yield "its scenario's tables do not fit together"
    for count, columns in _references(world):
        for column in columns.split():
            table, name = column.rstrip("?").split(".")
            values = getattr(world.tables[table], name)
            if values.size and not (-column.endswith("?") <= values.min() and values.max() < count):
                yield f"{table}.{name} names something that does not exist"
    pasts = world.memories.subject[world.memories.kind == memory.Kind.PAST]
    if not (
        _remembers_only_what_exists(world)
        and _remembers_only_lives_that_exist(world)
        and past_wording.exist(world, pasts)
    ):
        yield "a memory is of something that does not exist"
    if not looks.are_sound(world):
        yield "people.looks names something that does not exist"
    if not fields.are_sound(world):
        yield "its custom fields do not fit together"
    with_own_goal = world.stories.source[world.stories.kind == stories.Kind.GOAL]
    if not np.isin(np.flatnonzero(world.people.aim == NOTHING), with_own_goal).all():
        yield "a resident has no goal"
    rows = len(world.totals), len(world.town), len(world.premises), len(world.policies)
    if rows != (1, 1, len(world.places), len(world.rules.levers)) or not (
        world.population and len(world.days) and world.rules.favours
    ):
        yield "a table has too many rows, or too few"
    if not _effects_are_sound(world):
        yield "an effect is of no known kind, or out of bounds"
    if not _beats_are_sound(world):
        yield "its residents' stories do not fit together"
    if max(world.width, world.height) > LONGEST_SIDE_TILES or (world.cells.ground == Ground.BLOCKED).all():
        yield "its map is too large, or has nowhere to stand"
    if any(
        name.removeprefix("decision ") not in questions.kinds(world)
        for name in set(world.names.text[world.questions.kind])
    ):
        yield "a question is of no known kind"
    for table_name, whole in world.tables.items():
        for name, values in whole.arrays().items():
            if values.dtype == object and _UNFIT_FOR_TEXT.search("".join(values)):
                yield f"{table_name}.{name} is not text"


def flaw(world: World) -> str | None:
    return next(_flaws(world), None)
