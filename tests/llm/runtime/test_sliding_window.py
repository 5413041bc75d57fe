"""A miniature Gemma 3 with random weights, whose attention reaches back 16 tokens."""

import gguf
import numpy as np
import pytest

from citysim_app.llm import ScoreJob
from citysim_app.llm.runtime.llama import Llama
from citysim_app.llm.runtime.runner import Runner
from tests.llm.conftest import byte_tokens
from tests.llm.runtime.test_runtime import finish

WIDTH = 32
NORMS = ("attn_norm", "attn_q_norm", "attn_k_norm", "post_attention_norm", "ffn_norm", "post_ffw_norm")
MATRICES = ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down")


@pytest.fixture
def gemma(tmp_path):
    writer = gguf.GGUFWriter(tmp_path / "gemma.gguf", "gemma3")
    writer.add_block_count(2)
    writer.add_context_length(2048)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_sliding_window(16)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("gpt-2")
    writer.add_token_list(tokens := [*byte_tokens(), "ZZ"])
    writer.add_token_merges(["Z Z"])
    shapes = {"token_embd": (len(tokens), WIDTH), "output_norm": (WIDTH,)}
    for layer in range(2):
        shapes |= {f"blk.{layer}.{name}": (WIDTH,) for name in NORMS}
        shapes |= {f"blk.{layer}.{name}": (WIDTH, WIDTH) for name in MATRICES}
    random = np.random.default_rng(1)
    for name, shape in shapes.items():
        writer.add_tensor(f"{name}.weight", random.normal(len(shape) == 1, 0.2, shape).astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return tmp_path / "gemma.gguf"


def test_a_text_longer_than_the_window_is_still_whole_when_its_beginning_is_used_again(gemma):
    story = " ".join(f"Day {day} was long." for day in range(30))
    runner = Runner(Llama(gemma, "gemma", threads=1))
    finish(runner, ScoreJob("", "A short one.", (" So",), None))
    finish(runner, ScoreJob(story, "", (" So",), None))
    # Once the short one is dropped, a longer text fills its cells and comes to the story's.
    for number in range(5):
        finish(runner, ScoreJob("", f"{number} is another story." * 9, (" So",), None))
    for length in (20, 70, 300):
        job = ScoreJob("", story[:length] + "!", (" go home", " stay"), None)
        cached, expected = finish(runner, job), finish(Runner(Llama(gemma, "gemma", threads=1)), job)
        assert cached.with_situation == pytest.approx(expected.with_situation, abs=0.02)
        assert cached.tokens < 20
