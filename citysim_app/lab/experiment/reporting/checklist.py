"""The checklist for experiments with simulated people, judged from what the runs recorded.

The points follow the PIMMUR principles (arXiv 2509.18052), with three of ordinary experimental practice.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from citysim_app.lab.experiment.study import Study

Standing = Literal["met", "partly", "not met", "read them", "does not apply"]
Judgement = tuple[Standing, str]

ENOUGH_SEEDS, ENOUGH_ANSWERS, ENOUGH_DISTINCT = 5, 20, 0.9
_GIVEAWAYS = re.compile(
    r"\b(experiment\w*|hypothes\w+|placebo|control group|treatment group|simulat\w+|researchers?|"
    r"this study|participants?)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Point:
    title: str
    standing: Standing
    grounds: str


def _differ(study: Study) -> Judgement:
    share = min(outcome.evidence.distinct_profiles / max(outcome.residents, 1) for outcome in study.outcomes)
    return (
        "met" if share >= ENOUGH_DISTINCT else "partly" if share >= 0.5 else "not met",
        f"For every 100 residents, each run has at least {100 * share:.0f} distinct combinations of age, "
        "sex, job and traits. That does not show that the model attends to them.",
    )


def _react(study: Study) -> Judgement:
    chats = [outcome.evidence.conversations for outcome in study.outcomes]
    told = sum(outcome.evidence.stories_passed_on for outcome in study.outcomes) / len(chats)
    return (
        "met" if all(chats) else "partly" if any(chats) or told else "not met",
        f"A run had {sum(chats) / len(chats):,.0f} conversations on average (the fewest: {min(chats):,}), "
        f"and ended with {told:,.0f} stories known from another resident. "
        "Whether that bore on the outcomes was not checked.",
    )


def _remember(study: Study) -> Judgement:
    modes = sorted({outcome.evidence.memory_mode.replace("_", " ") for outcome in study.outcomes})
    fewest = min(outcome.evidence.memories_made for outcome in study.outcomes)
    grounds = f"The fewest memories that a run made: {fewest:,}. Memory mode: {', '.join(modes)}."
    return "met" if fewest else "not met", f"{grounds} Whether any bore on a choice was not checked."


def _unprompted(study: Study) -> Judgement:
    """A program can find grounds for suspicion, but cannot clear a prompt."""
    if not any(outcome.model_calls for outcome in study.outcomes):
        return "does not apply", "No model was asked anything."
    words, answers = set[str](), dict[str, Counter[str]]()
    for outcome in study.outcomes:
        texts = [*outcome.prefixes, *(" ".join((call.prompt, *call.options)) for call in outcome.calls)]
        words.update(word.lower() for text in texts for word in _GIVEAWAYS.findall(text))
        for call in outcome.calls:
            if call.decision in outcome.own_decisions:
                answers.setdefault(call.decision, Counter())[call.answer] += 1
    suspicions = [f"Prompts contain: {', '.join(sorted(words))}."] * bool(words) + [
        f"The model put the same option first in all {counts.total():,} prompts for {kind}."
        for kind, counts in answers.items()
        if len(counts) == 1 and counts.total() >= ENOUGH_ANSWERS
    ]
    if suspicions:
        return "not met", " ".join(suspicions)
    return (
        "read them",
        'No prompt has a word such as "experiment" or "placebo"'
        + (", and no question of the scenario always got the same answer" if answers else "")
        + ". Only a reader can tell whether the wording leads.",
    )


def _discreet(study: Study) -> Judgement:
    if not any(outcome.secrets.fields for outcome in study.outcomes):
        return "does not apply", "No resident has a private field."
    leaks = sum(outcome.evidence.prompts_with_anothers_secret for outcome in study.outcomes)
    calls = sum(outcome.model_calls for outcome in study.outcomes)
    if not calls:
        return "does not apply", "There are private fields, and no prompts."
    grounds = f"{leaks:,} of {calls:,} prompts hold a private field of another resident."
    return "not met" if leaks else "met", grounds


def _repeated(study: Study) -> Judgement:
    seeds = len(study.design.seeds)
    if seeds == 1:
        return "not met", "One seed gives no interval. Raise `seeds`."
    advice = "" if seeds >= ENOUGH_SEEDS else f" With fewer than {ENOUGH_SEEDS}, intervals are very wide."
    return "partly" if advice else "met", f"{seeds} seeds, the same for every condition.{advice}"


def _controlled(study: Study) -> Judgement:
    without = [arm for arm in study.runs if not arm.has_model]
    if len(without) == len(study.runs):
        grounds = "No condition has a model, so these results come from the town's rules alone."
        return "does not apply", grounds
    if not without:
        return "not met", "Nothing shows what the model adds to the rules. Set `no_model_control = true`."
    if any(outcome.free_choices["instinct"] for arm in without for outcome in study.runs[arm].values()):
        return "partly", "The runs without a model kept the instinct that their world had learned from one."
    if {arm.but_for_the_model for arm in without} == {arm.but_for_the_model for arm in study.runs}:
        return "met", "Every condition was also run with no model, on the same seeds."
    return "partly", f"Only {', '.join(arm.name for arm in without)} ran with no model."


def _compared(study: Study) -> Judgement:
    covered = {human.measure for human in study.design.humans}
    if not covered:
        grounds = "Nothing here says that people would do the same. Name a file of results in `human`."
        return "not met", grounds
    both = len(covered.intersection(study.chosen))
    return (
        "met" if both else "partly",
        f"Human results were given for {both} of the {len(study.chosen)} outcomes. That does not mean "
        "that they agree: see the comparison.",
    )


# A label says what the program looked at, which is less than the principle behind it asks for.
CHECKLIST: dict[str, Callable[[Study], Judgement]] = {
    "Residents differ in age, sex, job or traits": _differ,
    "Every run had a conversation": _react,
    "Every run made a memory": _remember,
    'No prompt has a word such as "experiment", and the model\'s first choice varies': _unprompted,
    "No prompt holds another resident's private value": _discreet,
    f"There are {ENOUGH_SEEDS} seeds or more": _repeated,
    "Every condition was also run with no model": _controlled,
    "Human results were given for an outcome": _compared,
}


def judge(study: Study) -> list[Point]:
    return [Point(title, *check(study)) for title, check in CHECKLIST.items()]
