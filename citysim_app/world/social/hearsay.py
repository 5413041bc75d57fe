"""Hearing a story, and the two decisions that follow: whether to believe it, and whether to pass it on."""

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, Array
from citysim_app.world.daily import free_time, plans
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.residents import memory, mood, opinions, stories, ties
from citysim_app.world.rules.rulebook import TALKING_AGE, TRAITS
from citysim_app.world.social import requests
from citysim_app.world.state.world import World

YES, NO = 0, 1
# Long enough, at 1x, for the model to appraise the story first.
MINUTES_TO_MULL = 8
# A pull this strong is worth changing one's plans for.
URGENT_PULL = 30
BLAME_LIKING = -15


def _mulled(world: World, residents: Array) -> Array:
    return world.next_beat(world.tick + MINUTES_TO_MULL + world.draw("mulling", residents) % MINUTES_TO_MULL)


def understand(world: World, residents: Array) -> Array:
    """Babies take in no story, though they may remember what befell them."""
    return world.people.age[residents] >= TALKING_AGE


def hear(world: World, residents: Array, story: Array, tellers: Array) -> None:
    """From a teller, or from NOBODY when it comes straight from the user."""
    can = understand(world, residents)
    residents, story, tellers = residents[can], story[can], tellers[can]
    stories.learn(world, residents, story, stories.UNDECIDED, tellers)
    importance = world.stories.importance[story].astype(np.int64) - (tellers != NOBODY)
    memory.remember(world, residents, memory.Kind.HEARD, importance, subject=story, other=tellers)
    questions.ask(world, BELIEVE, residents, _mulled(world, residents), story)


def witness(world: World, residents: Array, story: int) -> None:
    residents = residents[understand(world, residents)]
    stories.learn(world, residents, story, stories.CERTAIN)
    consider_retelling(world, residents, np.full(len(residents), story))


def consider_retelling(world: World, residents: Array, story: Array) -> None:
    deadlines = world.tick + 2 + world.draw("retelling", residents) % MINUTES_TO_MULL
    questions.ask(world, RETELL, residents, world.next_beat(deadlines), story)


def take_to_heart(world: World, residents: Array, story: Array) -> None:
    """What believing a story does, once it has been appraised."""
    table = world.stories
    denied, slot = stories.slots(world, residents, table.refutes[story])
    denied &= table.refutes[story] != NOTHING
    world.knowledge.belief[residents[denied], slot[denied]] = 0
    world.knowledge.retells[residents[denied], slot[denied]] = False
    requests.call_off(world, residents[denied], table.refutes[story[denied]])

    blamed = table.blames[story].astype(np.int64)
    ties.warm(world, residents[blamed != NOBODY], blamed[blamed != NOBODY], BLAME_LIKING)

    pull, topic = table.pull[story].astype(np.int64), table.topic[story]
    has_topic = topic != NOTHING
    change = pull[has_topic] * world.rules.constants.opinion_per_pull_percent // 100
    opinions.move(world, residents[has_topic], topic[has_topic], change)
    is_news = table.kind[story] == stories.Kind.NEWS
    mood.feel(world, residents[is_news & (pull >= URGENT_PULL)], "good_news")
    mood.feel(world, residents[is_news & (pull <= -URGENT_PULL)], "bad_news")
    invited = (table.gathering_tick[story] != NEVER) & (table.gathering_tick[story] > world.tick)
    requests.invite_to_gathering(world, residents[invited], story[invited])

    moved = residents[np.abs(pull) >= URGENT_PULL]
    plans.revise(world, moved)
    at_leisure = moved[free_time.at_leisure(world, moved)]
    shunned = stories.sway(world, at_leisure, world.doing.place[at_leisure][:, None])[1][:, 0] >= URGENT_PULL
    free_time.interrupt(world, at_leisure[shunned])
    free_time.wind_up(world, np.setdiff1d(residents[pull >= URGENT_PULL], at_leisure[shunned]))


def _teller(world: World, residents: Array, story: Array) -> Array:
    return world.knowledge.heard_from[residents, stories.slots(world, residents, story)[1]]


def _source(world: World, residents: Array, ticks: Array, story: Array) -> Array:
    teller = _teller(world, residents, story)
    return np.where(teller == NOBODY, 0, 1 + ties.standing(world, residents, teller))


def _refuted(world: World, residents: Array, story: Array) -> Array:
    known = world.knowledge.story[residents]
    denies = (known != NOTHING) & (world.stories.refutes[known] == story[:, None])
    return (denies & (world.knowledge.belief[residents] == stories.CERTAIN)).any(axis=1)


def _offer_belief(world: World, residents: Array, deadlines: Array, story: Array) -> Options:
    trust = np.array([100, 70, 110, 25])[_source(world, residents, deadlines, story)]
    return questions.plain_options(story, trust, 22)


def _possible_belief(world: World, residents: Array, options: Options) -> Array:
    story = options.target[:, 0]
    tenable = (options.action == NO) | ~_refuted(world, residents, story)[:, None]
    return stories.knows(world, residents, story)[:, None] & tenable


def _apply_belief(world: World, residents: Array, action: Array, story: Array, source: Array) -> None:
    doubt = np.where(_refuted(world, residents, story), 0, stories.DOUBTFUL)
    belief = np.where(action == YES, stories.CERTAIN, doubt)
    world.knowledge.belief[residents, stories.slots(world, residents, story)[1]] = belief
    take_to_heart(world, residents[action == YES], story[action == YES])
    consider_retelling(world, residents[belief > 0], story[belief > 0])


def _belief(world: World, residents: Array, story: Array) -> Array:
    known, slot = stories.slots(world, residents, story)
    return world.knowledge.belief[residents, slot] * known


def _offer_retelling(world: World, residents: Array, deadlines: Array, story: Array) -> Options:
    sociable = world.people.traits[residents, TRAITS.index("sociable")].astype(np.int64)
    return questions.plain_options(story, (30 + sociable) * _belief(world, residents, story), 3000)


def _possible_retelling(world: World, residents: Array, options: Options) -> Array:
    return (_belief(world, residents, options.target[:, 0]) > 0)[:, None]


def _apply_retelling(world: World, residents: Array, action: Array, story: Array, source: Array) -> None:
    world.knowledge.retells[residents, stories.slots(world, residents, story)[1]] = action == YES


def _news(world: World, resident: int, story: int) -> str:
    return world.stories.text[story]


_SOURCE = Facet("source", lambda world: ("the radio", *ties.STANDING_WORDS), _source)
BELIEVE = questions.register(
    DecisionKind(
        name="believe",
        wording=lambda world: {YES: "believe the news", NO: "doubt the news"},
        facets=(*facets.CHARACTER, _SOURCE),
        offer=_offer_belief,
        possible=_possible_belief,
        apply=_apply_belief,
        occasion=_news,
        hunch=lambda world, story: world.stories.credibility[story],
    )
)
RETELL = questions.register(
    DecisionKind(
        name="retell",
        wording=lambda world: {YES: "tell everyone about it", NO: "keep quiet about it"},
        facets=facets.CHARACTER,
        offer=_offer_retelling,
        possible=_possible_retelling,
        apply=_apply_retelling,
        occasion=_news,
        hunch=lambda world, story: world.stories.interest[story],
    )
)
