"""What has happened to the town."""

from citysim_app.ui.page import Page
from citysim_app.ui.town_tab import Tab
from citysim_app.world import clock
from citysim_app.world.town_view import Town


class ChronicleTab(Tab):
    def _write(self, page: Page, town: Town) -> None:
        for entry in town.chronicle(200):
            page.text(entry.text, label=clock.time_text(entry.tick))
        if not page.rows:
            page.note("Nothing of note has happened yet.")
