"""Which of the catalogue's long goals a typed goal comes to."""

import numpy as np

from citysim_app.llm import ScoreJob
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.world.core.arrays import Array
from citysim_app.world.views.lives import orders
from citysim_app.world.views.lives.orders import Goal

# These were set on benchmarks/cases/goals_tuning.jsonl.
# Of many everyday wishes, one is always somewhat alike.
NEUTRAL_WEIGHT, NATS_PER_GOAL_LIKENESS, EVERYDAY_HANDICAP = 0.45, 25, 0.03
NO_AMBITION = "none, it is an everyday wish"


def _score(prefix: str, prompt: str, options: list[str], neutral: str | None = None) -> Work[Array]:
    scores = yield ScoreJob(prefix, prompt, tuple(f" {option}" for option in options), neutral)
    return np.nan_to_num(np.array(scores.with_situation) - NEUTRAL_WEIGHT * np.array(scores.neutral))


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


def long_goal(context: Context, text: str) -> Work[tuple[str, str]]:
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
