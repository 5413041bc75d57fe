import numpy as np

from citysim_app.ui.town import bodies
from citysim_app.ui.town.crowd import Crowd, approaching, route_points
from citysim_app.world.commands import StartEvent
from citysim_app.world.core.layout import Ground
from tests.helpers import run

FRAMES_A_MINUTE = 30


def test_bodies_keep_apart_out_of_walls_and_on_their_routes_even_in_a_stampede(world):
    cafe = StartEvent(
        kind="festival", place=int(np.flatnonzero(world.places.name == "Copper Kettle Cafe")[0])
    )
    cafe.apply(run(world, 600))
    assert run(world, 60).places.visitors[cafe.place] >= 15
    crowd, previous, moves = Crowd(), None, []
    for minute in range(25):
        if minute == 2:
            StartEvent(kind="fire", place=cafe.place).apply(world)
        for frame in range(FRAMES_A_MINUTE):
            crowd.update(
                world, (0, 0, world.width, world.height), frame / FRAMES_A_MINUTE, 1 / FRAMES_A_MINUTE, True
            )
            points = crowd.positions
            gaps = np.linalg.norm(points[:, None] - points, axis=2) + 9 * np.eye(len(points))
            assert gaps.min() >= 2 * bodies.RADIUS
            x, y = np.floor(points).astype(int).T
            assert (world.cells.ground[y * world.width + x] != Ground.BLOCKED).all()
            on_route, _ = route_points(world, crowd.residents, frame / FRAMES_A_MINUTE)
            assert np.linalg.norm(points - on_route, axis=1).max() <= 1.5
            moves += [] if previous is None else np.linalg.norm(points - previous, axis=1).tolist()
            previous = points
        run(world, 1)
    crowd.close()
    moves = np.array(moves)
    assert np.count_nonzero(moves > 0.4) < np.count_nonzero(moves > 0.05) / 100, (
        "bodies walk; they do not jump"
    )


def test_walkers_are_known_before_they_come_into_view(world):
    crowd, known, came = Crowd(), set(), []
    x, y = world.width // 2, world.height // 2
    tiles = x - 15, y - 10, x + 15, y + 10
    for minute in range(90):
        before = set(crowd.residents.tolist())
        crowd.update(world, tiles, 0, 0, with_bodies=False)
        came += [who in known for who in set(crowd.residents.tolist()) - before if minute]
        known = set(approaching(world, tiles))
        assert known.isdisjoint(crowd.residents.tolist())
        run(world, 1)
    assert sum(came) >= 0.9 * len(came) > 5
