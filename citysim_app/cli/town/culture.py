"""Commands that give one resident an expression or a custom, which may then spread."""

from argparse import Namespace
from pathlib import Path

from citysim_app.cli.common.output import Report
from citysim_app.engine.city import City
from citysim_app.world.commands import BeginCustom, CoinExpression
from citysim_app.world.state import wording


def _begin(path: Path, command: CoinExpression | BeginCustom) -> Report:
    with City.open(path) as city:
        city.do(command)
        way = len(city.town.ways) - 1
        text, name = wording.way(city.world, way), city.resident(command.resident).name
    return Report({"way": way, "text": text}, f"Way {way}: {name} has begun {text}.")


def coin(options: Namespace) -> Report:
    return _begin(options.world, CoinExpression(resident=options.id, text=options.text, use=options.use))


def custom(options: Namespace) -> Report:
    hour = {} if options.hour is None else {"hour": options.hour}
    command = BeginCustom(resident=options.id, pastime=options.pastime, weekday=options.weekday, **hour)
    return _begin(options.world, command)
