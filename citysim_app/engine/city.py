"""A world and its file, kept in step."""

import contextlib
import dataclasses
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import TypeAdapter, ValidationError

from citysim_app import maps, paths
from citysim_app.engine.answers import Answers
from citysim_app.engine.event_files import read_events
from citysim_app.engine.explanations import Decision, decisions_of
from citysim_app.errors import CitySimError
from citysim_app.history import packing, replay
from citysim_app.history.archive import Archive, Branch
from citysim_app.history.database import FORMAT, Database, Statement, new_file
from citysim_app.history.recorder import Recorder, journal_stride
from citysim_app.minds import frames
from citysim_app.minds.fitting import Agreement, Lesson, agreement
from citysim_app.minds.work import ModelCall
from citysim_app.world import clock, founding, places, snapshot
from citysim_app.world.arrays import Array
from citysim_app.world.commands import Command, DefineEvents, News, StartEvent, Whisper
from citysim_app.world.commands.base import check_place, check_resident, clean_text
from citysim_app.world.economy import ledger
from citysim_app.world.place_view import Place
from citysim_app.world.search import search
from citysim_app.world.state import Source, World
from citysim_app.world.step import step
from citysim_app.world.town_view import Town
from citysim_app.world.views import Resident

DEFAULT_RESIDENTS = 100
DEFAULT_SEED = 1
FLUSH_MINUTES = 6 * clock.HOUR

StrPath = str | os.PathLike[str]
_LESSON = TypeAdapter(Lesson)


