"""The model as a reporter: it words the day's leading facts, and what strays from them is not printed."""

import re

from citysim_app.minds import guards
from citysim_app.minds.context import Context
from citysim_app.minds.thoughts import town_words
from citysim_app.minds.work import Work
from citysim_app.world import newsdesk
from citysim_app.world.commands.base import LONGEST_TEXT
from citysim_app.world.commands.press import Article, Publish

# The rest of the day's facts are listed as they are.
ARTICLES, ARTICLES_WHEN_RICH = 3, 6
# Between an article and its headline.
MARK = " Headline: "
LONGEST_HEADLINE = 70
# Words that the facts do not have. A few are style; more are an invention.
MOST_NEW_WORDS = 4
_NUMBER = re.compile(r"\d+(?:[,.:]\d+)*")
_COUNTS = frozenset(
    "two three four five six seven eight nine ten dozen dozens hundred hundreds thousands".split()
)
_DENIALS = frozenset({"no", "not", "never", "nobody"})


def keeps_to(facts: str, words: str) -> bool:
    """It is about them, and adds no figure, denial or long tale of its own."""
    theirs, its = guards.stems(facts), guards.stems(words)
    added = set(guards.words_of(words)) - set(guards.words_of(facts))
    return (
        bool(theirs & its)
        and len(its - theirs) <= MOST_NEW_WORDS
        and set(_NUMBER.findall(words)) <= set(_NUMBER.findall(facts))
        and added.isdisjoint(_COUNTS | _DENIALS)
    )


def write_article(context: Context, article: Article, seed: int) -> Work[Article]:
    facts = " ".join(article.facts)
    job = context.frames.write_job(context.frames.newspaper, {"facts": facts}, seed)

    def fits(written: str) -> bool:
        text, _, headline = written.partition(MARK)
        return 0 < len(headline) <= LONGEST_HEADLINE and keeps_to(facts, text) and keeps_to(facts, headline)

    if written := (yield from guards.write(job, town_words(context.world), fits)):
        text, _, headline = written.partition(MARK)
        return article.model_copy(update={"text": text, "headline": headline.rstrip(".") or None})
    return article


def write_paper(context: Context, day: int, model: str) -> Work[None]:
    articles = [Article.of(item) for item in newsdesk.items(context.world, day)]
    most = ARTICLES_WHEN_RICH if context.richness.invents else ARTICLES
    seeds = [context.seed("newspaper", number) for number in range(most)]
    for number, article in enumerate(articles[:most]):
        articles[number] = yield from write_article(context, article, seeds[number])
    yield Publish(day=day, model=model[:LONGEST_TEXT], articles=tuple(articles))
