"""A scene as a script. Its opening needs only the errand; the rest waits for what comes of it."""

from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.tasks.talk.script import Said, Turn, speaker
from citysim_app.world.views.lives import attitudes
from citysim_app.world.views.lives.meetings import Ending, Meeting

# From these stakes up, a scene runs to more turns.
IMPORTANT = 6
# The replies that are a plain yes or no.
_SIDES = {"say yes": True, "forgive them": True, "say no": False, "refuse": False}


def opening(context: Context, meeting: Meeting) -> tuple[Turn, ...]:
    one, other = speaker(context, meeting.one, meeting.other), speaker(context, meeting.other, meeting.one)
    note = f"{meeting.trouble} I have come to {meeting.aim}.".strip()
    point = Turn(one, other, "comes_to_the_point", note, matter=f"{meeting.trouble} {meeting.aim}")
    if context.richness is PLAIN or meeting.stakes < IMPORTANT:
        return (point,)
    return Turn(one, other, "leads_up"), Turn(other, one, "wonders"), point


def rest(context: Context, meeting: Meeting, ending: Ending) -> tuple[Turn, ...]:
    one, other = speaker(context, meeting.one, meeting.other), speaker(context, meeting.other, meeting.one)
    is_for, outcome = _SIDES.get(ending.answer), ending.others * context.richness.invents
    stance = attitudes.of_an_answer(ending.answer) or attitudes.of_a_mood(ending.moods[1])
    reply = Turn(other, one, "replies", stance, {"outcome": outcome}, is_for=is_for)
    if not (feeling := attitudes.of_a_mood(ending.moods[0])):
        return (reply,)
    return reply, Turn(one, other, "takes_it", feeling)


def has_opened(said: Said) -> bool:
    """There is no replying to what was never asked."""
    return any(turn.cue == "comes_to_the_point" for turn, _ in said)