class City:
    """Use `create` or `open`, and `close` when done; it is also a context manager."""

    def __init__(self, archive: Archive, world: World, recorder: Recorder) -> None:
        self.archive, self._recorder = archive, recorder
        self.world = world
        self.answers = Answers(self)
        # False while a step or command is under way: after an exception there, only the log is sound.
        self._whole = True
        self._closed = False
        self._prompts = str(archive.database.value("SELECT value FROM facts WHERE name = 'prompts'") or "")

    @classmethod
    def create(
        cls,
        path: StrPath,
        *,
        residents: int = DEFAULT_RESIDENTS,
        seed: int = DEFAULT_SEED,
        map_file: StrPath | None = None,
        constants: Mapping[str, object] | None = None,
    ) -> Self:
        """Without a map file: the default town or, for more residents than it is made for, a grid city."""
        founding.check_size_and_seed(residents, seed)
        path, tuning = Path(path), founding.usual_tuning(residents).changed(constants or {})
        with new_file(path):
            if map_file is None and residents > DEFAULT_RESIDENTS:
                town = maps.grid_city(residents, seed)
            else:
                town = maps.read_map(Path(map_file or paths.DEFAULT_MAP))
            world = founding.found(town.layout, residents, seed, tuning)
            archive = Archive(Database(path, writable=True, new=True))
            try:
                facts = {"scenery": packing.pack(vars(town.scenery)), "founding_residents": residents}
                recorder = Recorder(archive, Branch(1, "main", None, 0, 0), applied=0)
                recorder.begin(world, [("INSERT INTO facts VALUES (?, ?)", fact) for fact in facts.items()])
            except BaseException:
                archive.database.close()
                raise
        return cls(archive, world, recorder)

    @classmethod
    def open(cls, path: StrPath, *, read_only: bool = False) -> Self:
        archive = Archive(Database(Path(path), writable=not read_only))
        try:
            return cls(archive, *_resume(archive, archive.current_branch()))
        except BaseException:
            archive.database.close()
            raise

    @property
    def path(self) -> Path:
        return self.archive.database.path

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def branch(self) -> Branch:
        return self._recorder.branch

    @property
    def branches(self) -> list[Branch]:
        return [self.branch if branch.id == self.branch.id else branch for branch in self.archive.branches()]

    @property
    def state_hash(self) -> str:
        return snapshot.state_hash(self.world)

    def resident(self, resident: int) -> Resident:
        return Resident(self.world, resident)

    def place(self, place: int | str) -> Place:
        """By number or name. A kind gives the largest of that kind. Only a number finds a demolished one."""
        if isinstance(place, str):
            is_number = re.fullmatch(r"[0-9]{1,18}", place) and place not in self.world.places.name
            place = int(place) if is_number else places.find(self.world, place)
        check_place(self.world, place)
        return Place(self.world, place)

    @property
    def town(self) -> Town:
        return Town(self.world)

    def info(self) -> dict[str, object]:
        totals = self.world.totals
        return {
            "format": FORMAT,
            "tick": self.tick,
            "time": clock.date_text(self.tick),
            "residents": len(self.world.living),
            "seed": self.world.seed,
            "state_hash": self.state_hash,
            "branch": self.branch.name,
            "branches": [branch.name for branch in self.branches],
            "decisions": _by_source(totals.decisions[0]),
            "free_choices": _by_source(totals.free_choices[0]),
            "money_total": ledger.total(self.world),
        }

    def scenery(self) -> maps.Scenery:
        arrays = packing.unpack(self.archive.fact("scenery"))
        if arrays.keys() != {field.name for field in dataclasses.fields(maps.Scenery)}:
            raise packing.DamagedError("its map art is incomplete")
        return maps.Scenery(**arrays)

    def journal(self, kind: str) -> Iterator[dict[str, Array]]:
        self.flush()
        return self.archive.journal(self.branch, kind)

    @property
    def journal_stride(self) -> int:
        return journal_stride(self.world.population)

    def _check_writable(self) -> None:
        if self._closed or not self.archive.database.writable:
            raise CitySimError(f"{self.path} is closed or open read-only. Open it again to change it.")
        if not self._whole:
            raise CitySimError(
                f"{self.path} was interrupted in the middle of a tick. Close it and open it again."
            )

    def step(self) -> None:
        self._check_writable()
        if self.tick >= clock.LAST_TICK:
            raise CitySimError(
                "This world has reached the end of its calendar. Rewind it, or make a new one."
            )
        self._whole = False
        step(self.world)
        self._recorder.stepped(self.world)
        self._whole = True
        if self.tick % FLUSH_MINUTES == 0:
            self.flush()

    def do(self, command: Command) -> int | None:
        """Validate, apply and log a command."""
        self._check_writable()
        self._whole = False
        try:
            result = command.apply(self.world)
        except CitySimError:
            self._whole = True
            raise
        self._recorder.commanded(self.world, command)
        self._whole = True
        return result

    def start_event(
        self,
        kind: str,
        *,
        place: int | str | None = None,
        tile: tuple[int, int] | None = None,
        strength: int = 100,
        minutes: int | None = None,
    ) -> int:
        """Returns the id of its story."""
        place_id = None if place is None else self.place(place).id
        self.do(StartEvent(kind=kind, place=place_id, tile=tile, strength=strength, minutes=minutes))
        return int(self.world.events.story[-1])

    def add_events(self, path: StrPath) -> list[str]:
        """Add the kinds of event in a TOML file to this branch's catalogue. Returns their keys."""
        self._check_writable()
        kinds = read_events(Path(path))
        try:
            self.do(DefineEvents(events=kinds))
        except CitySimError as error:
            raise CitySimError(f"{path}: {error}") from error
        return [kind.key for kind in kinds]

    def tell_news(
        self,
        text: str,
        *,
        to: Iterable[int] | None = None,
        truth: bool | None = None,
        refutes: int | None = None,
    ) -> int:
        """To everyone unless `to` says whom. Returns the id of its story."""
        self.do(
            News(text=clean_text(text), to=None if to is None else tuple(to), truth=truth, refutes=refutes)
        )
        return len(self.world.stories) - 1

    def whisper(self, resident: int, text: str, *, goal: bool = False) -> int:
        self.do(Whisper(resident=resident, text=clean_text(text), goal=goal))
        return len(self.world.stories) - 1

    def search(self, query: str) -> list[int]:
        return search(self.world, query)

    def take_in(self, result: Any, teacher: str) -> None:
        """What the model's work has given: a call to log, a lesson to keep, or a command."""
        if self._closed or not self.archive.database.writable:
            return
        if isinstance(result, ModelCall):
            self._recorder.model_called(dataclasses.asdict(result))
        elif isinstance(result, Lesson):
            self._recorder.taught(teacher, _LESSON.dump_json(result).decode())
        else:
            # An answer that comes after its deadline, say, no longer applies.
            with contextlib.suppress(CitySimError):
                self.do(result)

    def lessons(self, teacher: str | None = None) -> list[Lesson]:
        self.flush()
        try:
            return [_LESSON.validate_json(body) for body in self.archive.lessons(teacher)]
        except ValidationError as error:
            raise packing.DamagedError("a lesson of instinct cannot be read") from error

    def agreement(self) -> dict[str, Agreement]:
        """By decision kind: how often instinct's first choice has lately been the model's."""
        return agreement(self.lessons())

    def cached_answers(self, model: str) -> dict[str, str]:
        self.flush()
        return self.archive.cached_answers(model)

    def why(self, resident: int, *, until_tick: int | None = None, count: int = 10) -> list[Decision]:
        """A resident's latest decisions, newest first. In a large city, only if the journal follows them."""
        check_resident(self.world, resident)
        self.flush()
        until_tick = self.tick if until_tick is None else max(min(until_tick, self.tick), 0)
        return decisions_of(
            self.archive, self.branch, self.world, frames.load(self.prompts), resident, until_tick, count
        )

    def commands(self) -> dict[int, list[Command]]:
        """This branch's log, by tick."""
        self.flush()
        return self.archive.commands(self.branch, 0, self.tick)

    @property
    def prompts(self) -> str:
        """This world's overrides of the prompt file, as TOML. They hold for all its branches."""
        return self._prompts

    def set_prompts(self, overrides: str) -> None:
        self._check_writable()
        frames.load(overrides)
        self._recorder.set_fact("prompts", overrides)
        self._prompts = overrides

    def store(self, statements: list[Statement]) -> None:
        """For what belongs to the file and not to the world, such as labels."""
        self._check_writable()
        self._recorder.store(statements)

    def past(self, tick: int) -> World:
        """A copy of the world as it was on reaching a tick of this branch."""
        if not 0 <= tick <= self.tick:
            raise CitySimError(f"Tick {tick} is not in this branch's past. Choose one from 0 to {self.tick}.")
        self.flush()
        return replay.on_reaching(self.archive, self.branch, tick)

    def rewind(self, tick: int) -> None:
        """Go back to the state on reaching a tick. The old future stays, as the branch that was left."""
        self._check_writable()
        world = self.past(tick)
        if tick == self.tick and not self._recorder.applied:
            return
        self.save()
        number = max(branch.id for branch in self.branches) + 1
        recorder = Recorder(self.archive, Branch(number, f"branch-{number}", self.branch.id, tick, tick), 0)
        recorder.begin(world, [])
        self.world, self._recorder = world, recorder

    def switch_branch(self, name: str) -> None:
        self._check_writable()
        self.save()
        world, recorder = _resume(self.archive, self.archive.branch_named(name))
        recorder.make_current()
        self.world, self._recorder = world, recorder

    def flush(self) -> None:
        """A cheap save of the log alone; opening the file replays it from the last checkpoint."""
        if self.archive.database.writable:
            self._recorder.flush()

    def save(self) -> None:
        self._check_writable()
        self._recorder.save(self.world)

    def save_copy(self, path: StrPath) -> None:
        if self.archive.database.writable:
            self.save()
        with new_file(Path(path)):
            self.archive.database.copy_to(Path(path))

    def close(self, *, save: bool = True) -> None:
        """If saving fails, the city stays open, so that nothing is lost."""
        if self._closed:
            return
        if save and self.archive.database.writable:
            self.save() if self._whole else self.flush()
        self._closed = True
        self.archive.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            self.close()
        finally:
            self.close(save=False)


def verify(path: StrPath) -> replay.Verdict:
    database = Database(Path(path), writable=False)
    try:
        return replay.verify(Archive(database))
    finally:
        database.close()


def _resume(archive: Archive, branch: Branch) -> tuple[World, Recorder]:
    world, applied = replay.head(archive, branch)
    latest = archive.checkpoints(branch)[-1]
    recorder = Recorder(archive, dataclasses.replace(branch, head_tick=world.tick), applied)
    recorder.resume(world, latest)
    return world, recorder


def _by_source(counts: Array) -> dict[str, int]:
    return {source.name.lower(): int(counts[source]) for source in reversed(Source)}
