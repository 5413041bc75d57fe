"""Looking back, rewinding, changing branch, and undoing, which is one or other of those."""

from functools import partial

from citysim_app.engine.branching import Moment
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.errors import CitySimError
from citysim_app.ui.playing.open_world import OpenWorld
from citysim_app.ui.playing.world_thread import Job
from citysim_app.world.core import clock
from citysim_app.world.views.ground import Places

# Replaying for every move of the handle is affordable only in a town.
MOST_RESIDENTS_TO_PREVIEW = 2000


class TimeTravel(OpenWorld):
    def __init__(self, city: City, settings: Settings) -> None:
        super().__init__(city, settings)
        self.paused = False
        self.scrub_tick: int | None = None
        # The moment before each of the player's changes, and before each undoing of one.
        self.undoable: list[Moment] = []
        self.redoable: list[Moment] = []

    def _act(self, action: Job) -> None:
        """Whatever gives the city a command is an intervention, even if it then fails halfway."""
        city, before = self.city, self.city.moment
        try:
            action()
        finally:
            if self.city is city and city.moment != before and city.moment[:2] == before[:2]:
                self._note_change(before)
                self.cancel_scrub()

    def _note_change(self, before: Moment) -> None:
        if self.city.moment != before:
            self.undoable.append(before)
            self.redoable.clear()

    def _travel(self, doing: str, job: Job, then: Job) -> None:
        before = self.city.moment

        def arrive() -> None:
            self._note_change(before)
            then()

        self._slowly(doing, job, arrive)

    def _arrive(self, message: str) -> None:
        self.paused = True
        self.cancel_scrub()
        self._drop_what_does_not_exist()
        self.tell(f"{message} The clock is paused. {self.city.arrival_note}".rstrip())

    def undo(self) -> None:
        if not self.undoable:
            raise CitySimError("There is nothing to undo. To go further back, drag the timeline.")
        self._return("Undone", self.undoable.pop(), self.redoable)

    def redo(self) -> None:
        if not self.redoable:
            raise CitySimError("There is nothing to redo.")
        self._return("Redone", self.redoable.pop(), self.undoable)

    def _return(self, done: str, moment: Moment, way_back: list[Moment]) -> None:
        left, name = self.city.moment, self.city.branch.name

        def arrive() -> None:
            way_back.append(left)
            self._arrive(f"{done}: it is {clock.time_text(moment.tick)}. What you left is kept as {name}.")

        self._slowly("Rewinding…", partial(self.change, partial(self.city.go_to, moment)), arrive)

    @property
    def shows_the_past(self) -> bool:
        return self._preview is not None

    def _show_the_past(self, tick: int) -> None:
        if tick >= self.city.tick or self.city.world.population > MOST_RESIDENTS_TO_PREVIEW:
            self._preview = None
        elif self._preview is None or self._preview.tick != tick:
            with self.telling_errors():
                self._preview = self.city.past(tick)
        self._drop_what_does_not_exist()

    def look_back(self, tick: int) -> None:
        """At once, so that the camera can be aimed at what was there."""
        self.scrub_tick = min(max(tick, 0), self.present.tick)
        if not self.busy:
            self._show_the_past(self.scrub_tick)

    def _drop_what_does_not_exist(self) -> None:
        """The past, or another branch, may lack whoever is selected."""
        world = self.world
        if (self.selected or 0) >= world.population or (self.selected_place or 0) >= len(Places(world)):
            self.select()

    def cancel_scrub(self) -> None:
        self.scrub_tick = self._preview = None

    def finish_scrub(self, at_an_event: bool) -> None:
        tick, left = self.scrub_tick, self.city.branch.name
        self.cancel_scrub()
        if tick is not None and (tick < self.city.tick or at_an_event):
            done = f"Rewound to {clock.time_text(tick)}. The old future is kept as {left}."
            self._travel("Rewinding…", partial(self.city.rewind, tick), partial(self._arrive, done))

    def switch_branch(self, name: str) -> None:
        switch = partial(self.city.switch_branch, name)
        self._travel(f"Switching to {name}…", switch, partial(self._arrive, f"Now on {name}."))

    def go_to_state(self, name: str) -> None:
        go = partial(self.city.go_to_state, name)
        self._travel(f"Going to {name}…", go, partial(self._arrive, f"Back at {name}."))
