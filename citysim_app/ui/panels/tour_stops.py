"""What the tour says, and what the player has to do at each stop."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from citysim_app.engine.outcome.origin import is_the_players
from citysim_app.llm import ModelState
from citysim_app.ui.dialogs.news_dialog import PRIVATE_KINDS
from citysim_app.ui.panels.outcome_offer import OFFERED_FROM, QUESTION
from citysim_app.ui.playing.play import Play
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.lives import visits
from citysim_app.world.views.story import Story


class Doings:
    """What the player has done since a stop began."""

    def __init__(self, play: Play) -> None:
        self.play, self.saw_an_outcome = play, False
        self._stories, self._branch = len(Stories(play.present)), play.city.branch.id
        self._selected, self._was_paused = play.selected, play.paused

    @property
    def chose_someone(self) -> bool:
        return self.play.selected not in (None, self._selected)

    @property
    def got_an_answer(self) -> bool:
        return bool(self.play.conversing and self.play.conversing.answers)

    @property
    def began_a_story(self) -> bool:
        return (story := latest_story(self.play)) is not None and story.id >= self._stories

    @property
    def went_back(self) -> bool:
        return self.play.city.branch.id != self._branch

    @property
    def went_on(self) -> bool:
        return self._was_paused and not self.play.paused


def latest_story(play: Play) -> Story | None:
    """Of those that the player has given the whole town."""
    told = (Story(play.present, int(each)) for each in np.flatnonzero(is_the_players(play.present))[::-1])
    in_a_chat = visits.stories(play.present)
    return next((each for each in told if each.kind not in PRIVATE_KINDS and each.id not in in_a_chat), None)


def ripeness(play: Play) -> float:
    """At 1, the window offers to tell what came of it."""
    story = latest_story(play)
    return min((play.present.tick - story.tick) / OFFERED_FROM, 1) if story else 0


def minds_are_awake(play: Play) -> bool:
    """Or a few seconds from it."""
    return play.thinking.status.state in (ModelState.READY, ModelState.LOADING)


def _has_a_story(play: Play) -> bool:
    return latest_story(play) is not None


@dataclass(frozen=True)
class Stop:
    title: str
    # `{news}` is the key of that entry. The tour fills in whatever else is in braces.
    text: str
    points_at: tuple[str, ...] = ()  # hotspots
    is_done: Callable[[Doings], bool] = lambda doings: False
    # One that does not is left for later.
    fits: Callable[[Play], bool] = lambda play: True


READ = Stop(
    "Read a mind",
    "{scene}Click {name} to see what is on their mind. Drag to look around, and turn the wheel to zoom.",
    is_done=lambda doings: doings.chose_someone,
)
TALK = Stop(
    "Talk to them",
    "{shown} Press Chat and say whatever you like. They will remember it.",
    ("Chat", "say"),
    lambda doings: doings.got_an_answer,
    minds_are_awake,
)
HEADLINE = Stop(
    "Type a headline",
    "Press News and tell the town anything, true or not, such as “The bank is running out of money”. "
    "Each of them decides what to make of it.",
    ("News",),
    lambda doings: doings.began_a_story,
    minds_are_awake,
)
EVENT = Stop(
    "Stir things up",
    "{asleep} For now, press Events{events} and start a fire or a festival.",
    ("Events",),
    lambda doings: doings.began_a_story,
    lambda play: not minds_are_awake(play),
)
WAIT = Stop(
    "Give it a few hours",
    "Watch what people do. To get there sooner, press 10x or 60x.",
    ("10x", "60x"),
    lambda doings: ripeness(doings.play) == 1,
    _has_a_story,
)
OUTCOME = Stop(
    "See what came of it",
    f"Click “{QUESTION}” to compare your town with one in which it never happened.",
    (QUESTION,),
    lambda doings: doings.saw_an_outcome,
    lambda play: ripeness(play) == 1,
)
REWIND = Stop(
    "Rewind",
    "Drag the handle on the timeline to the left, to go back and try something else. "
    "The future that you leave is kept.",
    ("timeline",),
    lambda doings: doings.went_back,
)
END = Stop(
    "The town is yours",
    "Press 1x to go on. Stories{stories} has what the town gets up to by itself, and the menu has the rest."
    "{later}",
    ("1x", "Stories", "Menu"),
    lambda doings: doings.went_on,
)
STOPS = READ, TALK, HEADLINE, EVENT, WAIT, OUTCOME, REWIND, END
NEED_A_MODEL = TALK, HEADLINE
