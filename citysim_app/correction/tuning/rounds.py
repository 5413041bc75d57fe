"""One round of tuning, from a world's labels to a verdict, on a thread of its own."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, get_args

import numpy as np

from citysim_app.correction.tuning import extra, plan, recipe, training, verdict
from citysim_app.correction.tuning.bench import Bench
from citysim_app.correction.tuning.recipe import Order, Recipe
from citysim_app.engine.adapters import Method, Record
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings, load_settings
from citysim_app.errors import CitySimError
from citysim_app.llm import PRESETS, ModelSpec, ModelStatus, fetch_model, lora, resolve_model
from citysim_app.minds.tasks import model_test

# An adapter that does worse on the model test is drawn back towards where it started, and tried again.
STRENGTHS = (1.0, 0.75, 0.5, 0.3)
STOP_SECONDS = 5


class Progress(NamedTuple):
    text: str
    fraction: float  # of the whole round


@dataclass(frozen=True)
class Result:
    method: Method
    model: str
    labels: int
    trained_on: int
    held_out: int
    comparison: verdict.Comparison
    # Of `citysim model test`'s built-in cases, how many there are, and how many were right.
    test_cases: int
    test_before: int
    test_after: int
    strength: float
    adopted: bool
    reason: str
    seconds: float
    parent: int | None  # the adapter that it went on from
    matrices: lora.Matrices = field(repr=False)
    adapter: int | None = None  # its number, if it was adopted


class _CancelledError(Exception):
    pass


def tunable(model: str) -> ModelSpec:
    spec, advice = resolve_model(model), "Choose tiny, small or another Llama with --model."
    if spec is None:
        raise CitySimError(f"There is no model to tune. {advice}")
    if spec.server is not None:
        raise CitySimError(f"A server's model cannot be tuned, as its weights are not here. {advice}")
    if spec.embeds or spec in (PRESETS["standard"], PRESETS["large"]):
        raise CitySimError(f"{spec.name} cannot be tuned, as it is not a Llama. {advice}")
    return spec


class Tuning:
    """Starts at once, or raises if the model or the labels will not do. Call `poll` until it returns True.

    Then there is a `result` or an `error`, unless it was cancelled. Only the constructor and `poll` touch
    the city, and nothing in it changes before the last `poll` adopts the adapter.
    """

    def __init__(
        self,
        city: City,
        model: str,
        method: Method,
        *,
        install: bool = False,
        settings: Settings | None = None,
        beside_a_window: bool = False,
        recipe: Recipe | None = None,
    ) -> None:
        """With `install`, torch and peft are installed first if they are missing."""
        if method not in get_args(Method):
            raise CitySimError(f"There is no method {method!r}. Choose sft or ppo.")
        if not city.archive.database.writable:
            raise CitySimError(f"{city.path} is open read-only. Open it again to tune its model.")
        self._city, self._spec, self._method = city, tunable(model), method
        self._recipe = recipe or Recipe()
        self._material = plan.gather(city, method, self._spec.name)
        if not install and extra.missing():
            raise CitySimError(extra.MISSING)
        self._threads = (settings or load_settings()).model_threads(beside_a_window=beside_a_window)
        adapters = city.adapters
        self._seed = len(adapters.numbers)
        self._adopted = None if adapters.adopted is None else adapters.get(adapters.adopted)
        self._adopted_matrices = adapters.matrices(self._adopted.number) if self._adopted else None
        self._material.plan(method, self._recipe, frozenset())

        self.progress = Progress("Starting", 0.0)
        self.result: Result | None = None
        self.error: CitySimError | None = None
        self._finished: tuple[Result, Record] | CitySimError | None = None
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._work, name="tuning", daemon=True)
        self._thread.start()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        """Does not wait. Once `poll` has given a result, it is too late."""
        if self.result is None:
            self._cancelled.set()

    def poll(self, wait_seconds: float = 0) -> bool:
        """Whether it is over."""
        self._thread.join(wait_seconds)
        if self._thread.is_alive():
            return False
        finished, self._finished = self._finished, None
        if finished is None or self.cancelled:
            return True
        if isinstance(finished, CitySimError):
            self.error = finished
            return True
        result, record = finished
        try:
            if result.adopted:
                number = self._city.adapters.add(result.model, record, result.matrices)
                result = replace(result, adapter=number)
            self.result = result
        except CitySimError as error:
            self.error = error
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.cancel()
        self._thread.join(STOP_SECONDS)

    def _work(self) -> None:
        try:
            self._finished = self._round()
        except _CancelledError:
            pass
        except CitySimError as error:
            self._finished = error
        except Exception as error:  # noqa: BLE001 - if this thread died, its caller would never learn why.
            self._finished = CitySimError(f"Tuning failed, and changed nothing: {error!r}")

    def _stage(self, text: str, start: float, end: float) -> Callable[[float], None]:
        """Every wait reports through one of these, which is how it comes to be cancelled."""

        def report(share: float = 0) -> None:
            if self.cancelled:
                raise _CancelledError
            self.progress = Progress(text, max(start + (end - start) * share, self.progress.fraction))

        report()
        return report

    def _bench(self, adapter: lora.Matrices | None) -> Bench:
        def on_status(status: ModelStatus) -> None:
            self._stage(status.message, 0, 0)

        return Bench(self._spec, self._threads, adapter, on_status)

    def _round(self) -> tuple[Result, Record]:
        if extra.missing():
            extra.install(lambda: self._stage("Installing torch and peft (about 1 GB)", 0, 0)(0))
        if lora.identity(self._spec) is None:
            with self._bench(None):
                pass
        began, material = time.monotonic(), self._material
        base = lora.identity(self._spec) or ""
        parent = self._adopted if self._adopted and self._adopted.record.base == base else None
        start, seen = (self._adopted_matrices, parent.record.seen) if parent else (None, ())
        planned = material.plan(self._method, self._recipe, frozenset(seen))
        cases = model_test.read_cases(model_test.BUILT_IN_CASES)

        with self._bench(start) as bench:
            tested = [example for family in planned.held_out for example in family] + planned.controls
            reading = self._stage("Reading the labels", 0, 0.01)
            exercises = bench.exercises(planned.training + planned.anchors + tested, reading)
            taught = [example for example in planned.training if example in exercises]
            tested = [example for example in tested if example in exercises]
            families = ([e for e in family if e in exercises] for family in planned.held_out)
            held_out = [family for family in families if family]
            if not taught or not held_out:
                raise CitySimError("The labels' prompts or answers are too long for the model. Shorten them.")
            order = Order(
                model=str(fetch_model(self._spec, lambda status: None)),
                method=self._method,
                recipe=self._recipe,
                neutral_weight=material.neutral_weight,
                exercises=[exercises[e] for e in taught + planned.anchors if e in exercises],
                start=recipe.to_text(start) if start else None,
                threads=self._threads,
                seed=self._seed,
            )
            measuring = "Measuring the model as it is"
            test_before = bench.right(cases, self._stage(measuring, 0.01, 0.04))
            weighing = self._stage(measuring, 0.04, 0.1)
            before = bench.weigh(tested, exercises, material.neutral_weight, weighing)

        trained = training.train(order, self._stage("Training", 0.1, 0.88))

        for strength in STRENGTHS:
            matrices = _drawn_back(trained, start, strength)
            with self._bench(matrices) as bench:
                test_after = bench.right(cases, self._stage("Testing the adapter", 0.88, 0.92))
                # The held-out labels are looked at once, so that their p-values mean what they say.
                if test_after >= test_before or strength == STRENGTHS[-1]:
                    testing = self._stage("Testing the adapter", 0.92, 1)
                    after = bench.weigh(tested, exercises, material.neutral_weight, testing)
                    break
        trials = {e: verdict.Trial(e, *pair) for e, *pair in zip(tested, before, after, strict=True)}
        comparison = verdict.compare(
            [[trials[example] for example in family] for family in held_out],
            [trials[example] for example in planned.controls if example in trials],
        )
        fault = comparison.fault
        if fault is None and test_after < test_before:
            fault = f"it gets {test_after} of the model test's cases right, down from {test_before}"
        praise = f"{comparison.counts}, and is no worse on the model test"
        result = Result(
            method=self._method,
            model=self._spec.name,
            labels=material.labels,
            trained_on=len(taught),
            held_out=sum(map(len, held_out)),
            comparison=comparison,
            test_cases=len(cases),
            test_before=test_before,
            test_after=test_after,
            strength=strength,
            adopted=fault is None,
            reason=f"Refused: {fault}." if fault else f"Adopted: {praise}.",
            seconds=time.monotonic() - began,
            parent=parent.number if parent else None,
            matrices=matrices,
        )
        record = Record(
            base=base,
            method=self._method,
            parent=result.parent,
            labels=material.labels,
            error_before=comparison.error_before,
            error_after=comparison.error_after,
            seen=tuple(sorted({*seen, *(example.digest for example in taught)})),
        )
        return result, record


def _drawn_back(trained: lora.Matrices, start: lora.Matrices | None, strength: float) -> lora.Matrices:
    """With no earlier adapter, the start is the same `lora_a` with a `lora_b` of zeros."""
    matrices = {}
    for name, values in trained.items():
        origin = start[name] if start else values * name.endswith("lora_a")
        matrices[name] = (strength * values.astype(np.float32) + (1 - strength) * origin).astype(np.float16)
    return matrices
