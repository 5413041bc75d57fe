"""The command that carries a newspaper. The log keeps it; residents do not read it, so it changes nothing."""

from typing import Literal

from pydantic import Field

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command, Part, Text
from citysim_app.world.state.checks import LONGEST_TEXT, check_place, check_resident
from citysim_app.world.state.world import World
from citysim_app.world.views import newspaper_facts


def _cut_to_fit(facts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(fact if len(fact) <= LONGEST_TEXT else f"{fact[: LONGEST_TEXT - 1]}…" for fact in facts)


class Article(Part):
    """`headline` and `text` are a model's, where it has written any. The other words are the world's."""

    facts: tuple[Text, ...] = Field(min_length=1, max_length=4)
    headline: Text | None = None
    text: Text | None = None
    place: int | None = None
    resident: int | None = None
    earlier: tuple[Text, ...] = Field((), max_length=newspaper_facts.MOST_EARLIER)  # the story so far

    @staticmethod
    def of(item: newspaper_facts.Item) -> "Article":
        facts, earlier = _cut_to_fit(item.facts), _cut_to_fit(item.earlier)
        return Article(facts=facts, place=item.place, resident=item.resident, earlier=earlier)

    @property
    def so_far(self) -> str:
        return f"The story so far: {' '.join(self.earlier)}" if self.earlier else ""


class Publish(Command):
    type: Literal["publish"] = "publish"
    day: int = Field(ge=1)
    model: Text
    articles: tuple[Article, ...] = Field(max_length=newspaper_facts.MOST_ITEMS)

    def apply(self, world: World) -> None:
        if self.day > newspaper_facts.latest_day(world.tick):
            raise CitySimError(f"The paper of day {self.day} is not due yet. Run the world until 18:00 then.")
        for article in self.articles:
            if article.place is not None:
                check_place(world, article.place)
            if article.resident is not None:
                check_resident(world, article.resident)
