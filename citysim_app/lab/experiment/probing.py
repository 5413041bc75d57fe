"""Puts the test cases to each model that made choices in an experiment."""

from collections.abc import Iterator

from citysim_app.lab.experiment.plan import Plan
from citysim_app.lab.experiment.study import Study
from citysim_app.surveys import probes
from citysim_app.surveys.interviewer import Interviewer


def probed(study: Study, planned: Plan) -> Iterator[probes.Probed]:
    """With the prompts of the first condition that has that model."""
    for model in dict.fromkeys(arm.model for arm in study.runs if arm.has_model):
        arms = [arm for arm in study.runs if arm.model == model]
        calls = (call for arm in arms for outcome in study.runs[arm].values() for call in outcome.calls)
        # Listed options are scored with no neutral prompt.
        are_listed = {not call.neutral_prompt for call in calls if call.decision and call.options}
        order = planned.orders[arms[0], study.design.seeds[0]]
        with Interviewer(order.model, prompts=study.design.prompts.get(arms[0].condition, "")) as interviewer:
            for is_listed in sorted(are_listed):
                yield (probes.of_questions if is_listed else probes.of_decisions)(interviewer)
