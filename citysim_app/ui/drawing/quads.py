"""Textured rectangles from numpy arrays, in one draw call.

Software OpenGL pays for every pixel it touches, so light is looked up at the corners, not per pixel.
"""

import itertools
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from arcade.gl import BufferDescription, Context, Program, Texture2D

from citysim_app.world.core.arrays import Array

# A quad is a row: x, y, width, height; the same in texels; red, green, blue, alpha from 0 to 1.
QUAD_FIELDS = 12
_CORNERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]], np.float32)
_TRIANGLES = np.array([0, 1, 2, 1, 3, 2])
_NO_BOXES: Array = np.empty((0, 2, 2))
# Fewer quads are drawn sooner than they are sorted out.
FEWEST_TO_CULL = 40

_VERTEX_SHADER = """
#version 330
uniform vec4 view;       // scale and offset to clip space
uniform vec2 texel;
uniform sampler2D light; // how much lamp, room and fire light falls on each tile corner
uniform vec4 light_area; // scale and offset to the light texture
uniform vec3 ambient;
uniform vec3 lit_by;
in vec2 position;
in vec2 source;
in vec4 tint;
out vec2 uv;
out vec4 colour;
void main() {
    gl_Position = vec4(position * view.xy + view.zw, 0.0, 1.0);
    uv = source * texel;
    vec3 amount = textureLod(light, position * light_area.xy + light_area.zw, 0.0).rgb * lit_by;
    vec3 brightness = mix(ambient, vec3(1.10, 0.97, 0.74), amount.r);
    brightness = mix(brightness, vec3(1.04, 0.95, 0.80), amount.g);
    brightness = mix(brightness, vec3(1.35, 0.80, 0.52), amount.b);
    colour = vec4(tint.rgb * brightness, tint.a);
}
"""
_FRAGMENT_SHADER = """
#version 330
uniform sampler2D atlas;
in vec2 uv;
in vec4 colour;
out vec4 pixel;
void main() { pixel = texture(atlas, uv) * colour; }
"""
_FLAT_FRAGMENT_SHADER = """
#version 330
flat in vec4 colour;
out vec4 pixel;
void main() { pixel = colour; }
"""
_FLAT_VERTEX_SHADER = """
#version 330
uniform vec4 view;
in vec2 position;
in vec4 tint;
flat out vec4 colour;
void main() {
    gl_Position = vec4(position * view.xy + view.zw, 0.0, 1.0);
    colour = tint;
}
"""
# Under an overlay, the map keeps its shading and takes its colours from the paint, in the same pass.
_PAINTED_VERTEX_SHADER = """
#version 330
uniform vec4 view;
uniform vec2 texel;
uniform vec4 paint_area; // scale and offset to the paint texture
in vec2 position;
in vec2 source;
in vec4 tint;
out vec2 uv;
out vec2 spot;
out float opacity;
void main() {
    gl_Position = vec4(position * view.xy + view.zw, 0.0, 1.0);
    uv = source * texel;
    spot = position * paint_area.xy + paint_area.zw;
    opacity = tint.a;
}
"""
_PAINTED_FRAGMENT_SHADER = """
#version 330
uniform sampler2D atlas;
uniform sampler2D paint; // its alpha is how much of the art's shading shows
in vec2 uv;
in vec2 spot;
in float opacity;
out vec4 pixel;
void main() {
    vec4 art = texture(atlas, uv), coat = texture(paint, spot);
    float shade = 1.0 + (dot(art.rgb, vec3(0.6, 1.0, 0.3)) - 1.1) * coat.a;
    pixel = vec4(coat.rgb * shade, art.a * opacity);
}
"""


@dataclass(frozen=True)
class Light:
    ambient: tuple[float, float, float] = (1, 1, 1)
    lit_by: tuple[float, float, float] = (0, 0, 0)  # lamps, rooms, fire
    painted: bool = False  # in the colours of `set_paint` instead


UNLIT, PAINTED = Light(), Light(painted=True)


def quads(x: Any, y: Any, width: Any, height: Any, source: Any, tint: Any = 1.0) -> Array:
    rows = np.empty((np.size(x), QUAD_FIELDS), np.float32)
    rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3] = x, y, width, height
    rows[:, 4:8], rows[:, 8:] = source, tint
    return rows


def make_texture(context: Context, pixels: Array) -> Texture2D:
    height, width = pixels.shape[:2]
    nearest, clamp = context.NEAREST, context.CLAMP_TO_EDGE
    data = np.ascontiguousarray(pixels, np.uint8).tobytes()
    return context.texture((width, height), data=data, filter=(nearest, nearest), wrap_x=clamp, wrap_y=clamp)


