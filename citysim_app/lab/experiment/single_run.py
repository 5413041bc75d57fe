"""One run, wherever it is done."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from citysim_app.engine import provenance, thinking
from citysim_app.engine.city import City
from citysim_app.engine.model_watch import ModelFailedError
from citysim_app.engine.replicas import Forwarded
from citysim_app.engine.settings import Settings
from citysim_app.errors import CitySimError
from citysim_app.lab import pool
from citysim_app.lab.experiment.folder import WORLD
from citysim_app.lab.experiment.order import Order
from citysim_app.lab.experiment.outcome import Result
from citysim_app.lab.experiment.progress import Step
from citysim_app.lab.experiment.watch import Watch
from citysim_app.scenarios import Scenario, Stage

SECONDS_BETWEEN_NOTES = 0.25


def _prepare(order: Order, path: Path) -> City:
    prepared = order.start.prepare(path, order.seed)
    if prepared.sources != order.sources:
        prepared.city.close(save=False)
        raise CitySimError(
            "The scenario's files or the saved world changed while the experiment ran, so its runs would "
            "not be alike. Put them back to go on, or give the command again to start afresh."
        )
    return prepared.city


def starting_world(order: Order, scratch: Path) -> bytes:
    """For a computer that has none of the user's files."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        _prepare(order, path := Path(folder, WORLD)).close()
        return path.read_bytes()


def _play(order: Order, city: City, on_step: Callable[[Step], None], service: Forwarded | None) -> Result:
    settings, first_tick, noted = Settings(threads=order.threads, budget=order.start.budget), city.tick, 0.0
    with thinking.Thinking(order.model, settings, voice=order.voice, service=service) as minds:
        stage = Stage(city, minds)
        watch = Watch(stage, order.minutes, order.real_people)

        def should_go_on() -> bool:
            nonlocal noted
            if time.monotonic() - noted >= SECONDS_BETWEEN_NOTES:
                noted = time.monotonic()
                on_step(Step(city.tick - first_tick, order.minutes, minds.answers_given))
            return True

        def step() -> None:
            stage.step()
            watch.look()

        try:
            # First, as another model may run on a host of which nobody was warned.
            found = provenance.identify(order.model) if service is None else None
            if found and (found.sha256 or found.source) != (order.weights or order.source):
                raise ModelFailedError("It is not the model with which the experiment began")
            writer = provenance.identify(order.voice) if order.voice else None
            if writer and (writer.sha256 or writer.source) != order.voice_identity:
                raise ModelFailedError("The voice is not the one with which the experiment began")
            while not minds.is_at_hand():
                should_go_on()
            stage.act()
            watch.look()
            thinking.run(city, order.minutes, minds, should_go_on, step)
        except ModelFailedError as error:
            kept = "Put that right and give the command again; finished runs are kept."
            raise ModelFailedError(error.cause, f"The run of {order.name} is left out. {kept}") from None
        except CitySimError as error:
            cause = str(error).removesuffix(" Run the world again to go on without it.")
            raise CitySimError(f"The run of {order.name} failed at tick {city.tick}. {cause}") from error
        remarks = [minds.fitting.note] if minds.fitting.note else []
        if minds.trouble:
            remarks.append("In some runs the model failed at single calls, or had to be waited for.")
        if adapter := minds.fitting.adapter:
            remarks.append(f"The model {minds.name} ran with the saved world's adapter {adapter.number}.")
        if minds.service and minds.embedder_status.state is not minds.status.state:
            remarks.append("In some runs the embedder was unavailable, so recall went without relevance.")
        return Result(watch.outcome(minds.service is not None, remarks), watch.files())


def perform(
    order: Order,
    on_step: Callable[[Step], None],
    *,
    scratch: Path | None = None,
    world: bytes | None = None,
    service: Forwarded | None = None,
) -> Result:
    """Without a `world` to start from, it is made here, from the user's files."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        path = Path(folder, WORLD)
        if world is None:
            city = _prepare(order, path)
        else:
            path.write_bytes(world)
            for name, text in order.script:
                Path(folder, name).write_text(text, encoding="utf-8")
            if order.script:
                Scenario.load(Path(folder, order.script[0][0]))
            city = City.open(path)
        with city:
            result = _play(order, city, on_step, service)
        if order.start.file.spec.keep_worlds:
            result.files[WORLD] = path.read_bytes()
        return result


def in_the_pool(work: tuple[Order, Path]) -> Result:
    return perform(work[0], pool.tell, scratch=work[1])
