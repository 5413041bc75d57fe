"""Commands that take a resident's next decision, or give them a long goal."""

from argparse import Namespace
from dataclasses import asdict

from citysim_app.cli.common.output import Report
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.commands import CallOff, Command, GoTo, LeaveWork, MakeMove, SetGoal, TalkTo
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import orders
from citysim_app.world.views.lives.orders import Option


def _give(city: City, options: Namespace, command: Command) -> Report:
    city.do(command)
    order, who = orders.given(city.world, options.id), city.resident(options.id)
    if options.now and order and order.waits_for_work:
        city.do(LeaveWork(resident=who.id))
        order = orders.given(city.world, who.id)
    if order:
        text = f"{who.name} means to {order.text}. {order.progress}"
    elif isinstance(command, GoTo):
        text = f"{who.name} is {who.doing}."
    else:
        text = f"{who.name} has done so. `citysim resident` shows what came of it."
    return Report({"id": who.id, "order": order}, text)


def go(options: Namespace) -> Report:
    with City.open(options.world) as city:
        place = city.resident(options.id).home if options.place == "home" else city.place(options.place).id
        return _give(city, options, GoTo(resident=options.id, place=place, pastime=options.pastime))


def talk(options: Namespace) -> Report:
    with City.open(options.world) as city:
        return _give(city, options, TalkTo(resident=options.id, other=options.other, reply=options.reply))


def _line(world: World, option: Option) -> str:
    state = f"not open: {option.obstacle}" if option.obstacle else orders.when(world, option.tick)
    return f"{option.key}{'' if option.slot is None else f' --slot {option.slot}'}: {option.text} ({state})"


def do(options: Namespace) -> Report:
    with City.open(options.world, read_only=options.move is None) as city:
        if options.move is not None:
            parts = {name: getattr(options, name) for name in ("move", "other", "slot", "reply")}
            return _give(city, options, MakeMove(resident=options.id, **parts))
        if options.reply or options.now:
            raise CitySimError("--reply and --now go with a move. Name one, or leave them out.")
        found = [
            each
            for each in orders.moves(city.world, options.id, options.other)
            if options.slot in (None, each.slot)
        ]
        lines = [_line(city.world, each) for each in sorted(found, key=lambda each: bool(each.obstacle))]
    lines += ["For everyday moves towards someone, add --with ID."] * (options.other is None)
    return Report({"moves": [asdict(each) for each in found]}, "\n".join(lines) or "Choose someone else.")


def call_off(options: Namespace) -> Report:
    with City.open(options.world) as city:
        city.do(CallOff(resident=options.id))
        return Report({"id": options.id}, f"{city.resident(options.id).name} has no order now.")


def goal(options: Namespace) -> Report:
    with City.open(options.world, read_only=options.goal is None) as city:
        who = city.resident(options.id)
        if options.goal is not None:
            city.do(SetGoal(resident=who.id, goal=options.goal, detail=options.detail))
            return Report({"id": who.id, "goal": who.goal}, f"{who.name}: {who.goal}")
        goals, lines = [], []
        for each in orders.long_goals(city.world):
            obstacle = orders.goal_obstacle(city.world, who.id, each.key)
            goals.append(asdict(each) | {"obstacle": obstacle})
            more = f"not open: {obstacle}" if obstacle else ", ".join(each.details)
            lines.append(f"{each.key}: {each.text}" + f" ({more})" * bool(more))
        return Report({"goals": goals}, "\n".join(lines))
