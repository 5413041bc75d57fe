"""A world's past and its other futures: rewinding, branches and named save states."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from citysim_app.engine.stored_world import StoredWorld, resume
from citysim_app.errors import CitySimError
from citysim_app.history import pruning, replay
from citysim_app.history.archive import LONGEST_NAME, Archive, Branch, SaveState
from citysim_app.history.database import Statement
from citysim_app.history.recorder import Recorder, fact_statement
from citysim_app.text import is_printable
from citysim_app.world.commands import Command
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World


class Moment(NamedTuple):
    branch: int
    tick: int
    applied: int  # how many of that tick's commands had been given


class Branching(StoredWorld):
    """Where a method takes a branch's name or None, None is the current one."""

    def __init__(self, archive: Archive, world: World, recorder: Recorder) -> None:
        super().__init__(archive, world, recorder)
        self._read_lists()

    def _read_lists(self) -> None:
        """They are kept in memory, so that a frame that shows them never waits for the disk."""
        self._branches, self._save_states = self.archive.branches(), self.archive.save_states()

    @property
    def branches(self) -> list[Branch]:
        return [self.branch if branch.id == self.branch.id else branch for branch in self._branches]

    @property
    def save_states(self) -> list[SaveState]:
        """Oldest first. Each has a `name`, its `branch`'s name and a `tick`."""
        return list(self._save_states)

    def branch_named(self, name: str | None) -> Branch:
        for branch in self.branches:
            if branch.name == (self.branch.name if name is None else name):
                return branch
        names = ", ".join(branch.name for branch in self.branches)
        raise CitySimError(f"There is no branch {name!r}. Choose from: {names}.")

    def _to_read(self, name: str | None) -> Branch:
        branch = self.branch_named(name)
        # No other branch inherits what this one has yet to store.
        if branch.id == self.branch.id:
            self.flush()
        return branch

    def journal(self, kind: str, branch: str | None = None) -> Iterator[dict[str, Array]]:
        return self.archive.journal(self._to_read(branch), kind)

    def commands(self, branch: str | None = None) -> dict[int, list[Command]]:
        """A branch's log, by tick."""
        found = self._to_read(branch)
        return self.archive.commands(found, 0, found.head_tick)

    def past(self, tick: int, branch: str | None = None, *, applied: int | None = 0) -> World:
        """A copy of the world on reaching a tick of a branch, after that many of its commands (None: all)."""
        found = self._to_read(branch)
        if not 0 <= tick <= found.head_tick:
            raise CitySimError(
                f"Tick {tick} is not in this branch's past. Choose one from 0 to {found.head_tick}."
            )
        return replay.state_at(self.archive, found, tick, applied)

    def recomputed_note(self, tick: int, branch: str | None = None, *, applied: int | None = 0) -> str:
        """What to tell the user if `past` cannot give that tick exactly. Empty if it can."""
        return replay.recomputed_note(self.archive, self._to_read(branch), tick, applied)

    def head_of(self, branch: str) -> World:
        """A copy of the world as that branch has it last."""
        return replay.head(self.archive, self._to_read(branch)).world

    def rewind(self, tick: int, name: str | None = None) -> None:
        """Go back to the state on reaching a tick. The old future stays, as the branch that was left."""
        self.check_writable()
        name = None if name is None else _new_name(name, "branch", self.branches)
        if tick != self.tick or self._recorder.applied or name:
            world = self.past(tick)
            self._fork(self.branch, world, name, note=self.recomputed_note(tick))

    @property
    def moment(self) -> Moment:
        return Moment(self.branch.id, self.tick, self._recorder.applied)

    def go_to(self, moment: Moment) -> None:
        """On a new branch, unless its own has not gone on since."""
        self.save()
        branch = next((branch for branch in self.branches if branch.id == moment.branch), None)
        if branch is None:
            raise CitySimError("That moment was on a branch that has been deleted. Rewind instead.")
        given = self.archive.commands(branch, moment.tick, moment.tick).get(moment.tick, [])
        if (branch.head_tick, len(given)) == moment[1:]:
            self.switch_branch(branch.name)
        elif replay.replays_exactly(self.archive, branch, moment.tick):
            self._fork(branch, self.past(moment.tick, branch.name), None, given[: moment.applied])
        else:
            world = self.past(moment.tick, branch.name, applied=moment.applied)
            note = self.recomputed_note(moment.tick, branch.name, applied=moment.applied)
            self._fork(branch, world, None, note=note)

    def _fork(
        self, parent: Branch, world: World, name: str | None, commands: Iterable[Command] = (), note: str = ""
    ) -> None:
        self.save()
        number, taken = self.archive.next_branch_id(), {branch.name for branch in self.branches}
        name = name or next(f"branch-{n}" for n in itertools.count(number) if f"branch-{n}" not in taken)
        recorder = Recorder(self.archive, Branch(number, name, parent.id, world.tick, world.tick), 0)
        recorder.begin(world, [fact_statement("last_branch", number)], commands)
        self._go_on_with(world, recorder)
        self.arrival_note = note
        self._read_lists()

    def switch_branch(self, name: str) -> None:
        self.check_writable()
        branch = self.branch_named(name)
        self.save()
        world, recorder = resume(self.archive, branch)
        note = replay.recomputed_note(self.archive, branch, world.tick, None)
        recorder.store([fact_statement("branch", branch.id)])
        self._go_on_with(world, recorder)
        self.arrival_note = note
        self._read_lists()

    def _change_lists(self, statements: list[Statement]) -> None:
        self.store(statements)
        self._read_lists()
        self._recorder.branch = next(branch for branch in self._branches if branch.id == self.branch.id)

    def rename_branch(self, old: str, new: str) -> None:
        branch = self.branch_named(old)
        new = _new_name(new, "branch", [other for other in self.branches if other != branch])
        self._change_lists([("UPDATE branches SET name = ? WHERE id = ?", (new, branch.id))])

    def delete_branch(self, name: str) -> None:
        """Branches that left it keep their past. One that holds the only way to a save state is refused."""
        self.check_writable()
        branch = self.branch_named(name)
        if len(self.branches) == 1:
            raise CitySimError(f"{name!r} is this world's only branch. To be rid of it, delete the file.")
        if branch.id == self.branch.id:
            raise CitySimError(f"{name!r} is the current branch. Switch to another first.")
        self._change_lists(pruning.deletion(self.archive, branch))
        self.archive.database.shrink()

    def name_state(self, name: str) -> SaveState:
        """Keep the present, with the commands given at this tick so far."""
        self.check_writable()
        row = (
            _new_name(name, "save state", self.save_states),
            self.branch.id,
            self.tick,
            self._recorder.applied,
        )
        self._recorder.save(self.world, lasting=True)
        self._change_lists([("INSERT INTO save_states VALUES (NULL, ?, ?, ?, ?)", row)])
        return self._save_states[-1]

    def _state_named(self, name: str) -> SaveState:
        for state in self._save_states:
            if state.name == name:
                return state
        names = ", ".join(state.name for state in self._save_states)
        raise CitySimError(
            f"There is no save state {name!r}. " + (f"Choose from: {names}." if names else "Name one first.")
        )

    def go_to_state(self, name: str) -> None:
        """On a new branch, unless its own has not gone on since or the world is in that state already."""
        state = self._state_named(name)
        self.save()
        branch = self.branch_named(state.branch)
        given = self.archive.commands(branch, state.tick, state.tick).get(state.tick, [])
        if (branch.head_tick, len(given)) == (state.tick, state.applied):
            self.switch_branch(branch.name)
        elif self.state_hash != replay.hash_of(self.archive, branch, state):
            world, commands = replay.before_state(self.archive, branch, state)
            self._fork(branch, world, None, commands)

    def delete_state(self, name: str) -> None:
        self._change_lists([("DELETE FROM save_states WHERE name = ?", (self._state_named(name).name,))])


def _new_name(text: str, what: str, others: Iterable[Branch | SaveState]) -> str:
    name = " ".join(text.split())
    if not is_printable(name) or not 0 < len(name) <= LONGEST_NAME:
        raise CitySimError(f"That cannot be a {what}'s name. Use 1 to {LONGEST_NAME} printable characters.")
    if name in (other.name for other in others):
        raise CitySimError(f"There is already a {what} {name!r}. Choose another name.")
    return name
