"""What the model was asked and what it wrote in a run."""

import json

from citysim_app.engine import provenance
from citysim_app.engine.city import City
from citysim_app.history import model_log
from citysim_app.lab.experiment.outcome import Call, Quote
from citysim_app.world.commands.model import Reflect, Say, Think
from citysim_app.world.commands.staging import Note
from citysim_app.world.state import wording

_SPOKEN_AS = {Think: "thinks", Reflect: "reflects", Note: "answers"}


class CallLog:
    """A world forgets its oldest calls every day, so `gather` must be called more often than that."""

    def __init__(self, city: City) -> None:
        self._city, self._tick, self._last_id = city, city.tick, 0
        self._neutral_weight = provenance.wording(city.prompts)["decision"]["neutral_weight"]
        self.prefixes: dict[str, int] = {}
        self.calls: list[Call] = []
        # Those of the world that was forked.
        self.gather()
        self.prefixes, self.calls = {}, []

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
        self._tick = city.tick


def quotes(city: City, first_tick: int) -> list[Quote]:
    """Only the model's own words."""
    world, found = city.world, []
    for tick, log in sorted(city.archive.commands(city.branch, first_tick, city.tick).items()):
        for command in log:
            if isinstance(command, Say) and not command.by_user:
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
