"""What a command did, in plain words. `world` is any later state of the branch on which it was given."""

from collections.abc import Sequence

import numpy as np

from citysim_app.world import commands as user
from citysim_app.world.commands import Command, model, staging
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import policies
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Events, Stories
from citysim_app.world.views.story import Story

MOST_NAMED = 3
GROUND = {"open": "Ground is cleared", "road": "A road is laid", "blocked": "Ground is blocked"}


def _spaced(key: str) -> str:
    return key.replace("_", " ")


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _who(world: World, *residents: int) -> str:
    if not 0 < len(residents) <= MOST_NAMED:
        return f"{len(residents):,} residents"
    return _listed([wording.full_name(world, resident) for resident in residents])


def _length(minutes: int) -> str:
    unit, noun = next(
        u for u in ((clock.DAY, "day"), (clock.HOUR, "hour"), (1, "minute")) if not minutes % u[0]
    )
    return f"{minutes // unit} {noun}{'s' * (minutes != unit)}"


def _event(world: World, tick: int, command: user.StartEvent | user.ScheduleEvent) -> str:
    number, kind = next(pair for pair in enumerate(world.rules.events) if pair[1].key == command.kind)
    events, places = Events(world), Places(world)
    # Where it did happen, since the ground may have been built on since.
    struck = events.place[(events.kind == number) & (events.start_tick == tick) & (events.place != NOWHERE)]
    if command.place is not None:
        struck = np.array([command.place])
    elif command.tile:
        corner, size = places.bounds[:, :2], places.bounds[:, 2:]
        there = np.flatnonzero(((corner <= command.tile) & (command.tile < corner + size)).all(axis=1))
        struck = np.concatenate([np.intersect1d(there, struck), there[::-1]])
    where = f" at {wording.place_name(world, int(struck[0]))}" if len(struck) else ""
    if command.tile and (kind.aim == "road" or not where):
        where = " at tile {},{}".format(*command.tile)
    details = [f"at {command.strength}% strength"] * (command.strength != 100)
    details += [f"for {_length(command.minutes)}"] if command.minutes else []
    return ", ".join([kind.label + where * (kind.aim != "town"), *details])


def _policy(world: World, command: user.SetPolicy) -> str:
    lever = world.rules.levers[world.rules.lever_ids[command.lever]]
    if command.value is None:
        return f"{lever.label}: handed back to the mayor"
    return f"{lever.label}: {policies.value_in_words(lever, command.value)}"


def _payment(world: World, command: user.Pay) -> str:
    sums = sorted({min(command.cents, default=0), max(command.cents, default=0)})
    is_charge = sums[-1] < 0
    amount = " to ".join(map(wording.money, sorted(map(abs, sums)) if is_charge else sums))
    payer = command.payer if isinstance(command.payer, str) else _who(world, *dict.fromkeys(command.payer))
    payer = {"outside": "outside the town", "treasury": "the treasury"}.get(payer, payer)
    ends = _who(world, *command.residents), payer
    source, target = ends if is_charge else ends[::-1]
    return f"{amount}{' each' * (len(command.residents) > 1)} from {source} to {target}"


def _settings(command: user.Configure) -> str:
    changes = command.model_dump(exclude={"type", "constants"}, exclude_none=True) | command.constants
    shown = {key: ("no", "yes")[new] if isinstance(new, bool) else new for key, new in changes.items()}
    return "Settings: " + (", ".join(f"{_spaced(key)} is {new}" for key, new in shown.items()) or "no change")


def _about_the_town(world: World, tick: int, command: Command) -> str | None:
    match command:
        case user.StartEvent():
            return _event(world, tick, command)
        case user.ScheduleEvent(every_minutes=every):
            again = f", and then every {_length(every)}" if every else ""
            return (
                f"Planned for {clock.date_text(command.tick)}{again}: {_event(world, command.tick, command)}"
            )
        case user.CancelEvent():
            return f"Planned event {command.id} is cancelled"
        case user.DefineEvents():
            return f"New kinds of event: {_listed([kind.label for kind in command.events])}"
        case user.SetPolicy():
            return _policy(world, command)
        case user.Build():
            what = command.name or wording.with_article(_spaced(command.kind)).capitalize()
            return f"{what} is built at tile {command.x},{command.y}"
        case user.ChangeGround():
            size = f"{command.width} by {command.height}"
            return f"{GROUND[command.ground]} at tile {command.x},{command.y}, {size}"
        case user.Demolish():
            return f"{wording.place_name(world, command.place)} is demolished"
        case user.Configure():
            return _settings(command)
        case user.Reseed():
            return f"Other luck from now on (number {command.luck})"
        case staging.DefineVariable():
            return f"A scenario begins to track {_spaced(command.name)}"
        case staging.DefineDecision():
            return "A scenario adds a decision"
    return None


