"""A panel of a world's residents, with what each question brings to their minds."""

from contextlib import closing

import numpy as np

from citysim_app import toml_files
from citysim_app.engine.city import City
from citysim_app.engine.settings import load_settings
from citysim_app.engine.sheets import key_of, numbers
from citysim_app.errors import CitySimError
from citysim_app.llm import EMBEDDER, ModelError, ModelService, ModelState
from citysim_app.minds.running import recall
from citysim_app.minds.running.context import current_entries
from citysim_app.minds.running.work import Runner, Task, Work
from citysim_app.surveys.interviewer import Progress
from citysim_app.surveys.panel import Field, Panel, usual_groupings
from citysim_app.surveys.questions import Questionnaire
from citysim_app.world.core import clock
from citysim_app.world.residents import fields
from citysim_app.world.rules.catalogue import ADULT_AGE, TALKING_AGE
from citysim_app.world.state.world import World
from citysim_app.world.views import search
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Resident

ADULTS = f"age >= {ADULT_AGE}"
MOST_RESIDENTS = 10_000


def _chosen(worlds: list[World], who: str, count: int, seed: int) -> tuple[list[int], int]:
    """By lot, among those who fit at first and are in town throughout; and how many those are."""
    fitting = np.array(sorted(search.search(worlds[0], who)), np.int64)
    fitting = fitting[Residents(worlds[0]).age[fitting] >= TALKING_AGE]
    fitting = np.intersect1d(fitting, worlds[-1].living)
    if not len(fitting):
        raise CitySimError(f"Nobody who can answer fits {who!r}. Try it with `citysim search`.")
    if len(drawn := np.random.default_rng(seed).permutation(fitting)[:count]) > MOST_RESIDENTS:
        raise CitySimError(f"At most {MOST_RESIDENTS:,} residents can be asked. Give a smaller sample.")
    return sorted(drawn.tolist()), len(fitting)


def _facts(world: World, resident: Resident) -> dict[str, tuple[str, bool]]:
    """By label: a text, and whether it is private."""
    facts = {
        "Age": str(resident.age),
        "Sex": "female" if resident.female else "male",
        "Occupation": resident.occupation,
        "Character": ", ".join(resident.traits),
    }
    found = {label: (text, False) for label, text in facts.items()}
    entries = current_entries(world, resident)
    said = fields.for_prompts(entries)[0]
    for entry in (entry for entry in entries if entry.name in said):
        label = "Sex" if entry.part == "sex" else entry.label
        found[label] = said[entry.name].removeprefix(f"{entry.label}: ").removesuffix("."), entry.private
    return found


def _fields(everyone: list[dict[str, tuple[str, bool]]], asked: Questionnaire) -> list[Field]:
    found, hidden = [], {*map(key_of, asked.spec.hide)}
    for label in dict.fromkeys(label for facts in everyone for label in facts):
        values, private = zip(*(facts.get(label, ("", False)) for facts in everyone), strict=True)
        is_numeric = all(numbers.plain(text, ".") == text for text in values if text)
        found.append(Field(label, list(values), is_numeric, any(private), key_of(label) not in hidden))
    return found


def _named(found: list[Field], asked: Questionnaire, key: str) -> list[Field]:
    by_key, names = {key_of(one.label): one for one in found}, getattr(asked.spec, key) or ()
    for at, name in enumerate(names):
        if key_of(name) not in by_key or (key == "by" and by_key[key_of(name)].private):
            advice = toml_files.suggestion(name, [one.label for one in found if not one.private])
            raise asked.origin.error((key, at), f"residents have no such field as {name!r}. {advice}")
    return [by_key[key_of(name)] for name in names]


def _recalled(
    people: list[tuple[World, Resident]], asked: Questionnaire, progress: Progress
) -> Work[dict[str, list[str]]]:
    meanings, found = recall.Meanings(), dict[str, list[str]]()
    progress.begin("Recalling", len(people) * len(asked.questions))
    for world, resident in people:
        for name, question in asked.questions.items():
            memories = yield from recall.bearing_on(meanings, world, resident, question.text)
            progress.advance()
            found.setdefault(name, []).append(
                fields.sentence("Remembers", " ".join(m.text for m in memories))
            )
    return found


def _with_the_embedder(work: Work[dict[str, list[str]]]) -> dict[str, list[str]]:
    with closing(
        ModelService(EMBEDDER, threads=load_settings().model_threads(beside_a_window=False))
    ) as embedder:
        # Without it, residents would be asked about an event with other things on their minds.
        if (status := embedder.wait_until_settled()).state is not ModelState.READY:
            raise ModelError(f"The embedder, which finds memories, cannot be had: {status.message}.")
        runner = Runner(None, lambda: embedder, "")
        task = runner.start(Task(work, "survey", 0))
        while not task.done:
            runner.collect(1)
    return task.value


def read(
    city: City,
    asked: Questionnaire,
    who: str | None,
    before: int | None,
    count: int,
    seed: int,
    progress: Progress,
) -> Panel:
    """The world is only read."""
    if name := next((name for name, question in asked.questions.items() if question.column), None):
        problem = "a world holds no real answers. Leave this out, or survey the people file."
        raise asked.origin.error(("questions", name, "column"), problem)
    worlds = [city.world] if before is None else [city.past(before), city.world]
    ids, fitting = _chosen(worlds, who or ADULTS, count, seed)
    people = [(world, Resident(world, resident)) for world in worlds for resident in ids]
    found = _fields([_facts(*person) for person in people], asked)
    hidden, by = _named(found, asked, "hide"), _named(found, asked, "by")
    if asked.spec.by is None:
        by = [one for one in usual_groupings(found) if one.label not in ("Occupation", "Character")]
    weights = np.tile(fields.survey_weights(worlds[0])[ids], len(worlds))
    notices = [f"{len(ids):,} of the {fitting:,} residents who fit were drawn by lot."] * (len(ids) < fitting)
    return Panel(
        f"{city.path.name}, {clock.date_text(city.tick)}",
        ids * len(worlds),
        found,
        weights / weights.mean() if weights.any() else np.ones(len(weights)),
        by,
        hidden=[one.label for one in hidden],
        notices=notices + [note for note in [before is not None and city.recomputed_note(before)] if note],
        recalled=_with_the_embedder(_recalled(people, asked, progress)),
        ticks=tuple(world.tick for world in worlds),
    )
