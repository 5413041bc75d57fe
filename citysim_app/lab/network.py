"""Friends and kin as a networkx graph."""

import networkx as nx

from citysim_app.world.residents import ties
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Residents


def graph(world: World) -> nx.Graph:
    """Everyone in town, with the public facts about them. A tie's `strength` is from 0 to 1."""
    network, people = nx.Graph(), Residents(world)
    for resident in world.living.tolist():
        network.add_node(
            resident,
            label=wording.full_name(world, resident),
            age=int(people.age[resident]),
            sex="female" if people.female[resident] else "male",
            household=int(people.household[resident]),
        )
    for a, b, strength in zip(*(column.tolist() for column in ties.friendships(world)), strict=True):
        if a in network and b in network:
            network.add_edge(a, b, strength=strength / ties.STRONGEST)
    return network
