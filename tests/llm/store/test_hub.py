"""Links, the choice of a file, split models and tokens."""

import subprocess
import sys
import traceback

import gguf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citysim_app.errors import CitySimError
from citysim_app.llm import fetch_model, resolve_model, stored_models
from citysim_app.llm.hub_link import HubPlace
from citysim_app.llm.runtime.llama import Llama
from citysim_app.llm.store.choice import ranked_ggufs
from tests.llm.runtime.test_runtime import plain_score
from tests.llm.store.mock_hub import TOKEN, gguf_of

SITE = "https://huggingface.co/acme/mini"
MODEL = gguf_of()


def fetch(name="acme/mini"):
    return fetch_model(resolve_model(name), lambda _: None)


@pytest.mark.parametrize(
    ("text", "file", "quantization", "revision"),
    [
        (SITE, "", "", ""),
        (f"{SITE}/?library=llama-cpp-python#usage", "", "", ""),
        (f"{SITE}/tree/main", "", "", ""),
        (f"{SITE}/blob/main/model.safetensors", "", "", ""),
        (f"{SITE}/tree/main/Q8_0", "Q8_0/", "", ""),
        (f"{SITE}/blob/main/q4/m%20one.gguf", "q4/m one.gguf", "", ""),
        (f"{SITE}/resolve/v2/m.gguf?download=true", "m.gguf", "", "v2"),
        (f"{SITE}/tree/refs%2Fpr%2F3", "", "", "refs/pr/3"),
        (f"{SITE}?show_file_info=m.gguf", "m.gguf", "", ""),
        ("hf.co/acme/mini:q8_0", "", "Q8_0", ""),
        ("www.HuggingFace.co/acme/mini", "", "", ""),
        ("acme/mini:Q8_0", "", "Q8_0", ""),
    ],
)
def test_links_as_they_are_pasted(text, file, quantization, revision):
    spec = resolve_model(text)
    assert (spec.server, spec.hub_place) == (None, ("acme/mini", file, quantization, revision))
    assert resolve_model(str(spec.hub_place)) == spec


@pytest.mark.parametrize(
    "path", ["", "/acme", "/datasets/acme/mini", "/a/b/blob/main/../c.gguf", f"/a/b?token=hf_{'secret' * 6}"]
)
def test_other_links_to_the_hub_are_refused_and_not_repeated(path):
    with pytest.raises(CitySimError, match="That link") as raised:
        resolve_model(f"https://hf.co{path}")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("best", "others"),
    [
        ("m-q4_k_m-00001-of-00002.gguf", "m-q2_k.gguf m-q3_k_m.gguf m-q4_k_m-00002-of-00002.gguf"),
        ("m-UD-Q4_K_XL.gguf", "mtp-m-Q4_0.gguf MTP/m-Q4_K_M.gguf eagle3-m-Q4_K_M.gguf m-UD-IQ1_S.gguf"),
        ("m-Q8_0.gguf", "m-BF16.gguf m-DRAFT-Q4_0.gguf mmproj-Q4_K_M.gguf m-LoRA-q4_0.gguf imatrix.gguf"),
        ("m.i1-Q5_K_M.gguf", "m.i1-IQ2_M.gguf m.i1-Q5_0.gguf m.i1-Q4_0_4_4.gguf m.imatrix.gguf"),
        ("m-MTP-Q4_K_M.gguf", "m-MTP-Q2_K.gguf mmproj-F16.gguf"),
        ("m-mxfp4.gguf", "m-f16.gguf m-Q2_K.gguf"),
    ],
)
def test_the_best_file_by_name(best, others):
    assert ranked_ggufs([*others.split(), best], HubPlace("acme/mini"))[0] == best


@given(st.permutations(["m-Q2_K.gguf", "m-Q4_0.gguf", "m-Q6_K.gguf", "m-Q6_K_L.gguf", "a/m-Q8_0.gguf"]))
def test_a_tag_or_a_folder_narrows_the_choice_in_any_order(names):
    assert ranked_ggufs(names, HubPlace("acme/mini", quantization="Q6_K")) == ["m-Q6_K.gguf"]
    assert ranked_ggufs(names, HubPlace("acme/mini", "a/")) == ["a/m-Q8_0.gguf"]


def test_a_header_overrules_a_name_and_a_branch_is_kept_apart(hub):
    hub.revision = "v2"
    hub.files = {"m-Q4_K_M.gguf": gguf_of(tensor="blk.40.nextn.eh_proj.weight"), "m one-Q8_0.gguf": MODEL}
    assert fetch("hf.co/acme/old/tree/v2").read_bytes() == MODEL
    assert hub.downloads == [("m one-Q8_0.gguf", 0)]
    assert resolve_model(stored_models()[0].name).revision == "v2"
    with pytest.raises(CitySimError, match="no such branch"):
        fetch("acme/old")


