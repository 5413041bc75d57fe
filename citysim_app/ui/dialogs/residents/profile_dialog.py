"""Editing a resident's profile."""

from dataclasses import dataclass
from functools import partial

from citysim_app.errors import CitySimError
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.commands import EditProfile

ROW, LABEL_WIDTH, PRIVACY_WIDTH = 36, 110, 70


@dataclass
class Entry:
    field: TextField
    private: bool
    saved: tuple[str, bool]

    def toggle_privacy(self) -> None:
        self.private = not self.private


class Profile(Dialog):
    size = 680, 470

    def __init__(self, interface: Interface, close: Action, *, resident: int) -> None:
        super().__init__(interface, close)
        who, self._resident = self._play.city.resident(resident), resident
        self.title = f"Edit {who.name}"
        self._basics = [
            self._entry(*pair) for pair in (("name", who.name), ("age", str(who.age)), ("goal", who.goal))
        ]
        self._traits = [self._entry(trait, str(score)) for trait, score in who.trait_scores.items()]
        own = {"backstory": ("", True)} | {
            name: (text, private)
            for private in (False, True)
            for name, text in who.fields(private=private).items()
        }
        self._own = [self._entry(name, *saved) for name, saved in own.items()]
        self._new_name = TextField("new field", "New field", self._save, longest=30)
        self._new = self._entry("new text", "")
        self.field = self._basics[0].field

    def _entry(self, name: str, text: str, private: bool = False) -> Entry:
        return Entry(TextField(name, "", self._save, text), private, (text, private))

    def _save(self) -> None:
        """A value that is refused leaves the dialog open; those before it have been saved."""
        if self._new.field.text.strip() and not self._new_name.text.strip():
            raise CitySimError("The new field has no name. Give it one, such as hobby.")
        named = [(entry.field.name, entry) for entry in (*self._basics, *self._traits, *self._own)]
        if self._new_name.text.strip():
            named.append((self._new_name.text, self._new))
        for name, entry in named:
            if (now := (entry.field.text, entry.private)) != entry.saved:
                self._play.do(EditProfile(resident=self._resident, field=name, value=now[0], private=now[1]))
                entry.saved = now
        self._play.tell(f"Saved the profile of {self._play.city.resident(self._resident).name}.")
        self._close()

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._scroller.draw(canvas, area._replace(height=area.height - 40), self._write)
        note = "Others can know a public field. Empty a field of your own to remove it."
        canvas.note(note, area.x, area.bottom - 22)
        canvas.button("Save profile", area.right - 92, area.bottom - 30, self._save, primary=True)

    def _write(self, page: Page) -> None:
        for entry in self._basics:
            page.add(ROW, partial(self._row, entry, page.width))
        page.heading("Traits, from 0 to 100")
        page.add(ROW + 18, partial(self._trait_row, page.width))
        page.heading("Fields of your own")
        for entry in (*self._own, self._new):
            page.add(ROW, partial(self._row, entry, page.width - PRIVACY_WIDTH))
            page.beside(partial(self._privacy, entry, page.width))

    def _row(self, entry: Entry, width: float, canvas: Canvas, x: float, y: float) -> None:
        if entry is self._new:
            self._new_name.draw(canvas, x, y, LABEL_WIDTH - 6)
        else:
            canvas.text(entry.field.name.capitalize(), x, y + 6, width=LABEL_WIDTH - 6)
        entry.field.draw(canvas, x + LABEL_WIDTH, y, width - LABEL_WIDTH)

    def _privacy(self, entry: Entry, width: float, canvas: Canvas, x: float, y: float) -> None:
        label = "Private" if entry.private else "Public"
        name = f"{entry.field.name} privacy"
        canvas.button(name, x + width - PRIVACY_WIDTH + 6, y, entry.toggle_privacy, label=label)

    def _trait_row(self, width: float, canvas: Canvas, x: float, y: float) -> None:
        step = (width + 8) // len(self._traits)
        for number, entry in enumerate(self._traits):
            canvas.text(entry.field.name.capitalize(), x + number * step, y, theme.SMALL)
            entry.field.draw(canvas, x + number * step, y + 18, step - 8)
