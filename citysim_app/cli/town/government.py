"""The command that lists and sets policies."""

from argparse import Namespace
from dataclasses import asdict

from citysim_app.cli.common.output import Report
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.commands import SetPolicy
from citysim_app.world.rules.catalogue import Lever
from citysim_app.world.state.world import World
from citysim_app.world.views.town import Policy


def policy_text(policy: Policy) -> str:
    return f"{policy.key}: {policy.text}{' (set by you)' if policy.pinned else ''}"


def _choices(lever: Lever) -> str:
    if lever.most == 1:
        return "on, off or mayor"
    return f"a whole number from {lever.least} to {lever.most} ({lever.unit}), off or mayor"


def _lever(world: World, key: str) -> Lever:
    if key not in (ids := world.rules.lever_ids):
        raise CitySimError(f"There is no lever called {key!r}. Choose from: {', '.join(ids)}.")
    return world.rules.levers[ids[key]]


def _value(lever: Lever, text: str | None) -> int | None:
    if text is None:
        raise CitySimError(f"{lever.key} needs a value. Add {_choices(lever)}.")
    # Only a switch can be `on`: a tax that is on would be one of 1%.
    words: dict[str, int | None] = {"mayor": None, "off": 0, **({"on": 1} if lever.most == 1 else {})}
    try:
        return words[word] if (word := text.strip().lower()) in words else int(word)
    except ValueError:
        raise CitySimError(f"{text!r} will not do for {lever.key}. Use {_choices(lever)}.") from None


def policy(options: Namespace) -> Report:
    with City.open(options.world, read_only=options.lever is None) as city:
        if options.lever is not None:
            lever = _lever(city.world, options.lever)
            city.do(SetPolicy(lever=lever.key, value=_value(lever, options.value)))
        listed = list(zip(city.town.policies, city.world.rules.levers, strict=True))
    data = [asdict(now) | lever.model_dump(include={"unit", "least", "most"}) for now, lever in listed]
    if options.lever is None:
        lines = [f"{policy_text(now):<46}{_choices(lever)}" for now, lever in listed]
    else:
        now = next(now for now, _ in listed if now.key == options.lever)
        lines = [f"{now.label}: {now.text}. The mayor {'cannot' if now.pinned else 'may'} change it."]
    return Report({"policies": data}, "\n".join(lines))
