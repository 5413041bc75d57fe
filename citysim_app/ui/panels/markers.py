"""Where the stories under way are: a marker at each place or resident, and a badge for the whole town."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from citysim_app.ui.dialogs.news_dialog import News
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.lettering import shortened, width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.kinds import icon_of_effect
from citysim_app.ui.widgets.words import duration, sentence
from citysim_app.world.core.clock import HOUR
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.lives.goings_on import GoingOn

HEIGHT, STEM, GAP, WIDEST, WIDEST_BADGE = 24, 6, 4, 250, 170
MOST_MARKERS, MOST_OF_A_KIND = 16, 6
# After that, and from afar, only the icon is left. Pointing at it gives the words.
WORDY_MINUTES, WORDS_FROM_ZOOM = 4 * HOUR, 6
OVER_THE_HEAD, OVER_THE_MIDDLE = 1.75, 2.8
# For the rail and the faces down the map's sides.
SIDE = 52
FILL: theme.Colour = (24, 22, 33, 236)
Point = tuple[object, float, float]


def _icon(each: GoingOn) -> str:
    return icon_of_effect(each.kind, each.key, each.strength)


class Markers:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._play, self._scene = interface, interface.play, interface.scene
        self._view: tuple[list[GoingOn], object] | None = None
        self._at_places: dict[int, list[Point]] = {}

    def _time(self, each: GoingOn) -> str:
        now = self._play.world.tick
        return (
            f"in {duration(each.start_tick - now)}"
            if each.start_tick > now
            else f"{duration(each.end_tick - now)} left"
        )

    def _click(self, canvas: Canvas, name: str, each: GoingOn, box: Box) -> None:
        """With a tool in hand, a click is for the map."""
        if self._play.tool:
            return
        tip = ""
        if box.contains(*canvas.mouse):
            does = f"{sentence(each.effect.effect.text)}. " if each.effect else ""
            words = Stories(self._play.world).text[each.story]
            tip = f"“{words}” {does}{sentence(self._time(each))}. Click for the story."
        read = partial(self._interface.open_dialog, partial(News, story=each.story))
        canvas.clickable(f"{name} of story {each.story}", box, read, tip)

    def _points(self, each: GoingOn) -> Iterator[Point]:
        """On the map, each with what is there."""
        for who in each.residents:
            if point := self._scene.crowd.position_of(who):
                yield ("resident", who), point[0], point[1] - OVER_THE_HEAD
        view = self._scene.signs.goings_on, self._scene.camera.visible_tiles()
        if self._view is None or self._view[0] is not view[0] or self._view[1] != view[1]:
            self._view, self._at_places = view, {}
        if id(each) not in self._at_places:
            self._at_places[id(each)] = list(self._places_in_view(each))
        yield from self._at_places[id(each)]

    def _places_in_view(self, each: GoingOn) -> Iterator[Point]:
        places = np.array([] if each.place is None else [each.place], int)
        if each.is_town_wide and each.effect and not each.effect.implied:
            places = each.effect.places
        if not len(places):
            return
        left, top, right, bottom = self._scene.camera.visible_tiles()
        x, y, width, height = Places(self._play.world, places).bounds.T
        seen = np.flatnonzero((x < right) & (x + width > left) & (y < bottom) & (y + height > top))
        for row in seen.tolist() if len(seen) <= MOST_OF_A_KIND else ():
            middle = (max(x[row], left) + min(x[row] + width[row], right)) / 2
            down = (
                height[row] / 2 - OVER_THE_MIDDLE if Places(self._play.world).outdoors[places[row]] else 1.4
            )
            yield ("place", int(places[row])), float(middle), float(max(y[row] + down, top + 2.5))

    def draw(self, canvas: Canvas, covered: list[Box]) -> list[Box]:
        """Returns the room that they take."""
        camera, world, taken, marked = self._scene.camera, self._play.world, list[Box](), set()
        for each in self._scene.signs.goings_on:
            is_wordy = camera.zoom >= WORDS_FROM_ZOOM and world.tick - each.start_tick < WORDY_MINUTES
            # What an event leaves behind is no longer what its sentence says.
            is_wordy &= not (each.effect and each.effect.implied)
            for target, *point in self._points(each):
                if len(taken) == MOST_MARKERS:
                    return taken
                if (each.story, target) in marked:
                    continue
                marked.add((each.story, target))
                words = shortened(Stories(world).text[each.story], theme.LIST, WIDEST) * is_wordy
                x, y = camera.to_window(*point)
                if box := self._room(words, x, y, [*covered, *taken]):
                    self._marker(canvas, each, words, box, x)
                    taken.append(box)
        return taken

    def _room(self, words: str, x: float, y: float, taken: list[Box]) -> Box | None:
        view, width = self._scene.camera.view, HEIGHT + round(width_of(words, theme.LIST) + 8) * bool(words)
        left = round(min(max(x - width / 2, view.x + SIDE), view.right - width - SIDE))
        stack = (
            Box(left, round(y) - STEM - HEIGHT - row * (HEIGHT + GAP), width, HEIGHT) for row in range(3)
        )
        fitting = (box for box in stack if view.contains(x, box.y) and view.contains(x, box.bottom + STEM))
        return next(
            (box for box in fitting if box.x < x < box.right and not any(map(box.overlaps, taken))), None
        )

    def _marker(self, canvas: Canvas, each: GoingOn, words: str, box: Box, x: float) -> None:
        canvas.fill(Box(round(x) - 1, box.bottom, 2, STEM), theme.ACCENT)
        canvas.rounded(box.shrunk(-1), theme.ACCENT)
        canvas.rounded(box, theme.RAISED if box.contains(*canvas.mouse) else FILL)
        canvas.icon(_icon(each), box.x + 4, box.y + 4)
        if words:
            canvas.text(words, box.x + HEIGHT + 1, box.y + 3, theme.LIST)
        self._click(canvas, "marker", each, box)

    def draw_badges(self, canvas: Canvas, area: Box) -> Box | None:
        """In a row, for as many stories as fit."""
        stories: dict[int, GoingOn] = {}
        for each in self._scene.signs.goings_on:
            if each.is_town_wide:
                stories.setdefault(each.story, each)
        x, text = area.x, Stories(self._play.world).text
        most_words = min((area.width - 50) / max(len(stories), 1) - 120, WIDEST_BADGE)
        for number, each in enumerate(stories.values()):
            words, time = (
                shortened(text[each.story], theme.SMALL, most_words) if most_words > 50 else "",
                self._time(each),
            )
            width = (
                round(HEIGHT + width_of(words, theme.SMALL) + width_of(time, theme.SMALL))
                + 10
                + 12 * bool(words)
            )
            if x + width + 40 > area.right:
                more = partial(self._interface.open_dialog, News)
                x = canvas.button(
                    "more badges", x, area.y, more, label=f"+{len(stories) - number}", tip="More is going on"
                )
                break
            box = Box(x, area.y + 3, width, HEIGHT)
            canvas.rounded(box, theme.RAISED if box.contains(*canvas.mouse) else FILL)
            canvas.icon(_icon(each), x + 4, box.y + 4)
            if words:
                canvas.text(words, x + HEIGHT + 2, box.y + 4, theme.SMALL)
            canvas.text_ending_at(time, box.right - 7, box.y + 4, theme.SMALL, theme.ACCENT)
            self._click(canvas, "badge", each, box)
            x = box.right + GAP
        return area._replace(width=x - area.x) if stories else None
