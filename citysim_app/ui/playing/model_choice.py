"""Which models a game uses, and holding prompts back until the player accepts where they go."""

import math
from collections.abc import Collection

from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings, settings_file
from citysim_app.engine.thinking import Thinking
from citysim_app.ui.playing.corrections import Corrections
from citysim_app.ui.playing.open_world import Notice
from citysim_app.ui.playing.time_travel import TimeTravel


class ModelChoice(TimeTravel):
    corrections: Corrections

    def __init__(self, city: City, thinking: Thinking, settings: Settings) -> None:
        super().__init__(city, settings)
        self.thinking = thinking
        self.swapped_to: str | None = None

    def greet(self, message: str, commands: Collection[str] = ()) -> None:
        """`commands` are those that the settings may give keys to."""
        slips = self.settings.slips(commands)
        if self.thinking.warning:
            self._withhold_prompts(*slips[:1])
        elif slips:
            self.tell(f"{message} {slips[0]} Correct it in {settings_file()}.".lstrip(), is_problem=True)
        elif message:
            self.tell(message)

    def _withhold_prompts(self, *more: str) -> None:
        self.paused = self.thinking.is_withheld = True
        warning = f"{self.thinking.warning} Press Space to go on, or M for another model."
        self.notice = Notice(" ".join([warning, *more]), True, math.inf)

    def restart_model(self, model: str, accepted_host: str | None = None) -> None:
        """If the new one is refused, the old one goes on. Prompts wait unless its host has been accepted."""
        old = self.thinking
        self.thinking = Thinking(model, self.settings, voice=old.chosen_voice, beside_a_window=True)
        self.corrections.stop_judging()
        old.close()
        self._ask_about_hosts(accepted_host, *(() if old.is_withheld else old.remote_hosts))

    def _ask_about_hosts(self, *accepted: str | None) -> None:
        if not self.thinking.remote_hosts.issubset(accepted):
            self._withhold_prompts()
        elif self.thinking.is_withheld:
            self.thinking.is_withheld, self.notice = False, None

    def swap_voice(self, voice: str, accepted_host: str | None = None) -> None:
        accepted = set() if self.thinking.is_withheld else self.thinking.remote_hosts
        self.thinking.change_voice(voice)
        self._ask_about_hosts(accepted_host, *accepted)
        if not self.thinking.is_withheld:
            chosen, name = self.thinking.voice, self.thinking.name
            meanwhile = f" Until it is ready, {name} writes." * bool(chosen and self.thinking.service)
            self.tell(f"The voice is now {chosen.name if chosen else name}.{meanwhile}")
        self.change_settings(voice=voice, voice_offered=True)

    def swap_model(self, model: str, accepted_host: str | None = None) -> None:
        self.restart_model(model, accepted_host)
        self.swapped_to = model
        if not self.thinking.is_withheld:
            self.tell(f"The model is now {self.thinking.name}.")
        self.change_settings(model=model)
