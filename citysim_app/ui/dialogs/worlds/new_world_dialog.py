"""Everything that `citysim new` takes, as a form."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from citysim_app.engine import library
from citysim_app.engine.beginnings import DEFAULT_RESIDENTS
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.scenarios import Scenario
from citysim_app.scenarios.parameters import LONGEST_TEXT as LONGEST_PARAMETER
from citysim_app.ui.dialogs.file_chooser import choose_file
from citysim_app.ui.dialogs.worlds import scenario_files
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import shortened
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import LONGEST_NAME, Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing import world_keeping
from citysim_app.ui.widgets import form
from citysim_app.ui.widgets.page import Page, Panes
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import sentence

FREE_PLAY = "Free play"
ABOUT_FREE_PLAY = "A town left to itself, until you meddle. Nothing is scripted, and it never ends."
POPULATIONS = 25, 100, 1000, 10_000
# A larger town, or one from files, takes long enough to be built backstage.
MOST_BUILT_AT_ONCE = 500
MAPS = ".tmx", ".tmj", ".json"
PEOPLE = ".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".ndjson"
# For each: its label, what stands in for a file, that choice's tip, and the suffixes.
FILES = {
    "map_file": ("Map", "Built in", "The usual town, or a generated city for more than 100", MAPS),
    "people_file": ("People", "Generated", "Or a spreadsheet of residents, or personas in JSON", PEOPLE),
    "codebook": ("Codebook", "None", "Or a TOML file that explains the people file", (".toml",)),
}


def _number(field: TextField, example: str) -> int | None:
    text = field.text.strip()
    if re.fullmatch(r"[0-9]+|[0-9]{1,3}([, _][0-9]{3})+", text):
        return int(re.sub(r"[, _]", "", text))
    if text:
        raise CitySimError(
            f"{text!r} will not do for the {field.name}. Use a whole number, such as {example}."
        )
    return None


def _constants(text: str) -> dict[str, str]:
    pairs = [part.partition("=") for part in re.sub(r"\s*=\s*", "=", text).split()]
    if not all(name and value for name, _, value in pairs):
        raise CitySimError("Write each constant as NAME=VALUE, with spaces between: days_per_year=28.")
    return {name: value.rstrip(",;") for name, _, value in pairs}


class NewWorld(Dialog):
    title = "New world"
    size = 900, 560

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        interface.photograph()
        self._scenarios = {name: Scenario.load(name) for name in Scenario.built_in()}
        self._chosen: str | None = None
        self._files: dict[str, Any] = {}
        self._parameters: list[TextField] = []
        self._model, self._models = self._play.thinking.model, form.models(self._play.thinking.model)
        usual_name = library.unused_path().stem
        self.field = self._name = TextField("name", usual_name, self._create, "", LONGEST_NAME)
        self._population = TextField("population", str(DEFAULT_RESIDENTS), self._create, longest=12)
        self._seed = TextField("seed", "Any", self._create, longest=20)
        self._constants = TextField("constants", "None changed. For example: days_per_year=28", self._create)
        self._panes = Panes((230, self._write_scenarios), (600, self._write_form))

    @property
    def _scenario(self) -> Scenario | None:
        return self._scenarios[self._chosen] if self._chosen else None

    def _choose_scenario(self, source: str | None) -> None:
        self._chosen = source
        scenario = self._scenario
        self._parameters = [
            TextField(name, str(value), self._create, str(value), LONGEST_PARAMETER)
            for name, value in (scenario.parameters if scenario else {}).items()
        ]
        self._population.hint = str((scenario and scenario.residents) or DEFAULT_RESIDENTS)
        self._name.hint = world_keeping.path_for_new(scenario).stem

    def _add_scenario(self, path: Path, scenario: Scenario) -> None:
        self._scenarios[str(path)] = scenario
        self._choose_scenario(str(path))

    def _set_file(self, use: str, path: Path | None) -> None:
        self._files = {key: file for key, file in (self._files | {use: path}).items() if file}
        if "people_file" not in self._files:
            self._files.pop("codebook", None)

    def _create(self) -> None:
        play, files = self._play, self._files
        typed = [(field, field.text.strip()) for field in self._parameters]
        parameters = {field.name: text for field, text in typed if text not in ("", field.hint.strip())}
        scenario = Scenario.load(self._chosen, parameters) if self._chosen else None
        path = library.path_for(self._name.text.strip() or self._name.hint)
        if path.exists():
            raise CitySimError(f"There is already a world called {path.stem}. Choose another name.")
        residents = None if "people_file" in files else _number(self._population, "100")
        seed = _number(self._seed, "7")
        make = partial(
            (scenario or City).create,
            path,
            residents=residents,
            seed=world_keeping.any_seed() if seed is None else seed,
            **files,
            constants=world_keeping.constants_for_new(scenario) | _constants(self._constants.text),
        )
        is_large = (residents or int(self._population.hint)) > MOST_BUILT_AT_ONCE
        slow = bool(is_large or files or (scenario and scenario.inputs))
        world_keeping.begin(play, make, slow=slow, then=self._arrive)

    def _arrive(self) -> None:
        self._interface.close_dialogs()
        if self._model != self._play.thinking.model:
            self._play.swap_model(self._model)

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._panes.draw(canvas, area._replace(height=area.height - 38), (self._chosen, *self._files.items()))
        y = area.bottom - 30
        choose = partial(scenario_files.choose, self._interface, (".toml", ".py"), self._add_scenario)
        canvas.button("Scenario from a file…", area.x, y, choose, tip="One of your own, in TOML or Python")
        label, tip = "Create the world", "The open world is saved first"
        x = area.right - button_width(label, "play")
        canvas.button(label, x, y, self._create, icon="play", primary=True, tip=tip)

    def _write_scenarios(self, page: Page) -> None:
        def paint(source: str | None, title: str, canvas: Canvas, x: float, y: float) -> None:
            choose = partial(self._choose_scenario, source)
            canvas.choice(title, Box(x, y, page.width, 30), choose, source == self._chosen)

        page.heading("Scenario")
        page.add(32, partial(paint, None, FREE_PLAY))
        for source, scenario in self._scenarios.items():
            page.add(32, partial(paint, source, scenario.title))

    def _write_form(self, page: Page) -> None:
        def text_row(label: str, field: TextField, tip: str, width: float) -> None:
            form.row(page, label, lambda canvas, x, y: field.draw(canvas, x, y, width, tip))

        scenario, room = self._scenario, page.width - form.LABEL_WIDTH
        page.text(scenario.title if scenario else FREE_PLAY, theme.ACCENT, theme.FIGURE)
        page.gap(2)
        page.text(scenario.description if scenario else ABOUT_FREE_PLAY)
        page.gap(14)
        text_row("Name", self._name, "Also the name of its file", 280)
        if "people_file" not in self._files:
            form.row(page, "Population", self._population_row)
        for use in FILES if "people_file" in self._files else ("map_file", "people_file"):
            form.row(page, FILES[use][0], partial(self._file_row, use))
        text_row("Seed", self._seed, "The same seed and choices found the same town", 110)
        form.row(page, "Model", self._model_row)
        text_row("Constants", self._constants, "As `citysim configure` lists them", room)
        if self._parameters:
            page.heading("The scenario's parameters")
        for field in self._parameters:
            text_row(sentence(field.name.replace("_", " ")), field, "Leave it empty for the usual", room)

    def _model_row(self, canvas: Canvas, x: float, y: float) -> None:
        form.choices("Model", self._models, self._model, partial(setattr, self, "_model"), canvas, x, y)

    def _population_row(self, canvas: Canvas, x: float, y: float) -> None:
        field = self._population
        field.draw(canvas, x, y, 110, "Up to a million, if memory allows")
        offered = [(f"{count:,}", str(count), "") for count in POPULATIONS]
        form.choices("Population", offered, field.text or field.hint, field.set, canvas, x + 118, y)

    def _file_row(self, use: str, canvas: Canvas, x: float, y: float) -> None:
        (label, usual, tip, suffixes), path = FILES[use], self._files.get(use)
        if self._scenario and use.removesuffix("_file") in self._scenario.inputs:
            usual, tip = "The scenario's", "The file that the scenario names"
        clear = partial(self._set_file, use, None)
        x = canvas.button(f"usual {label}", x, y, clear, label=usual, tip=tip, on=path is None)
        take = partial(self._set_file, use)
        choose = partial(choose_file, self._interface, f"{label}: choose a file", suffixes, take)
        name = shortened(path.name, theme.BODY, 300) if path else "From a file…"
        canvas.button(f"{label} file", x, y, choose, label=name, tip=" ".join(suffixes), on=path is not None)
