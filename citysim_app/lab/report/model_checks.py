"""What a model's answers to the probes say of it, for the verdict of a survey or an experiment."""

from citysim_app.lab.report.verdict import Check
from citysim_app.surveys.probes import Probed

# Of answers that a profile plainly implies. Chance is a half.
LEAST_RIGHT = 0.85
LEAST_UNMOVED_BY_ORDER = 0.8


def of(probed: Probed) -> list[Check]:
    model, cases = probed.model, probed.cases
    needed = f"Chance is 50%, and {LEAST_RIGHT:.0%} passes."
    return [
        Check(
            f"Does {model} attend to a profile?",
            probed.plain >= LEAST_RIGHT,
            f"In {cases} test cases where a profile plainly implies the answer, as of a vegan offered a steak, "
            f"{probed.plain:.0%} answered so. {needed}",
            f"{model} does not attend to the profile",
        ),
        Check(
            f"Does {model} follow a negated question?",
            probed.negated >= LEAST_RIGHT,
            f"With those test questions negated, {probed.negated:.0%} answered as their profile implies. {needed}",
            f"{model} does not follow negation",
        ),
        Check(
            f"Does {model} keep a plain answer when the options are reordered?",
            probed.same_in_both_orders >= LEAST_UNMOVED_BY_ORDER,
            f"Its first choice stayed in {probed.same_in_both_orders:.0%} of those {2 * cases} answers. "
            f"{LEAST_UNMOVED_BY_ORDER:.0%} passes.",
            f"{model} changes plain answers when the options are reordered",
        ),
    ]
