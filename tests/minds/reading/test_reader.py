"""With the real encoder. `tiny` is too small to be asked about close calls."""

import pytest

from citysim_app.correction import label_files
from citysim_app.engine import readers
from citysim_app.engine.city import City
from citysim_app.engine.model_watch import ModelFailedError
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.llm import ENCODER, PRESETS, ModelService, resolve_model
from citysim_app.minds.reading import classifier, senses
from citysim_app.world.commands import Effect
from citysim_app.world.views import effects
from citysim_app.world.views.happenings import Stories

OLIVE, VERA, COLIN = 1, 2, 3


@pytest.fixture(scope="module")
def unchanging(tmp_path_factory):
    with City.create(tmp_path_factory.mktemp("reading") / "town.city", seed=1) as city:
        city.tell_news("The cafe is full of rats", effects=())
        yield city


@pytest.fixture
def seeded(tmp_path):
    with City.create(tmp_path / "town.city", seed=1) as city:
        yield city


def kinds(found):
    return [effect.kind for effect in found]


@pytest.mark.parametrize(
    ("verb", "text", "expected"),
    [
        ("news", "The dam has burst, evacuate", [{"kind": "leave_town"}]),
        ("happen", "The dam has burst, evacuate", [{"kind": "leave_town"}, {"kind": "shut", "key": "flood"}]),
        ("news", "Colin stole from the school", [{"kind": "regard", "resident": COLIN}]),
        ("happen", "Colin stole from the school", [{"kind": "money"}, {"kind": "money"}, {"kind": "regard"}]),
        ("news", "The dollar has collapsed, stock up", [{"kind": "stock_up"}]),
        ("happen", "The dollar has collapsed, stock up", [{"kind": "price"}, {"kind": "stock_up"}]),
        ("news", "Alcohol is banned, curfew at 7", [{"kind": "avoid", "place_kind": "pub"}, {"tick": 720}]),
        (
            "happen",
            "Alcohol is banned, curfew at 7",
            [{"key": "curfew", "amount": 19}, {"place_kind": "pub"}],
        ),
        ("whisper", "tell Colin that you love him", [{"key": "declare_love", "resident": COLIN}]),
        ("happen", "vera gives Colin Diaz $40", [{"resident": COLIN, "other": VERA, "amount": 40}]),
        (
            "happen",
            "Colin wins $500 and Vera loses her job",
            [{"resident": VERA}, {"resident": COLIN, "other": None}],
        ),
        ("happen", "Rosehip Tea Room shuts for three days", [{"place": 5, "minutes": 3 * 24 * 60}]),
        ("happen", "A dragon circles over the park", [{"kind": "spectacle"}]),
        ("news", "There never were any rats at the cafe", [{"kind": "refute", "story": 0}]),
        ("happen", "Colin has a blue mug", []),
    ],
)
def test_sentences_are_read_as_a_player_expects(unchanging, tiny, verb, text, expected):
    before = unchanging.state_hash
    found = sorted(
        tiny.read(unchanging, text, verb, OLIVE if verb == "whisper" else None), key=lambda e: e.kind
    )
    assert len(found) == len(expected), [effect.text for effect in found]
    assert [e.model_dump(include=set(parts)) for e, parts in zip(found, expected, strict=True)] == expected
    assert unchanging.state_hash == before


def test_the_classifier_was_fitted_to_these_senses_and_their_effects_exist(unchanging):
    assert set(classifier._fitted()["sense_labels"]) == set(senses.every())
    for verb in ("news", "happen", "whisper"):
        offered = {each.kind for each in effects.offered(unchanging.world, verb)}
        ways = [way for sense in senses.every().values() for ways in sense.recipes(verb) for way in ways]
        made = {way.split()[0].rstrip("-") for way in ways}
        assert made == offered if verb != "happen" else made <= offered


def test_typing_on_drops_the_earlier_reading(unchanging, tiny):
    first = tiny.begin_reading(unchanging, "Stay", "news")
    assert kinds(tiny.read(unchanging, "Stay at home", "news")) == ["stay_home"]
    assert first.done and first.error


