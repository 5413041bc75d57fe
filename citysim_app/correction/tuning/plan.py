"""All that a round needs from a world, read at its start, so that the rest can run on another thread."""

import random
from dataclasses import dataclass, replace

from citysim_app.correction.tuning import examples, verdict
from citysim_app.correction.tuning.examples import Example
from citysim_app.correction.tuning.recipe import Recipe
from citysim_app.engine.adapters import Method
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.labels import Call
from citysim_app.world.core.clock import DAY

FEWEST_LABELS = 10
# The log is read backwards, a day at a time, until it has given this many calls.
CALLS_WANTED = 1500
# Of the anchors, the share that comes from everyday situations rather than from the world's log.
EVERYDAY_SHARE = 0.25
FEWEST_EVERYDAY = 8

_ADVICE = "Review more answers, or use `citysim labels import`."


@dataclass(frozen=True)
class Plan:
    training: list[Example]
    anchors: list[Example]
    held_out: list[list[Example]]
    controls: list[Example]


@dataclass(frozen=True)
class Material:
    labels: int
    judged: list[Example]
    unlabelled: list[Example]
    everyday: list[Example]
    neutral_weight: float

    def plan(self, method: Method, recipe: Recipe, seen: frozenset[str]) -> Plan:
        training, held_out = examples.split(self.judged, seen)
        if method == "sft":
            training = [example for example in training if example.target is not None]
        tested = [example for family in held_out for example in family]
        if not any(e.finds_fault for e in training) or not any(e.finds_fault for e in tested):
            raise CitySimError(
                "Too few kinds of situation have a label that finds fault: whole families are held out, so "
                f"there must be some to train on and others that were never trained on. {_ADVICE}"
            )
        # Verdicts that cannot be redrawn are shuffled instead, which takes as many good answers as bad ones.
        controls: list[Example] = []
        for is_choice in (True, False):
            fixed = [e for e in tested if e.is_choice == is_choice and not verdict.can_be_redrawn(e)]
            dealt = [e.finds_fault for e in fixed if is_choice or e.revision is None]
            lacking = max(2 * sum(dealt) - len(dealt), 0)
            controls += [e for e in self.unlabelled if e.is_choice == is_choice][:lacking]
        wanted = round(len(training) * recipe.anchors_per_label)
        # What is likest the labels is most at risk.
        prefixes, used = {example.job.prefix for example in training}, set(controls)
        logged = [e for e in self.unlabelled if e not in used]
        logged.sort(key=lambda e: e.job.prefix not in prefixes)
        logged = logged[: round(wanted * (1 - EVERYDAY_SHARE))]
        anchors = logged + self.everyday[: max(wanted - len(logged), FEWEST_EVERYDAY)]
        return Plan(training, anchors, _with_decoys(held_out), controls)


def gather(city: City, method: Method, model: str) -> Material:
    def is_its_own(call: Call) -> bool:
        """A voice is given other prompts, and its faults are not this model's."""
        return not call.by_voice or call.model == model

    labels = list(filter(is_its_own, city.answers.for_tuning))
    of_a_voice = len(city.answers.for_tuning) - len(labels)
    besides = f", besides {of_a_voice} on what another model wrote as the voice" * bool(of_a_voice)
    judged = [example for example in map(examples.from_label, labels) if example]
    if len(judged) < FEWEST_LABELS:
        raise CitySimError(
            f"Tuning needs at least {FEWEST_LABELS} labels with a revision or a score other than 3, "
            f"and this world has {len(judged)}{besides}. {_ADVICE}"
        )
    if not any(example.finds_fault for example in judged):
        raise CitySimError(
            f"No label has a score below 3 or a revision, so there is nothing to mend. {_ADVICE}"
        )
    if method == "sft" and all(example.revision is None for example in judged):
        raise CitySimError("SFT learns from revisions, and no label has one. Use --method ppo for scores.")
    prompts, labelled = templates.load(city.prompts), {label.prompt for label in labels}
    calls = {
        call.prompt: call for call in filter(is_its_own, _latest_calls(city)) if call.prompt not in labelled
    }
    unlabelled = [examples.from_call(call) for call in calls.values() if call.answer.strip()]
    random.Random(0).shuffle(unlabelled)
    everyday = examples.everyday(prompts)
    return Material(len(labels), judged, unlabelled, everyday, prompts.decision.neutral_weight)


def _latest_calls(city: City) -> list[Call]:
    calls: list[Call] = []
    last_tick, span = city.tick, DAY
    while last_tick >= 0 and len(calls) < CALLS_WANTED:
        found = city.answers.calls(first_tick=max(last_tick - span + 1, 0), last_tick=last_tick)
        calls += found
        last_tick -= span
        span *= 1 if found else 2
    return calls


def _with_decoys(held_out: list[list[Example]]) -> list[list[Example]]:
    """Revised words also get the revisions of up to three other prompts, which is what shuffling gives."""
    revised = [e for family in held_out for e in family if not e.is_choice and e.revision is not None]
    texts = list(dict.fromkeys(example.job.options[-1] for example in revised))

    def with_decoys(example: Example) -> Example:
        if example not in revised:
            return example
        own = texts.index(example.job.options[-1])
        decoys = [text for text in texts[own:] + texts[:own] if text not in example.job.options][:3]
        return replace(example, job=replace(example.job, options=(*example.job.options, *decoys)))

    return [[with_decoys(example) for example in family] for family in held_out]
