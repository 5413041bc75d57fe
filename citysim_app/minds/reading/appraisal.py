"""What the model makes of a story, once: its effects, and how readily it is believed and retold."""

import itertools
from typing import Any

import numpy as np

from citysim_app.minds.reading import goals, reader
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.tasks import deliberation
from citysim_app.world.commands.model import LARGEST_LOG_ODDS, Appraise, Gauge
from citysim_app.world.views.story import Story

# Numbers of practice lessons: one whole pack of the four sources of news.
IMAGINED_LISTENERS = range(4, 8)


def _hunches(context: Context, text: str) -> Work[dict[str, Any]]:
    """How much more readily a few imagined residents would believe, and retell, this than ordinary news."""
    world, frames, hunches = context.world, context.frames, {}
    for name, kind in (("credibility", "believe"), ("interest", "retell")):
        leanings = []
        for number, extra in itertools.product(IMAGINED_LISTENERS, ({"news": text}, {})):
            someone = deliberation.imagined(world, kind, number)
            scores = yield deliberation.situation_job(world, frames, kind, someone, (0, 1), extra)
            yes, no = deliberation.log_odds_of(frames, scores)
            leanings.append(yes - no)
        difference = np.mean(leanings[0::2]) - np.mean(leanings[1::2])
        hunches[name] = int(np.clip(difference, -LARGEST_LOG_ODDS, LARGEST_LOG_ODDS))
    return hunches


def gauge(context: Context, story: int) -> Work[None]:
    """An event has its effects from the world, so this is all of its appraisal."""
    told = Story(context.world, story)
    yield (Gauge if told.appraised else Appraise)(story=story, **(yield from _hunches(context, told.text)))


def read(context: Context, story: int) -> Work[None]:
    """For what was sent unread."""
    told = Story(context.world, story)
    if told.refutes is not None:
        # A denial takes a reason away, and gives none of its own.
        yield Appraise(story=story, to_gauge=told.kind == "news")
        return
    is_news = told.kind == "news"
    hearer = None if is_news else told.source
    effects = yield from reader.read(context, told.text, "news" if is_news else "whisper", hearer, story)
    if told.kind == "goal" and not any(effect.kind == "errand" for effect in effects):
        goal, detail = yield from goals.long_goal(context, told.text)
        if goal:
            yield Appraise(story=story, goal=goal, detail=detail)
            return
    yield Appraise(story=story, effects=effects, to_gauge=is_news)
