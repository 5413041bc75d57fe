import json

import pytest

from citysim_app.engine import provenance
from citysim_app.engine.settings import change_settings, load_settings, settings_file
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.files import write_whole


@pytest.mark.parametrize(
    ("content", "advice", "stops_a_run"),
    [
        ({"modle": "tiny"}, "'modle'. Did you mean model?", True),
        ({"Richness": "rich"}, "Did you mean richness?", True),
        ({"budget": {"thougt": 0, "talk": 5}}, "'budget.thougt'. Did you mean budget.thought?", True),
        ({"budget.talk": 0}, "Did you mean budget?", True),
        ({"practice": 0}, "Did you mean practice, inside budget?", True),
        ({"volme": 3}, "Did you mean volume?", False),
        ({"from_the_future": 1}, "There is no setting 'from_the_future'.", False),
    ],
)
def test_a_misspelt_key_is_named_and_kept(content, advice, stops_a_run, caplog):
    write_whole(settings_file(), json.dumps(content))
    change_settings(tour_seen=True)
    assert advice in caplog.text
    stored = json.loads(settings_file().read_text())
    for key, value in content.items():
        assert stored[key].items() >= value.items() if key == "budget" else stored[key] == value
    assert Thinking("none", beside_a_window=True).name == "none"
    for start in (Thinking, provenance.identify):
        if stops_a_run:
            with pytest.raises(CitySimError, match=f"{advice[:-1]}.*settings.json"):
                start("none")
        else:
            assert start("none").name == "none"


def test_a_key_for_no_command_is_named():
    change_settings(keys={"puase": "P", "news": "J"})
    assert load_settings().slips(["pause", "news"]) == [
        "There is no setting 'keys.puase'. Did you mean keys.pause?"
    ]
