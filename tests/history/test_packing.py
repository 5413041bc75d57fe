import contextlib
import json
import random
import zlib

import numpy as np
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from citysim_app.history import changes, packing
from citysim_app.world.state import snapshot

named_arrays = st.dictionaries(
    st.sampled_from("abc"),
    arrays.arrays(arrays.integer_dtypes(), arrays.array_shapes(min_side=0, max_side=2)),
)


@given(named_arrays, named_arrays)
def test_packing_gives_back_the_same_arrays_against_any_base(content, base):
    assert snapshot.digest(packing.unpack(packing.pack(content, base), base)) == snapshot.digest(content)


@pytest.mark.parametrize("dropped", [0, 1, 2])
def test_text_that_has_only_shifted_costs_a_delta_little(dropped):
    lines = [f"{random.Random(number).random():.15f}" for number in range(1001)]
    base, content = (
        {"text": np.frombuffer(json.dumps(part).encode(), np.uint8)} for part in (lines[:-1], lines[dropped:])
    )
    assert len(delta := packing.pack(content, base)) < len(packing.pack(content)) / 20
    assert snapshot.digest(packing.unpack(delta, base)) == snapshot.digest(content)


@given(st.text(max_size=5), st.sampled_from([1, 150, 601, 2**16, 2**16 + 1]))
def test_a_command_of_any_length_comes_back_from_the_log(piece, times):
    assert packing.unpack_text(packing.pack_text(piece * times)) == piece * times


@given(st.integers(0, 10_000), st.integers(1, 255))
def test_a_flipped_byte_is_noticed_or_harmless(position, flip):
    content = {"a": np.arange(300), "b": np.ones((4, 4), bool)}
    blob = bytearray(packing.pack(content))
    blob[position % len(blob)] ^= flip
    with contextlib.suppress(packing.DamagedError):
        assert snapshot.digest(packing.unpack(bytes(blob))) == snapshot.digest(content)


def numbers(dice, dtype, shape):
    whole = dice.integers(-(2**63), 2**63, shape)
    kinds = whole, whole % 3 - 1, np.cumsum(whole % 5, axis=0), np.full(shape, -1), whole >> 63 ^ 2**63 - 1
    return kinds[dice.integers(len(kinds))].astype(dtype)


def a_day_later(dice, values):
    rows, width = values.shape
    shape = [(rows, width), (rows, width), (rows + 150, width), (rows // 2, width), (rows, width + 1)][
        dice.integers(5)
    ]
    later = numbers(dice, values.dtype, shape)
    both = slice(min(rows, shape[0])), slice(width)
    np.copyto(
        later[both], values[both], where=dice.random(later[both].shape) < dice.choice([0, 0.6, 0.99, 1])
    )
    return later


def some_arrays(dice):
    types = "?", "u1", "i1", "i2", "u2", "i4", ">i4", "u4", "i8", "u8"
    return {code: numbers(dice, code, (dice.integers(3000), dice.integers(1, 5))) for code in types}


@pytest.mark.parametrize("seed", range(12))
def test_a_chain_of_changes_gives_back_every_state_and_its_hash(small_blocks, seed):
    dice = np.random.default_rng(seed)
    state, kept, read = some_arrays(dice), {}, {}
    for _ in range(5):
        changed = changes.since(kept, state)
        read = packing.unpack(b"".join(packing.Packer(kept).pack(changed)), read)
        assert list(read) == list(state)
        assert snapshot.digest(read) == changes.digest(kept, changed) == snapshot.digest_later(state)()
        kept = changes.next_base(kept, changed) if seed % 2 else changes.kept_as_base(read)
        assert snapshot.digest(packing.unpack(b"".join(packing.Packer({}).pack(kept)))) == snapshot.digest(
            state
        )
        state = {name: a_day_later(dice, values) for name, values in state.items()}


def signed(content):
    return packing.MARK + zlib.crc32(content).to_bytes(4, "little") + content


def test_a_forged_blob_with_a_right_checksum_is_refused_or_harmless(small_blocks):
    dice = np.random.default_rng(1)
    base = {name: values[:300] for name, values in some_arrays(dice).items()}
    content = packing.pack({name: a_day_later(dice, values) for name, values in base.items()}, base)[8:]
    for _ in range(200):
        forged = bytearray(
            content[: dice.choice([len(content), len(content), dice.integers(1, len(content))])]
        )
        forged[dice.integers(min(len(forged), dice.choice([300, len(forged)])))] = dice.integers(256)
        with contextlib.suppress(packing.DamagedError):
            packing.unpack(signed(forged), {name: values.copy() for name, values in base.items()})


@pytest.mark.parametrize(
    ("entry", "bundle", "complaint"),
    [
        (("|O", [1], packing.BUNDLED), 8, "other than whole numbers"),
        (("<i8", [2**31], packing.SERIES), 0, "more than it can"),
        (("|u1", [8], packing.BUNDLED), 1 << 24, "more than it lists"),
        (("|u1", [8], packing.PATCH), 0, "cannot be read"),
        (("|u1", [1 << 24], packing.SERIES, 0), 0, "cannot be read"),
    ],
)
def test_nothing_is_expanded_beyond_what_is_listed_and_credible(entry, bundle, complaint):
    parts = map(zstandard.compress, (json.dumps([("a", *entry)]).encode(), bytes(bundle)))
    with pytest.raises(packing.DamagedError, match=complaint):
        packing.unpack(signed(packing._group(*parts)))
