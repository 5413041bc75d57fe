"""Narration under a scene. It is the game's own telling, so it looks nothing like a bubble."""

import time
from dataclasses import dataclass
from functools import partial

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.lettering import width_of, wrapped
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.panels.bubbles import reading_seconds
from citysim_app.world.views.lives.scenes import Scene

FONT = theme.Font(15, "Italic", "Serif")
FILL: theme.Colour = (24, 22, 33, 232)
WIDTH, MOST_CAPTIONS, GAP = 270, 3, 4
# In tiles from the middle of those in a scene: to the top of their emotes, to below their feet, and aside.
OVER, UNDER, ASIDE = 2.2, 0.7, 0.6
RING = 2  # of guests


@dataclass
class Caption:
    scene: Scene
    bounds: tuple[float, float, float, float]  # left, top, right and bottom, on the map
    until: float


class Captions:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._play, self._scene = interface, interface.play, interface.scene
        self._world: object = None
        self._shown: dict[int, Caption] = {}

    def _keep_up(self) -> None:
        """An outcome stays for as long as it takes to read, even if the two have parted by then."""
        now, crowd, under_way = time.monotonic(), self._scene.crowd, self._scene.acting.scenes
        before = self._shown if self._world is self._play.world else {}
        self._world, self._shown = (
            self._play.world,
            {one: each for one, each in before.items() if each.until > now},
        )
        for scene in under_way:
            cast = (scene.one,) if scene.other is None else (scene.one, scene.other)
            if not (points := [point for who in cast if (point := crowd.position_of(who))]):
                continue
            across, down = zip(*points, strict=True)
            bounds = min(across) - ASIDE, min(down) - OVER, max(across) + ASIDE, max(down) + UNDER
            if any(each.guests and scene.one in each.hosts for each in self._scene.acting.gatherings):
                bounds = bounds[0] - RING, bounds[1] - RING / 2, bounds[2] + RING, bounds[3] + RING
            known = before.get(scene.one)
            until = now + reading_seconds(scene.caption) * scene.is_settled
            until = known.until if known and known.scene.caption == scene.caption else until
            self._shown[scene.one] = Caption(scene, bounds, until)

    def _stage(self, caption: Caption) -> Box:
        camera, (left, top, right, bottom) = self._scene.camera, caption.bounds
        return Box(*camera.to_window(left, top), (right - left) * camera.zoom, (bottom - top) * camera.zoom)

    def _rank(self, caption: Caption) -> tuple[bool, bool]:
        play, scene = self._play, caption.scene
        cast = {scene.one, scene.other} - {None}
        return play.kept_in_view not in cast, play.selected not in cast

    def draw(self, canvas: Canvas, covered: list[Box]) -> list[Box]:
        """Returns the room that they and their scenes take."""
        self._keep_up()
        view = self._scene.camera.view
        stages = {one: self._stage(each) for one, each in self._shown.items()}
        taken = list(stages.values())
        for caption in sorted(self._shown.values(), key=self._rank):
            stage = stages[caption.scene.one]
            if len(taken) - len(stages) < MOST_CAPTIONS and stage.overlaps(view.shrunk(20)):
                others = [box for box in (*taken, *covered) if box is not stage]
                if box := self._find_room(caption, stage, others):
                    taken.append(box.shrunk(-GAP))
                    self._draw_one(canvas, caption.scene, box)
        return taken

    def _find_room(self, caption: Caption, stage: Box, taken: list[Box]) -> Box | None:
        view, lines = self._scene.camera.view, wrapped(caption.scene.caption, FONT, WIDTH)
        width, height = (
            round(max(width_of(line, FONT) for line in lines)) + 24,
            len(lines) * FONT.line_height + 8,
        )
        middle = min(max(stage.x + (stage.width - width) / 2, view.x + GAP), view.right - width - GAP)
        level = stage.bottom - height
        corners = (
            (middle, stage.bottom),
            (stage.right, level),
            (stage.x - width, level),
            (middle, stage.y - height),
        )
        for x, y in corners:
            box = Box(round(x), round(y), width, height)
            is_inside = view.contains(box.x, box.y) and view.contains(box.right, box.bottom)
            if is_inside and not any(map(box.overlaps, taken)):
                return box
        return None

    def _draw_one(self, canvas: Canvas, scene: Scene, box: Box) -> None:
        has_link = scene.arc is not None and not self._play.tool
        canvas.fill(box, theme.RAISED if has_link and box.contains(*canvas.mouse) else FILL)
        canvas.fill(box._replace(width=3), theme.ACCENT if scene.is_settled else theme.MUTED)
        canvas.paragraph(scene.caption, box.x + 12, box.y + 4, WIDTH, FONT)
        if has_link and scene.arc is not None:
            canvas.clickable(
                f"scene of {scene.one}", box, partial(self._interface.show_arc, scene.arc), "Read the story"
            )
