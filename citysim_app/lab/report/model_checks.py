"""What a model's answers to the probes say of it, for the verdict of a survey or an experiment."""

from citysim_app.lab.report.verdict import Check
from citysim_app.surveys.probes import Probed

# Of answers that a profile plainly implies. Chance is a half.
LEAST_RIGHT = 0.85
LEAST_UNMOVED_BY_ORDER = 0.8


def of(probed: Probed) -> list[Check]:
    model, cases, same = probed.model, probed.cases, probed.same_in_both_orders
    where = "a story" if same is None else "a questionnaire"
    needed = f"Chance is 50%, and {LEAST_RIGHT:.0%} passes."
    order = "It is never shown the options: each is scored by itself, so their order cannot matter."
    if same is not None:
        order = f"Its first choice stayed in {same:.0%} of those {2 * cases} answers. "
        order += f"{LEAST_UNMOVED_BY_ORDER:.0%} passes."
    return [
        Check(
            f"Does {model} attend to a profile, in {where}?",
            probed.plain >= LEAST_RIGHT,
            f"In {cases} test cases where a profile plainly implies the answer, as of a vegan who is "
            f"offered a steak, {probed.plain:.0%} answered so. {needed}",
            f"{model} does not reliably attend to the profile",
        ),
        Check(
            f"Does {model} follow a negation, in {where}?",
            probed.negated >= LEAST_RIGHT,
            f"With those cases worded by negation, {probed.negated:.0%} gave the implied answer. {needed}",
            f"{model} does not reliably follow negation",
        ),
        Check(
            f"Does {model} keep a plain answer when options are reordered, in {where}?",
            same is None or same >= LEAST_UNMOVED_BY_ORDER,
            order,
            f"{model} changes plain answers when the options are reordered",
        ),
    ]
