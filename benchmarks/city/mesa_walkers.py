"""The least that an agent can do in Mesa: step to a neighbouring cell at random."""

import time
from typing import Any

SIDE, STEPS = 320, 7


def step_seconds(agents: int) -> list[float]:
    import mesa
    from mesa.discrete_space import CellAgent, OrthogonalMooreGrid

    model = mesa.Model(rng=1)
    cells = list(OrthogonalMooreGrid((SIDE, SIDE), torus=True, random=model.random).all_cells)
    for _ in range(agents):
        CellAgent(model).cell = model.random.choice(cells)

    def walk(agent: Any) -> None:
        agent.cell = agent.cell.neighborhood.select_random_cell()

    seconds = []
    for _ in range(STEPS):
        began = time.perf_counter()
        model.agents.shuffle_do(walk)
        seconds.append(time.perf_counter() - began)
    # The first steps fill Mesa's cache of neighbourhoods.
    return seconds[2:]
