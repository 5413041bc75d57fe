"""Scenes are written ahead: the opening on the way there, and the rest once the reply is decided."""

from collections.abc import Callable
from dataclasses import dataclass, field

from citysim_app.minds.running.attention import Focus
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Task, Work
from citysim_app.minds.tasks.talk import scenes, speech
from citysim_app.minds.tasks.talk.script import Said, Script, Turn
from citysim_app.world.core.arrays import NEVER
from citysim_app.world.views.lives import meetings
from citysim_app.world.views.lives.meetings import Meeting

# Out of view, only scenes with this much at stake get words without being asked for.
WORTH_WATCHING = 7
MOST_AT_ONCE = 3


@dataclass
class _Rehearsal:
    meeting: Meeting
    errand: object
    is_watched: bool
    task: Task | None = None
    said: Said = field(default_factory=list)
    spoken: int = 0
    conversation: int | None = None  # once the scene has begun
    is_settled: bool = False


class Rehearsals:
    """`start` takes the work, whom it is for and whether it is pressing."""

    def __init__(
        self, context: Context, start: Callable[[Work[None], int, bool], Task], drop: Callable[[Task], None]
    ) -> None:
        self._context, self._start, self._drop = context, start, drop
        self._in_hand: dict[int, _Rehearsal] = {}

    def _writes(self, rehearsal: _Rehearsal, turns: tuple[Turn, ...]) -> None:
        write = speech.writer(self._context, rehearsal.is_watched)
        work = write(self._context, turns, rehearsal.said, lambda: self._say(rehearsal))
        rehearsal.task = self._start(work, rehearsal.meeting.one, rehearsal.conversation is not None)

    def _say(self, rehearsal: _Rehearsal) -> Work[None]:
        if rehearsal.conversation is not None:
            new, rehearsal.spoken = rehearsal.said[rehearsal.spoken :], len(rehearsal.said)
            for turn, text in new:
                yield Script(rehearsal.conversation, (), in_a_scene=True).say(turn, text)

    def begin(self, focus: Focus, *, selected_only: bool = False) -> bool:
        """The one with the best claim."""
        world, chosen = self._context.world, [] if focus.selected is None else [focus.selected]
        watched = chosen if selected_only else [*chosen, *focus.in_view]
        found = meetings.ahead(world, watched, NEVER if selected_only else WORTH_WATCHING)
        claims = {
            one: (focus.selected in (one, other), one in watched or other in watched, stakes)
            for one, (other, stakes) in found.items()
            if one not in self._in_hand
        }
        at_work = sum(bool(each.task and not each.task.done) for each in self._in_hand.values())
        if not claims or at_work >= MOST_AT_ONCE:
            return False
        one = max(claims, key=claims.__getitem__)
        if (meeting := meetings.meeting(world, one)) is None:
            return False
        rehearsal = self._in_hand[one] = _Rehearsal(meeting, meetings.errand_of(world, one), claims[one][1])
        rehearsal.conversation = meetings.conversation_of(world, one)
        self._writes(rehearsal, scenes.opening(self._context, meeting))
        return True

    def tend(self) -> None:
        """Call at least once a tick."""
        for one, rehearsal in list(self._in_hand.items()):
            if not self._goes_on(one, rehearsal):
                del self._in_hand[one]
                if rehearsal.task and not rehearsal.task.done:
                    self._drop(rehearsal.task)

    def _goes_on(self, one: int, rehearsal: _Rehearsal) -> bool:
        world, is_writing = self._context.world, bool(rehearsal.task and not rehearsal.task.done)
        if rehearsal.is_settled:
            return is_writing
        under_way = meetings.conversation_of(world, one)
        if rehearsal.conversation is None:
            if meetings.errand_of(world, one) != rehearsal.errand:
                return False
            rehearsal.conversation = under_way
        if rehearsal.conversation is None:
            return True
        if rehearsal.spoken < len(rehearsal.said):
            self._start(self._say(rehearsal), one, True)
        if under_way == rehearsal.conversation:
            return True
        ending = meetings.ending(world, rehearsal.conversation)
        if ending and not is_writing and scenes.has_opened(rehearsal.said):
            rehearsal.is_settled = True
            self._writes(rehearsal, scenes.rest(self._context, rehearsal.meeting, ending))
        return bool(ending) and (is_writing or rehearsal.is_settled)
