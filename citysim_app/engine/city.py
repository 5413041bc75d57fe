"""The door to a world: making one, asking about it and acting on it."""

import contextlib
import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Self

import numpy as np

from citysim_app import maps
from citysim_app.engine import beginnings
from citysim_app.engine.adapters import Adapters
from citysim_app.engine.answers import Answers
from citysim_app.engine.event_files import read_events
from citysim_app.engine.explanations import Decision, decisions_of
from citysim_app.engine.model_records import ModelRecords
from citysim_app.engine.outcome.inquiry import Inquiry, Outcome
from citysim_app.engine.stored_world import StrPath
from citysim_app.errors import CitySimError, odd_values_refused
from citysim_app.history import packing, verifying
from citysim_app.history.archive import Archive, Branch
from citysim_app.history.database import Database
from citysim_app.history.recorder import Recorder, fact_statement
from citysim_app.maps import limits
from citysim_app.minds.prompts import templates
from citysim_app.world.commands import (
    DefineEvents,
    Effect,
    Happen,
    MoveIn,
    Newcomer,
    News,
    StartEvent,
    Whisper,
)
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.money import ledger
from citysim_app.world.rules.catalogue import TALKING_AGE
from citysim_app.world.space import places
from citysim_app.world.state.checks import check_place, check_resident, clean_text
from citysim_app.world.state.world import World
from citysim_app.world.views import developments, live_figures
from citysim_app.world.views.developments import Development, Watch
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.lives import chosen_arcs
from citysim_app.world.views.lives.arcs import Arc
from citysim_app.world.views.place import Place
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.search import search
from citysim_app.world.views.town import Town

DEFAULT_SEED = 1


