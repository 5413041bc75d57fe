"""Residents stand for mayor, word of them spreads, and the winner's promise becomes policy."""

from typing import TypeVar

import numpy as np

from citysim_app.world.civic import government
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.decisions import facets, questions, simple_kinds
from citysim_app.world.decisions.questions import DecisionKind, Options
from citysim_app.world.residents import concerns, stories, ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.social import hearsay
from citysim_app.world.social.announcements import announce
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import agenda, arbitration, chronicle, events_now

HOPEFULS, MOST_CANDIDATES = 10, 4
POLLS_OPEN_MINUTES, SHORTEST_MINUTES = 4 * clock.HOUR, 8 * clock.HOUR
# The action of not standing, or not voting. It is stored, so it stays put when causes are added.
NEITHER = 5

Value = TypeVar("Value")


def _with_neither(by_cause: list[Value], neither: Value) -> list[Value]:
    return [*by_cause[:NEITHER], neither, *by_cause[NEITHER:]]


def _under_way(world: World) -> list[int]:
    return [event for kind, event in events_now.under_way(world) if kind.calls == "election"]


def is_under_way(world: World) -> bool:
    return bool(_under_way(world))


def call_if_due(world: World) -> None:
    constants = world.rules.constants
    term = max(constants.days_per_year, constants.shortest_term_days) if len(government.mayor(world)) else 7
    if world.tick >= world.town.election_tick[0] + term * clock.DAY and not is_under_way(world):
        agenda.add_first_of(world, "election", world.tick + 5 * clock.HOUR)


def begin(world: World) -> None:
    """Those who are well thought of and sociable are likeliest to think of standing."""
    world.town.election_tick[0] = world.tick
    world.candidates.keep(np.zeros(len(world.candidates), bool))
    adults = world.adults
    ambition = world.civics.standing[adults] + simple_kinds.trait(world, adults, "sociable")
    ambition += world.draw("ambition", adults) % 80 + 200 * concerns.have(world, adults, "mayor")
    hopefuls = np.union1d(adults[np.argsort(-ambition, kind="stable")[:HOPEFULS]], government.mayor(world))
    simple_kinds.ask(world, CANDIDACY, hopefuls, minutes=clock.HOUR)


def _concern(world: World, residents: Array) -> Array:
    """By cause, from 1 to 201."""
    return 101 - world.opinions.of_topic[residents][:, world.rules.topic_of_cause].astype(np.int64)


