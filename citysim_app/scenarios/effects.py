"""Turns an event, or the effect of an option, into commands."""

import numpy as np

from citysim_app.scenarios import asking, assigning, telling, timing
from citysim_app.scenarios.context import Context
from citysim_app.scenarios.formula_columns import story_key
from citysim_app.scenarios.spec import Effect
from citysim_app.world.commands import (
    Build,
    ChangeGround,
    Configure,
    Demolish,
    Happen,
    Pay,
    SetPolicy,
    StartEvent,
)
from citysim_app.world.commands.interventions import MOST_CENTS
from citysim_app.world.commands.staging import Note
from citysim_app.world.core.arrays import Array

ACCOUNTS = ("outside", "treasury")


def event_of(context: Context, effect: Effect) -> StartEvent:
    return StartEvent(
        kind=effect.event or "",
        place=context.city.place(effect.place).id if effect.place else None,
        tile=effect.tile,
        strength=effect.strength,
        minutes=timing.minutes(effect.lasts) if effect.lasts else None,
    )


def _pay(context: Context, effect: Effect, who: Array) -> None:
    dollars = context.sheet.numbers(effect.pay or "0")[who].clip(-MOST_CENTS // 100, MOST_CENTS // 100)
    cents = np.rint(100 * dollars).astype(np.int64)
    due, payer = cents != 0, effect.payer
    if payer not in ACCOUNTS:
        others = context.sheet.numbers(payer)[who]
        due &= telling.residents_in_town(context, others)
        payer = others[due].astype(np.int64).tolist()
    if due.any():
        context.do(Pay(residents=who[due].tolist(), cents=assigning.compact(cents[due]), payer=payer))


def _change_the_town(context: Context, effect: Effect) -> None:
    if effect.happen:
        context.do(Happen(text=effect.happen, effects=telling.effects_of(context, effect)))
    if effect.event:
        story = context.do(event_of(context, effect))
        if effect.story and not effect.news:
            context.keep(story_key(effect.story), story)
    for lever, value in effect.policies.items():
        context.do(SetPolicy(lever=lever, value=value))
    if effect.constants:
        context.do(Configure(constants=effect.constants))
    if ground := effect.ground:
        context.do(ChangeGround(**ground.model_dump(exclude={"to"}), ground=ground.to))
    if effect.build:
        context.do(Build(**effect.build.model_dump()))
    if effect.demolish:
        context.do(Demolish(place=context.city.place(effect.demolish).id))


def apply(
    context: Context, effect: Effect, purpose: str, start_tick: int, among: Array | None = None
) -> None:
    """With `among`, those who have just chosen, it does nothing unless one of them fits."""
    sheet = context.sheet
    if not sheet.single(effect.condition):
        return
    who = sheet.select(effect, purpose, among)
    if among is not None and not len(who):
        return
    if effect.pair:
        who = assigning.pair(context, who, effect.pair, purpose)
    if effect.group:
        assigning.group(context, who, effect.group, purpose)
    # Every formula sees the values from before, so two can be swapped.
    values = {name: assigning.of(sheet, sheet.value(formula), who) for name, formula in effect.set.items()}
    for name, value in values.items():
        assigning.write(context, name, who, value)
    for key, single in {key: sheet.single(formula) for key, formula in effect.store.items()}.items():
        context.keep(key, single)
    if effect.pay:
        _pay(context, effect, who)
    if effect.remember:
        telling.remember(context, effect.remember, who)
    for text, is_goal in ((effect.whisper, False), (effect.goal, True)):
        if text:
            telling.whisper(context, text, who, goal=is_goal)
    if effect.news or (effect.story and not effect.event):
        telling.tell(context, effect, who, start_tick)
    _change_the_town(context, effect)
    if effect.say:
        telling.say(context, effect, who, purpose)
    if effect.converse:
        telling.discuss(context, effect, who, purpose)
    if effect.ask:
        asking.ask(context, effect.ask, who)
    if effect.note:
        for text in sheet.filled(effect.note, who[:1]):
            context.do(Note(text=text))
