"""The town's story: day by day, with a paragraph for each thread."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

import numpy as np

from citysim_app.engine import newspaper
from citysim_app.engine.city import City
from citysim_app.lab.chronicle.markdown import bullets, day_title, escaped, section, timed, until
from citysim_app.world.commands.press import Publish
from citysim_app.world.core import clock
from citysim_app.world.residents import stories
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle
from citysim_app.world.views import arcs, developments
from citysim_app.world.views.developments import Development
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.story import Story

LATEST_STORIES, MOST_STORIES, MOST_UNFINISHED = 40, 6, 20


def blocks(city: City) -> Iterator[str]:
    world, noted = city.world, city.developments()
    first_tick = noted[0].tick if len(noted) == chronicle.ENTRIES_KEPT else 0
    yield f"# The chronicle of {escaped(city.path.stem)}"
    yield escaped(_opening(city, first_tick))
    by_day, papers = defaultdict(list), _leading_articles(city, first_tick)
    for each in sorted([*noted, *_news(world, first_tick)], key=lambda each: each.tick):
        by_day[clock.day_number(each.tick)].append(each)
    if not by_day:
        yield "Nothing of note has happened yet."
    for day in sorted({*by_day, *papers}):
        paragraphs = [_paragraph(world, thread) for thread in _threads(by_day[day])]
        yield from section(day_title(day), paragraphs + papers.get(day, []))
    yield from section("The talk of the town", bullets(map(escaped, _best_known(world))))
    yield from section("Unfinished business", bullets(map(escaped, _unfinished(city))))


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


def _threads(of_a_day: list[Development]) -> list[list[Development]]:
    """All that passed between the same two people is one thread, and so is what came at once."""
    threads: dict[Hashable, list[Development]] = defaultdict(list)
    for each in of_a_day:
        key = frozenset(each.residents) if len(each.residents) == 2 else (each.tick, each.kind)
        threads[key].append(each)
    return list(threads.values())


def _paragraph(world: World, thread: list[Development]) -> str:
    sentences = []
    for number, each in enumerate(thread):
        text = escaped(_familiar(world, each) if number and len(each.residents) == 2 else each.text)
        text = f"**{text}**" if each.weight >= developments.DRAMA else text
        sentences.append(text if number and each.tick == thread[number - 1].tick else timed(each.tick, text))
    return " ".join(sentences)


def _familiar(world: World, development: Development) -> str:
    """By their given names, unless they have the same."""
    text = development.text
    names = {wording.given_name(world, who): wording.full_name(world, who) for who in development.residents}
    for given, full in names.items() if len(names) == len(development.residents) else ():
        text = text.replace(full, given)
    return text


def _best_known(world: World) -> Iterator[str]:
    public = np.flatnonzero(Stories(world).kind <= stories.Kind.NEWS)[-LATEST_STORIES:]
    known = [(story.known_by, story) for story in (Story(world, number) for number in public.tolist())]
    for count, story in sorted(known, key=lambda pair: -pair[0])[:MOST_STORIES]:
        if count > 1:
            yield f"{story.text} ({count:,} have heard it, and {story.believed_by:,} believe it.)"


def _unfinished(city: City) -> Iterator[str]:
    unfinished = [arc for arc in arcs.sift(city.world) if arc.open]
    for arc in sorted(unfinished, key=lambda arc: -arc.interest)[:MOST_UNFINISHED]:
        for who, each in arc.loose_ends[:1]:
            yield f"{wording.full_name(city.world, who)} {each.text[0].lower()}{each.text[1:]}"
