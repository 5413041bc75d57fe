"""Turns an event, or the effect of an option, into commands."""

import numpy as np

from citysim_app.scenarios import asking, assigning, telling, timing
from citysim_app.scenarios.desk import Desk
from citysim_app.scenarios.sheet import story_key
from citysim_app.scenarios.spec import Effect
from citysim_app.world.arrays import Array
from citysim_app.world.commands import (
    Build,
    ChangeGround,
    Configure,
    Demolish,
    Note,
    Pay,
    SetPolicy,
    StartEvent,
)
from citysim_app.world.commands.interventions import MOST_CENTS

ACCOUNTS = ("outside", "treasury")


def event_of(desk: Desk, effect: Effect) -> StartEvent:
    return StartEvent(
        kind=effect.event or "",
        place=desk.city.place(effect.place).id if effect.place else None,
        tile=effect.tile,
        strength=effect.strength,
        minutes=timing.minutes(effect.lasts) if effect.lasts else None,
    )


def _pay(desk: Desk, effect: Effect, who: Array) -> None:
    cents = np.rint(
        100 * desk.sheet.numbers(effect.pay or "0")[who].clip(-MOST_CENTS // 100, MOST_CENTS // 100)
    )
    due, payer = cents != 0, effect.payer
    if payer not in ACCOUNTS:
        others = desk.sheet.numbers(payer)[who]
        due &= telling.residents_in_town(desk, others)
        payer = others[due].astype(np.int64).tolist()
    if due.any():
        desk.do(
            Pay(
                residents=who[due].tolist(), cents=assigning.compact(cents[due].astype(np.int64)), payer=payer
            )
        )


def _change_the_town(desk: Desk, effect: Effect) -> None:
    if effect.event:
        story = desk.do(event_of(desk, effect))
        if effect.story and not effect.news:
            desk.keep(story_key(effect.story), story)
    for lever, value in effect.policies.items():
        desk.do(SetPolicy(lever=lever, value=value))
    if effect.constants:
        desk.do(Configure(constants=effect.constants))
    if ground := effect.ground:
        desk.do(ChangeGround(**ground.model_dump(exclude={"to"}), ground=ground.to))
    if effect.build:
        desk.do(Build(**effect.build.model_dump()))
    if effect.demolish:
        desk.do(Demolish(place=desk.city.place(effect.demolish).id))


def apply(desk: Desk, effect: Effect, purpose: str, start_tick: int, among: Array | None = None) -> None:
    """With `among`, those who have just chosen, it does nothing unless one of them fits."""
    sheet = desk.sheet
    if not sheet.single(effect.condition):
        return
    who = sheet.select(effect, purpose, among)
    if among is not None and not len(who):
        return
    if effect.pair:
        who = assigning.pair(desk, who, effect.pair, purpose)
    if effect.group:
        assigning.group(desk, who, effect.group, purpose)
    # Every formula sees the values from before, so two can be swapped.
    values = {name: assigning.of(sheet, sheet.value(formula), who) for name, formula in effect.set.items()}
    for name, value in values.items():
        assigning.write(desk, name, who, value)
    for key, single in {key: sheet.single(formula) for key, formula in effect.store.items()}.items():
        desk.keep(key, single)
    if effect.pay:
        _pay(desk, effect, who)
    if effect.remember:
        telling.remember(desk, effect.remember, who)
    for text, is_goal in ((effect.whisper, False), (effect.goal, True)):
        if text:
            telling.whisper(desk, text, who, goal=is_goal)
    if effect.news or (effect.story and not effect.event):
        telling.tell(desk, effect, who, start_tick)
    _change_the_town(desk, effect)
    if effect.say:
        telling.say(desk, effect, who, purpose)
    if effect.converse:
        telling.discuss(desk, effect, who, purpose)
    if effect.ask:
        asking.ask(desk, effect.ask, who)
    if effect.note:
        for text in sheet.filled(effect.note, who[:1]):
            desk.do(Note(text=text))