class City(ModelRecords):
    """Use `create` or `open`, and `close` when done; it is also a context manager."""

    def __init__(self, archive: Archive, world: World, recorder: Recorder) -> None:
        super().__init__(archive, world, recorder)
        # Of a city just created: how its people file was read, and what its maker should check.
        self.people_summary: list[str] = []
        self.notices: list[str] = []
        self.answers = Answers(self)
        self.adapters = Adapters(self)

    @classmethod
    def create(
        cls,
        path: StrPath,
        *,
        residents: int | None = None,
        seed: int = DEFAULT_SEED,
        map_file: StrPath | None = None,
        people_file: StrPath | None = None,
        codebook: StrPath | None = None,
        constants: Mapping[str, object] | None = None,
    ) -> Self:
        """With the people of a CSV, xlsx or JSON file, or with that many generated ones: 100 unless told.

        Without a map file: the default town or, for more residents than it is made for, a generated one.
        """
        people, summary, notices = beginnings.people_for(residents, people_file, codebook)
        chosen = beginnings.constants_for(people, seed, map_file, constants or {})
        archive = Archive(Database(Path(path), writable=True, new=True))
        try:
            town, world = beginnings.found(people, seed, chosen, map_file)
            facts = {"scenery": packing.pack(vars(town.scenery)), "founding_residents": world.population}
            recorder = Recorder(archive, Branch(1, "main", None, 0, 0), applied=0)
            recorder.begin(world, [fact_statement(*fact) for fact in facts.items()])
            archive.database.publish()
            city = cls(archive, world, recorder)
            city.people_summary, city.notices = summary, notices
            return city
        except BaseException:
            archive.database.close()
            raise

    def resident(self, resident: int) -> Resident:
        return Resident(self.world, resident)

    def place(self, place: int | str) -> Place:
        """By number or name. A kind gives the largest of that kind. Only a number finds a demolished one."""
        if isinstance(place, str):
            is_number = re.fullmatch(r"[0-9]{1,18}", place) and place not in Places(self.world).name
            place = int(place) if is_number else places.find(self.world, place)
        check_place(self.world, place)
        return Place(self.world, place)

    @property
    def town(self) -> Town:
        return Town(self.world)

    def info(self) -> dict[str, object]:
        totals = live_figures.tally(self.world)
        return {
            "format": self.archive.database.format,
            "tick": self.tick,
            "time": clock.date_text(self.tick),
            "residents": len(self.world.living),
            "seed": self.world.seed,
            "state_hash": self.state_hash,
            "branch": self.branch.name,
            "branches": [branch.name for branch in self.branches],
            "decisions": live_figures.by_source(totals.decisions),
            "free_choices": live_figures.by_source(totals.free_choices),
            "recomputed": self.arrival_note or None,
            "money_total": ledger.total(self.world),
        }

    def scenery(self) -> maps.Scenery:
        arrays = packing.unpack(self.archive.fact("scenery", bytes))
        if not _is_art_for(self.world, arrays):
            raise packing.DamagedError("its map art is incomplete, or of another map")
        return maps.Scenery(**arrays)

    def start_event(
        self,
        kind: str,
        *,
        place: int | str | None = None,
        tile: tuple[int, int] | None = None,
        strength: int = 100,
        minutes: int | None = None,
    ) -> int:
        """Returns the id of its story."""
        place_id = None if place is None else self.place(place).id
        return self._tell(
            StartEvent(kind=kind, place=place_id, tile=tile, strength=strength, minutes=minutes)
        )

    def add_events(self, path: StrPath) -> list[str]:
        """Add the kinds of event in a TOML file to this branch's catalogue. Returns their keys."""
        self.check_writable()
        kinds = read_events(Path(path))
        try:
            self.do(DefineEvents(events=kinds))
        except CitySimError as error:
            raise CitySimError(f"{path}: {error}") from error
        return [kind.key for kind in kinds]

    def tell_news(
        self,
        text: str,
        *,
        to: Iterable[int] | None = None,
        truth: bool | None = None,
        refutes: int | None = None,
        effects: Iterable[Effect] | None = None,
    ) -> int:
        """To everyone unless `to` says whom. With no `effects`, a model reads it. Returns its story's id."""
        hearers = None if to is None else tuple(to)
        news = News(text=clean_text(text), to=hearers, truth=truth, refutes=refutes, effects=_listed(effects))
        if news.to and all(self.resident(who).age < TALKING_AGE for who in news.to):
            raise CitySimError(f"Nobody under {TALKING_AGE} understands news. Tell it to someone older.")
        return self._tell(news)

    def happen(self, text: str, effects: Iterable[Effect]) -> int:
        """Makes it so. Returns the id of its story."""
        return self._tell(Happen(text=clean_text(text), effects=tuple(effects)))

    def whisper(
        self, resident: int, text: str, *, goal: bool = False, effects: Iterable[Effect] | None = None
    ) -> int:
        return self._tell(
            Whisper(resident=resident, text=clean_text(text), goal=goal, effects=_listed(effects))
        )

    def _tell(self, command: News | Happen | Whisper | StartEvent) -> int:
        # What it sets off may begin further stories.
        story = len(Stories(self.world))
        self.do(command)
        return story

    def move_in(
        self, people: Iterable[Newcomer], *, home: int | str | None = None, couple: bool = True
    ) -> list[int]:
        """One household of your own. Returns their ids."""
        first, place = self.world.population, None if home is None else self.place(home).id
        self.do(MoveIn(people=tuple(people), home=place, couple=couple))
        return list(range(first, self.world.population))

    @odd_values_refused("list those stories")
    def arcs(
        self, *, resident: int | None = None, only_open: bool = False, best: int | None = None
    ) -> list[Arc]:
        """The stories that the town has made: oldest first or, with `best`, the most interesting first."""
        return chosen_arcs.chosen(self.world, resident=resident, only_open=only_open, best=best)

    def outcome(
        self,
        story: int,
        *,
        minutes: int | None = None,
        progress: Callable[[float], None] = lambda share: None,
    ) -> Outcome:
        """What came of a story that a user began, in its first day unless told. It changes nothing."""
        return Inquiry(self, story, minutes).run(progress)

    def developments(self, since_tick: int = 0) -> list[Development]:
        return developments.since(self.world, since_tick)

    def worth_watching(self, count: int = 8) -> list[Watch]:
        return developments.worth_watching(self.world, count)

    def search(self, query: str) -> list[int]:
        return search(self.world, query)

    @odd_values_refused("explain those decisions")
    def why(
        self,
        resident: int,
        *,
        until_tick: int | None = None,
        count: int = 10,
        names_from: World | None = None,
    ) -> list[Decision]:
        """A resident's latest decisions, newest first. In a large city, only if the journal follows them."""
        check_resident(self.world, resident)
        self.flush()
        until_tick = self.tick if until_tick is None else max(min(until_tick, self.tick), 0)
        return decisions_of(
            self.archive,
            self.branch,
            names_from or self.world,
            templates.load(self.prompts),
            resident,
            until_tick,
            count,
        )


def _listed(effects: Iterable[Effect] | None) -> tuple[Effect, ...] | None:
    return None if effects is None else tuple(effects)


def verify(path: StrPath) -> verifying.Verdict:
    with contextlib.closing(Database(Path(path), writable=False)) as database:
        return verifying.verify(Archive(database))


def _is_art_for(world: World, arrays: Mapping[str, Array]) -> bool:
    if arrays.keys() != {field.name for field in dataclasses.fields(maps.Scenery)}:
        return False
    tiles, grids = arrays["tiles"], [arrays[name] for name in ("ground", "above", "roofs", "glow")]
    side = tiles.shape[1] if tiles.ndim == 4 else 0
    return (
        0 < side <= limits.MAX_TILE_PIXELS
        and tiles.shape[1:] == (side, side, 4)
        and tiles.dtype == arrays["light_radius"].dtype == np.uint8
        and {grid.shape for grid in (*grids, arrays["light_radius"])} == {(world.height, world.width)}
        and all(grid.dtype == np.int32 and 0 <= grid.min() <= grid.max() < len(tiles) for grid in grids)
    )
