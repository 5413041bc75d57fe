"""Adapters on the miniature Llama: in torch, in llama.cpp, in a world's file and in the running town."""

import contextlib
import shutil
import sqlite3

import gguf
import numpy as np
import pytest

from citysim_app.correction.tuning.bench import Bench
from citysim_app.correction.tuning.examples import Example
from citysim_app.correction.tuning.recipe import Order, Recipe, to_text
from citysim_app.engine.adapters import Record
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.history import packing
from citysim_app.llm import ScoreJob, lora, resolve_model
from citysim_app.llm.outage import OutageError

WIDTHS = {
    "attn_q": (64, 64),
    "attn_k": (32, 64),
    "attn_v": (32, 64),
    "attn_output": (64, 64),
    "ffn_gate": (96, 64),
    "ffn_up": (96, 64),
    "ffn_down": (64, 96),
}
JOB = ScoreJob("A town. ", "Rain. So", (" go in", " go out", " sing"), "So")


def random_adapter():
    random, matrices = np.random.default_rng(2), {}
    for name, (rows, columns) in WIDTHS.items():
        matrices[f"blk.1.{name}.weight.lora_a"] = random.normal(0, 0.2, (4, columns)).astype(np.float16)
        matrices[f"blk.1.{name}.weight.lora_b"] = random.normal(0, 0.2, (rows, 4)).astype(np.float16)
    return matrices


def weighed(spec, example, adapter):
    with Bench(spec, 1, adapter) as bench:
        exercises = bench.exercises([example], lambda share: None)
        return exercises[example], bench.weigh([example], exercises, 0.85, lambda share: None)[0]


def adopt(city, spec, matrices):
    record = Record(
        base=lora.identity(spec), method="sft", parent=None, labels=20, error_before=1, error_after=0
    )
    return city.adapters.add("mini", record, matrices)


@pytest.fixture
def mini(mini_gguf):
    return resolve_model(str(mini_gguf))


def test_torch_and_llama_cpp_choose_alike_with_an_adapter(mini):
    from citysim_app.correction.tuning.trainer import network, objectives, packs

    adapter, example = random_adapter(), Example(JOB, True, 0)
    exercise, log_odds = weighed(mini, example, adapter)
    trained, pack = network.Network(str(mini.path), Recipe(), adapter), packs.Pack()
    pack.add(exercise)
    (policy,) = objectives.policies(pack, trained.log_probabilities(trained.prepare(pack)), 0.85)
    ours, bare = policy.detach().cpu().numpy(), weighed(mini, example, None)[1]
    assert np.ptp(ours - log_odds) < 0.3 and np.ptp(ours - bare) > 1
    assert lora.stamp(trained.matrices()) == lora.stamp(adapter)


@pytest.mark.parametrize("method", ["sft", "ppo"])
@pytest.mark.parametrize("is_choice", [True, False])
def test_training_goes_on_from_an_adapter_and_turns_to_the_revision(mini, method, is_choice):
    from citysim_app.correction.tuning.trainer import loop

    start, job = random_adapter(), ScoreJob("", "Rain. So", (" go in", " go on"), "So" if is_choice else None)
    exercise, weights = weighed(mini, Example(job, is_choice, 0), start)
    answer = int(weights.argmax())
    example = Example(job, is_choice, answer, 1 - answer, -1)
    order = Order(
        model=str(mini.path),
        method=method,
        recipe=Recipe(learning_rate=5e-3),
        neutral_weight=0.85,
        exercises=[exercise.model_copy(update={"target": example.target, "rewards": example.rewards})],
        start=to_text(start),
        threads=1,
        seed=0,
    )
    trained = loop.train(order, lambda share: None).matrices()
    assert weighed(mini, example, trained)[1].argmax() == example.revision
    assert 0 < max(np.abs(trained[name] - start[name]).max() for name in start) < 0.2


