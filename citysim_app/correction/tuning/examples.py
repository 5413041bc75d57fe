"""Labels and logged calls as questions for a model, and which of them are held out of training."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from citysim_app.llm import ScoreJob
from citysim_app.minds.prompts.labels import BEST_SCORE, NEUTRAL_SCORE, Call, Label
from citysim_app.minds.prompts.templates import Frames
from citysim_app.minds.tasks import deliberation

# Of the labels that find fault, and again of the others, a third is held out within these bounds.
FEWEST_HELD_OUT, MOST_HELD_OUT = 8, 60
EVERYDAY_SITUATIONS = Path(__file__).with_name("anchors.txt")


@dataclass(frozen=True)
class Example:
    """For words, the options are the answer and then its revision, if it has one."""

    job: ScoreJob
    is_choice: bool
    answer: int
    revision: int | None = None  # never the answer
    reward: float = 0  # of the answer, from -1 to 1; 0 without a verdict
    family: str = ""

    @property
    def finds_fault(self) -> bool:
        return self.revision is not None or self.reward < 0

    @property
    def target(self) -> int | None:
        """The option that is known to be right."""
        return self.revision if self.finds_fault else self.answer if self.reward else None

    @property
    def rewards(self) -> tuple[float, ...] | None:
        """A revision counts as the best score, and an option that nobody judged as a neutral one."""
        if self.revision is None and not self.reward:
            return None
        known = {self.answer: self.reward, self.revision: 1.0}
        return tuple(known.get(option, 0.0) for option in range(len(self.job.options)))

    @property
    def digest(self) -> str:
        return _digest(self.job.prompt)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def as_written(prompt: str, text: str) -> str:
    """As the model would have to write it: with its space, or with the quote that ends it."""
    if prompt.endswith('"'):
        return f'{text.strip()}"'
    return text.strip() if prompt[-1].isspace() else f" {text.strip()}"


def from_call(call: Call) -> Example:
    if call.options:
        return Example(call.score_job, True, call.options.index(call.answer))
    return Example(ScoreJob(call.prefix, call.prompt, (as_written(call.prompt, call.answer),)), False, 0)


def from_label(label: Label) -> Example | None:
    """None for a middling score alone, which says nothing."""
    example = replace(from_call(label), family=label.family)
    reward = None if label.score is None else (label.score - NEUTRAL_SCORE) / (BEST_SCORE - NEUTRAL_SCORE)
    if label.revision is None:
        return replace(example, reward=reward) if reward else None
    job, text = example.job, as_written(label.prompt, label.revision)
    if not label.options:
        job = replace(job, options=tuple(dict.fromkeys((*job.options, text))))
    revision = label.options.index(label.revision) if label.options else len(job.options) - 1
    if revision == example.answer:
        return replace(example, reward=1.0)
    # However well the answer scored, its revision is better.
    return replace(example, job=job, revision=revision, reward=-1.0 if reward is None else min(reward, 0.5))


def everyday(frames: Frames) -> list[Example]:
    """Situations with no right answer given, as anchors for what a town's log does not cover."""
    examples = []
    for line in EVERYDAY_SITUATIONS.read_text(encoding="utf-8").splitlines():
        they, situation, *options = line.split(" | ")
        examples.append(Example(deliberation.score_job(frames, situation, they, options), True, 0))
    return examples


def families(examples: Iterable[Example]) -> list[list[Example]]:
    """Examples that share a family's name or a prompt go together. The order is arbitrary but fixed."""
    examples, joined = list(examples), dict[str, str]()

    def root(key: str) -> str:
        while key in joined:
            key = joined[key]
        return key

    for example in examples:
        if example.family:
            by_name, by_prompt = root(f"family {example.family}"), root(example.digest)
            if by_name != by_prompt:
                joined[by_prompt] = by_name
    groups = defaultdict(list)
    for example in examples:
        groups[root(example.digest)].append(example)
    return [groups[key] for key in sorted(groups, key=_digest)]


def split(examples: Sequence[Example], seen: Collection[str]) -> tuple[list[Example], list[list[Example]]]:
    """Those to train on, and whole families to hold out. None of the latter has a prompt in `seen`."""
    training: list[Example] = []
    held_out: list[list[Example]] = []
    grouped = families(examples)
    for faulty in (True, False):
        group = [family for family in grouped if any(e.finds_fault for e in family) == faulty]
        total = sum(map(len, group))
        wanted = min(max(total // 3, FEWEST_HELD_OUT * faulty), MOST_HELD_OUT, total // 2)
        taken = 0
        for family in group:
            unseen = not any(example.digest in seen for example in family)
            if unseen and taken < wanted and taken + len(family) <= total * 2 // 3:
                held_out.append(family)
                taken += len(family)
            else:
                training += family
    return training, held_out
