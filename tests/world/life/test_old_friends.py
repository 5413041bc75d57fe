import networkx
import numpy as np
import pytest

from citysim_app.lab import network
from citysim_app.world.founding import new_world
from citysim_app.world.residents import ties


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_friendships_reach_across_homes_and_workplaces(town_layout, seed):
    world = new_world.found(town_layout, 100, seed)
    assert 0.15 <= networkx.average_clustering(network.graph(world)) <= 0.45
    adults, work, age = world.adults, world.routines.workplace, world.people.age
    me, other = adults[:, None], world.ties.other[adults]
    friend = ties.is_friendship(world, adults) & ~ties.live_together(world, me, other)
    elsewhere = friend & ((work[other] != work[me]) | (work[me] < 0))
    assert (elsewhere.sum(axis=1) >= 2).mean() > 0.85
    single = (world.kin.partner < 0) & (age >= 18)
    peers = friend & single[other] & (abs(age[other] - age[me]) <= 12)
    assert np.median(peers.sum(axis=1)[single[adults]]) >= 2


def test_talk_makes_friends_only_of_those_who_click(world):
    one, other = world.adults[:30], world.adults[-30:]
    strangers = ~ties.know(world, one, other)
    one, other = one[strangers], other[strangers]
    for _ in range(40):
        ties.talk(world, one, other)
    clicked = ties.click(world, other, one)
    assert 0 < clicked.sum() < len(one) / 2
    assert ties.know(world, one, other).all()
    assert ((ties.standing(world, one, other) == ties.FRIEND) == clicked).all()


def test_those_of_one_age_click_more_often(world):
    one, other = (pairs.ravel() for pairs in np.meshgrid(world.adults, world.adults))
    gap, clicked = abs(world.people.age[one] - world.people.age[other]), ties.click(world, one, other)
    assert clicked[(gap < 5) & (one != other)].mean() > 2 * clicked[gap > 25].mean()
