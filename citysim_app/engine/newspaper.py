"""The evening paper: as a model wrote it into the log, or else as its plain facts."""

from dataclasses import dataclass

from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.commands.press import Article, Publish
from citysim_app.world.core import clock
from citysim_app.world.views import newspaper_facts

NAME = "The Evening Post"
PURPOSE = "newspaper"


@dataclass(frozen=True)
class Paper:
    day: int
    is_out: bool  # before 18:00 there are only the facts so far
    model: str | None  # None: no model has worked on it
    articles: tuple[Article, ...]

    @property
    def date(self) -> str:
        return f"{clock.WEEKDAYS[clock.weekday(newspaper_facts.press_tick(self.day))]}, day {self.day}"

    @property
    def featured(self) -> list[Article]:
        """The lead, those that go on with a story, and those that a model has worded."""
        return [each for number, each in enumerate(self.articles) if not number or each.earlier or each.text]

    @property
    def in_brief(self) -> list[Article]:
        return [each for each in self.articles if each not in self.featured]

    @property
    def byline(self) -> str:
        if not self.is_out:
            return "It goes to press at 18:00. These are the facts so far."
        if any(article.text for article in self.articles):
            return f"Articles and headlines by the model {self.model}, from the facts shown with them."
        if self.model and self.articles:
            return f"Nothing that the model {self.model} wrote kept to the facts, so they are listed plainly."
        return "No model has written this paper, so its facts are listed plainly."


def _published(city: City, day: int) -> Publish | None:
    city.flush()
    log = city.archive.commands(city.branch, newspaper_facts.press_tick(day), city.tick, of_type="publish")
    papers = [one for given in log.values() for one in given if isinstance(one, Publish) and one.day == day]
    if papers:
        # It changes nothing, and checks what a stranger's file may have wrong.
        papers[-1].apply(city.world)
    return papers[-1] if papers else None


def read(city: City, day: int | None = None) -> Paper:
    """By default the latest. The day after that gives what has happened since."""
    latest = newspaper_facts.latest_day(city.tick)
    day = max(latest, 1) if day is None else day
    if not 1 <= day <= latest + 1:
        raise CitySimError(f"There is no paper for day {day}. Choose a day from 1 to {latest + 1}.")
    if day <= latest and (paper := _published(city, day)):
        return Paper(day, True, paper.model, paper.articles)
    return Paper(day, day <= latest, None, tuple(map(Article.of, newspaper_facts.items(city.world, day))))
