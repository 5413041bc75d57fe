"""What the model makes of a story, once: what it is about, and what it calls for."""

import itertools
from typing import Any

import numpy as np

from citysim_app.llm import ScoreJob
from citysim_app.minds.checks import word_checks
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.tasks import deliberation
from citysim_app.world.commands import Effect
from citysim_app.world.commands.model import LARGEST_LOG_ODDS, Appraise, Gauge
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.events import event_effects
from citysim_app.world.residents import stories
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.lives import orders
from citysim_app.world.views.lives.orders import Goal
from citysim_app.world.views.population import Residents
from citysim_app.world.views.story import Story

# The figures below were set on the tuning cases in benchmarks/cases.
# A small model alone misreads a fifth of the topics; with the embedder's vote, a twentieth.
NEUTRAL_WEIGHT, NATS_PER_LIKENESS, LIKENESS_OF_NO_PLACE = 0.45, 17, 0.24
# News that is neither good nor bad falls this far from the bad anchor to the good one; a wish, less far.
NEUTRAL_NEWS, NEUTRAL_WISH = 0.66, 0.57
FULL_PULL_WITHIN = 0.09
NATS_FOR_BEING_NAMED = 2
INVITATION_NATS, DENIAL_NATS = 0.8, 1.0
SAME_MATTER = 0.5
STORIES_COMPARED = 20
# Numbers of practice lessons: one whole pack of the four sources of news.
IMAGINED_LISTENERS = range(4, 8)
# Of many everyday wishes, one is always somewhat alike.
NATS_PER_GOAL_LIKENESS, EVERYDAY_HANDICAP = 25, 0.03
NO_AMBITION = "none, it is an everyday wish"
HOURS = range(8, 23)
DAYS = ("today", "tomorrow", *clock.WEEKDAYS)


def _score(prefix: str, prompt: str, options: list[str], neutral: str | None = None) -> Work[Array]:
    scores = yield ScoreJob(prefix, prompt, tuple(f" {option}" for option in options), neutral)
    return np.nan_to_num(np.array(scores.with_situation) - NEUTRAL_WEIGHT * np.array(scores.neutral))


def _named_places(world: World, text: str) -> list[int]:
    """Places whose own name is in the text, with or without its last word ("the Copper Kettle")."""
    said = f" {' '.join(word_checks.words_of(text))} "
    found, every = [], Places(world)
    beds, standing, is_small = every.beds, every.standing, len(every) < 200
    for place, name in enumerate(every.name):
        words = word_checks.words_of(name.removeprefix("The "))
        shortest = words[:2] if len(words) > 2 and not beds[place] and is_small else words
        if standing[place] and len(words) > 1 and f" {' '.join(shortest)} " in said:
            found.append(place)
    return found


def _subject(context: Context, text: str) -> Work[tuple[int | None, int | None]]:
    """The topic, and the one place if the story names it."""
    world = context.world
    # They come last among the topics, so leaving them out changes no topic's number.
    topics = [topic for topic in world.rules.topics if not topic.grievance]
    if named := _named_places(world, text):
        topic = int(world.rules.topic_of_place_kind[Places(world).kind[named[0]]])
        return (topic if topic >= 0 else None), named[0]
    options = [f"{name}\n" for name in (*(topic.key for topic in topics), "none", "someone's home")]
    prefix, neutral = context.frames.appraisal.topic_prefix, "News: Something happened.\nPlace:"
    nats = yield from _score(prefix, f"News: {text}\nPlace:", options, neutral)
    likeness = yield from context.meanings.likeness(text, [topic.meaning or topic.key for topic in topics])
    said = set(word_checks.words_of(text))
    is_named = np.array([topic.key.split()[-1] in said for topic in topics])
    nats[: len(topics)] += NATS_FOR_BEING_NAMED * is_named
    if likeness.any():
        nats += NATS_PER_LIKENESS * np.append(likeness, [LIKENESS_OF_NO_PLACE] * 2)
    return (int(nats.argmax()) if nats.argmax() < len(topics) else None), None


def _pull(context: Context, text: str, neutral: float) -> Work[int]:
    frame, verdicts = context.frames.appraisal, []
    for news in (text, frame.good_news, frame.bad_news):
        prompt = f"News: {news}\nFor visitors this is"
        good, bad = yield from _score(frame.verdict_prefix, prompt, ["good", "bad"])
        verdicts.append(good - bad)
    own, best, worst = verdicts
    position = (own - worst) / max(best - worst, 1)
    return int(np.clip(100 * (position - neutral) / FULL_PULL_WITHIN, -100, 100))


def _when(context: Context, text: str, told_tick: int) -> Work[int]:
    prefix, prompt = context.frames.appraisal.time_prefix, f"Invitation: {text}\nDay:"
    day = DAYS[(yield from _score(prefix, prompt, [f"{day}\n" for day in DAYS])).argmax()]
    times = [f"{(hour - 1) % 12 + 1} {'am' if hour < 12 else 'pm'}" for hour in HOURS]
    hour = HOURS[(yield from _score(prefix, f"{prompt} {day}\nTime:", times)).argmax()]
    today = clock.weekday(told_tick)
    days_ahead = DAYS.index(day) if day in DAYS[:2] else (clock.WEEKDAYS.index(day) - today) % 7
    tick = told_tick - clock.minute_of_day(told_tick) + days_ahead * clock.DAY + hour * clock.HOUR
    return tick if tick > told_tick else tick + clock.DAY * (1 if day in DAYS[:2] else 7)


