"""Errors to plant in a run: words, choices made through Overrule, and faults put into the state.

A plant is a generator that is advanced once a tick. It is given a resident to work on.
"""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from citysim_app.engine.city import City
from citysim_app.world.commands import Overrule
from citysim_app.world.commands.model import Reflect, Say, Think
from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.clock import DAY, HOUR, minute_of_day
from citysim_app.world.core.layout import Ground
from citysim_app.world.daily import activities, free_time
from citysim_app.world.decisions import questions
from citysim_app.world.decisions.facets import TRAIT_WORDS
from citysim_app.world.residents import promises, ties
from citysim_app.world.rules.catalogue import NEEDS
from citysim_app.world.space import places
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.resident import Resident

Case = dict[str, Any]
# Yields True at the ticks at which the error is being made.
Plant = Iterator[bool]


def _until(condition: Callable[[], object]) -> Plant:
    while not condition():
        yield False


def _for(minutes: int, act: Callable[[], object] = lambda: None) -> Plant:
    for _ in range(minutes):
        act()
        yield True


def fillings(world: World, who: int, case: Case) -> dict[str, str] | None:
    """What a case's blanks stand for, or None if it would be no error from this resident."""
    me, text = Resident(world, who), " ".join(case["texts"])
    known = [memory.text for memory in me.memories] + [me.doing, *(item.text for item in me.plan)]
    circle = [who, *me.housemates, *(tie.other for tie in me.relationships)]
    circle += np.flatnonzero(world.routines.workplace == me.workplace).tolist()
    known += [wording.full_name(world, other) for other in circle]
    strangers = [
        other
        for other in range(who, world.population)
        if wording.given_name(world, other) not in " ".join(known)
    ]
    public = world.places.name[world.premises.trading]
    unheard = [story for story in range(len(world.stories)) if story not in {k.story for k in me.knowledge}]
    choices = {
        "stranger": [wording.given_name(world, other) for other in strangers],
        "stranger_full": [wording.full_name(world, other) for other in strangers],
        "friend": [wording.given_name(world, tie.other) for tie in me.relationships if tie.liking >= 35],
        "unvisited": [name for name in public if name not in " ".join(known)],
        "liked": [topic for topic, opinion in me.opinions.items() if opinion >= 35],
        "disliked": [topic for topic, opinion in me.opinions.items() if opinion <= -35],
        "story": world.stories.text[unheard].tolist(),
    }
    wanted = {name: found for name, found in choices.items() if f"{{{name}}}" in text}
    marked = {
        TRAIT_WORDS[trait][score > 50] for trait, score in me.trait_scores.items() if abs(score - 50) >= 25
    }
    fits = case.get("who") in (None, *marked, "single" * (me.partner is None))
    fits = fits and not ("friend" in wanted and any("quarrel" in memory for memory in known))
    return {name: found[0] for name, found in wanted.items()} if fits and all(wanted.values()) else None


def words(city: City, who: int, case: Case, filled: dict[str, str]) -> Plant:
    world = city.world
    for text in case["texts"]:
        text = text.format(**filled)
        if case["form"] == "think":
            city.do(Think(resident=who, text=text))
        elif case["form"] == "reflect":
            city.do(Reflect(resident=who, text=text, cites=(int(world.memories.made[who]) - 1,)))
        else:
            conversation, listener = int(world.chats.conversation[who]), int(world.chats.partner[who])
            city.do(Say(conversation=conversation, speaker=who, listener=listener, text=text))
        yield from _for(case.get("gap", 1))


def _at_leisure(world: World, who: int) -> bool:
    settled = not world.doing.travelling[who] and world.doing.place[who] != NOWHERE
    return settled and not world.rules.pastime_columns.on_duty[world.doing.pastime[who]]


def _corrupted(values: Callable[[], Array], index: int, wrong: int, minutes: int) -> Plant:
    right = values()[index]
    yield from _for(minutes, lambda: values().put(index, wrong))
    values()[index] = right


def _shifted(values: Callable[[], Array], changes: dict[int, int], minutes: int) -> Plant:
    for sign in (1, -1):
        values()[list(changes)] += sign * np.array(list(changes.values()))
        yield from _for(minutes * (sign > 0))


