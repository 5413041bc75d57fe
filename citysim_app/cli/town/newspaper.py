"""The command that prints the newspaper."""

import textwrap
from argparse import Namespace

from citysim_app.cli.common.output import Report
from citysim_app.cli.models import models
from citysim_app.engine.city import City
from citysim_app.engine.newspaper import NAME, PURPOSE, Paper, read
from citysim_app.errors import CitySimError

WIDTH = 100


def _wrapped(text: str, first: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=" " * len(first))


def _in_words(paper: Paper) -> str:
    plain = [_wrapped(" ".join(article.facts), "  - ") for article in paper.in_brief]
    parts = [f"{NAME.upper()}, {paper.date}\n{paper.byline}"]
    for article in paper.featured:
        facts = _wrapped(" ".join(article.facts), "  Facts: " if article.text else "  - ")
        lines = article.headline, _wrapped(article.text or ""), facts, _wrapped(article.so_far, "    ")
        parts.append("\n".join(filter(None, lines)))
    if plain:
        parts.append("\n".join(["From the town's records:", *plain]))
    return "\n\n".join(parts)


def _write(city: City, paper: Paper, model: str) -> None:
    if not paper.is_out:
        raise CitySimError(f"The paper of day {paper.day} goes to press at 18:00. Run the world until then.")
    with models.start_ready(model) as minds:
        task = minds.begin(city, minds.reporting(city, paper.day), PURPOSE)
        while not (task.done and minds.idle):
            minds.collect(city, wait_seconds=models.WAIT_SECONDS)
        if task.error:
            raise task.error


def newspaper(options: Namespace) -> Report:
    model = options.voice or options.model
    writes = model not in (None, "none")
    with City.open(options.world, read_only=not writes) as city:
        paper = read(city, options.day)
        if writes:
            _write(city, paper, model)
            paper = read(city, paper.day)
    articles = [article.model_dump() for article in paper.articles]
    data = {"day": paper.day, "is_out": paper.is_out, "model": paper.model, "articles": articles}
    return Report(data, _in_words(paper))
