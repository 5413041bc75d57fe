"""A scene as a script. Its opening needs only the errand; the rest waits for what comes of it."""

from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.tasks.talk.script import Turn, speaker
from citysim_app.world.views.lives.meetings import Ending, Meeting

# From these stakes up, a scene runs to more turns.
IMPORTANT = 6
# The replies that are a plain yes or no.
_SIDES = {"say yes": True, "forgive them": True, "say no": False, "refuse": False}


def opening(context: Context, meeting: Meeting) -> tuple[Turn, ...]:
    one, other = speaker(context, meeting.one, meeting.other), speaker(context, meeting.other, meeting.one)
    note = f"{meeting.trouble} I have come to {meeting.aim}.".strip()
    point = Turn(one, other, "comes_to_the_point", note, matter=meeting.trouble or meeting.aim)
    if context.richness is PLAIN or meeting.stakes < IMPORTANT:
        return (point,)
    return Turn(one, other, "leads_up", f"I feel {meeting.feeling}."), Turn(other, one, "wonders"), point


def rest(context: Context, meeting: Meeting, ending: Ending) -> tuple[Turn, ...]:
    one, other = speaker(context, meeting.one, meeting.other), speaker(context, meeting.other, meeting.one)
    is_for = _SIDES.get(ending.answer)
    facts = {
        "outcome": ending.others,
        "answer": ending.answer.replace("them", one.name).replace("their", other.fields["their"]),
    }
    turns = (
        Turn(other, one, "replies", facts=facts, is_for=is_for),
        Turn(one, other, "takes_it", facts={"outcome": ending.ones}),
    )
    return turns if meeting.stakes >= IMPORTANT or context.richness is not PLAIN else turns[:1]


def has_opened(said: list[tuple[Turn, str]]) -> bool:
    """There is no replying to what was never asked."""
    return any(turn.cue == "comes_to_the_point" for turn, _ in said)
