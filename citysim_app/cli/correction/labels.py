"""Commands about the model's answers and the labels on them."""

import sys
from argparse import Namespace
from collections import Counter

from citysim_app.cli.common.output import Report
from citysim_app.cli.models import models
from citysim_app.correction import label_files
from citysim_app.correction.judge import Judging, unjudged
from citysim_app.engine.city import City
from citysim_app.engine.settings import load_settings
from citysim_app.errors import CitySimError
from citysim_app.minds.prompts.labels import BEST_SCORE, WORST_SCORE

LABELS_BETWEEN_LINES = 10


def export(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        done = label_files.export_labels(
            city, options.file, only_labelled=options.labelled, force=options.force
        )
    text = f"Wrote {done.lines} answers to {options.file}, {done.labelled} with labels."
    return Report(done._asdict(), text)


def read(options: Namespace) -> Report:
    with City.open(options.world) as city:
        done = label_files.import_labels(city, options.file)
        total = len(city.answers.labels)
    text = f"Read {done.labelled} labels, {done.new} of them new. The world now has {total}."
    skipped = f" {done.unlabelled} lines had no score and no revision." * bool(done.unlabelled)
    return Report(done._asdict() | {"labels": total}, text + skipped)


def judge(options: Namespace) -> Report:
    with City.open(options.world) as city:
        if not (calls := unjudged(city, options.count, options.seed)):
            raise CitySimError("This branch has no answer without a label. Run it with a model first.")
        with models.start_ready(options.model or load_settings().judge) as minds:
            judging, shown = Judging(city, minds, calls), 0
            while not judging.done:
                judging.poll(models.WAIT_SECONDS)
                if len(judging.labels) >= shown + LABELS_BETWEEN_LINES:
                    shown = len(judging.labels)
                    print(f"Judged {shown} of {judging.total}", file=sys.stderr)
    if not (labels := judging.labels):
        raise CitySimError(f"The judge gave no answer: {judging.failures[0]}")
    counts = Counter(label.score for label in labels)
    scores = {str(score): counts[score] for score in range(WORST_SCORE, BEST_SCORE + 1)}
    revised = [label for label in labels if label.corrects]
    lines = [
        *(f"{one.prompt} {one.answer}\n  {one.score}, better: {one.revision}\n" for one in revised),
        f"{minds.name} judged {len(labels)} answers and proposes {len(revised)} revisions.",
        "Scores: " + ", ".join(f"{count} of {score}" for score, count in scores.items()),
        *[f"{len(judging.failures)} failed: {failure}" for failure in judging.failures[:1]],
    ]
    data = {"judge": minds.name, "judged": len(labels), "revisions": len(revised), "scores": scores}
    return Report(data | {"failed": len(judging.failures)}, "\n".join(lines))
