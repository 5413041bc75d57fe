import random

import pytest

from citysim_app.correction.repairs import Choice, Utterance, find_utterance
from citysim_app.engine.city import verify
from citysim_app.engine.thinking import run
from citysim_app.errors import CitySimError
from citysim_app.lab.comparison import compare
from citysim_app.world.commands import EditMemory
from citysim_app.world.commands.model import Reflect, Say, Think
from citysim_app.world.decisions import questions
from citysim_app.world.residents.memory import Kind
from citysim_app.world.step import invariants
from tests.minds.prompts.test_prompts import play


def spoken(city, kind):
    return [
        Utterance(tick, words)
        for tick, log in city.commands().items()
        for words in log
        if isinstance(words, kind)
    ]


def test_any_option_of_any_choice_can_be_taken_instead(first_day):
    city, dice, kinds = first_day, random.Random(1), set()
    made = [Choice(who, decision) for who in range(0, 100, 9) for decision in city.why(who, count=40)]
    made = [one for one in made if one.decision.kind in questions.KINDS]
    by_kind = {(one.decision.kind, one.decision.source): one for one in made if len(one.decision.options) > 1}
    for choice in by_kind.values():
        old = choice.decision
        option = dice.choice([number for number, option in enumerate(old.options) if not option.chosen])
        branches = len(city.branches)
        try:
            choice.choose(city, option, teach=False)
        except CitySimError as refusal:
            # The example was played under other rules.
            assert "no longer comes up" in str(refusal) and len(city.branches) == branches
            continue
        new = next(one for one in city.why(choice.resident) if one.overruled)
        assert (new.tick, new.kind, new.choice) == (old.tick, old.kind, old.options[option].text)
        assert (city.tick, invariants.broken(city.world), len(city.world.overrulings)) == (old.tick, [], 0)
        kinds.add(old.kind)
        city.switch_branch("main")
    assert len(kinds) >= 4
    assert (city.answers.labels, verify(city.path).ok) == ([], True)


def test_an_option_that_was_not_on_offer_changes_nothing(first_day):
    with pytest.raises(CitySimError, match="options"):
        Choice(3, first_day.why(3)[0]).choose(first_day, 5)
    assert len(first_day.branches) == 1


def test_a_rewritten_thought_is_the_users_and_nothing_else_differs(first_day):
    city, thought = first_day, spoken(first_day, Think)[20]
    thought.rewrite(city, "I  miss the sea.")
    latest = city.resident(thought.resident).thoughts[-1]
    assert (latest.tick, latest.text, latest.source) == (thought.tick, "I miss the sea.", "user")
    (label,) = city.answers.labels
    assert (label.revision, label.by, thought.words.text in label.answer) == (latest.text, "person", True)
    assert find_utterance(city, thought.resident, thought.tick, latest.text).words.by_user

    found = compare(city, "main", city.branch.name)
    assert (found.parted_tick, found.tick, found.differing) == (thought.tick, thought.tick, 1)
    assert found.differences[0].aspects == {"Thought": (thought.words.text, latest.text)}
    assert found.interventions[0][0] == (300, "Fire at Copper Kettle Cafe")
    assert [tick for tick, _ in found.interventions[1]] == [thought.tick]


def test_striking_out_an_opening_line_takes_its_reply_too(first_day):
    opening = spoken(first_day, Say)[0]
    opening.strike_out(first_day)
    assert opening.words.conversation not in first_day.world.lines.conversation
    assert [(label.score, label.revision) for label in first_day.answers.labels] == [(2, None)]
    with pytest.raises(CitySimError, match="were not said"):
        opening.strike_out(first_day)


def test_all_words_can_be_traced_to_their_prompts(first_day):
    for utterance in spoken(first_day, Think | Say | Reflect)[::12]:
        call = utterance.call(first_day)
        assert call.prompt.endswith(f'{first_day.resident(utterance.resident).given_name}: "') or (
            first_day.resident(utterance.resident).given_name in call.prompt.splitlines()[-1]
        )


def test_a_memory_can_be_rewritten_or_forgotten_and_its_story_goes_with_it(city):
    city.tell_news("The well is dry.", to=[4, 5])
    for who, text in ((4, "The well is full."), (5, None)):
        heard = city.resident(who).memories[-1]
        city.do(EditMemory(resident=who, memory=heard.id, text=text))
        kept = [(memory.text, memory.kind) for memory in city.resident(who).memories if memory.id == heard.id]
        assert (kept, city.resident(who).knowledge) == ([(text, Kind.REWRITTEN)] if text else [], [])
    with pytest.raises(CitySimError, match="has no memory"):
        city.do(EditMemory(resident=5, memory=heard.id))
    run(city, 120)
    assert verify(city.path).ok


def test_news_that_is_asked_for_again_is_still_that_news(first_day):
    told = next(one for one in spoken(first_day, Say) if one.words.story and "fire" in one.words.text)
    news = first_day.world.stories.text[told.words.story]
    wrong = news.replace("A fire", "No fire"), "Error: no such model."
    assert play(told.ask_again(first_day), *wrong, f"Guess what! {news}")[1] == f"Guess what! {news}"


def test_branches_are_compared_where_both_have_been(city):
    run(city, 360)
    city.rewind(240)
    city.start_event("fire", place="cafe")
    run(city, 60)
    found = compare(city, "main", "branch-2")
    assert (found.parted_tick, found.tick, found.interventions[0]) == (240, 300, [])
    assert 0 < found.by_aspect["News"] <= found.differing < 100
    walking = next(series for series in found.series if series.title == "On the way")
    assert (walking.ticks[0][-1], walking.ticks[1][-1]) == (360, 300)
    assert walking.values[1][-1] == city.world.doing.travelling.sum()
    assert walking.values[0][0] == walking.values[1][0]