def _effects(world: World, tick: int, command: user.News | user.Happen | user.Whisper) -> str:
    """As its story has them: a command need not spell out the usual, or may leave them to a model."""
    stories = Stories(world)
    found = np.flatnonzero((stories.tick == tick) & (stories.text == command.text))
    if len(found) == 1:
        words = [effect.text for effect in Story(world, int(found[0])).effects]
    else:
        words = [effect.text or _spaced(effect.kind).capitalize() for effect in command.effects or ()]
    return f" ({'. '.join(words)})" if words else ""


def _about_words(world: World, tick: int, command: Command) -> str | None:
    match command:
        case user.News():
            hearers = "everyone" if command.to is None else _who(world, *command.to)
            return f'News for {hearers}: "{command.text}"{_effects(world, tick, command)}'
        case user.Happen():
            return f'It happens: "{command.text}"{_effects(world, tick, command)}'
        case user.Tell():
            return f'Told to {_who(world, *command.residents)}: "{Story(world, command.story).text}"'
        case user.Whisper():
            what = "A new goal for" if command.goal else "A whisper to"
            return f'{what} {_who(world, command.resident)}: "{command.text}"{_effects(world, tick, command)}'
        case user.Remember():
            return f'A memory for {_who(world, *command.residents)}: "{command.text}"'
        case user.Converse():
            return f'A talk among {_who(world, *command.residents)} about "{command.topic}"'
        case user.EditMemory():
            change = f'rewritten: "{command.text}"' if command.text else "forgotten"
            return f"A memory of {_who(world, command.resident)}'s is {change}"
        case user.CoinExpression():
            return f'{_who(world, command.resident)} coins the {command.use} "{command.text}"'
        case model.Think() | model.Reflect():
            return f'{_who(world, command.resident)} is made to think: "{command.text}"'
        case model.Say():
            return f'{_who(world, command.speaker)} is made to say: "{command.text}"'
    return None


def _about_residents(world: World, command: Command) -> str | None:
    match command:
        case user.Pay():
            return _payment(world, command)
        case user.MoveIn():
            where = "town" if command.home is None else wording.place_name(world, command.home)
            return f"New in {where}: {_listed([f'{one.name} ({one.age})' for one in command.people])}"
        case user.EditProfile():
            change = f'set to "{command.value}"' if command.value else "removed"
            return f"{_who(world, command.resident)}'s {_spaced(command.field)} is {change}"
        case user.SetField():
            who = "everyone" if command.residents is None else _who(world, *command.residents)
            change = "set" if len(set(command.values)) != 1 else f'set to "{command.values[0]}"'
            change = change if any(command.values) else "removed"
            return f"The field {_spaced(command.field)} is {change} for {who}"
        case user.Overrule():
            return f"{_who(world, command.resident)}'s choice ({_spaced(command.kind)}) is overruled"
        case user.BeginCustom():
            when = f"{clock.WEEKDAYS[command.weekday]}s at {clock.clock_text(command.hour * clock.HOUR)}"
            return f"{_who(world, command.resident)} begins a custom: {_spaced(command.pastime)} on {when}"
        case staging.SetVariable():
            return f"A scenario sets {_spaced(command.name)} for {_who(world, *command.residents)}"
    return None


def _about_orders(world: World, command: Command) -> str | None:
    match command:
        case user.GoTo():
            return f"{_who(world, command.resident)} is sent to {wording.place_name(world, command.place)}"
        case user.TalkTo():
            return f"{_who(world, command.resident)} is sent to talk to {_who(world, command.other)}"
        case user.MakeMove():
            whom = "" if command.other is None else f", with {_who(world, command.other)}"
            return f"{_who(world, command.resident)} is given a move to make: {_spaced(command.move)}{whom}"
        case user.ChooseReply():
            reply = f"to {command.reply}" if command.reply else "left open"
            return f"The reply to {_who(world, command.resident)} is {reply}"
        case user.LeaveWork():
            return f"{_who(world, command.resident)} is made to leave work or school"
        case user.CallOff():
            return f"{_who(world, command.resident)}'s order is called off"
        case user.SetGoal():
            detail = f" ({command.detail})" * bool(command.detail)
            return f"A long goal for {_who(world, command.resident)}: {_spaced(command.goal)}{detail}"
    return None


def in_words(world: World, tick: int, command: Command) -> str | None:
    """None for what nobody chose: a model's answers, and a scenario's bookkeeping."""
    if isinstance(command, model.Think | model.Say | model.Reflect) and not command.by_user:
        return None
    return (
        _about_the_town(world, tick, command)
        or _about_words(world, tick, command)
        or _about_residents(world, command)
        or _about_orders(world, command)
    )
