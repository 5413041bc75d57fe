"""The network of friends and kin, against one with the same degrees and its ties shuffled."""

import math

import networkx

from citysim_app.lab import network
from citysim_app.world.state.world import World

SWAPS_A_TIE = 10


def _modularity(graph: networkx.Graph) -> float:
    return networkx.community.modularity(graph, networkx.community.louvain_communities(graph, seed=1))


def shape(graph: networkx.Graph) -> dict[str, float]:
    """The mean path is that of the largest connected part."""
    largest = graph.subgraph(max(networkx.connected_components(graph), key=len)).copy()
    return {
        "degree": 2 * graph.number_of_edges() / len(graph),
        "clustering": networkx.average_clustering(graph),
        "mean_path": networkx.average_shortest_path_length(largest),
    }


def against_chance(graph: networkx.Graph) -> dict[str, float]:
    swaps = SWAPS_A_TIE * graph.number_of_edges()
    shuffled = networkx.double_edge_swap(graph.copy(), swaps, 10 * swaps, seed=1)
    by_chance, modularity = networkx.average_clustering(shuffled), _modularity(graph)
    return {
        "clustering_ratio": networkx.average_clustering(graph) / by_chance if by_chance else math.inf,
        "modularity": modularity,
        "modularity_excess": modularity - _modularity(shuffled),
    }


def figures(world: World) -> dict[str, float]:
    residents = network.graph(world)
    households = networkx.relabel_nodes(residents, dict(residents.nodes(data="household")))
    households.remove_edges_from(list(networkx.selfloop_edges(households)))
    between_households = {f"household_{key}": value for key, value in shape(households).items()}
    return shape(residents) | against_chance(residents) | between_households
