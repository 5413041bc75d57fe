"""What the model was asked and what it wrote in a run."""

import json
from collections import defaultdict

from citysim_app.engine import provenance
from citysim_app.engine.city import City
from citysim_app.history import model_log
from citysim_app.lab.experiment.outcome import Call, Leaning, Quote
from citysim_app.world.commands.model import Answer, Reflect, Say, Think
from citysim_app.world.commands.staging import Note
from citysim_app.world.decisions import questions
from citysim_app.world.state import wording

_SPOKEN_AS = {Think: "thinks", Reflect: "reflects", Note: "answers"}


class CallLog:
    """A world forgets its oldest calls every day, so `gather` must be called more often than that."""

    def __init__(self, city: City) -> None:
        self._city, self._tick, self._last_id = city, city.tick, 0
        self._neutral_weight = provenance.wording(city.prompts)["decision"]["neutral_weight"]
        self.prefixes: dict[str, int] = {}
        self.calls: list[Call] = []
        # By question: the call, and the place in its decision of each option that was scored.
        self._asked: dict[int, tuple[Call, list[int]]] = {}
        self._first_tick = city.tick
        # Those of the world that was forked.
        self.gather()
        self.prefixes, self.calls, self._asked = {}, [], {}

    def gather(self) -> None:
        city = self._city
        city.flush()
        for row in model_log.calls(city.archive, city.branch, self._tick, city.tick):
            if row["id"] <= self._last_id:
                continue
            self._last_id, options, answer = row["id"], (), row["answer"]
            if "neutral_prompt" in row:
                scored = json.loads(answer)
                first = max(scored, key=lambda entry: entry[1] - self._neutral_weight * entry[2])
                options, answer = tuple(entry[0].strip() for entry in scored), first[0].strip()
            self.calls.append(
                Call(
                    tick=row["tick"],
                    resident=row["resident"],
                    purpose=row["purpose"],
                    decision=row.get("situation", {}).get("kind", ""),
                    prefix=self.prefixes.setdefault(row["prefix"] or "", len(self.prefixes)),
                    prompt=row.get("example", "") + row["prompt"],
                    neutral_prompt=row.get("neutral_prompt") or "",
                    options=options,
                    answer=answer,
                )
            )
            if row["question"] is not None and "situation" in row:
                self._asked[row["question"]] = self.calls[-1], row["situation"]["actions"]
        self._tick = city.tick

    def leanings(self) -> dict[str, Leaning]:
        """From the answers as the world took them, and so whatever the method of scoring."""
        city, by_kind = self._city, defaultdict[str, list[tuple[Call, list[int], tuple[int, ...]]]](list)
        for log in city.archive.commands(city.branch, self._first_tick, city.tick, "answer").values():
            for answer in log:
                if isinstance(answer, Answer) and answer.question in self._asked:
                    call, actions = self._asked[answer.question]
                    by_kind[call.decision].append((call, actions, answer.weights))
        found = {}
        for kind, answers in by_kind.items():
            shares, texts = (
                defaultdict[int, float](float),
                questions.kinds(city.world)[kind].wording(city.world),
            )
            for _, actions, weights in answers:
                for action, weight in zip(actions, weights, strict=True):
                    shares[action] += weight / sum(weights) / len(answers)
            found[kind] = Leaning(
                residents=len({call.resident for call, _, _ in answers}),
                answers=len(answers),
                shares=shares,
                words={action: texts.get(action, "") for action in shares},
            )
        return found


def quotes(city: City, first_tick: int) -> list[Quote]:
    """Only the model's own words."""
    world, found = city.world, []
    for tick, log in sorted(city.archive.commands(city.branch, first_tick, city.tick).items()):
        for command in log:
            if isinstance(command, Say) and command.source == "model":
                who, kind = command.speaker, f"says to {wording.given_name(world, command.listener)}"
            elif isinstance(command, Think | Reflect) and not command.by_user:
                who, kind = command.resident, _SPOKEN_AS[type(command)]
            elif isinstance(command, Note) and command.by_model and command.resident is not None:
                who, kind = command.resident, _SPOKEN_AS[Note]
            else:
                continue
            name = wording.full_name(world, who)
            found.append(Quote(tick=tick, resident=who, name=name, kind=kind, text=command.text))
    return found
