"""What a kind of decision consists of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.state.world import World

MOST_FACETS = 14
# A survey is stored as a decision whose situation ends in this sentence.
SURVEY_QUESTION, SURVEY_ENDING = '{They} is asked: "%s"', "{They} answers:"


class Options(NamedTuple):
    """A row for each resident and a column for each option. An option with no prior is not on offer."""

    action: Array
    target: Array
    prior: Array


@dataclass(frozen=True)
class Custom:
    """A scenario's kind brings its own part of the prompt, and its own share of the model."""

    situation: tuple[str, ...]
    ending: str  # empty for the usual one
    background: str
    sample: int

    @property
    def question(self) -> str:
        """Empty unless it is a survey."""
        opening, closing = SURVEY_QUESTION.split("%s")
        last = "".join(self.situation[-1:])
        return (
            last[len(opening) : -len(closing)] if last.startswith(opening) and last.endswith(closing) else ""
        )


@dataclass(frozen=True)
class DecisionKind:
    name: str
    # (world): for each action, words that complete "... decides to"
    wording: Callable[[World], dict[int, str]]
    facets: tuple[Facet, ...]
    # (world, residents, deadlines, subjects): what is possible then, weighted by routine and needs
    offer: Callable[[World, Array, Array, Array], Options]
    # (world, residents, options): which of them still are, now
    possible: Callable[[World, Array, Options], Array]
    # (world, residents, action, target, source): the effects; a resident comes twice only if it is custom
    apply: Callable[[World, Array, Array, Array, Array], None]
    # (world, residents): for those with no possible option
    otherwise: Callable[[World, Array], None] | None = None
    # (world, residents, options, ticks): how far each option draws and repels, in percent
    sway: Callable[[World, Array, Options, Array | int], tuple[Array, Array]] | None = None
    # (world, resident, subject): the news that has brought the question up
    occasion: Callable[[World, int, int], str] | None = None
    # (world, subjects): log-odds of action 0 that instinct takes from the subject's appraisal
    hunch: Callable[[World, Array], Array] | None = None
    # (world, facet values): the actions that can come up then, where that is only a few of them all
    options_of: Callable[[World, tuple[int, ...]], tuple[int, ...]] | None = None
    # (world, facet values): whether it is a child's situation, where it cannot be anyone's
    is_for_children: Callable[[World, tuple[int, ...]], bool] | None = None
    # Comes up for few residents on any one day, so instinct practises it after the others.
    rare: bool = False
    # (world, subject): whom or what the question is about, for readers. The model is not told.
    about: Callable[[World, int], str] | None = None
    custom: Custom | None = None

    @property
    def is_a_survey(self) -> bool:
        return bool(self.custom and self.custom.question)
