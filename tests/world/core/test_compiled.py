import copy
import pickle

import numpy as np
import pytest

from citysim_app.world.core import cores
from citysim_app.world.core.bundles import Bundle
from citysim_app.world.core.compiled import kernel
from citysim_app.world.residents import mood, ties
from citysim_app.world.space import places
from citysim_app.world.state import snapshot
from citysim_app.world.step.minute import step


@kernel
def exchange(bundle, row, column, value):
    was = bundle.inner.wide[row, column] + bundle.offset
    bundle.inner.wide[row, column] = value
    return was


def bundled(wide):
    return Bundle(offset=1000, inner=Bundle(wide=wide))


def test_compiled_code_reads_and_writes_what_numpy_does_and_refuses_what_it_refuses():
    dice = np.random.default_rng(1)
    for _ in range(300):
        model = dice.integers(-100, 100, dice.integers(0, 5, 2), np.int8)
        bundle, at = bundled(np.asfortranarray(model.copy())), tuple(dice.integers(-6, 6, 2).tolist())
        try:
            was, model[at] = int(model[at]), 7
        except IndexError:
            with pytest.raises(IndexError):
                exchange(bundle, *at, 7)
        else:
            assert exchange(bundle, *at, 7) == was + 1000
        assert np.array_equal(bundle.inner.wide, model)


def test_a_part_cannot_change_its_type_and_a_copy_has_its_own_addresses():
    bundle = bundled(np.zeros((1, 1), np.int8))
    for wrong in np.zeros((1, 1), np.int16), np.zeros(1, np.int8), 3:
        with pytest.raises(TypeError):
            bundle.inner.wide = wrong
    for twin in copy.deepcopy(bundle), pickle.loads(pickle.dumps(bundle)):
        assert exchange(twin, 0, 0, 5) == 1000
    assert not bundle.inner.wide.any()


def test_compiled_code_sees_a_world_grow_and_a_stand_in_keep_still(world):
    stand_in, still = copy.copy(world), snapshot.StillCopy()
    still.take(world)(stand_in)
    before, newcomer = mood.points(stand_in, 0), world.add_residents(1)
    mood.feel(world, np.append(newcomer, 0), "quarrel")
    assert mood.points(world, newcomer)[0] < 0
    assert mood.points(world, 0) < before == mood.points(stand_in, 0)
    with pytest.raises(IndexError):
        ties.standing(stand_in, newcomer, 0)


def test_the_number_of_cores_changes_nothing(world, monkeypatch):
    hashes, share = [], cores.share
    monkeypatch.setattr(cores, "share", lambda *given, fewest=0: share(*given, fewest=2))
    for count in 1, 4:
        monkeypatch.setattr(cores, "COUNT", count)
        twin = snapshot.copied(world)
        for _ in range(400):
            step(twin)
        hashes.append(snapshot.state_hash(twin))
    assert hashes[0] == hashes[1]


def test_the_nearest_places_are_the_nearest(world):
    for kind in world.rules.place_kinds:
        if len(some := places.of_kind(world, kind.key)):
            distance = world.distance(world.places.cell[:, None], world.places.cell[some])
            nearest = some[np.argsort(distance, axis=1, kind="stable")][:, : places.NEARBY_CHOICES]
            assert np.array_equal(places.nearby(world, kind.key)[:, : len(some)], nearest)