def test_another_architecture_cannot_be_trained(tmp_path):
    from citysim_app.correction.tuning.trainer import network

    writer = gguf.GGUFWriter(tmp_path / "other.gguf", "qwen2")
    writer.add_tensor("token_embd.weight", np.zeros((4, 4), np.float32))
    for write in (writer.write_header_to_file, writer.write_kv_data_to_file, writer.write_tensors_to_file):
        write()
    writer.close()
    with pytest.raises(OutageError, match="architecture is qwen2"):
        network.Network(str(tmp_path / "other.gguf"), Recipe(), None)


def test_an_adapter_of_other_shapes_is_reported(mini):
    wrong = {name: values for name, values in random_adapter().items() if "attn_q" in name}
    with pytest.raises(CitySimError, match="does not fit"):
        Bench(mini, 1, {name.replace("attn_q", "attn_k"): values for name, values in wrong.items()})


def scores_in(city, thinking):
    def work():
        return (yield JOB)

    task = thinking.begin(city, work(), "decision")
    while not task.done:
        thinking.collect(city, wait_seconds=0.1)
    return task.value


def test_the_town_changes_over_and_keeps_each_models_answers_apart(city, mini, tmp_path):
    with Thinking(str(shutil.copy(mini.path, tmp_path / "renamed.gguf")), Settings(threads=1)) as thinking:
        bare = scores_in(city, thinking)
        adopt(city, mini, random_adapter())
        adapted = scores_in(city, thinking)
        assert thinking.fitting.adapter.number == 1 and thinking.fitting.note is None
        assert adapted.with_situation != pytest.approx(bare.with_situation, abs=0.5)
        city.adapters.take_off()
        again = scores_in(city, thinking)
        assert (again.with_situation, again.tokens, thinking.fitting.adapter) == (
            bare.with_situation,
            0,
            None,
        )


def test_a_model_with_other_weights_does_without_and_says_so(city, mini, tmp_path):
    adopt(city, mini, random_adapter())
    content = bytearray(mini.path.read_bytes())
    content[-100] ^= 1
    (tmp_path / "other.gguf").write_bytes(content)
    with Thinking(str(tmp_path / "other.gguf"), Settings(threads=1)) as thinking:
        thinking.follow_adapter(city)
        assert thinking.fitting.adapter is None
        assert "trained on mini, and other has other weights" in thinking.fitting.note


def bits(**changes):
    arrays = {name: values.view(np.uint16) for name, values in random_adapter().items()}
    return {name: values for name, values in (arrays | changes).items() if values is not None}


A_MATRIX = "blk.1.attn_q.weight.lora_a"


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("weights", b"GGUF"),
        ("weights", packing.pack({})),
        ("weights", packing.pack(bits(**{A_MATRIX: None}))),
        ("weights", packing.pack(bits(**{A_MATRIX: np.zeros((5, 64), np.uint16)}))),
        ("weights", packing.pack(bits(**{A_MATRIX: np.zeros((4, 64), np.int64)}))),
        ("weights", packing.pack(bits(**{A_MATRIX: np.full((4, 64), np.nan, np.float16).view(np.uint16)}))),
        ("weights", packing.pack(bits(**{"token_embd.weight": np.zeros((4, 64), np.uint16)}))),
        ("report", "{}"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_adapter_never_reaches_llama_cpp(mini, tmp_path, home, column, value):
    with City.create(tmp_path / "w.city", residents=2) as city:
        adopt(city, mini, random_adapter())
    with contextlib.closing(sqlite3.connect(tmp_path / "w.city")) as database, database:
        database.execute(f"UPDATE adapters SET {column} = ?", (value,))
    with City.open(tmp_path / "w.city") as city, Thinking(str(mini.path), Settings(threads=1)) as thinking:
        thinking.follow_adapter(city)
        assert "adapter is damaged" in thinking.fitting.note
        assert not (home / "adapters").exists()
        city.adapters.take_off()
        with pytest.raises(CitySimError, match="damaged"):
            city.adapters.use(1)