def _weigh_standing(world: World, residents: Array, subjects: Array) -> simple_kinds.Weights:
    stays_out = np.where(concerns.have(world, residents, "mayor"), 1, 50)
    return _with_neither([*(_concern(world, residents) ** 2 // 200 * is_under_way(world)).T], stays_out)


def _apply_standing(world: World, residents: Array, action: Array, subjects: Array) -> None:
    """One candidate a cause."""
    table, causes = world.candidates, world.rules.causes
    keen, cause = residents[action != NEITHER], (action - (action > NEITHER))[action != NEITHER]
    won = arbitration.award(world, "ballot", keen, cause, ~np.isin(cause, table.cause)) > 0
    keen, cause = keen[won], cause[won]
    room = np.full(len(keen), MOST_CANDIDATES - len(table))
    won = arbitration.award(world, "last on the ballot", keen, np.zeros(len(keen)), room) > 0
    for resident, platform in zip(keen[won].tolist(), cause[won].tolist(), strict=True):
        name = wording.full_name(world, resident)
        text = f"{name} is standing for mayor, promising to {causes[platform].demand}."
        story = announce(world, "candidate", text, np.array([resident]), resident=resident)
        table.append(1, resident=resident, cause=platform, story=story)
        experience(world, np.array([resident]), "stood", what=platform)


def pass_an_hour(world: World) -> None:
    for event in _under_way(world):
        left = int(world.events.end_tick[event]) - world.tick
        if POLLS_OPEN_MINUTES < left <= POLLS_OPEN_MINUTES + clock.HOUR and len(world.candidates):
            questions.ask(world, VOTE, world.adults, world.tick + left - 1)
        _canvass(world)


def _canvass(world: World) -> None:
    """Candidates tell everyone who is where they are. From there on it is word of mouth."""
    doing, table = world.doing, world.candidates
    about = ~doing.travelling & ~world.rules.pastime_columns.asleep[doing.pastime]
    for resident, story in zip(table.resident.tolist(), table.story.tolist(), strict=True):
        if doing.place[resident] >= 0 and about[resident]:
            near = np.flatnonzero((doing.place == doing.place[resident]) & about)
            near = near[~stories.knows(world, near, story) & (near != resident)]
            hearsay.hear(world, near, np.full(len(near), story), np.full(len(near), resident))


def _offer_vote(world: World, voters: Array, deadlines: Array, subjects: Array) -> Options:
    """Nobody votes for someone of whom they have not heard. The last option is not to vote."""
    table, appeal = world.candidates, []
    for resident, cause, story in zip(table.resident, table.cause, table.story, strict=True):
        regard = np.array([100, 300, 20])[ties.standing(world, voters, np.full(len(voters), resident))]
        repute = 50 + int(world.civics.standing[resident])
        regard = np.where(voters == resident, 5000, regard) * repute // 100
        if resident == world.town.mayor[0]:
            record = world.opinions.of_topic[voters, world.rules.topic_ids["the mayor"]].astype(np.int64)
            regard = regard * (110 + record) // 110
        has_heard = stories.knows(world, voters, story)
        appeal.append(_concern(world, voters)[:, cause] ** 2 * regard // 10_000 * has_heard)
    prior = np.stack([*appeal, np.full(len(voters), 60)], axis=1)
    action = np.append(table.cause + (table.cause >= NEITHER), NEITHER)
    target = np.append(table.resident, NOBODY)
    return Options(np.broadcast_to(action, prior.shape), np.broadcast_to(target, prior.shape), prior)


def _apply_vote(world: World, voters: Array, action: Array, candidate: Array, source: Array) -> None:
    table = world.candidates
    table.votes += (candidate[:, None] == table.resident).sum(axis=0).astype(np.int32)
    experience(world, voters[candidate != NOBODY], "voted", other=candidate[candidate != NOBODY])


def count(world: World) -> None:
    table = world.candidates
    running = np.flatnonzero(world.people.present[table.resident])
    if not len(running):
        why = "No candidate for mayor is left in town" if len(table) else "Nobody stood for mayor"
        chronicle.note(world, "election", f"{why}, so nothing changes.")
        return
    best = running[np.lexsort((world.draw("tied vote", running), table.votes[running]))[-1]]
    winner, cause = int(table.resident[best]), int(table.cause[best])
    world.town.mayor[0] = winner
    experience(world, table.resident[[best]], "elected")
    experience(world, table.resident[running[running != best]], "defeated", other=winner)
    text = (
        f"{wording.full_name(world, winner)} was elected mayor with {table.votes[best]} "
        f"of {table.votes.sum()} votes, promising to {world.rules.causes[cause].demand}."
    )
    announce(world, "election", text, table.resident[running].astype(np.int64), resident=winner)
    government.grant(world, cause, "as the new mayor promised")


def _ballot(world: World) -> dict[int, str]:
    votes = [f"vote to {cause.demand}" for cause in world.rules.causes]
    return dict(enumerate(_with_neither(votes, "not vote at all")))


_WORRY = simple_kinds.cause_facet(lambda world, who, subjects: _concern(world, who).argmax(axis=1))
CANDIDACY = simple_kinds.register(
    "candidacy",
    lambda world: _with_neither(
        [f"stand, promising to {cause.demand}" for cause in world.rules.causes], "stay out of politics"
    ),
    (_WORRY,),
    _weigh_standing,
    _apply_standing,
)
VOTE = questions.register(
    DecisionKind(
        name="vote",
        wording=_ballot,
        facets=(*facets.CHARACTER, _WORRY),
        offer=_offer_vote,
        possible=lambda world, voters, options: (
            (options.target == NOBODY) | world.people.present[options.target]
        ),
        apply=_apply_vote,
        rare=True,
    )
)