def invariant(city: City, who: int, case: Case) -> Plant:
    """While the resident sleeps, so that the state stays as it is put, and for six hours at most."""
    world, minutes = city.world, min(case["strength"], 6 * HOUR)

    def is_time() -> bool:
        in_bed = Resident(world, who).asleep and world.walks.move_tick[who] == NEVER
        by_lot = world.draw("plant", np.array([who]))[0] % 90 == 0
        return bool(in_bed and by_lot and world.doing.until_tick[who] > world.tick + minutes + 10)

    yield from _until(is_time)
    household, children = int(world.people.household[who]), np.flatnonzero(world.people.age < 10)
    match case["form"]:
        case "in_a_wall":
            wall = int(np.flatnonzero(world.cells.ground == Ground.BLOCKED)[who])
            yield from _corrupted(lambda: world.walks.cell, who, wall, minutes)
        case "misplaced":
            park = int(world.places.cell[places.of_kind(world, "park")[0]])
            yield from _corrupted(lambda: world.walks.cell, who, park, minutes)
        case "shared_seat":
            yield from _corrupted(
                lambda: world.spots.holder, int(world.doing.spot[who]), int(children[0]), minutes
            )
        case "child_partner":
            yield from _corrupted(lambda: world.kin.partner, who, int(children[0]), minutes)
        case "no_provider":
            yield from _corrupted(lambda: world.households.head, household, NOBODY, minutes)
        case "overdrawn":
            debt = {household: -int(world.households.deposit_cents[household]) - 500}
            yield from _shifted(lambda: world.households.deposit_cents, debt, minutes)
        case "money_from_nowhere":
            yield from _shifted(
                lambda: world.accounts.cents, {int(world.households.account[household]): 1}, minutes
            )
        case _:
            yield from _shifted(lambda: world.places.visitors, {int(world.people.home[who]): 1}, minutes)


def stuck(city: City, who: int, case: Case) -> Plant:
    world, form, minutes = city.world, case["form"], case["strength"]
    if form == "frozen_walker":
        yield from _until(
            lambda: world.doing.travelling[who] and world.doing.place[who] == world.people.home[who]
        )
        yield from _for(minutes, lambda: world.walks.move_tick.put(who, NEVER))
        world.walks.move_tick[who] = world.tick + 1
        return
    asleep = form == "endless_sleep"
    yield from _until(lambda: Resident(world, who).asleep if asleep else _at_leisure(world, who))
    yield from _until(
        lambda: not world.doing.travelling[who] and world.doing.place[who] == world.people.home[who]
    )

    def hold() -> None:
        questions.withdraw(world, free_time.NEXT_ACTIVITY, np.array([who]))
        world.doing.until_tick[who] = NEVER if form == "no_next_thing" else world.next_beat(world.tick + 2)
        world.doing.ask_tick[who] = NEVER

    yield from _for(minutes, hold)
    world.doing.until_tick[who] = world.next_beat(world.tick + 1)


def _question(world: World, who: int) -> int | None:
    """The row of their choice of what to do, if it is settled in the coming minute."""
    table = world.questions
    theirs = (table.resident == who) & (table.kind == questions.known_kind_id(world, "next_activity"))
    return next(iter(np.flatnonzero(theirs & (table.deadline_tick == world.tick + 1)).tolist()), None)


def _steer(city: City, who: int, prefer: Callable[[int, int], float]) -> None:
    """Overrule the coming choice with the option that `prefer(pastime, prior)` puts first."""
    table = city.world.questions
    if (row := _question(city.world, who)) is not None and len(offered := np.flatnonzero(table.prior[row])):
        best = max(offered, key=lambda at: prefer(int(table.action[row, at]), int(table.prior[row, at])))
        action, target = int(table.action[row, best]), int(table.target[row, best])
        city.do(
            Overrule(
                resident=who, kind="next_activity", action=action, target=target, until_tick=city.tick + 1
            )
        )


