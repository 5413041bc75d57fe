"""pymunk bodies for the residents in view. They follow the world and never feed back into it."""

import math

import numpy as np
import pymunk
import pymunk.batch

from citysim_app.world.core.arrays import Array

RADIUS = 0.24
# Shapes are this much larger than bodies, so that what sinks in during one step is only skin.
SKIN = 0.07
# With the lane that walkers keep to, this holds a body within 1.5 tiles of its route.
LEASH = 1.3
STEP_MINUTES = 1 / 100
MOST_STEPS = 24
TOP_SPEED = 6.0
CATCH_UP_RATE = 14.0
WALL_CHUNK = 16

_READ = pymunk.batch.BodyFields.BODY_ID | pymunk.batch.BodyFields.POSITION
_grid = np.mgrid[-8:9, -8:9].reshape(2, -1).T * 0.17
_by_distance = sorted(_grid.tolist(), key=lambda point: math.hypot(*point))
_NEARBY = np.array([point for point in _by_distance if math.hypot(*point) < LEASH - 0.1])
_CORNERS = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]) * (RADIUS + SKIN)


class Bodies:
    def __init__(self, blocked: Array) -> None:
        self._blocked = np.pad(blocked, 3, constant_values=True)
        self._space = pymunk.Space()
        # With full damping, the force of a step alone sets the velocity that the solver then corrects.
        self._space.damping = 0
        self._space.collision_bias = 0
        self._space.collision_slop = 0.005
        self._space.iterations = 20
        self._bodies: dict[int, tuple[pymunk.Body, pymunk.Circle]] = {}
        self._targets: dict[int, Array] = {}
        self._walled: set[tuple[int, int]] = set()
        self._buffer = pymunk.batch.Buffer()

    def follow(self, residents: Array, targets: Array, minutes: float) -> Array:
        """Move each body after its target for that much game time, and say where it ends up."""
        ids: list[int] = residents.tolist()
        for resident in self._bodies.keys() - set(ids):
            self._space.remove(*self._bodies.pop(resident))
        if not ids:
            return targets
        for chunk_x, chunk_y in {*map(tuple, (targets // WALL_CHUNK).astype(int).tolist())}:
            for near in ((chunk_x + dx, chunk_y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                self._build_walls(near)
        before = np.array([self._targets.get(resident, targets[row]) for row, resident in enumerate(ids)])
        self._targets = dict(zip(ids, targets, strict=True))
        for row, resident in enumerate(ids):
            if resident not in self._bodies:
                self._add(resident, targets[row])

        body_ids, _ = self._read()
        row_of = {self._bodies[resident][0].id: row for row, resident in enumerate(ids)}
        rows = np.array([row_of.get(body, -1) for body in body_ids])
        self._steer(rows, before, targets, minutes)
        positions = np.empty_like(targets)
        positions[rows[rows >= 0]] = self._read()[1][rows >= 0]
        for row in self._misplaced(positions, targets):
            positions[row] = self._free_point(targets[row], positions[row], np.delete(positions, row, axis=0))
            self._bodies[ids[row]][0].position = tuple(positions[row])
        return positions

    def _steer(self, rows: Array, before: Array, targets: Array, minutes: float) -> None:
        steps = min(math.ceil(minutes / STEP_MINUTES), MOST_STEPS)
        travel = (targets - before)[rows]
        forces = pymunk.batch.Buffer()
        for step in range(steps):
            duration = min(minutes / steps, STEP_MINUTES)
            wanted = before[rows] + travel * (step + 1) / steps
            velocity = travel / minutes + (wanted - self._read()[1]) * CATCH_UP_RATE
            speed = np.maximum(np.hypot(*velocity.T), TOP_SPEED)
            force = velocity * (TOP_SPEED / speed * (rows >= 0) / duration)[:, None]
            forces.set_float_buf(np.ascontiguousarray(force).tobytes())
            pymunk.batch.set_space_bodies(self._space, pymunk.batch.BodyFields.FORCE, forces)
            self._space.step(duration)

    def _read(self) -> tuple[list[int], Array]:
        self._buffer.clear()
        pymunk.batch.get_space_bodies(self._space, _READ, self._buffer)
        ids = np.frombuffer(self._buffer.int_buf(), np.uintp).tolist()
        return ids, np.frombuffer(self._buffer.float_buf(), np.float64).reshape(-1, 2).copy()

    def _misplaced(self, positions: Array, targets: Array) -> list[int]:
        """Those left too far behind, or squeezed into a wall or each other by a crowd."""
        points = positions[:, 0] + 1j * positions[:, 1]
        squeezed = np.triu(np.abs(points[:, None] - points) < 2 * RADIUS, 1).any(axis=0)
        astray = np.hypot(*(positions - targets).T) > LEASH
        return np.flatnonzero(squeezed | astray | self._in_wall(positions)).tolist()

    def _in_wall(self, points: Array) -> Array:
        tiles = np.floor(points + 3).astype(int).clip(0, np.array(self._blocked.shape[::-1]) - 1)
        return self._blocked[tiles[..., 1], tiles[..., 0]]

    def _free_point(self, target: Array, wanted: Array, others: Array) -> Array:
        """The free point nearest to `wanted`, of those within the leash and in plain sight of the target."""
        points = target + _NEARBY
        free = ~self._in_wall(points[:, None] + _CORNERS).any(axis=1)
        free &= ~self._in_wall(target + _NEARBY[:, None] * np.array([[0.25], [0.5], [0.75]])).any(axis=1)
        others = others[np.abs(others - target).max(axis=1, initial=0) < LEASH + 1]
        room = np.linalg.norm(points[:, None] - others, axis=2).min(axis=1, initial=9)
        shortfall = np.maximum(2 * RADIUS + SKIN - room, 0)
        return points[(np.hypot(*(points - wanted).T) + 100 * shortfall + 1000 * ~free).argmin()]

    def _add(self, resident: int, target: Array) -> None:
        body = pymunk.Body(mass=1, moment=math.inf)
        body.position = tuple(target)
        shape = pymunk.Circle(body, RADIUS + SKIN)
        self._space.add(body, shape)
        self._bodies[resident] = body, shape

    def _build_walls(self, chunk: tuple[int, int]) -> None:
        if chunk in self._walled or min(chunk) < 0:
            return
        self._walled.add(chunk)
        left, top = chunk[0] * WALL_CHUNK, chunk[1] * WALL_CHUNK
        tiles = self._blocked[top + 3 : top + 3 + WALL_CHUNK, left + 3 : left + 3 + WALL_CHUNK]
        rows, edges = np.nonzero(np.diff(np.pad(tiles, ((0, 0), (1, 1))), axis=1))
        for y, (start, end) in zip(
            (rows[::2] + top).tolist(), (edges.reshape(-1, 2) + left).tolist(), strict=True
        ):
            # Rounded corners, so that a body slides along a wall instead of catching on its seams.
            west, east = start + 0.1, end - 0.1
            corners = [(west, y + 0.1), (east, y + 0.1), (east, y + 0.9), (west, y + 0.9)]
            self._space.add(pymunk.Poly(self._space.static_body, corners, radius=0.1))

    def close(self) -> None:
        """pymunk 6.9 prints tracebacks at exit for whatever is still in a space."""
        self._space.remove(*self._space.shapes, *self._space.bodies)
        self._bodies.clear()
