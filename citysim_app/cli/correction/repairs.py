"""Commands that repair a choice, words or a memory, and one that compares the outcome with what was."""

from argparse import Namespace
from dataclasses import asdict
from typing import Any, TypeVar

from citysim_app.cli.common.output import Report, position, sections
from citysim_app.cli.common.progress import StatusLines
from citysim_app.cli.models import models
from citysim_app.correction.repairs import Choice, utterances
from citysim_app.engine.city import City
from citysim_app.engine.explanations import ORDER
from citysim_app.errors import CitySimError
from citysim_app.lab import comparison
from citysim_app.minds.running.work import Work
from citysim_app.world.commands import EditMemory
from citysim_app.world.core import clock
from citysim_app.world.state.checks import clean_text

MOST_IN_A_MINUTE = 30
RESIDENTS_SHOWN = 10
Moment = TypeVar("Moment")


def _the_one(options: Namespace, found: list[tuple[int, str, Moment]], what: str) -> Moment:
    """Of (tick, kind, moment), newest first."""
    now = [entry for entry in found if entry[0] == options.tick and options.kind in (None, entry[1])]
    if len(kinds := sorted({kind for _, kind, _ in now})) > 1:
        raise CitySimError(f"There are several at tick {options.tick}. Add --kind {' or '.join(kinds)}.")
    if not now:
        nearest = ", ".join(f"{tick} ({kind})" for tick, kind, _ in found[:5]) or "none on record"
        raise CitySimError(
            f"Resident {options.id} has no such {what} at tick {options.tick}. "
            f"The latest up to then: {nearest}."
        )
    return now[0][2]


def _ask(city: City, options: Namespace, work: Work[Any], purpose: str) -> Any:
    is_words = purpose != "decision"
    with models.start_ready(options.model, options.voice if is_words else "none") as minds:
        minds.wait_for_voice(StatusLines().show)
        task = minds.begin(city, work, purpose)
        while not task.done:
            minds.collect(city, wait_seconds=models.WAIT_SECONDS)
    if task.error:
        raise task.error
    return task.value


def _repaired(city: City, left: str, outcome: str) -> Report:
    report = position(city, "Repaired")
    text = f"{outcome}\n{report.text} The old future is kept as {left}."
    return Report(report.data | {"outcome": outcome, "left": left}, text)


def choice(options: Namespace) -> Report:
    with City.open(options.world) as city:
        made = city.why(options.id, until_tick=options.tick, count=MOST_IN_A_MINUTE)
        made = [one for one in made if one.kind != ORDER]
        found = Choice(options.id, _the_one(options, [(one.tick, one.kind, one) for one in made], "choice"))
        if options.ask_again:
            option = _ask(city, options, found.ask_again(city), "decision")
        else:
            option = options.option - 1
        left = city.branch.name
        found.choose(city, option, teach=not options.no_label and not options.ask_again)
        return _repaired(city, left, found.decision.options[option].text)


def words(options: Namespace) -> Report:
    with City.open(options.world) as city:
        tick = min(max(options.tick, 0), city.tick)
        said = reversed(utterances(city, options.id, tick - clock.DAY, tick))
        found = _the_one(options, [(one.tick, one.purpose, one) for one in said], "words")
        left, teach = city.branch.name, not options.no_label
        if options.strike_out:
            found.strike_out(city, teach=teach)
            return _repaired(city, left, "Nothing was said.")
        text = options.text
        if options.ask_again and not (text := _ask(city, options, found.ask_again(city), found.purpose)):
            raise CitySimError("The model found no other words that pass. Try again, or give --text.")
        # Nobody has read the model's new words yet, so they are no example.
        found.rewrite(city, text, by_model=options.ask_again, teach=teach and not options.ask_again)
        return _repaired(city, left, clean_text(text))


def memory(options: Namespace) -> Report:
    with City.open(options.world) as city:
        text = None if options.forget else clean_text(options.text)
        city.do(EditMemory(resident=options.id, memory=options.memory, text=text))
        return position(city, "Changed")


def compare(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        found = comparison.compare(city, *options.branches)
    first, second = found.branches
    lines = [
        f"{first} and {second} part at {clock.date_text(found.parted_tick)} (tick {found.parted_tick}).",
        f"At tick {found.tick}, {found.differing} of {found.residents} residents differ.",
        *(f"  {aspect}: {count}" for aspect, count in found.by_aspect.items() if count),
        *found.notes,
    ]
    for name, done in zip(found.branches, found.interventions, strict=True):
        lines += sections({f"Only on {name}": [f"tick {tick}: {text}" for tick, text in done]})
    for who in found.differences[:RESIDENTS_SHOWN]:
        aspects = [f"{aspect}: {one}  |  {other}" for aspect, (one, other) in who.aspects.items()]
        lines += sections({f"{who.name} ({who.resident})": aspects})
    return Report(asdict(found), "\n".join(lines))
