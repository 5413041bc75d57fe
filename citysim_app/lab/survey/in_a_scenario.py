"""The verdict on a model that has answered a scenario's surveys."""

from citysim_app.errors import CitySimError
from citysim_app.lab.report import model_checks, verdict
from citysim_app.surveys import probes
from citysim_app.surveys.interviewer import Interviewer


def verdict_on(model: str, prompts: str) -> str:
    """The run is saved by now, so a model that has since failed is no error."""
    try:
        with Interviewer(model, prompts=prompts) as interviewer:
            return verdict.in_words(model_checks.of(probes.of_questions(interviewer)))
    except CitySimError as error:
        return f"The model could not be checked: {error}"
