import pytest

from citysim_app.engine.thinking import models
from citysim_app.llm import ModelService
from tests.llm import mock_server


def test_effects_can_be_named_with_no_model(citysim):
    name, before = citysim("resident", "w.city", 3)["name"], citysim("info", "w.city")["state_hash"]
    flags = (
        "--effect",
        "kind=price,place=market,strength=50",
        "--effect",
        f"kind=money, resident={name}, amount=9",
    )
    seen = citysim("happen", "w.city", "Odd things happen", *flags, "--preview")
    assert citysim("info", "w.city")["state_hash"] == before
    price, money = seen["effects"]
    assert (price["place_kind"], price["amount"], money["resident"], money["other"]) == (
        "market",
        50,
        3,
        None,
    )
    done = citysim("happen", "w.city", "Odd things happen", *flags)
    assert (done["effects"], done["story"]) == (seen["effects"], 0)
    told = citysim("news", "w.city", "Hide", "--effect", "kind=stay_home,minutes=2h")
    assert told["effects"][0]["minutes"] == 120


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("happen", "w.city", "It rains", "--model", "none"), "--effect kind="),
        (("news", "w.city", "It rains", "--preview", "--model", "none"), "needs a model"),
        (("news", "w.city", "x", "--effect", "kind=death"), "Use happen"),
        (("happen", "w.city", "x", "--effect", "price"), "Cannot read 'price'"),
        (("happen", "w.city", "x", "--effect", "strength=5"), "needs a kind"),
        (("happen", "w.city", "x", "--effect", "kind=price,strength=500"), "less than or equal to 100"),
        (("happen", "w.city", "x", "--effect", "kind=death,resident=Zebedee"), "Nobody is called"),
        (("whisper", "w.city", 999, "x", "--preview"), "999"),
    ],
)
def test_a_sentence_that_cannot_be_used_is_refused(refused, arguments, cause):
    assert cause in refused(*arguments)


def test_a_server_as_the_voice_settles_a_close_call(citysim, borrowed_models, monkeypatch):
    borrow = models.ModelService
    monkeypatch.setattr(
        models,
        "ModelService",
        lambda spec, **options: (ModelService if spec.server else borrow)(spec, **options),
    )
    monkeypatch.setattr("citysim_app.minds.reading.reader.SURE", 1.1)
    with mock_server.serving() as server:
        text = "Something odd is going on at the bank"
        seen = citysim("news", "w.city", text, "--preview", "--model", "tiny", "--voice", server.url)
        assert any(text in str(body) for _, body, _ in server.requests)
    assert list(seen) == ["effects"]
