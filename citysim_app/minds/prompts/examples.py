"""Corrections act at once: the one most like a prompt goes before it, as an example."""

from collections.abc import Iterable

from citysim_app.llm import ScoreJob, WriteJob
from citysim_app.minds.checks import word_checks
from citysim_app.minds.prompts.labels import Label

# The share of two prompts' words that they have in common. Below it, an example only distracts.
SIMILAR = 0.6
MOST_EXAMPLES = 500


class Examples:
    def __init__(self, corrections: Iterable[Label] = ()) -> None:
        usable = [label for label in corrections if label.corrects][-MOST_EXAMPLES:]
        # The latest first, so that it wins a tie.
        self._known = [(word_checks.stems(label.prompt), label) for label in reversed(usable)]

    def before(self, job: ScoreJob | WriteJob, purpose: str) -> str:
        """Empty if none is similar."""
        if not self._known:
            return ""
        options = {option.strip() for option in job.options} if isinstance(job, ScoreJob) else None
        stems, best, likeness = word_checks.stems(job.prompt), None, 0.0
        for theirs, label in self._known:
            if options is None:
                fits = not label.options and label.purpose == purpose
            else:
                fits = purpose == "decision" and bool(label.options) and label.revision in options
            if fits and (shared := len(stems & theirs) / max(len(stems | theirs), 1)) > likeness:
                best, likeness = label, shared
        if best is None or likeness < SIMILAR:
            return ""
        return f"{best.prompt} {best.revision}.\n" if best.options else f'{best.prompt}{best.revision}"\n\n'
