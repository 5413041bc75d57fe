"""A scene as a script. Its opening needs only the errand; the rest waits for what comes of it."""

from citysim_app.minds.running.context import Context
from citysim_app.minds.tasks.talk.script import Said, Turn, speaker
from citysim_app.world.views.lives.meetings import Ending, Meeting

# The replies that are a plain yes or no.
_SIDES = {"say yes": True, "forgive them": True, "say no": False, "refuse": False}


def opening(context: Context, meeting: Meeting) -> tuple[Turn, ...]:
    one, other = speaker(context, meeting.one, meeting.other), speaker(context, meeting.other, meeting.one)
    *before, point = meeting.opening
    parts = (one, other, "leads_up"), (other, one, "wonders")
    lead_up = (Turn(*parts[number % 2], note, is_whole=True) for number, note in enumerate(before))
    return *lead_up, Turn(one, other, "comes_to_the_point", point, is_whole=True)


def rest(context: Context, meeting: Meeting, ending: Ending) -> tuple[Turn, ...]:
    one, other = speaker(context, meeting.one, meeting.other), speaker(context, meeting.other, meeting.one)
    reply, *after = ending.briefs(meeting)
    turns = [Turn(other, one, "replies", reply, is_for=_SIDES.get(ending.answer), is_whole=bool(reply))]
    for number, note in enumerate(after, 1):
        last = turns[-1]
        may_go = number == len(after) and not last.note.endswith("?")
        turns.append(Turn(last.listener, last.speaker, "takes_it", note, is_whole=True, may_go=may_go))
    return tuple(turns)


def has_opened(said: Said) -> bool:
    """There is no replying to what was never asked."""
    return any(turn.cue == "comes_to_the_point" for turn, _ in said)
