"""A world's log of the model's answers, and the labels on them."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Any, get_args

from pydantic import ValidationError

from citysim_app.engine.model_records import ModelRecords
from citysim_app.errors import CitySimError
from citysim_app.history import model_log
from citysim_app.history.packing import DamagedError
from citysim_app.minds.learning.fitting import FEWEST_LESSONS, Learner
from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.labels import READING, Call, Label
from citysim_app.minds.reading import corrections
from citysim_app.world.decisions import questions
from citysim_app.world.rules.effect import MOST_EFFECTS, Effect, Verb
from citysim_app.world.state.checks import clean_text
from citysim_app.world.views import effects

# An appraisal is many scorings, of which none is an answer by itself.
REVIEWABLE = ("decision", "practice", "thought", "talk", "reflection", "interview", "invention")
# Whose label stands when several have judged one answer.
PRECEDENCE = ("model", "rule", "person")
_SCRIPT = re.compile(r'([^"\n]+)"\n[^"\n]+: "([^"\n]+)')


def _key(label: Label) -> str:
    return hashlib.sha256(json.dumps(label.key).encode()).hexdigest()[:24]


class Answers:
    def __init__(self, city: ModelRecords) -> None:
        self._city = city
        self._labels: dict[str, Label] | None = None
        # Changes whenever the labels do.
        self.revision = 0

    def calls(
        self, *, first_tick: int = 0, last_tick: int | None = None, resident: int | None = None
    ) -> list[Call]:
        """This branch's choices and words, oldest first. Words that the guards turned down are among them."""
        city = self._city
        city.flush()
        last_tick = city.tick if last_tick is None else last_tick
        logged = model_log.calls(city.archive, city.branch, first_tick, last_tick, resident)
        weight = templates.load(city.prompts).decision.neutral_weight
        return [call for row in logged if row["purpose"] in REVIEWABLE for call in _calls(row, weight)]

    def _stored(self) -> dict[str, Label]:
        if self._labels is None:
            try:
                found = [Label.model_validate_json(body) for body in model_log.labels(self._city.archive)]
            except ValidationError as error:
                raise DamagedError("a label cannot be read") from error
            self._labels = {_key(label): label for label in found}
        return self._labels

    @property
    def labels(self) -> list[Label]:
        """One for each answer that has been judged, oldest first."""
        return list(self._stored().values())

    @property
    def for_tuning(self) -> list[Label]:
        """A reading is the classifier's, and no answer that the model could be trained to give."""
        return [label for label in self.labels if label.purpose != READING]

    @property
    def corrections(self) -> list[Label]:
        """The labels that act at once. A model's are only proposals, until a person accepts them."""
        return [label for label in self.labels if label.by != "model"]

    def add_labels(self, labels: Iterable[Label]) -> list[Label]:
        """Returns those that were new. A model's or a rule's label never replaces a person's."""
        stored, new = self._stored(), dict[str, Label]()
        for label in labels:
            old = new.get(key := _key(label)) or stored.get(key)
            if old is None or (old != label and PRECEDENCE.index(label.by) >= PRECEDENCE.index(old.by)):
                new[key] = label
        self._city.store(
            model_log.label_statements((key, label.model_dump_json()) for key, label in new.items())
        )
        self._labels = {key: label for key, label in stored.items() if key not in new} | new
        self.revision += bool(new)
        self._refit(
            {label.situation.kind for label in new.values() if label.situation and label.by != "model"}
        )
        return list(new.values())

    def correct_reading(
        self, text: str, verb: Verb, read: Iterable[Effect], corrected: Iterable[Effect]
    ) -> Label:
        """From now on, that sentence and close paraphrases of it are read as `corrected`."""
        world, right = self._city.world, list(corrected)
        if verb not in get_args(Verb) or len(right) > MOST_EFFECTS:
            raise CitySimError(
                f"A reading is for news, happen or whisper, with up to {MOST_EFFECTS} effects."
            )
        for effect in right:
            effects.completed(world, effect, verb)
        label = corrections.label_of(world, clean_text(text), verb, read, right)
        # It must count as the latest, even if the very same correction was made before.
        self._stored().pop(_key(label), None)
        self.add_labels([label])
        return label

    def _refit(self, kinds: set[str]) -> None:
        city = self._city
        if fitted := [
            name
            for name in questions.kinds(city.world)
            if name in kinds and questions.has_instinct(city.world, name)
        ]:
            learner = Learner(city.lessons())
            learner.corrections = self.corrections
            for name in fitted:
                if len(learner.lessons[name]) >= FEWEST_LESSONS:
                    city.do(learner.fit(city.world, name))


def _calls(row: dict[str, Any], neutral_weight: float) -> list[Call]:
    """One for each line of a script, and none for what is too long or too odd to be labelled."""
    try:
        if row["purpose"] in ("decision", "practice"):
            scored = json.loads(row["answer"])
            first = max(scored, key=lambda entry: entry[1] - neutral_weight * entry[2])
            row |= {"options": [entry[0].strip() for entry in scored], "answer": first[0].strip()}
        elif "neutral_prompt" in row:
            # Only a scoring has that key. This one checked some words, and is no answer itself.
            return []
        elif script := _SCRIPT.match(row["answer"]):
            reply = {"prompt": row["prompt"] + row["answer"][: script.start(2)], "answer": script[2]}
            return [Call.model_validate(row | {"answer": script[1]}), Call.model_validate(row | reply)]
        return [Call.model_validate(row)]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return []
