"""The world as a file and a set of rules: its facts and checks, constants, prompts and kinds of event."""

import time
from functools import partial
from pathlib import Path

from citysim_app import outputs
from citysim_app.files import read_text
from citysim_app.minds.prompts import templates
from citysim_app.ui.dialogs.file_chooser import choose_file
from citysim_app.ui.dialogs.worlds.constants_tab import ConstantsTab
from citysim_app.ui.dialogs.worlds.exporting import save_as
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing.side_job import SideJob
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.words import counted, duration, sentence
from citysim_app.world.state import wording

MOST_LINES = 200
CHECKS = (
    ("Verify", "Verifying", "Replay every branch and compare hashes"),
    ("Audit", "Auditing", "Look for errors in all of this branch's past"),
)
FACTS = {
    "time": "Time",
    "tick": "Tick",
    "residents": "Residents",
    "seed": "Seed",
    "branch": "Branch",
    "format": "File format",
    "state_hash": "State hash",
}


class ThisWorld(Dialog):
    size = 720, 560

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self.title, self._tab = self._play.city.path.stem, "Facts and checks"
        self._constants = ConstantsTab(self._play)
        self._pages = {
            "Facts and checks": self._facts,
            "Prompts": self._prompts,
            "Kinds of event": self._events,
        }
        self._info: tuple[int, dict[str, object]] | None = None

    def _show(self, canvas: Canvas, tab: str) -> None:
        self._tab, canvas.focus = tab, self._constants.query if tab == "Constants" else None
        self._scroller.to_top()

    def scroll(self, notches: int) -> None:
        (self._constants.scroller if self._tab == "Constants" else self._scroller).scroll(notches)

    def _content(self, canvas: Canvas, area: Box) -> None:
        first, *others = self._pages
        names, job = (first, "Constants", *others), SideJob.latest
        strip = area._replace(y=area.y - 6, height=28)
        canvas.tabs(names, self._tab, strip, partial(self._show, canvas), theme.BODY)
        below = Box(area.x, area.y + 34, area.width, area.height - 34)
        if self._tab == "Constants":
            self._constants.draw(canvas, below)
        else:
            key = self._tab, self._play.edits, self._play.busy, job, job and job.done
            self._scroller.draw(canvas, below, self._pages[self._tab], key)

    def _facts(self, page: Page) -> None:
        play, job = self._play, SideJob.latest
        # The hash of a large world takes a while, and cannot be taken in the middle of a tick.
        if not play.busy and (self._info is None or self._info[0] != play.edits):
            self._info = play.edits, play.city.info()
        page.fact("File", str(play.city.path))
        if self._info:
            info = self._info[1]
            for key, label in FACTS.items():
                page.fact(label, sentence(str(info[key])) if key == "time" else str(info[key]))
            counts, cents = info["decisions"], info["money_total"]
            if isinstance(counts, dict) and isinstance(cents, int):
                page.fact("Decisions", ", ".join(f"{count:,} {source}" for source, count in counts.items()))
                page.fact("Money", f"{wording.money(cents)} in all accounts, the outside world's too")
        page.heading("Checks")
        if job and not job.done:
            page.buttons([("Stop", job.stop, False)])
            page.beside(partial(self._progress, job), 60)
            return
        page.buttons(
            (name, partial(SideJob, play, doing, name.lower(), [], str), False, tip)
            for name, doing, tip in CHECKS
        )
        if job and job.path == play.city.path:
            for line in reversed(job.text.splitlines()[-MOST_LINES:]):
                page.text(line, theme.BAD if job.failed else theme.TEXT)
                page.gap(3)
        else:
            page.note("A check works on a copy, so you can close this and play on.")

    def _progress(self, job: SideJob, canvas: Canvas, x: float, y: float) -> None:
        canvas.text(f"{job.doing}, for {time.monotonic() - job.begun:.0f} s", x, y + 6, colour=theme.ACCENT)

    def _set_prompts(self, text: str, outcome: str) -> None:
        self._play.change(partial(self._play.city.set_prompts, text))
        self._play.tell(outcome)

    def _load_prompts(self, path: Path) -> None:
        text = read_text(path, templates.LARGEST_FILE, "a TOML file of prompts")
        self._set_prompts(text, f"This world now uses the prompts in {path.name}.")

    def _prompts(self, page: Page) -> None:
        interface, city = self._interface, self._play.city

        def save(name: str, text: str) -> Action:
            def write(path: Path, force: bool) -> None:
                outputs.write({path: text}, force=force)

            return partial(save_as, interface, f"Save the {name}", sentence(name), ".toml", write)

        page.text(
            "Save the default prompts, edit that file, and load it here. It may hold only what you change. "
            "The world keeps a copy, for all of its branches."
        )
        page.gap(10)
        load = partial(choose_file, interface, "A file of prompts", (".toml",), self._load_prompts)
        defaults = save("default prompts", templates.default_text())
        buttons: dict[str, Action] = {"Save the defaults": defaults, "Load prompts": load}
        if city.prompts:
            buttons["Save these"] = save(f"prompts of {city.path.stem}", city.prompts)
            buttons["Use the defaults"] = partial(
                self._set_prompts, "", "This world uses the default prompts."
            )
        page.buttons((name, action, False) for name, action in buttons.items())
        page.heading("This world's own")
        for line in city.prompts.splitlines()[:MOST_LINES] or ["None: it uses the defaults."]:
            page.text(line, theme.MUTED if line.startswith("#") else theme.TEXT)

    def _add_events(self, path: Path) -> None:
        added: list[str] = []
        self._play.change(lambda: added.extend(self._play.city.add_events(path)))
        self._play.tell(f"Added {counted(len(added), 'kind')} of event. Start one under Events.")

    def _events(self, page: Page) -> None:
        page.text(
            "Kinds of your own come from a TOML file, as docs/events.md describes, and join this branch."
        )
        page.gap(10)
        add = partial(choose_file, self._interface, "A file of events", (".toml",), self._add_events)
        page.buttons([("Add from a file", add, False)])
        page.heading("Newest first")
        for kind in reversed(self._play.world.rules.events):
            news = wording.fill(kind.news, "a place", cause="a grievance")
            page.fact(kind.label, f"{sentence(news)} ({duration(kind.minutes)})")
