"""Custom decisions and words with the real `tiny` model."""

from collections import Counter

from citysim_app.engine.city import verify
from citysim_app.minds.tasks.scenario_work import ENOUGH_LESSONS

TEXT = """
town_thinks = false
roles.placebo = { share = 0.5 }
fields.diet = { values = ["vegan", "meat"] }

[decisions.umbrella]
at = "1m"
within = "3m"
sample = 8
situation = "It is {sky} today."
facts.sky = { "pouring with rain" = "id % 2", "warm and sunny" = "true" }
options = { take = "take an umbrella", leave = "put on sunglasses" }
"""


def test_the_model_answers_for_a_sample_and_its_instinct_for_the_rest(staged, tiny):
    stage = staged(TEXT, thinking=tiny)
    stage.run(4)
    made, city = stage.chosen("umbrella"), stage.city
    assert Counter(made.sources) == {"deliberate": 8, "instinct": 32}
    assert {lesson.kind for lesson in city.lessons()} == {"umbrella"}
    for source, shown in (("deliberate", "prompt"), ("instinct", "situation")):
        resident = int(made.residents[made.sources == source][0])
        words = getattr(next(one for one in city.why(resident) if one.kind == "umbrella"), shown)
        assert ("pouring with rain" if resident % 2 else "warm and sunny") in words
        assert ("Diet: " in words, "placebo" in words) == (True, False)

    # After a rewind the answers come from the cache, and instinct is fitted again.
    city.rewind(1)
    stage.run(3)
    assert stage.chosen("umbrella").options.tolist() == made.options.tolist()

    stage = staged(TEXT.replace('at = "1m"', ""), thinking=tiny)
    for speaker in stage.search("adult", count=4):
        stage.say(speaker, "The pub should stay open late.")
    stage.run(1)
    notes = stage.city.world.notes
    assert notes.text[notes.by_model].tolist() == stage.city.world.lines.text.tolist() != []
    city.close()
    assert verify(city.path).ok


def test_practice_makes_up_a_sample_too_small_to_teach_instinct(staged, tiny):
    stage = staged(TEXT.replace("sample = 8", "sample = 2"), thinking=tiny)
    stage.run(4)
    assert Counter(stage.chosen("umbrella").sources) == {"deliberate": 2, "instinct": 38}
    assert len(stage.city.lessons()) == ENOUGH_LESSONS
    assert not [row for row in stage.results() if "habit" in row.measure]


def test_a_scenario_can_leave_the_model_only_some_of_the_towns_work(staged, tiny):
    stage = staged('town_thinks = ["believe"]', thinking=tiny)
    stage.run(3)
    assert {lesson.kind for lesson in stage.city.lessons()} == {"believe"}
    assert (stage.city.world.attention.thought_tick < 0).all()
    stage.remember(0, "I lost my hat at the harbour.")
    assert stage.interview(0, "Where did you lose your hat?").cites
