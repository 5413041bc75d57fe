"""Offers, once, to fetch the larger model that writes better."""

from functools import cache, partial

from citysim_app.engine import readers
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import BUTTON_HEIGHT, Canvas
from citysim_app.ui.drawing.lettering import wrapped
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.playing.play import Play

WIDEST, NARROWEST, PADDING = 400, 280, 12
TITLE = "Give residents a better voice?"
OFFER = (
    "A larger model writes truer thoughts and talk, though more slowly. It is a 1.9 GB download (6.2 GB if "
    "it has to be converted) and takes 2.5 GB of memory. The town runs on meanwhile."
)


class VoiceOffer:
    def __init__(self, play: Play) -> None:
        self._play = play
        # It looks at the disk.
        self._is_worth_it = cache(readers.large_is_worth_offering)
        self.box: Box | None = None

    def _decline(self) -> None:
        self._play.tell(f"{self._play.thinking.name} goes on writing. You can choose another voice in Minds.")
        self._play.change_settings(voice_offered=True)

    def draw(self, canvas: Canvas, area: Box) -> None:
        """In the bottom left corner of the area, once the first model is at work."""
        play, thinking, self.box = self._play, self._play.thinking, None
        if play.settings.voice_offered or not (
            thinking.ready and self._is_worth_it(thinking.spec, thinking.chosen_voice)
        ):
            return
        width = min(WIDEST, area.width)
        text_height = len(wrapped(OFFER, theme.LIST, width - 2 * PADDING)) * theme.LIST.line_height
        height = text_height + BUTTON_HEIGHT + 2 * PADDING + 32
        if play.scrub_tick is not None or width < NARROWEST or height > area.height:
            return
        self.box = box = Box(area.x, area.bottom - height, width, height)
        canvas.card("voice offer", box)
        x = box.x + PADDING
        canvas.text(TITLE, x, box.y + PADDING, theme.STRONG)
        y = canvas.paragraph(OFFER, x, box.y + PADDING + 24, width - 2 * PADDING, theme.LIST) + 8
        tip = "SmolLM3-3B, from Hugging Face. It runs on this computer"
        x = canvas.button("Download it", x, y, partial(play.swap_voice, "large"), primary=True, tip=tip)
        canvas.button("No thanks", x + 4, y, self._decline, tip="You will not be asked again")
