"""The controller of a scenario. It stands outside the step: it reads the world, and gives commands."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from citysim_app.engine import thinking as running
from citysim_app.engine.city import City
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.minds.conversation.answering import Reply
from citysim_app.scenarios import (
    arguments,
    asking,
    assigning,
    catalogue,
    cues,
    effects,
    measuring,
    own_code,
    telling,
    timing,
)
from citysim_app.scenarios.arguments import Who
from citysim_app.scenarios.asking import Choices
from citysim_app.scenarios.context import Context, Plan, Store
from citysim_app.scenarios.measuring import Figure, Reading
from citysim_app.scenarios.spec import Effect, Selection
from citysim_app.toml_files import Origin, validate
from citysim_app.world.commands import Remember
from citysim_app.world.commands.staging import Note
from citysim_app.world.core.arrays import Array
from citysim_app.world.staging import store
from citysim_app.world.state.checks import LONGEST_TEXT, clean_text
from citysim_app.world.views.population import Residents

Script = Callable[["Stage"], None]
ACTED = "$acted"


class Stage:
    """Plays the scenario that a city holds, if any. Its state is all in the world.

    `script` is called once a game minute, with the stage. Where a method takes `who`, that is a formula,
    an id or several ids.
    """

    def __init__(self, city: City, thinking: Thinking | None = None, script: Script | None = None) -> None:
        self.city, self.thinking, self._script = city, thinking, script
        self._context = Context(city)
        self.store = Store(self._context)
        self._seen: tuple[object, ...] = ()

    def __repr__(self) -> str:
        names = ", ".join(plan.spec.name for plan in self._context.plans) or "no scenario"
        return f"<Stage of {self.city.path.name}: {names}, minute {self.minute}>"

    @property
    def minute(self) -> int:
        """Since the scenario began."""
        return self.city.tick - next((plan.start_tick for plan in self._context.plans), 0)

    @property
    def minutes_left(self) -> int | None:
        """Of the scenario's length, if there is one."""
        plans = self._context.plans
        return max(timing.minutes(plans[0].spec.length) - self.minute, 0) if plans else None

    @property
    def parameters(self) -> dict[str, Any]:
        return {name: value for plan in self._context.plans for name, value in plan.spec.parameters.items()}

    def run(self, minutes: int | None = None, should_go_on: Callable[[], bool] = lambda: True) -> None:
        """Waits for the model, and saves. Without `minutes`, it runs to the end of the scenario's length."""
        if (minutes := self.minutes_left if minutes is None else minutes) is None:
            raise CitySimError("This world has no scenario, and so no length. Say how long to run.")
        self.act()
        running.run(self.city, minutes, self.thinking, should_go_on, self.step)

    def step(self) -> None:
        """One game minute, which does not wait for the model."""
        self.act()
        self.city.step()
        self.act()

    def _script_of(self, plan: Plan) -> Script:
        name = plan.spec.name
        found = catalogue.script(name) if plan.script == "built-in" else catalogue.OWN_SCRIPTS.get(name)
        if not (found := self._script if plan.script == "own" and self._script else found):
            raise CitySimError(
                f"The scenario {name} has a Python script, and a world never holds code. "
                "Name its file again, with --scenario FILE.py or, in the window's menu, Scenario's script."
            )
        return found

    def act(self) -> None:
        """Does what is due at this tick, unless that is done. If a part fails, the others still happen."""
        context, plans, tick = self._context, self._context.plans, self.city.tick
        if (now := (self.city.world, tick, len(plans))) == self._seen or not (plans or self._script):
            return
        # A scenario that begins at a tick for which the others have acted still has its turn.
        done = next((n for n in range(len(plans) + 1) if store.get(context.world, ACTED) == [tick, n]), None)
        first = done or 0
        scripts = [self._script_of(plan) for plan in plans[first:] if plan.script != "none"]
        if self._script and done is None and self._script not in scripts:
            scripts.append(self._script)
        # A tick in which nothing is due leaves no mark, and no command in the log.
        self._seen, context.before_next_command = now, partial(context.keep, ACTED, [tick, len(plans)])
        try:
            with self.city.together():
                failures = self._follow(cues.before_the_script(context, first))
                for script in scripts:
                    with own_code.blamed(own_code.file_of(script)):
                        script(self)
                failures += self._follow(cues.after_the_script(context, first))
        finally:
            context.before_next_command = None
        if failures:
            raise CitySimError(f"{failures[0]} Run the world again to go on without it.")

    def _follow(self, due: Iterable[cues.Cue]) -> list[CitySimError]:
        failures = []
        for plan, place, cue in due:
            try:
                with plan.origin.at(*place):
                    cue()
            except CitySimError as error:
                failures.append(error)
                self.note(f"Failed. {error}"[:LONGEST_TEXT])
        return failures

    def listen(self, on_figures: Callable[[list[Figure]], None]) -> None:
        """It is given each lot of readings as they are recorded."""
        self._context.on_figures = on_figures

    def figures_now(self) -> list[Figure]:
        """The repeating measures as they stand."""
        found = []
        for plan in self._context.plans:
            for name, measure in plan.spec.measures.items():
                repeats = measure.every and not measure.until
                if repeats and self.city.tick >= timing.tick_of(measure.at or "0", plan.start_tick):
                    found += measuring.measured(self._context.sheet, name, measure)
        return found

    def results(self) -> list[Reading]:
        """Every reading so far, oldest first, and those of the repeating measures as they stand now."""
        found, tick = measuring.recorded(self.city.world), self.city.tick
        taken = {reading[1:3] for reading in found if reading.tick == tick}
        return found + [Reading(tick, *one[:3]) for one in self.figures_now() if one[:2] not in taken]

    def outcomes(self) -> dict[str, Array]:
        """By resident id, what each mean in `results` is a mean of now. NaN for those who do not count."""
        sheet, found = self._context.sheet, dict[str, Array]()
        for plan in self._context.plans:
            for name, measure in plan.spec.measures.items():
                found |= measuring.values_of(sheet, name, measure) if measure.stat == "mean" else {}
            for name, entry in plan.spec.askings.items():
                found |= measuring.answers(sheet, name, entry, Residents(self.city.world).present)
        return {name: values for name, values in found.items() if values.ndim}

    def get(self, formula: str) -> Array:
        """A formula's value for each resident id: floats, or texts."""
        sheet = self._context.sheet
        found = assigning.of(sheet, sheet.value(formula), sheet.ids)
        return found.copy() if isinstance(found, np.ndarray) else found.texts()

    def set(self, name: str, who: Who, values: Any) -> None:
        """A variable or a field: one value for each of those residents, or one for all."""
        residents = arguments.residents(self._context, who)
        assigning.write(self._context, name, residents, arguments.column(values, len(residents), name))

    def search(self, who: str = "true", *, count: int | None = None, top: str | None = None) -> Array:
        """The ids of those who fit a formula: all, or `count` of them by lot or with the highest `top`."""
        given = {"who": who, "count": count} | ({"top": top} if top else {})
        return self._context.sheet.select(validate(Selection, given, Origin("search")), f"search {who}")

    def random(self, purpose: str) -> np.random.Generator:
        """The same for the same seed, tick and purpose, so that a rewound run draws the same lots."""
        return np.random.default_rng(self.city.world.draw(f"scenario {purpose}", np.arange(2)))

    def choose(
        self,
        decision: str,
        who: Who,
        *,
        about: Any = None,
        facts: Mapping[str, Any] | None = None,
        weights: Mapping[str, Any] | None = None,
        minutes: int | None = None,
    ) -> None:
        """Asks one of the file's decisions, which `chosen` has when its time is up.

        `about` (whole numbers of your own), `facts` (words, or their places in the fact's list) and
        `weights` (by option) have a value for each row of `who`, in which a resident may come many times.
        """
        context, rows = self._context, arguments.residents(self._context, who)
        entry = asking.find(context, decision)
        with Origin("choose").at(decision):
            count = len(rows)
            about = None if about is None else arguments.numbers(about, count, "about")
            words = {name: arguments.fact(entry, name, given, count) for name, given in (facts or {}).items()}
            priors = {key: arguments.numbers(given, count, key) for key, given in (weights or {}).items()}
            asking.ask(context, decision, rows, about, words, priors, minutes)

    def chosen(self, decision: str) -> Choices:
        """What was settled in this very minute. At any other, it is empty."""
        return asking.chosen(self._context, decision)

    def say(self, resident: int, view: str) -> None:
        """The model puts a view into that resident's words. With no model, there are none."""
        self.converse([[resident]], view, views={resident: view})

    def converse(
        self,
        groups: Sequence[Sequence[int]] | Array,
        topic: str,
        *,
        views: Mapping[int, str] | None = None,
        rounds: int = 1,
        worded: int = 3,
    ) -> None:
        """Each group talks. The model writes the lines of the first `worded`, from their members' views."""
        who = arguments.residents(self._context, [member for group in groups for member in group])
        numbers = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        with Origin("converse").at():
            telling.converse(
                self._context, topic, who, numbers, dict(views or {}), rounds, np.unique(numbers)[:worded]
            )

    def remember(self, who: Who, text: str) -> None:
        residents = arguments.residents(self._context, who).tolist()
        self._context.do(Remember(residents=residents, text=clean_text(text)))

    def broadcast(self, text: str, who: Who = "true", **details: Any) -> int:
        """News, with details as in a file, such as `story` and `truth`. Returns its story's id."""
        effect = validate(Effect, {"news": text, **details}, Origin("broadcast"))
        hearers = np.unique(arguments.residents(self._context, who))
        return telling.tell(self._context, effect, hearers, self.city.tick - self.minute)

    def intervene(self, who: Who = "true", **effect: Any) -> None:
        """Anything that an event in a file can do, now: `intervene("age > 65", pay=20)`."""
        origin, among = Origin("intervene"), arguments.residents(self._context, who)
        with origin.at():
            checked = validate(Effect, effect, origin)
            effects.apply(self._context, checked, "intervene", self.city.tick - self.minute, among)

    def interview(self, resident: int, question: str) -> Reply:
        """Waits for the `answer`, which rests on the memories that it `cites`. It changes nothing."""
        if self.thinking is None:
            raise CitySimError("An interview needs a model. Give the Stage a Thinking.")
        return self.thinking.interview(self.city, int(resident), question)

    def measure(self, name: str, value: float, group: str = measuring.EVERYONE) -> None:
        """Adds a reading to `results`. One that is not a finite number is left out."""
        if np.isfinite(value):
            self._context.record([Figure(clean_text(name), clean_text(group), float(value))])

    def note(self, text: str) -> None:
        """Adds a line to the happenings that the window shows."""
        self._context.do(Note(text=clean_text(text)))