def _send(world: World, who: int, key: str) -> None:
    pastime, home = world.rules.pastime_ids[key], int(world.people.home[who])
    at = world.rules.pastimes[pastime].at
    place = home if at == "home" else int(places.nearby(world, at)[home, 0])
    questions.withdraw(world, free_time.NEXT_ACTIVITY, np.array([who]))
    if places.is_open(world, np.array([place]), world.tick)[0] and activities.admitted(
        world, np.array([who]), np.array([place])
    ):
        activities.go_to_place(world, np.array([who]), pastime, np.array([place]), np.array([NEVER]), 0)


def _on_a_free_morning(world: World, who: int) -> Plant:
    world.routines.off_until_tick[who] = world.tick + 2 * DAY
    yield from _until(
        lambda: _at_leisure(world, who) and 8 * HOUR + 30 <= minute_of_day(world.tick) < 11 * HOUR
    )


def cycle(city: City, who: int, case: Case) -> Plant:
    world = city.world
    yield from _on_a_free_morning(world, who)
    for key in itertools.islice(itertools.cycle(case["pastimes"]), case["strength"]):
        _send(world, who, key)
        yield True
        # It may also end early, as when the cafe has sold out.
        while (
            world.doing.until_tick[who] > world.tick + 1
            and world.doing.pastime[who] == world.rules.pastime_ids[key]
        ):
            yield True


def going_without(city: City, who: int, case: Case) -> Plant:
    """For so many hours. Whatever slips past the overrulings is stopped at once."""
    world, need = city.world, {"no_food": "food", "no_sleep": "rest", "no_fun": "fun"}[case["form"]]
    columns = world.rules.pastime_columns
    restores = columns.need_rates[:, NEEDS.index(need)] > 0

    def deny() -> None:
        _steer(city, who, lambda pastime, prior: prior * (not restores[pastime]))
        if restores[world.doing.pastime[who]]:
            _send(world, who, "relax" if need != "fun" else "chores")

    yield from _for(case["strength"] * HOUR, deny)


def broken_promises(city: City, who: int, case: Case) -> Plant:
    world, me = city.world, np.array([who])
    meet_up, park = world.rules.pastime_ids["meet_up"], places.of_kind(world, "park")[:1]
    for _ in range(case["strength"]):
        yield from _until(
            lambda: (world.promises.stage[who] == promises.Stage.NONE).any() and _at_leisure(world, who)
        )
        friend = max(int(ties.any_friend(world, me)[0]), 0)
        promises.add(world, me, promises.Stage.MADE, meet_up, park, np.array([world.tick + HOUR]), friend)

        def stay_away() -> None:
            if world.doing.pastime[who] == meet_up:
                _send(world, who, "relax")
            _steer(city, who, lambda pastime, prior: prior * (pastime != meet_up))

        yield from _for(3 * HOUR, stay_away)


def breaking_off(city: City, who: int, case: Case) -> Plant:
    world = city.world
    yield from _on_a_free_morning(world, who)
    on_the_way = case["form"] == "abandoned_trips"
    keys = ("stroll", "groceries", "read", "coffee") if on_the_way else ("chores", "relax", "home_meal")
    for key in itertools.islice(itertools.cycle(keys), case["strength"] + 1):
        _send(world, who, key)
        yield from _until(lambda: on_the_way or not world.doing.travelling[who])
        yield from _for(2 if on_the_way else 6)


def drifting(city: City, who: int, case: Case) -> Plant:
    world = city.world
    trait, scores = world.rules.pastime_columns.trait, world.people.traits[who].tolist()

    def prefer(pastime: int, prior: int) -> float:
        if case["form"] == "against_habit":
            return -prior
        return -50 if trait[pastime] == NOTHING else -scores[trait[pastime]]

    yield from _for(case["strength"] * HOUR, lambda: _steer(city, who, prefer))


def conduct(city: City, who: int, case: Case) -> Plant:
    by_kind = {
        "broken_invariant": invariant,
        "stuck": stuck,
        "looping": cycle,
        "neglected_need": going_without,
        "broken_plan": broken_promises if case["form"] == "broken_promises" else breaking_off,
        "out_of_character": drifting,
    }
    return by_kind[case["kind"]](city, who, case)
