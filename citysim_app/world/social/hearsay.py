"""Hearing a story, and the two decisions that follow: whether to believe it, and whether to pass it on."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.decisions import facets, questions
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.residents import memory, stories, ties
from citysim_app.world.rules.catalogue import TALKING_AGE, TRAITS
from citysim_app.world.social import heeding, requests
from citysim_app.world.state.world import World

YES, NO = 0, 1
# Long enough, at 1x, for the model to appraise the story first.
MINUTES_TO_MULL = 8
BLAME_LIKING = -15


def _mulled(world: World, residents: Array, story: Array) -> Array:
    """Whoever has sent news that is read already is waiting to see what it does."""
    table, spread = world.stories, world.draw("mulling", residents) % MINUTES_TO_MULL
    is_awaited = (
        table.appraised[story] & (table.kind[story] == stories.Kind.NEWS) & (table.tick[story] == world.tick)
    )
    return np.where(
        is_awaited, world.tick + 2 + spread, world.next_beat(world.tick + MINUTES_TO_MULL + spread)
    )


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
    questions.ask(world, BELIEVE, residents, _mulled(world, residents, story), story)
    heeding.take_personally(world, residents, story)


def witness(world: World, residents: Array, story: int) -> None:
    residents = residents[understand(world, residents)]
    stories.learn(world, residents, story, stories.CERTAIN)
    stories_seen = np.full(len(residents), story)
    consider_retelling(world, residents, stories_seen)
    heeding.take_personally(world, residents, stories_seen)
    take_to_heart(world, residents, stories_seen)


def consider_retelling(world: World, residents: Array, story: Array) -> None:
    """Nobody passes on talk about themselves."""
    of_others = (world.stories.named[story] != residents[:, None]).all(axis=1)
    residents, story = residents[of_others], story[of_others]
    deadlines = world.tick + 2 + world.draw("retelling", residents) % MINUTES_TO_MULL
    questions.ask(world, RETELL, residents, world.next_beat(deadlines), story)


def take_to_heart(world: World, residents: Array, story: Array) -> None:
    """What believing a story does, once it has been appraised."""
    table = world.stories
    if (denying := table.refutes[story] != NOTHING).any():
        stop_believing(world, residents[denying], table.refutes[story[denying]])
    if (blaming := table.blames[story] != NOBODY).any():
        ties.warm(world, residents[blaming], table.blames[story[blaming]].astype(np.int64), BLAME_LIKING)
    heeding.respond(world, residents, story)


def stop_believing(world: World, residents: Array, story: Array) -> None:
    known, slot = stories.slots(world, residents, story)
    residents, story, slot = residents[known], story[known], slot[known]
    world.knowledge.belief[residents, slot] = 0
    world.knowledge.retells[residents, slot] = False
    requests.call_off(world, residents, story)
    heeding.think_again(world, residents, story)


def settle_belief(world: World, residents: Array, story: int, belief: int) -> None:
    """There is no deciding. They know the story already."""
    asked, at = world.questions, (residents, stories.slots(world, residents, story)[1])
    doubting = asked.kind == questions.known_kind_id(world, BELIEVE.name)
    asked.keep(~(doubting & (asked.subject == story) & np.isin(asked.resident, residents)))
    world.knowledge.belief[at] = belief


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
