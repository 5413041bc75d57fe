"""The town's story, or one resident's, as Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from citysim_app.engine.city import City
from citysim_app.engine.stored_world import StrPath
from citysim_app.errors import CitySimError
from citysim_app.world import chronicle, clock, developments, memory, stories, wording
from citysim_app.world.views import Resident

# Chats and meals are below this.
LEAST_IMPORTANCE = 4
MOST_TIES = 8
# What Markdown, or the HTML, links and mathematics that renderers add to it, would act on.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=\S)(?![0-9])|(?<=www)\.|^[-+=]", re.IGNORECASE)

Moment = tuple[int, str]


def escaped(text: str) -> str:
    """One line that renders as the text itself."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", line)


def _section(title: str, entries: Iterable[str]) -> list[str]:
    lines = [f"- {entry}" for entry in entries]
    return [f"## {title}", "", *lines, ""] if lines else []


def _by_day(moments: Iterable[Moment]) -> Iterator[str]:
    in_order = sorted(moments, key=lambda moment: moment[0])
    for day, of_day in groupby(in_order, lambda moment: clock.day_number(moment[0])):
        entries = (f"{clock.clock_text(clock.minute_of_day(tick))} {text}" for tick, text in of_day)
        yield from _section(f"Day {day + 1}, {clock.WEEKDAYS[day % len(clock.WEEKDAYS)]}", entries)


def _of_the_town(city: City) -> Iterator[str]:
    world, noted = city.world, city.developments()
    yield f"# The chronicle of {escaped(city.path.stem)}"
    yield ""
    branch = escaped(city.branch.name)
    yield f"{len(world.living):,} residents, up to {clock.date_text(city.tick)}, on the branch {branch}."
    if len(noted) == chronicle.ENTRIES_KEPT:
        yield f"These are the latest {chronicle.ENTRIES_KEPT:,} entries."
    elif not noted:
        yield "Nothing of note has happened yet."
    yield ""
    moments = [
        (each.tick, f"**{escaped(each.text)}**" if each.weight >= developments.DRAMA else escaped(each.text))
        for each in noted
    ]
    table, first_tick = world.stories, noted[0].tick * (len(noted) == chronicle.ENTRIES_KEPT) if noted else 0
    is_news = (table.kind == stories.Kind.NEWS) & (table.tick >= first_tick)
    for tick, text in zip(table.tick[is_news].tolist(), table.text[is_news], strict=True):
        moments.append((tick, f"News: {escaped(text)}"))
    yield from _by_day(moments)
    watched = (f"{wording.full_name(world, each.resident)}: {each.reason}" for each in city.worth_watching())
    yield from _section("Worth watching", map(escaped, watched))


def _life(city: City, who: Resident) -> Iterator[Moment]:
    """What they remember, what befell them even if they have forgotten it, and their latest words."""
    world, moments = city.world, dict[Moment, None]()
    for chunk in city.journal("experience"):
        theirs = (
            chunk[name][chunk["resident"] == who.id].tolist()
            for name in ("tick", "subject", "place", "other")
        )
        for tick, subject, place, other in zip(*theirs, strict=True):
            moments[tick, escaped(memory.experience_text(world, subject, place, other))] = None
    for each in who.memories:
        if each.transcript:
            said = (
                f"{escaped(wording.given_name(world, line.speaker))}: “{escaped(line.text)}”"
                for line in each.transcript
            )
            moments[each.tick, " ".join([escaped(each.text), *said])] = None
        elif each.kind == memory.Kind.REFLECTED:
            moments[each.tick, f"Concluded: “{escaped(each.text)}”"] = None
        elif each.importance >= LEAST_IMPORTANCE:
            moments[each.tick, escaped(each.text)] = None
    yield from moments
    yield from ((each.tick, f"Thought: “{escaped(each.text)}”") for each in who.thoughts)
    yield from (
        (each.tick, f"*{escaped(each.text)}*") for each in city.developments() if who.id in each.residents
    )


def _of_a_resident(city: City, who: Resident) -> Iterator[str]:
    world = city.world
    home = wording.place_name(world, who.home)
    yield f"# {escaped(who.name)}"
    yield ""
    yield escaped(f"Age {who.age}; {who.occupation}; {' and '.join(who.traits)}.")
    yield escaped(f"Home: {home}. Goal: {who.goal.rstrip('.')}.")
    yield ""
    yield f"Up to {clock.date_text(city.tick)}. Quotations are a model's words, or corrections of them."
    yield ""
    yield from _section(
        "Profile", (escaped(f"{name}: {text}") for name, text in who.fields(private=False).items())
    )
    ties = (f"{wording.full_name(world, tie.other)}, {tie.kind}" for tie in who.relationships[:MOST_TIES])
    yield from _section("People", map(escaped, ties))
    yield from _by_day(_life(city, who))
    yield from _section("Unfinished business", (escaped(each.text) for each in who.intrigues))


def write_chronicle(city: City, path: StrPath, resident: int | None = None) -> None:
    """Private fields are left out."""
    path = Path(path)
    if path.suffix.lower() not in (".md", ".markdown"):
        raise CitySimError(
            f"A chronicle is Markdown, and would replace {path}. Name a file that ends in .md."
        )
    lines = _of_the_town(city) if resident is None else _of_a_resident(city, city.resident(resident))
    text = "\n".join(lines)
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CitySimError(
            f"Cannot write {path}: {error.strerror}. Name a file in a folder that exists."
        ) from error