class Painter:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._program = context.program(vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER)
        self._program["light"] = 1
        self._flat = context.program(vertex_shader=_FLAT_VERTEX_SHADER, fragment_shader=_FLAT_FRAGMENT_SHADER)
        self._buffer = context.buffer(reserve=1 << 16, usage="stream")
        layout = BufferDescription(self._buffer, "2f 2f 4f", ["position", "source", "tint"])
        self._indices, self._quads_indexed = context.buffer(reserve=4), 0
        self._geometry = context.geometry([layout], self._indices, mode=context.TRIANGLES)
        self._light = self._paint = make_texture(context, np.zeros((1, 1, 4), np.uint8))
        self._view = (1.0, 1.0, 0.0, 0.0)
        self._hidden = _NO_BOXES  # top left and bottom right, in clip space

    @cached_property
    def _painted_program(self) -> Program:
        """Compiled when an overlay is first opened."""
        program = self.context.program(
            vertex_shader=_PAINTED_VERTEX_SHADER, fragment_shader=_PAINTED_FRAGMENT_SHADER
        )
        program["paint"] = 1
        return program

    def look_at(self, left: float, top: float, width: float, height: float) -> None:
        """The part of the quads' coordinate space that fills the window."""
        self._view = 2 / width, -2 / height, -1 - 2 * left / width, 1 + 2 * top / height

    @contextmanager
    def only_within(self, left: int, bottom: int, width: int, height: int) -> Iterator[None]:
        """Pixels that a panel will cover need not be paid for."""
        screen, ratio = self.context.screen, self.context.window.get_pixel_ratio()
        screen.scissor = tuple(math.ceil(side / ratio) for side in (left, bottom, width, height))
        try:
            yield
        finally:
            screen.scissor = None

    @contextmanager
    def leaving_out(self, boxes: Array) -> Iterator[None]:
        """Skip quads that lie wholly under one of these boxes, wherever the painter looks meanwhile."""
        corners = boxes[:, None, 0:2] + boxes[:, None, 2:4] * _CORNERS[[0, 3]]
        self._hidden = corners * self._view[:2] + self._view[2:]
        try:
            yield
        finally:
            self._hidden = _NO_BOXES

    def _visible(self, rows: Array) -> Array:
        if len(rows) < FEWEST_TO_CULL or not len(self._hidden):
            return rows
        boxes = (self._hidden - self._view[2:]) / self._view[:2]
        (left, top, right, bottom), (x, y, width, height) = boxes.reshape(-1, 4).T[:, :, None], rows[:, :4].T
        return rows[~((x >= left) & (y >= top) & (x + width <= right) & (y + height <= bottom)).any(axis=0)]

    def set_light(self, corners: Array, left: int, top: int) -> None:
        height, width = corners.shape[:2]
        if self._light.size != (width, height):
            self._light = make_texture(self.context, corners)
            self._light.filter = self.context.LINEAR, self.context.LINEAR
        else:
            self._light.write(corners.tobytes())
        self._program["light_area"] = 1 / width, 1 / height, (0.5 - left) / width, (0.5 - top) / height

    def set_paint(self, pixels: Array, left: int, top: int, tiles_a_pixel: int) -> None:
        height, width = pixels.shape[:2]
        self._paint = make_texture(self.context, pixels)
        across, down = width * tiles_a_pixel, height * tiles_a_pixel
        self._painted_program["paint_area"] = 1 / across, 1 / down, -left / across, -top / down

    def draw(self, rows: Array, atlas: Texture2D, light: Light = UNLIT, *, opaque: bool = False) -> None:
        if len(rows := self._visible(rows)):
            self._render(rows[:, None, 0:2] + rows[:, None, 2:4] * _CORNERS, rows, atlas, light, opaque)

    def draw_panels(self, rows: Array, atlas: Texture2D, is_flat: Array) -> None:
        """In order. Those that are one plain colour skip the texture, and blending too if they are opaque."""
        self._upload(rows[:, None, 0:2] + rows[:, None, 2:4] * _CORNERS, rows)
        textured, self._flat["view"] = self._use(atlas, UNLIT), self._view
        ways = is_flat * (1 + (rows[:, -1] == 1))
        starts = np.flatnonzero(np.diff(ways, prepend=-1)).tolist()
        for start, end in itertools.pairwise([*starts, len(rows)]):
            self._run(self._flat if ways[start] else textured, start, end, opaque=ways[start] == 2)

    def draw_strokes(self, rows: Array, start_width: float, end_width: float, atlas: Texture2D) -> None:
        """Each runs from a quad's first corner to the opposite one, with the source's height across it."""
        if not len(rows):
            return
        along, across = _CORNERS.T
        run = rows[:, 2:4]
        normal = run[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*run.T), 1e-6)[:, None]
        reach = (start_width * (1 - along) + end_width * along) * (across - 0.5)
        corners = rows[:, None, 0:2] + run[:, None] * along[:, None] + normal[:, None] * reach[:, None]
        self._render(corners, rows, atlas, UNLIT, False)

    def _render(self, corners: Array, rows: Array, atlas: Texture2D, light: Light, opaque: bool) -> None:
        self._upload(corners, rows)
        self._run(self._use(atlas, light), 0, len(rows), opaque)

    def _upload(self, corners: Array, rows: Array) -> None:
        vertices = np.empty((len(rows), len(_CORNERS), 8), np.float32)
        vertices[:, :, 0:2] = corners
        # A hair inside the source, so that rounding never samples the next tile in the atlas.
        vertices[:, :, 2:4] = rows[:, None, 4:6] + 0.02 + (rows[:, None, 6:8] - 0.04) * _CORNERS
        vertices[:, :, 4:] = rows[:, None, 8:]
        self._buffer.orphan(vertices.nbytes)
        self._buffer.write(vertices.tobytes())
        if len(rows) > self._quads_indexed:
            self._quads_indexed = 2 * len(rows)
            indices = (np.arange(self._quads_indexed)[:, None] * len(_CORNERS) + _TRIANGLES).astype(np.uint32)
            self._indices.orphan(indices.nbytes)
            self._indices.write(indices.tobytes())

    def _use(self, atlas: Texture2D, light: Light) -> Program:
        program = self._painted_program if light.painted else self._program
        program["view"], program["texel"] = self._view, (1 / atlas.width, 1 / atlas.height)
        if not light.painted:
            program["ambient"], program["lit_by"] = light.ambient, light.lit_by
        (self._paint if light.painted else self._light).use(1)
        atlas.use(0)
        return program

    def _run(self, program: Program, start: int, end: int, opaque: bool) -> None:
        self.context.enable_only(*(() if opaque else (self.context.BLEND,)))
        self._geometry.render(
            program, first=start * len(_TRIANGLES), vertices=(end - start) * len(_TRIANGLES)
        )