@pytest.mark.parametrize(
    ("name", "data", "complaint"),
    [
        ("m.gguf", gguf_of("brand_new"), "a brand_new model, which this llama.cpp cannot run"),
        ("m.gguf", gguf_of("qwen35"), "recurrent"),
        ("m.gguf", gguf_of("bert", {"bert.attention.causal": False}), "not a model that continues"),
        ("m.gguf", gguf_of("clip"), "projector"),
        ("m.gguf", gguf_of(values={"general.type": "adapter"}), "adapter"),
        ("m.gguf", gguf_of(values={"general.type": "imatrix"}), "calibration"),
        ("m.gguf", gguf_of(values={"split.count": 2}), "one part of a split model"),
        ("m.gguf", b"<html>Log in</html>", "m.gguf is unreadable"),
        ("m-00002-of-00002.gguf", MODEL, "lacks a part"),
        ("m-Q2_K.gguf", MODEL, "under 3 bits"),
        ("../model.safetensors", MODEL, "no GGUF and no safetensors"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_used_is_refused_before_the_download(hub, name, data, complaint):
    hub.files = {name: data}
    with pytest.raises(CitySimError, match=complaint):
        fetch()
    assert not hub.downloads


def test_a_coarse_file_is_fetched_when_asked_for_and_safetensors_when_not(hub):
    hub.files["m-Q2_K.gguf"] = MODEL
    assert fetch("acme/mini:Q2_K").read_bytes() == fetch("acme/mini/m-Q2_K.gguf").read_bytes() == MODEL
    assert fetch().read_bytes() != MODEL


@pytest.mark.parametrize("small_first_shard", [False, True])
def test_a_split_model_is_fetched_whole_and_thinks_the_same(hub, mini_gguf, tmp_path, small_first_shard):
    whole = gguf.GGUFReader(mini_gguf)
    writer = gguf.GGUFWriter(
        tmp_path / "m.gguf", "llama", split_max_tensors=8, small_first_shard=small_first_shard
    )
    for key, field in whole.fields.items():
        if not key.startswith("GGUF.") and key != "general.architecture":
            writer.add_key_value(key, field.contents(), *field.types)
    for tensor in whole.tensors:
        writer.add_tensor(tensor.name, tensor.data, raw_dtype=tensor.tensor_type)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    parts = sorted(tmp_path.glob("m-*.gguf"))
    hub.files = {f"Q8_0/{part.name}": part.read_bytes() for part in parts}
    paths = mini_gguf, fetch(f"{SITE}/blob/main/Q8_0/{parts[1].name}"), resolve_model(str(parts[1])).path
    assert len({plain_score(Llama(path, "m", 1), "Ana will", " go") for path in paths}) == 1
    parts[2].unlink()
    with pytest.raises(CitySimError, match=f"Put {parts[2].name} beside it"):
        resolve_model(str(parts[0]))


@pytest.mark.parametrize("access", ["gated", "private"])
def test_a_token_opens_a_model_and_goes_to_the_hub_alone(hub, monkeypatch, tmp_path, caplog, access):
    hub.access = access
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    caplog.set_level("DEBUG")
    fetch()
    stored_at = [headers for path, headers in hub.headers_seen if path.startswith("/cdn/")]
    assert stored_at and not any("authorization" in headers for headers in stored_at)
    assert not any(TOKEN.encode() in path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file())
    assert TOKEN not in caplog.text


@pytest.mark.parametrize(
    ("access", "token", "complaint"),
    [
        ("gated", "", "gated: ask for access on its page, and set HF_TOKEN"),
        ("gated", TOKEN, "gated: ask for access on its page, and let HF_TOKEN"),
        ("gated", "hf_stale", "refused HF_TOKEN"),
        ("gated", "hf_two wörds", "HF_TOKEN is not a token"),
        ("private", "", "check its name, or set HF_TOKEN"),
    ],
)
def test_a_closed_model_says_what_would_open_it(hub, monkeypatch, access, token, complaint):
    hub.access, hub.grants_access = access, False
    monkeypatch.setenv("HF_TOKEN", token)
    with pytest.raises(CitySimError, match=complaint) as raised:
        fetch()
    assert not token or token not in "".join(traceback.format_exception(raised.value))


def test_fetching_leaves_the_library_as_the_users_program_has_it(hub):
    code = """
from huggingface_hub import constants, logging
def state(): return dict(vars(constants)), logging.get_verbosity()
before = state()
from citysim_app.llm import fetch_model, resolve_model
fetch_model(resolve_model("acme/mini"), lambda status: None)
assert state() == before
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
