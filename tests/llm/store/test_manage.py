import filelock
import pytest

from citysim_app.errors import CitySimError
from citysim_app.llm import ModelState, StoredModel, fetch_model, remove_model, resolve_model, stored_models
from citysim_app.llm.store.model_folder import ModelFolder
from tests.llm.store.mock_hub import gguf_of


def fetch(name):
    return fetch_model(resolve_model(name), lambda _: None)


def test_fetch_list_and_remove(hub, tmp_path):
    assert stored_models() == []
    statuses = []
    converted = fetch_model(resolve_model("acme/mini"), statuses.append)
    assert {status.state for status in statuses} == {ModelState.DOWNLOADING, ModelState.CONVERTING}
    hub.files["m.gguf"] = gguf_of()
    downloaded = fetch("acme/mini/m.gguf")
    assert stored_models() == [
        StoredModel("acme/mini", converted, converted.stat().st_size),
        StoredModel("acme/mini/m.gguf", downloaded, len(gguf_of())),
    ]
    for model in stored_models():
        assert remove_model(resolve_model(model.name)) >= model.size_bytes
    assert list((tmp_path / "models").iterdir()) == []
    with pytest.raises(CitySimError, match="mini is not stored"):
        remove_model(resolve_model("acme/mini"))


def test_without_a_note_of_its_source_a_model_goes_by_its_preset_or_path(mini_gguf, tmp_path):
    mini_gguf.with_name("source.txt").unlink()
    (model,) = stored_models()
    assert resolve_model(model.name).path == mini_gguf
    mini_gguf.parent.rename(ModelFolder(resolve_model("embedder"), tmp_path / "models").folder)
    (model,) = stored_models()
    assert model.name == "embedder"
    assert remove_model(resolve_model(str(model.path))) > 0


def test_a_failed_fetch_says_why_and_its_remains_can_be_removed(hub):
    hub.cut_at = 50_000
    with pytest.raises(CitySimError, match="No network"):
        fetch("acme/mini")
    assert stored_models() == []
    assert remove_model(resolve_model("acme/mini")) > 50_000


def test_only_the_stores_own_files_are_removed(mini_gguf, tmp_path):
    for own in (tmp_path / "own.gguf", tmp_path / "models" / "own.gguf"):
        own.write_text("mine")
        with pytest.raises(CitySimError, match="your own file"):
            remove_model(resolve_model(str(own)))
        assert own.exists()
    with pytest.raises(CitySimError, match="nothing to remove"):
        remove_model(resolve_model("http://localhost/v1"))
    with filelock.FileLock(mini_gguf.with_name("lock")), pytest.raises(CitySimError, match="is fetching"):
        remove_model(resolve_model("acme/mini"))
    mini_gguf.parent.rename(tmp_path / "moved")
    mini_gguf.parent.symlink_to(tmp_path / "moved")
    with pytest.raises(CitySimError, match="is a link"):
        remove_model(resolve_model("acme/mini"))
    assert mini_gguf.exists()
