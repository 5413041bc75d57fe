"""What was said in a chat or a scene, or the offer to hear it."""

from functools import partial

from citysim_app.ui.drawing import theme
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.page import Page
from citysim_app.world.residents.memory import Line
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

FONT = theme.Font(13, "Italic")
YOURS = {"model": "", "user": " (rewritten by you)", "recited": " (the game's words)"}
OFFER = "Hear what was said"


def quoted(world: World, line: Line) -> str:
    return f"{wording.given_name(world, line.speaker)}: “{line.text}”{YOURS[line.source]}"


def offer(page: Page, play: Play, conversation: int, tick: int, pair: tuple[int, ...], indent: int) -> None:
    if conversation in play.late_words.in_hand:
        page.note("Putting it into words…", indent)
    elif play.thinking.service:
        hear = partial(play.when_free, partial(play.hear, conversation, tick, pair))
        with page.clicking(f"hear {conversation}", hear, "The model writes it from what was true then"):
            page.text(OFFER, theme.LINK, theme.SMALL, indent=indent)
