"""Words for a chat or a scene that had none, from the world as it was then."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from citysim_app.errors import CitySimError
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.tasks.talk import chats, scenes, speech
from citysim_app.minds.tasks.talk.script import Said, Script
from citysim_app.world.social import requests
from citysim_app.world.social.conversation import Act
from citysim_app.world.state.world import World
from citysim_app.world.views import talk
from citysim_app.world.views.lives import meetings
from citysim_app.world.views.lives.meetings import Ending
from citysim_app.world.views.talk import Part

NOT_ON_RECORD = "What passed between them is not on record, so it cannot be put into words."
NO_WORDS = "The model found no words that fit what happened. Try again, or choose a larger voice."


@dataclass(frozen=True)
class Occasion:
    then: World
    conversation: int
    opener: int
    ending: Ending | None = None  # of a scene
    reply: int | None = None  # to a request


def find(
    present: World, past: Callable[[int], World], conversation: int, tick: int, pair: tuple[int, ...]
) -> Occasion:
    """`tick` is that of its memory or its beat. This replays a little of the past, which can be slow."""
    if ending := meetings.ending(present, conversation):
        then = past(max(tick - 1, 0))
        leads = [who for who in pair if meetings.conversation_of(then, who) == conversation]
        if not leads:
            raise CitySimError(NOT_ON_RECORD)
        return Occasion(then, conversation, leads[0], ending)
    then = past(tick)
    parts = {who: Part(then, who) for who in pair if 0 <= who < then.population}
    openers = [who for who, part in parts.items() if part.conversation == conversation and part.act]
    if not openers:
        raise CitySimError(NOT_ON_RECORD)
    opener = max(openers, key=lambda who: parts[who].partner in pair)
    if parts[opener].act not in (Act.INVITES, Act.ASKS_A_FAVOUR):
        return Occasion(then, conversation, opener)
    if (answered := tick + requests.MINUTES_TO_ANSWER) > present.tick:
        raise CitySimError("They have yet to answer. Let the town run for a few minutes first.")
    return Occasion(then, conversation, opener, reply=Part(past(answered), parts[opener].partner).reply)


def _script(context: Context, occasion: Occasion) -> Script:
    if occasion.ending is None:
        return chats.script(context, occasion.opener, occasion.reply)
    if (meeting := meetings.meeting(context.world, occasion.opener)) is None:
        raise CitySimError(NOT_ON_RECORD)
    turns = scenes.opening(context, meeting) + scenes.rest(context, meeting, occasion.ending)
    return Script(occasion.conversation, turns, in_a_scene=True)


def write(context: Context, occasion: Occasion) -> Work[bool]:
    """Whether it got words. They are kept only if they reach the reply, so that it can be tried again."""
    context.requests += 1
    past = replace(context, world=occasion.then)
    script = replace(_script(past, occasion), said_tick=occasion.then.tick)
    if not script.turns:
        raise CitySimError(NOT_ON_RECORD)
    return _written(context.world, past, script, speech.writer(context, is_watched=True))


def _written(
    present: World, past: Context, script: Script, write_lines: Callable[..., Work[None]]
) -> Work[bool]:
    said = Said()
    yield from write_lines(past, script.turns, said)
    if not all(turn.may_go for turn in script.turns[len(said) :]):
        return False
    if not talk.is_in_words(present, script.conversation):
        for turn, text in said:
            yield script.say(turn, text)
    return True
