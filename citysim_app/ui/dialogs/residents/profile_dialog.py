"""Editing a resident's profile."""

from dataclasses import dataclass
from functools import partial

from citysim_app.errors import CitySimError
from citysim_app.ui.dialogs.residents import persona_forms
from citysim_app.ui.dialogs.residents.persona_forms import PREVIEW_WIDTH
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.commands import EditProfile
from citysim_app.world.commands.people import LOOKS_PREFIX
from citysim_app.world.residents import demeanour

ROW, LABEL_WIDTH, PRIVACY_WIDTH = 36, 110, 70
TABS = "Profile", "Looks", "Manner"


@dataclass
class Entry:
    field: TextField
    private: bool
    saved: tuple[str, bool]

    def toggle_privacy(self) -> None:
        self.private = not self.private


class Profile(Dialog):
    size = 680, 570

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
        manner = own.pop(demeanour.FIELD, ("", False))
        self._manner = Entry(persona_forms.manner_field(self._save, manner[0]), manner[1], manner)
        self._tab, self._chosen_looks = TABS[0], dict[str, str]()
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
        named = [
            (entry.field.name, entry) for entry in (*self._basics, *self._traits, self._manner, *self._own)
        ]
        if self._new_name.text.strip():
            named.append((self._new_name.text, self._new))
        for name, entry in named:
            if (now := (entry.field.text, entry.private)) != entry.saved:
                self._play.do(EditProfile(resident=self._resident, field=name, value=now[0], private=now[1]))
                entry.saved = now
        for feature, option in self._chosen_looks.items():
            self._play.do(EditProfile(resident=self._resident, field=LOOKS_PREFIX + feature, value=option))
        self._play.tell(f"Saved the profile of {self._play.city.resident(self._resident).name}.")
        self._close()

    def _turn_to(self, canvas: Canvas, tab: str) -> None:
        self._tab, canvas.focus = tab, {"Profile": self.field, "Manner": self._manner.field}.get(tab)

    def _content(self, canvas: Canvas, area: Box) -> None:
        canvas.tabs(TABS, self._tab, area._replace(height=26), partial(self._turn_to, canvas), theme.STRONG)
        who = self._play.city.resident(self._resident)
        page, note = area._replace(y=area.y + 40, height=area.height - 80), ""
        if self._tab == "Looks":
            shown = who.looks | self._chosen_looks
            persona_forms.looks_form(canvas, page, shown, who.age, self._chosen_looks.__setitem__)
            persona_forms.preview(canvas, page.right - PREVIEW_WIDTH, page.y, shown, who.age)
        elif self._tab == "Manner":
            persona_forms.manner_form(canvas, page, self._manner.field, who.age)
            note = f"Now: {who.manner}"
        else:
            self._scroller.draw(canvas, page, self._write)
            note = "Others can know a public field. Empty a field of your own to remove it."
        canvas.note(note, area.x, area.bottom - 22, area.width - 100)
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
