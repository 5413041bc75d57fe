"""A survey as the work of a `Background`, and the little of its findings that a dialog shows."""

import time
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from citysim_app.engine import readers
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.lab.background import job
from citysim_app.lab.survey.findings import Findings
from citysim_app.surveys.interviewer import Progress
from citysim_app.world.core import clock
from citysim_app.world.views.happenings import Stories

MOST_QUOTED = 4
# Fewer give no fair guess at the time left.
ANSWERS_TO_TIME = 3


@dataclass(frozen=True)
class Answered:
    text: str
    options: tuple[str, ...] = ()
    shares: dict[str, list[float]] = field(default_factory=dict)  # by kind, such as "before" or "real"
    means: dict[str, float] = field(default_factory=dict)
    quotes: list[tuple[str, str]] = field(default_factory=list)  # who, and their words
    note: str = ""


@dataclass(frozen=True)
class Digest:
    verdict: str
    who_answered: str
    notices: list[str]
    questions: list[Answered]
    report: Path


class _Told(Progress):
    def say(self, message: str) -> None:
        job.remark(message)

    def begin(self, stage: str, answers: int) -> None:
        self._stage, self._total, self._done = stage, answers, 0
        self._show()

    def advance(self) -> None:
        self._done += 1
        if self._done == 1:
            # The first answer may have waited for the model to load.
            self._first_at = time.monotonic()
        self._show()

    def _show(self) -> None:
        done, total = self._done, self._total
        if done == total:
            job.show(1, "Putting it together")
            return
        left = []
        if done >= ANSWERS_TO_TIME:
            seconds = (time.monotonic() - self._first_at) / (done - 1) * (total - done)
            span = f"{seconds / 60:.0f} minutes" if seconds > 90 else f"{5 * (seconds // 5 + 1):.0f} seconds"
            left = [f"About {span} left of this step."]
        job.show(done / total, f"{self._stage}: {done:,} of {total:,} answers", left)


def _closed(found: Findings, name: str) -> Answered:
    question, everyone = found.asked.questions[name], found.cells[name][0]
    count, note = len(question.answers), ""
    if changes := [one for one in found.changes if one.question == name]:
        kinds = {"before": [one.before for one in changes], "after": [one.after for one in changes]}
    else:
        kinds = {"simulated": everyone.simulated.tolist()}
        for kind, bounds in (("corrected", everyone.corrected), ("real", everyone.real)):
            if bounds:
                kinds[kind] = bounds.middle.tolist()
        note = f"The real shares are of {everyone.answered:,} answers." * bool(everyone.real)
    shares = {kind: values[:count] for kind, values in kinds.items()}
    means = {kind: values[count] for kind, values in kinds.items() if question.values}
    return Answered(question.text, question.answers, shares, means, note=note)


def _open(found: Findings, name: str, city: City | None) -> Answered:
    panel, texts, text = found.panel, found.work.open[name], found.asked.questions[name].text
    given = [row for row, words in texts.items() if words]
    note = f"The model gave {len(given):,} of {len(texts):,} answers. All are in answers.csv."
    if any(one.private and one.in_prompts for one in panel.fields):
        return Answered(text, note=f"{note} They may tell of private fields.")
    quoted, quotes = list(dict.fromkeys(panel.ids[row] for row in given))[:MOST_QUOTED], []
    for one in quoted:
        for row in (row for row in given if panel.ids[row] == one):
            when = (", after" if panel.latest[row] else ", before") * (len(panel.ticks) == 2)
            quotes.append((f"{city.resident(one).name if city else f'Row {row}'}{when}", texts[row]))
    return Answered(text, quotes=quotes, note=note)


def tick_before(city: City, story: int) -> int:
    """A command comes after its tick is reached, but a planned event begins on the way there."""
    tick = int(Stories(city.world).tick[story])
    if len(Stories(city.past(tick))) <= story:
        return tick
    if not tick:
        raise CitySimError("That is older than the town's first minute, so it has no before. Choose another.")
    return tick - 1


def conduct(
    questions: Path | Mapping[str, Any],
    people: Path,
    out: Path,
    *,
    model: str,
    accepted_host: str | None = None,
    story: int | None = None,
    **options: Any,
) -> Digest:
    """With a `story`, residents are also asked as they were just before it. `options` are `Survey.run`'s."""
    # Imported late: the window has no use for matplotlib.
    from citysim_app.lab.survey import api, report

    if (spec := readers.language_model(model)) and spec.remote_host not in (None, accepted_host):
        raise CitySimError(
            f"{spec.name} now forwards prompts to {spec.remote_host}. Choose it again in Minds."
        )
    with ExitStack() as held:
        is_a_world = people.suffix.lower() == ".city"
        job.show(0, "Finding residents and their memories" if is_a_world else "Reading the people file")
        city = held.enter_context(City.open(people, read_only=True)) if is_a_world else None
        before = tick_before(city, story) if city and story is not None else None
        survey = api.Survey(questions)
        results = survey.run(city or people, out, model=model, before=before, progress=_Told(), **options)
        found = results.findings
        answers = [
            _closed(found, name) if question.answers else _open(found, name, city)
            for name, question in found.asked.questions.items()
        ]
    times = " and on ".join(map(clock.date_text, found.panel.ticks))
    notices = [*[f"They were asked on {times}."] * bool(times), *results.notices]
    notices += [f"Kept from respondents: {', '.join(found.panel.hidden)}."] * bool(found.panel.hidden)
    return Digest(results.verdict, report.who_answered(found), notices, answers, out / api.REPORT)
