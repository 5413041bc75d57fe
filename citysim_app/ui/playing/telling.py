"""The player's news, happenings and whispers, and word of how the model read them."""

import time
from collections.abc import Iterable

from citysim_app.ui.playing.model_choice import ModelChoice
from citysim_app.ui.playing.open_world import Notice
from citysim_app.world.commands.model import Appraise
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.world import World
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.story import Story

READING_SECONDS = 30


class Telling(ModelChoice):
    _awaited_story: tuple[World, int] | None = None

    def tell_news(
        self, text: str, to: list[int] | None, effects: Iterable[Effect] | None, truth: bool | None = None
    ) -> None:
        """With no `effects`, a model reads it once it can."""
        story = self.city.tell_news(text, to=to, effects=effects, truth=truth)
        if to is not None and len(to) == 1:
            told = self.city.resident(to[0]).name
        else:
            told = "everyone" if to is None else f"{len(to):,} residents"
        self._await_appraisal(story, f"Told {told}.")

    def happen(self, text: str, effects: Iterable[Effect]) -> None:
        self.city.happen(text, effects)
        self.edits += 1
        self.tell("It is so. Those who see it will pass it on.")

    def whisper(
        self,
        resident: int,
        text: str,
        effects: Iterable[Effect] | None,
        *,
        goal: bool,
        long_goal: tuple[str, str] | None = None,
    ) -> None:
        story = self.city.whisper(resident, text, goal=goal, effects=None if long_goal else effects)
        if long_goal:
            self.city.do(Appraise(story=story, goal=long_goal[0], detail=long_goal[1]))
        self._await_appraisal(story, f"Whispered to {self.city.resident(resident).name}.")

    def _await_appraisal(self, story: int, done: str) -> None:
        self.edits += 1
        if Stories(self.city.world).appraised[story]:
            self.tell(f"{done} {Story(self.city.world, story).effect}")
            return
        self._awaited_story = self.city.world, story
        if self.thinking.ready and not self.thinking.is_withheld:
            until = time.monotonic() + READING_SECONDS
            self.notice = Notice(f"{done} The model is reading it…", False, until)
        elif Story(self.city.world, story).kind == "goal":
            self.tell(f"{done} {Story(self.city.world, story).effect}")
        else:
            self.tell(f"{done} It sends nobody anywhere until a model has read it.")

    def _report_appraisal(self) -> None:
        if self._awaited_story is None:
            return
        world, number = self._awaited_story
        if world is not self.city.world:
            self._awaited_story = None
        elif Stories(world).appraised[number]:
            self._awaited_story, self.edits = None, self.edits + 1
            self.tell(f"The model has read it. {Story(world, number).effect}")
