"""The town's story: its best arcs whole, and then day by day, with a paragraph for each thread."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice

import numpy as np

from citysim_app.engine import newspaper
from citysim_app.engine.city import City
from citysim_app.lab.chronicle.arcs import loose_ends, told
from citysim_app.lab.chronicle.markdown import bullets, day_title, escaped, section, timed, until
from citysim_app.world.commands.press import Publish
from citysim_app.world.core import clock
from citysim_app.world.residents import stories
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle
from citysim_app.world.views import developments
from citysim_app.world.views.developments import Development
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.lives import arcs
from citysim_app.world.views.lives.arcs import Arc
from citysim_app.world.views.story import Story

LATEST_STORIES, MOST_STORIES, MOST_UNFINISHED, MOST_ARCS = 40, 6, 20, 10

ArcOfBeat = dict[int | None, Arc]


def blocks(city: City) -> Iterator[str]:
    world, noted = city.world, city.developments()
    first_tick = noted[0].tick if len(noted) == chronicle.ENTRIES_KEPT else 0
    yield f"# The chronicle of {escaped(city.path.stem)}"
    yield escaped(_opening(city, first_tick))
    found = sorted(arcs.sift(world), key=lambda arc: -arc.interest)
    yield from section("The best stories", told(world, found[:MOST_ARCS]))
    wanted = [arc for arc in found if arc.last_tick >= first_tick]
    arc_of: ArcOfBeat = {beat.id: arc for arc in wanted for beat in arc.beats}
    by_day, papers = defaultdict(list), _leading_articles(city, first_tick)
    for each in sorted([*noted, *_news(world, first_tick)], key=lambda each: each.tick):
        by_day[clock.day_number(each.tick)].append(each)
    if not by_day:
        yield "Nothing of note has happened yet."
    for day in sorted({*by_day, *papers}):
        paragraphs = [_paragraph(world, thread, arc_of) for thread in _threads(by_day[day], arc_of)]
        yield from section(day_title(day), paragraphs + papers.get(day, []))
    yield from section("The talk of the town", bullets(map(escaped, _best_known(world))))
    yield from section("Unfinished business", bullets(map(escaped, _unfinished(world, found))))


def _opening(city: City, first_tick: int) -> str:
    world, mayor = city.world, city.town.mayor
    sentences = [f"What happened in a town of {len(world.living):,}, up to {until(city.tick)}."]
    if mayor is not None:
        sentences.append(f"Its mayor is {wording.full_name(world, mayor)}.")
    if len(city.branches) > 1:
        sentences.append(f"This is the branch {city.branch.name}.")
    if first_tick:
        sentences.append(f"Only the latest {chronicle.ENTRIES_KEPT:,} entries are kept.")
    return " ".join(sentences)


def _news(world: World, first_tick: int) -> Iterator[Development]:
    table = Stories(world)
    for story in table.news_since(first_tick):
        text = f"Word goes round: {table.text[story]}"
        yield Development(int(table.tick[story]), "news", text, developments.WORTH_FOLLOWING, (), None)


def _leading_articles(city: City, first_tick: int) -> dict[int, list[str]]:
    """By day, from 0: the first that a model wrote for that evening's paper."""
    city.flush()
    leads = {}
    for given in city.archive.commands(city.branch, first_tick, city.tick, of_type="publish").values():
        for paper in (command for command in given if isinstance(command, Publish)):
            if lead := next((article for article in paper.articles if article.text), None):
                headline = f"**{escaped(lead.headline)}** " if lead.headline else ""
                byline = f"*{newspaper.NAME}, written by the model {escaped(paper.model)}*"
                leads[paper.day - 1] = [f"> {headline}{escaped(lead.text or '')}\n>\n> {byline}"]
    return leads


def _threads(of_a_day: list[Development], arc_of: ArcOfBeat) -> list[list[Development]]:
    """An arc is one thread. So is all else that passed between the same two people, or that came at once."""
    threads: dict[Hashable, list[Development]] = defaultdict(list)
    for each in of_a_day:
        key = frozenset(each.residents) if len(each.residents) == 2 else (each.tick, each.kind)
        threads[arc_of.get(each.beat, key)].append(each)
    return list(threads.values())


def _paragraph(world: World, thread: list[Development], arc_of: ArcOfBeat) -> str:
    arc = arc_of.get(thread[0].beat)
    sentences = [f"***{escaped(arc.title)}.***"] if arc else []
    for number, each in enumerate(thread):
        text = escaped(_familiar(world, each, thread[:number]))
        text = f"**{text}**" if each.weight >= developments.DRAMA else text
        sentences.append(text if number and each.tick == thread[number - 1].tick else timed(each.tick, text))
    return " ".join(sentences)


def _familiar(world: World, development: Development, earlier: list[Development]) -> str:
    """Those already named go by their given names, unless two have the same."""
    text, cast = development.text, {who for each in (*earlier, development) for who in each.residents}
    names = {wording.given_name(world, who): wording.full_name(world, who) for who in sorted(cast)}
    for given, full in names.items() if len(names) == len(cast) else ():
        if any(full in each.text for each in earlier):
            text = text.replace(full, given)
    return text


def _best_known(world: World) -> Iterator[str]:
    public = np.flatnonzero(Stories(world).kind <= stories.Kind.NEWS)[-LATEST_STORIES:]
    known = [(story.known_by, story) for story in (Story(world, number) for number in public.tolist())]
    for count, story in sorted(known, key=lambda pair: -pair[0])[:MOST_STORIES]:
        if count > 1:
            yield f"{story.text} ({count:,} have heard it, and {story.believed_by:,} believe it.)"


def _unfinished(world: World, found: list[Arc]) -> Iterator[str]:
    for arc in [arc for arc in found if arc.open][:MOST_UNFINISHED]:
        yield from islice(loose_ends(world, arc), 1)
