from itertools import combinations

import pytest

from citysim_app.engine import newspaper
from citysim_app.engine.city import verify
from citysim_app.engine.thinking import run
from citysim_app.errors import CitySimError
from citysim_app.llm import WriteJob, Writing
from citysim_app.minds.checks import fact_check
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.tasks import reporting
from citysim_app.world.views import newspaper_facts

FIRE = "A fire broke out at Penny Bank.", "It began at 09:00 on Monday morning, and was over by 11:00."
REBUFF = (
    "Ana Ruiz has turned Ben Cole down.",
    "Ana Ruiz is a baker, aged 34.",
    "Ben Cole is a teacher, aged 41.",
    "It was on Monday evening.",
)
RUMOUR = "People are saying: The water is not safe.", "40 residents have heard the story."
SECRET = ("Ana Ruiz is letting a secret out: Ben Cole spent a year in prison.",)
LAYOFFS = "The workshop laid off workers.", "100 residents have heard of it."
RULING = "The town hall ruled for Ana Ruiz against Ben Cole over a hedge.", *REBUFF[1:]
PEOPLE = "Ana Ruiz", "Ben Cole"
FIGURE = ("The shops took $900 yesterday, down from $1,200.",)


@pytest.mark.parametrize(
    ("facts", "words", "is_faithful"),
    [
        (FIRE, "On Monday morning a fire broke out at Penny Bank. It lasted from 09:00 until 11:00.", True),
        (FIRE, "A fire broke out at Penny Bank, and a clerk was hurt.", False),
        (FIRE, "No fire broke out at Penny Bank.", False),
        (FIRE, "A fire broke out at Penny Bank on Tuesday.", False),
        (FIRE, "A fire broke out at Penny Bank at 11:00.", False),
        (FIRE, "A fire broke out at Penny Bank at 11:00, and was over by 09:00.", False),
        (FIRE, "It began on Monday morning.", False),
        (REBUFF, "Ana Ruiz, a 34-year-old baker, turned Ben Cole, a teacher, down on Monday evening.", True),
        (REBUFF, "Ben Cole has turned Ana Ruiz down.", False),
        (REBUFF, "Ana Ruiz was turned down by Ben Cole.", False),
        (REBUFF, "Ana Ruiz, a teacher, has turned Ben Cole down.", False),
        (REBUFF, "Ana Ruiz, 41, has turned Ben Cole, 34, down.", False),
        (REBUFF, "Ana Ruiz has turned to Ben Cole.", False),
        (SECRET, "Ana Ruiz is letting out a secret: Ben Cole spent a year in prison.", True),
        (RULING, "On Monday the town hall ruled for Ana Ruiz, 34, against Ben Cole, a teacher.", True),
        (RULING, "Town hall rules for Ana against Ben", True),
        (RULING, "The town hall ruled against Ana Ruiz and Ben Cole over a hedge.", False),
        (RULING, "The town hall ruled against Ana Ruiz for Ben Cole over a hedge.", False),
        (RULING, "Ana Ruiz was ruled against Ben Cole by the town hall.", False),
        (("Ana Ruiz has died, aged 80.",), "Ana Ruiz dies", True),
        (("Ana Ruiz has died, aged 80.",), "Ana Ruiz dying", False),
        (("Ana Ruiz and Ben Cole are a couple.",), "Ana Ruiz and Ben Cole were a couple.", False),
        (("Penny Bank has gone bankrupt.",), "Penny has gone bankrupt.", False),
        (("People are saying: Ben was cheated.",), "People say that Ben cheated.", False),
        (("People are saying: It is shut, but only today.",), "People say that it is shut.", False),
        (("People are saying: It will be -5 tonight.",), "People say it will be 5 tonight.", False),
        (("People are saying: 水不能喝。",), "People say 水能喝。", False),
        ((*SECRET, REBUFF[3]), f"{SECRET[0][:-1]} on Monday evening.", False),
        (FIGURE, "The shops took $900, down from $1,200 yesterday.", False),
        (FIGURE, "The shops took 900% yesterday.", False),
        (SECRET, "Ana Ruiz let Ben Cole out of prison.", False),
        (SECRET, "Ana Ruiz spent a year in prison, and Ben Cole is letting the secret out.", False),
        (LAYOFFS, "The workshop laid off workers, and 100 residents know of it.", True),
        (LAYOFFS, "The workshop laid off 100 workers.", False),
        (RUMOUR, "The water is not safe, people say.", True),
        (RUMOUR, "The water is not safe.", False),
        (RUMOUR, "People say that the water is safe.", False),
        (FIGURE, "Yesterday the shops took $900, down from $1,200.", True),
        (FIGURE, "The shops took $1,200 yesterday, down from $900.", False),
        (FIGURE, "The shops took $900 yesterday, up from $1,200.", False),
    ],
)
def test_only_words_that_keep_to_the_facts_pass(facts, words, is_faithful):
    assert fact_check.is_reported(facts, PEOPLE, words) == is_faithful


@pytest.mark.parametrize("facts", [FIRE, REBUFF, RUMOUR, SECRET, LAYOFFS, FIGURE, RULING])
def test_a_fact_passes_whole_and_not_with_two_words_swapped_or_one_turned(facts):
    assert fact_check.is_reported(facts, PEOPLE, " ".join(facts))
    words = facts[0].split()
    for at in range(1, len(words)):
        for turn in ("not", "against", "by", "7"):
            assert not fact_check.is_reported(facts, PEOPLE, " ".join([*words[:at], turn, *words[at:]]))
    for one, other in combinations([at for at, word in enumerate(words) if len(word) > 4], 2):
        swapped = [*words]
        swapped[one], swapped[other] = words[other], words[one]
        assert not fact_check.is_reported(facts, PEOPLE, " ".join(swapped)), swapped


def written(city, day, reporter):
    """Runs the work, with `reporter` in the model's place."""
    work, answer = reporting.write_paper(Context(city.world, templates.load(), PLAIN), day, "fake"), None
    while isinstance(step := work.send(answer), WriteJob):
        answer = Writing(reporter(step.prompt), True, 0, 1)
    city.do(step)
    return newspaper.read(city, day)


def test_a_paper_is_facts_until_a_model_writes_it_and_follows_the_branch(city):
    run(city, newspaper_facts.press_tick(1) - 60)
    city.start_event("fire", place="bank")
    early = newspaper.read(city)
    assert not early.is_out
    assert FIRE[0] in [article.facts[0] for article in early.articles]
    with pytest.raises(CitySimError, match="Choose a day from 1 to 1"):
        newspaper.read(city, 2)
    run(city, 65)
    assert not any(article.text or article.headline for article in newspaper.read(city).articles)

    before, invented = city.state_hash, written(city, 1, lambda prompt: "Two people died in the flames.")
    assert not any(article.text for article in invented.articles)
    assert invented.byline.startswith("Nothing that the model fake wrote kept to the facts")
    report, headline = "On Monday afternoon a fire broke out at Penny Bank.", "Fire breaks out at bank"
    paper = written(
        city, 1, lambda prompt: headline if "Headline" in prompt else f"{report} Nobody was hurt."
    )
    assert [(one.headline, one.text) for one in paper.articles if one.text] == [(headline, report)]
    assert city.state_hash == before
    city.save()
    assert verify(city.path).ok
    city.rewind(city.tick - 2)
    assert newspaper.read(city).model is None