def _venue(world: World, story: int, topic: int | None) -> int:
    """The nearest place of that kind to whoever was told first or, with no kind, their home."""
    source = Story(world, story).source
    home = int(Residents(world).home[source or 0])
    kind = world.rules.topics[topic].at if topic is not None else "square" if source is None else ""
    return int(places.nearby(world, kind)[home, 0]) if len(places.of_kind(world, kind)) else home


def _contradicted(context: Context, story: int, pull: int, is_denial: bool) -> Work[int | None]:
    """An earlier story on the same matter, if this one denies it or says the opposite."""
    table = Stories(context.world)
    earlier = np.flatnonzero(table.kind[:story] == stories.Kind.NEWS)[-STORIES_COMPARED:]
    if not len(earlier):
        return None
    likeness = yield from context.meanings.likeness(table.text[story], table.text[earlier].tolist())
    closest = int(earlier[likeness.argmax()])
    opposed = is_denial or pull * Story(context.world, closest).pull < 0
    return closest if SAME_MATTER <= likeness.max() < 0.99 and opposed else None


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


def _likeness_to_goals(context: Context, text: str, goals: list[Goal]) -> Work[Array]:
    """And last, to an everyday wish: eating at a bakery is not opening one."""
    rules, found = context.world.rules, []
    for goal in goals:
        meanings = [goal.text, *(f"{goal.text}: {detail}" for detail in goal.details)]
        found.append((yield from context.meanings.likeness(text, meanings)).max())
    everyday = [aim.key for aim in rules.aims] + [each.option for each in rules.pastimes if each.option]
    return np.array(
        [*found, (yield from context.meanings.likeness(text, everyday)).max() - EVERYDAY_HANDICAP]
    )


def _long_goal(context: Context, text: str) -> Work[tuple[str, str]]:
    """The catalogue's goal that a wish comes to, and its detail. Either may be empty."""
    goals = orders.long_goals(context.world)
    names = [goal.text for goal in goals]
    prefix = context.frames.appraisal.goal_prefix.replace("{ambitions}", "; ".join(names))
    options = [f"{name}\n" for name in (*names, NO_AMBITION)]
    nats = yield from _score(prefix, f"Wish: {text}\nAmbition:", options, "Wish: something\nAmbition:")
    likeness = yield from _likeness_to_goals(context, text, goals)
    if (chosen := int((nats + NATS_PER_GOAL_LIKENESS * likeness).argmax())) == len(goals):
        return "", ""
    goal = goals[chosen]
    if not goal.details:
        return goal.key, ""
    fit = yield from context.meanings.likeness(text, goal.details)
    # The embedder tells details apart better than a small model does.
    if not fit.any():
        ending = f"Ambition: {goal.text}\nIn particular:"
        fit = yield from _score(prefix, f"Wish: {text}\n{ending}", list(goal.details), ending)
    return goal.key, goal.details[fit.argmax()]


def _as_effects(world: World, topic: int | None, place: int | None, pull: int) -> tuple[Effect, ...]:
    about = ("", "") if topic is None else (world.rules.topics[topic].key, world.rules.topics[topic].at)
    return tuple(event_effects.of_a_pull(*about, place, pull))


def appraise(context: Context, story: int) -> Work[None]:
    world, table = context.world, Stories(context.world)
    text, kind = table.text[story], table.kind[story]
    if kind == stories.Kind.EVENT:
        # The world itself shuts a burning place, so all that is left to judge is how the story travels.
        yield Appraise(story=story, **(yield from _hunches(context, text)))
        return
    if kind == stories.Kind.GOAL:
        goal, detail = yield from _long_goal(context, text)
        if goal:
            yield Appraise(story=story, goal=goal, detail=detail)
            return
    topic, place = yield from _subject(context, text)
    pull = yield from _pull(context, text, NEUTRAL_WISH if kind == stories.Kind.GOAL else NEUTRAL_NEWS)
    if kind != stories.Kind.NEWS:
        yield Appraise(story=story, effects=_as_effects(world, topic, place, pull))
        return
    prefix, kinds = context.frames.appraisal.kind_prefix, ["news", "invitation", "denial"]
    news, invitation, denial = yield from _score(prefix, f"Message: {text}\nKind:", kinds)
    gathering_tick, refutes = None, Story(world, story).refutes
    if invitation - news > INVITATION_NATS and pull > -100 and refutes is None:
        gathering_tick = yield from _when(context, text, int(table.tick[story]))
        place, pull = _venue(world, story, topic) if place is None else place, 0
    elif refutes is None:
        refutes = yield from _contradicted(context, story, pull, denial - news > DENIAL_NATS)
    if refutes is not None and (Story(world, story).refutes is not None or denial > news):
        # A denial takes a reason away, and gives none of its own.
        pull = 0
    found = [Effect(kind="gather", place=place, tick=gathering_tick)] * (gathering_tick is not None)
    found += [Effect(kind="refute", story=refutes)] * (refutes is not None)
    yield Appraise(story=story, effects=(*found, *_as_effects(world, topic, place, pull)))
    # This takes as long as all the rest, and whoever typed the news is waiting to see what it does.
    yield Gauge(story=story, **(yield from _hunches(context, text)))
