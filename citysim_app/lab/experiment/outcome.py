"""What is kept of a run. It is all that the tables and the report are made from."""

from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

# Values by minutes since the run began.
Series = list[tuple[int, float]]
# A figure that is not for sharing: field and group, both empty for everyone, and its minute or THE_WHOLE.
Withheld = tuple[str, str, int]
THE_WHOLE = -1


class _Kept(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_inf_nan="constants")


class Reading(_Kept):
    about: str = ""
    of_the_town: bool = False  # one of those that every run has, and not the scenario's own
    value: float  # the last; NaN if nobody had one
    series: Series = []
    # By field and group: its value, and how many residents that is of, if known.
    groups: dict[str, dict[str, tuple[float, int | None]]] = {}
    # Of the groups that the scenario itself reads, by field and group.
    group_series: dict[str, dict[str, Series]] = {}
    withheld: list[Withheld] = []


class Quote(_Kept):
    tick: int
    resident: int
    name: str
    kind: str
    text: str


class Call(_Kept):
    tick: int
    resident: int | None
    purpose: str
    decision: str  # its kind, for a choice
    prefix: int  # a place in the outcome's `prefixes`
    prompt: str
    neutral_prompt: str
    options: tuple[str, ...]
    answer: str  # for a choice, the option that the model put first


class Leaning(_Kept):
    """The model's own probabilities for one kind of decision, before any weights."""

    residents: int
    answers: int
    # By the option's place in the decision, since a condition may word it otherwise.
    shares: dict[int, float]  # the mean probability
    words: dict[int, str]


class Evidence(_Kept):
    """For the soundness checklist."""

    distinct_profiles: int
    conversations: int
    stories_passed_on: int
    memories_made: int
    memory_mode: str
    prompts_with_anothers_secret: int


class Secrets(_Kept):
    fields: list[str]  # the private ones
    values: list[str]  # of those, and real people's contact details
    names: list[str]  # of real people, word by word
    real_people: bool
    derived: list[str]  # the measures and decisions that follow from a private field
    touch_the_town: bool  # whether its life does, and so its network


class Outcome(_Kept):
    first_tick: int
    last_tick: int
    residents: int
    state_hash: str
    readings: dict[str, Reading]
    weighted: bool
    free_choices: dict[str, int]  # by source, as are the next two
    decisions: dict[str, int]
    own_decisions: dict[str, dict[str, int]]  # for each of the scenario's
    residents_asked: dict[str, int]  # each of those, however often
    leanings: dict[str, Leaning]  # by kind of decision, the town's too
    agreement: dict[str, tuple[int, float, float]]  # answers, and the shares of instinct and of the average
    quotes: list[Quote]
    model_calls: int
    prefixes: list[str]
    calls: list[Call]
    evidence: Evidence
    secrets: Secrets
    remarks: list[str]
    versions: dict[str, str]
    seconds: float


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    files: dict[str, bytes]
