"""A world and its file, kept in step."""

import contextlib
import os
from pathlib import Path
from typing import Self

from citysim_app.engine import machine
from citysim_app.errors import CitySimError, odd_values_refused
from citysim_app.history import replay
from citysim_app.history.archive import Archive, Branch
from citysim_app.history.database import MARK_CLOSED, Database, Statement
from citysim_app.history.journal_writer import journal_stride
from citysim_app.history.recorder import Recorder
from citysim_app.world.commands import Command
from citysim_app.world.core import clock
from citysim_app.world.state import snapshot
from citysim_app.world.state.world import World
from citysim_app.world.step.minute import step

StrPath = str | os.PathLike[str]


def resume(archive: Archive, branch: Branch) -> tuple[World, Recorder]:
    head = replay.head(archive, branch, to_go_on=archive.database.writable)
    recorder = Recorder(archive, branch, head.applied)
    recorder.resume(head.world, head.checkpoint, head.base)
    return head.world, recorder


class StoredWorld:
    """Every change reaches the file within a few seconds, without being asked to."""

    def __init__(self, archive: Archive, world: World, recorder: Recorder) -> None:
        self.archive, self._recorder = archive, recorder
        self.world = world
        # Whether the last program to change the file ended without closing it. Only a writer can tell.
        self.recovered = False
        # False while a step or command is under way: after an exception there, only the log is sound.
        self._whole = True
        self._closed = False
        # Says so if the state last opened or gone back to had to be recomputed under other rules.
        self.arrival_note = replay.recomputed_note(archive, recorder.branch, world.tick, None)

    @classmethod
    def open(cls, path: StrPath, *, read_only: bool = False) -> Self:
        archive = Archive(Database(Path(path), writable=not read_only))
        try:
            machine.check_memory(archive.fact("founding_residents", int))
            opened = cls(archive, *resume(archive, archive.current_branch()))
            opened.recovered = not read_only and opened._is_marked_in_use()
            return opened
        except BaseException:
            archive.database.close()
            raise

    def _is_marked_in_use(self) -> bool:
        return bool(self.archive.database.rows("SELECT 1 FROM facts WHERE name = 'in_use'"))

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
    def state_hash(self) -> str:
        return snapshot.state_hash(self.world)

    @property
    def journal_stride(self) -> int:
        return journal_stride(self.world.population)

    @property
    def recovery_note(self) -> str:
        note = (
            f"{self.path.stem} was not closed properly. It is recovered up to {clock.date_text(self.tick)}."
        )
        return f"{note} {self.arrival_note}".rstrip()

    @property
    def saving_trouble(self) -> str | None:
        """Why the latest attempt to store changes failed."""
        trouble = self._recorder.autosave.trouble
        return str(trouble) if trouble else None

    def check_writable(self) -> None:
        if self._closed or not self.archive.database.writable:
            raise CitySimError(f"{self.path} is closed or open read-only. Open it again to change it.")
        if not self._whole:
            raise CitySimError(
                f"{self.path} was interrupted in the middle of a tick. Close it and open it again."
            )

    @property
    def interrupted(self) -> bool:
        return not self._whole

    def recover(self) -> None:
        """Rebuild the present from the log, as opening the file again would."""
        self.flush()
        self._go_on_with(*resume(self.archive, self.branch))
        self._whole = True

    def _go_on_with(self, world: World, recorder: Recorder) -> None:
        self._recorder.stop()
        self.world, self._recorder = world, recorder

    def step(self) -> None:
        self.check_writable()
        if self.tick >= clock.LAST_TICK:
            raise CitySimError(
                "This world has reached the end of its calendar. Rewind it, or make a new one."
            )
        if self._recorder.autosave.is_behind:
            self.flush()
        self._whole = False
        with odd_values_refused("run the next minute"):
            step(self.world)
        self._recorder.stepped(self.world)
        self._whole = True

    def do(self, command: Command) -> int | None:
        """Validate, apply and log a command."""
        self.check_writable()
        self._whole = False
        try:
            result = command.apply(self.world)
        except CitySimError:
            self._whole = True
            raise
        self._recorder.commanded(self.world, command)
        self._whole = True
        return result

    def together(self) -> contextlib.AbstractContextManager[None]:
        """Autosave waits for the end of this block, so that a crash keeps all of its commands or none."""
        return self._recorder.autosave.held()

    def make_this_the_beginning(self) -> None:
        """For setting up a new world: no rewind then goes back before the commands given so far."""
        self.check_writable()
        if self.tick or len(self.archive.branches()) > 1:
            raise CitySimError(f"{self.path} has a past already. Set up a new world instead.")
        self._recorder.begin_again(self.world)

    def store(self, statements: list[Statement]) -> None:
        """For what belongs to the file and not to the world, such as labels. At once, and all or nothing."""
        self.check_writable()
        self._recorder.store(statements)

    def flush(self) -> None:
        """A cheap save of the log alone; opening the file replays it from the last checkpoint."""
        if self.archive.database.writable:
            self._recorder.flush()

    def save(self) -> None:
        self.check_writable()
        self._recorder.save(self.world)

    def save_copy(self, path: StrPath) -> None:
        if self.archive.database.writable:
            self.save()
        self.archive.database.copy_to(Path(path))

    def close(self, *, save: bool = True) -> None:
        """If saving fails, the city stays open, so that nothing is lost."""
        if self._closed:
            return
        database = self.archive.database
        if save and database.writable:
            self.save() if self._whole else self.flush()
        self._recorder.stop()
        if database.writable and self._whole and not self.saving_trouble:
            with contextlib.suppress(CitySimError):  # the mark costs only a needless question
                if self._is_marked_in_use():
                    database.write([MARK_CLOSED])
        self._closed = True
        database.close()

    def __repr__(self) -> str:
        when = f"{clock.date_text(self.tick)} (tick {self.tick}), branch {self.branch.name}"
        state = f"{len(self.world.living):,} residents, {when}" + ", closed" * self._closed
        return f"<{type(self).__name__} {self.path.name}: {state}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            self.close()
        finally:
            self.close(save=False)