def test_unread_news_is_read_before_any_story_is_gauged(seeded, tiny):
    seeded.tell_news("Free cake.", effects=[Effect(kind="visit", place_kind="cafe")])
    story = seeded.tell_news("The bank is going bust")
    while not Stories(seeded.world).appraised[story]:
        tiny.attend_to_news(seeded)
        tiny.collect(seeded, wait_seconds=0.2)
    assert kinds(effects.of_story(seeded.world, story)) == ["withdraw"]
    assert Stories(seeded.world).to_gauge.tolist() == [True, True]
    while Stories(seeded.world).to_gauge[0]:
        tiny.attend_to_news(seeded)
        tiny.collect(seeded, wait_seconds=0.2)


def test_a_correction_holds_for_paraphrases_and_in_other_worlds(seeded, tiny, tmp_path):
    text, right = "Colin stole from the bank", Effect(kind="regard", resident=COLIN, strength=90)
    seeded.answers.correct_reading(text, "news", tiny.read(seeded, text, "news"), [right])
    assert (len(seeded.answers.labels), seeded.answers.for_tuning) == (1, [])
    for same in (text, "colin has stolen from the bank!"):
        assert [effect.strength for effect in tiny.read(seeded, same, "news")] == [90]
    for other in ("Vera stole from the bank", "Colin kicked a dog"):
        assert tiny.read(seeded, other, "news")[0].strength < 0
    label_files.export_labels(seeded, file := tmp_path / "labels.jsonl", only_labelled=True)
    with City.create(tmp_path / "other.city", seed=2) as other:
        label_files.import_labels(other, file)
        (found,) = tiny.read(other, text, "news")
        assert (other.resident(found.resident).given_name, found.strength) == ("Colin", 90)
    seeded.answers.correct_reading(text, "news", [right], [])
    assert tiny.read(seeded, text, "news") == ()
    with pytest.raises(CitySimError, match="Use happen"):
        seeded.answers.correct_reading(text, "news", [], [Effect(kind="death")])
    file.write_text(file.read_text().replace("regard", 'regard\\", \\"colour\\": \\"red'))
    with pytest.raises(CitySimError, match="must list effects"):
        label_files.import_labels(seeded, file)


def test_the_voice_is_large_only_if_that_is_at_hand_and_no_model_was_named(monkeypatch):
    small, server = PRESETS["small"], resolve_model("http://127.0.0.1:1/v1")
    assert readers.voice_beside(small, "auto") is None
    monkeypatch.setattr(readers, "large_is_at_hand", lambda: True)
    assert [readers.voice_beside(model, "auto") for model in (small, server, None)] == [
        PRESETS["large"],
        None,
        None,
    ]
    assert readers.chosen(Settings(), None, None) == ("small", "auto")
    assert readers.chosen(Settings(), "tiny", None) == ("tiny", None)


def test_without_the_encoder_reading_fails_and_says_how_to_get_it(seeded, tiny, monkeypatch, tmp_path):
    missing = ENCODER.__class__("encoder", path=tmp_path / "gone.gguf", embeds=True)
    with Thinking("tiny", Settings(), service=tiny.service) as thinking, monkeypatch.context() as patch:
        patch.setattr(thinking, "_embedder_if_ready", lambda: None)
        patch.setattr(thinking._encoder, "_start", lambda spec: ModelService(missing, threads=1))
        with pytest.raises(ModelFailedError, match="citysim model fetch encoder"):
            thinking.read(seeded, "Stay at home", "news")
        thinking.service = None


def test_whatever_is_said_to_happen_tomorrow_waits_until_then(unchanging, tiny):
    (fire,) = tiny.read(unchanging, "The factory burns down tomorrow at 3am", "happen")
    assert (fire.key, fire.tick) == ("fire", 20 * 60)


def test_a_denial_about_one_place_leaves_a_story_about_another_alone(unchanging, tiny):
    assert "refute" not in kinds(tiny.read(unchanging, "there's nothing wrong with the bank", "news"))
    assert kinds(tiny.read(unchanging, "there are no rats in the cafe", "news")) == ["refute"]
