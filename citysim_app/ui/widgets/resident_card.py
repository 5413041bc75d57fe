"""A resident in a list: portrait, name and a line or two about them."""

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.lettering import wrapped
from citysim_app.ui.drawing.theme import Box, Colour
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.portraits import Portrait
from citysim_app.world.state.world import World
from citysim_app.world.views.resident import Resident

HEIGHT, BESIDE_FACE, ROOM_FOR_A_BUTTON = 62, 64, 46


def add_card(
    page: Page, world: World, who: Resident, text: str, action: Action, colour: Colour = theme.MUTED
) -> None:
    face, room = Portrait(world, who.id), page.width - BESIDE_FACE - ROOM_FOR_A_BUTTON
    first, *rest = wrapped(text, theme.SMALL, room)
    detail = f"{who.age}, {who.occupation}" if who.present else ""

    def paint(canvas: Canvas, x: float, y: float) -> None:
        box, left = Box(x, y, page.width, HEIGHT - 4), x + BESIDE_FACE
        canvas.rounded(box, theme.RULE if box.contains(*canvas.mouse) else theme.BACKDROP)
        face.draw(canvas, x + 4, y + 3, 3)
        end = canvas.text(who.name, left, y + 4, theme.STRONG, width=room)
        canvas.note(detail, end + 8, y + 6, max(left + room - end - 8, 0))
        for number, line in enumerate((first, " ".join(rest))):
            canvas.text(line, left, y + 23 + 15 * number, theme.SMALL, colour, room)
        canvas.clickable(who.name, box, action)

    page.add(HEIGHT, paint)
