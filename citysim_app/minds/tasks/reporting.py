"""The model as a reporter: it words the day's leading facts, and what strays from them is not printed."""

from citysim_app.minds.checks import fact_check, voice, word_checks
from citysim_app.minds.prompts.templates import WritingFrame
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import ATTEMPTS, again
from citysim_app.world.commands.press import Article, Publish
from citysim_app.world.state.checks import LONGEST_TEXT
from citysim_app.world.views import newspaper_facts

# The rest of the day's facts are listed as they are.
ARTICLES, ARTICLES_WHEN_RICH = 4, 6
# So many more items are tried, in the place of those that the model gets wrong.
SPARE_ITEMS = 2
LONGEST_HEADLINE = 70


def _write(
    context: Context,
    frame: WritingFrame,
    facts: tuple[str, ...],
    item: newspaper_facts.Item,
    seed: int,
) -> Work[str | None]:
    job = context.frames.write_job(frame, {"facts": " ".join(facts)}, seed)
    for _ in range(ATTEMPTS):
        writing = yield job
        text = word_checks.tidy(writing.text, writing.finished)
        # A small model tends to begin well and then invent, so the end may be cut.
        for kept in dict.fromkeys([text, *voice.whole_sentences(text)]):
            is_sound = not word_checks.voice_fault(kept, job, is_sentence=frame is context.frames.article)
            if is_sound and fact_check.is_reported(facts, item.people, kept):
                return kept
        job = again(job)
    return None


def write_article(context: Context, item: newspaper_facts.Item, seed: int) -> Work[Article]:
    frames, article = context.frames, Article.of(item)
    text = yield from _write(context, frames.article, article.facts, item, seed)
    if text is None:
        return article
    lead = article.facts[:1]
    headline = yield from _write(context, frames.headline, lead, item, seed)
    headline = headline.rstrip(".") if headline and len(headline) <= LONGEST_HEADLINE else None
    return article.model_copy(update={"text": text, "headline": headline})


def write_paper(context: Context, day: int, model: str) -> Work[None]:
    items = newspaper_facts.items(context.world, day)
    articles = [Article.of(item) for item in items]
    most = ARTICLES_WHEN_RICH if context.richness.invents else ARTICLES
    # So that asking again in a paused town gives other words.
    context.requests += 1
    seeds = [context.seed("newspaper", number) for number in range(most + SPARE_ITEMS)]
    for number, item in enumerate(items[: most + SPARE_ITEMS]):
        if sum(article.text is not None for article in articles) < most:
            articles[number] = yield from write_article(context, item, seeds[number])
    yield Publish(day=day, model=model[:LONGEST_TEXT], articles=tuple(articles))
