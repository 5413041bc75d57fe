"""The player's conversation, with canned words in place of a model and no embedder."""

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.llm import CheckJob, EmbedJob, ModelError, ScoreJob, WriteJob, Writing
from citysim_app.minds.conversation import answering, evidence, finding, lines, sorting, vetting
from citysim_app.minds.conversation.knowledge import particulars
from citysim_app.minds.conversation.knowledge.own_life import Knowledge
from citysim_app.minds.prompts import templates
from citysim_app.minds.reading import times
from citysim_app.minds.running.context import PLAIN, RICH
from citysim_app.minds.running.work import Encode
from citysim_app.world.commands import EditProfile, Effect, StartEvent, Whisper
from citysim_app.world.commands.conversation import Exchange
from citysim_app.world.core.clock import DAY, HOUR, START_MINUTE
from citysim_app.world.saving import state_checks
from citysim_app.world.state import snapshot
from citysim_app.world.state.life_tables import Act
from citysim_app.world.views.lives import attitudes, visits
from citysim_app.world.views.place import Place
from citysim_app.world.views.resident import Resident
from tests.helpers import everyone, run


@pytest.fixture
def who(world):
    return Resident(world, int(world.adults[0]))


def say(context, who, said, *texts, is_kept=True):
    """The reply, and all that the model was shown."""
    work, texts, shown, answer = (
        answering.answer(context, who.id, said, is_kept=is_kept),
        list(texts),
        "",
        None,
    )
    while True:
        try:
            step = work.throw(answer) if isinstance(answer, ModelError) else work.send(answer)
        except StopIteration as finished:
            return finished.value, shown
        answer = ModelError("none") if isinstance(step, EmbedJob | Encode | CheckJob | ScoreJob) else None
        if isinstance(step, WriteJob):
            shown, answer = (
                shown + step.prefix + step.prompt,
                Writing(texts.pop(0) if texts else "", True, 1, 1),
            )
        elif isinstance(step, Exchange):
            step.apply(context.world)


def exchange(world, who, said, act, is_taken=True, **more):
    words = {"said": said, "answer": "Oh.", "source": "model", "subject": said}
    Exchange(resident=who.id, act=act, is_taken=is_taken, **words, **more).apply(world)
    return visits.turns(world, who.id)[-1]


def test_every_intent_has_an_answer_and_every_resident_has_facts_for_it(context):
    ways = context.frames.conversation.ways
    special = {"event", "more", "why", "met", "recall", "us", "person", "view", "foreign"}
    special |= {
        "my_name",
        "place",
        "whereabouts",
        *answering.NEEDS_NO_FACT,
        *lines.FOLLOW_UPS,
        *particulars.topics(),
    }
    handled = {*lines.BY_INTENT, *answering.ACTS, *answering.SMALL_TALK, *special}
    assert set(np.load(sorting.INTENTS)["labels"].tolist()) == handled
    assert {
        *answering.SMALL_TALK,
        *answering.NEEDS_NO_FACT,
        *(f"{a}_{b}" for a in answering.ACTS for b in ("taken", "refused")),
    } < ways.keys()
    for number in range(min(context.world.population, 12)):
        known = Knowledge(context.world, number)
        for facts in (*(find(known) for find in lines.BY_INTENT.values()), known.person(0)):
            assert facts
            assert not any("None" in fact.text or not fact.text for fact in facts)


def test_they_know_who_they_are_and_a_plain_fact_is_not_passed_off_as_the_models(context, who):
    assert say(context, who, "What is your name?", f"I'm {who.name}.")[0].source == "model"
    reply, _ = say(context, who, "How old are you?", *["I am 999 years old."] * 4)
    assert (reply.answer, reply.source) == (f"I am {who.age} years old.", "memory")


def test_an_aside_that_is_not_in_the_note_is_cut(context, who):
    context.richness, answer = RICH, f"Me? I'm {who.age} years old. Ah well!"
    assert say(context, who, "How old are you?", f"{answer} My wife has a bad cold.")[0].answer == answer


def test_what_never_happened_is_not_made_up(context, who):
    context.richness = RICH
    reply, _ = say(context, who, "Who won the election?", *["My cousin won it easily."] * 3)
    assert (reply.answer, reply.cites, reply.source) == ("I don't know.", (), "none")
    reply, shown = say(context, who, "Tell me more.", "Who? I have no idea. But it was close.")
    assert (reply.answer, reply.source, reply.note) == ("Who? I have no idea.", "model", "unknown")
    assert "cousin" not in shown


@pytest.mark.parametrize(
    ("words", "is_kept"),
    [
        ("A boat? I never had a boat.", True),
        ("I don't know of any boat.", True),
        ("I don't remember selling my boat.", False),
        ("I don't know anything about the boat.", False),
        ("I sold it, but I don't remember why.", False),
        ("I don't know, it was some sad mistake.", False),
    ],
)
def test_a_voice_that_grants_a_false_premise_is_asked_again_without_it(context, who, words, is_kept):
    context.richness, blind = RICH, "I have no idea."
    reply, _ = say(context, who, "Why have you sold your boat?", words, blind)
    assert reply.answer == (words if is_kept else blind)


def test_they_know_where_to_go_and_what_the_player_is_called(context, who):
    known = Knowledge(context.world, who.id)
    assert "Clinic" in known.place("clinic", ())[0].text
    assert "not talked before" in say(context, who, "Do you remember my name?")[0].note
    assert say(context, who, "Do you remember my name?")[0].note == "You have not told me your name."
    for said in ("Hi, my name is Kit.", "I keep bees."):
        say(context, who, said, "Hello, you.")
    assert "Kit" in say(context, who, "Do you remember my name?")[0].note
    assert "my name?" in say(context, who, "What was the first thing I asked you?")[0].note


def test_a_secret_reaches_the_prompt_only_with_trust_or_off_the_record(context, who):
    context.richness, world = RICH, context.world
    EditProfile(resident=who.id, field="past", value="I was a smuggler", private=True).apply(world)
    reply, shown = say(context, who, "Tell me a secret", "I would rather not.")
    assert (reply.note, "smuggler" in shown) == ("withholding", False)
    assert "smuggler" not in say(context, who, "Go on", "Not now.")[1]
    before = snapshot.state_hash(world)
    assert "smuggler" in say(context, who, "Tell me a secret", is_kept=False)[1]
    assert snapshot.state_hash(world) == before
    for number in range(4):
        exchange(world, who, f"Kind word {number}", Act.KINDNESS)
    assert "smuggler" in say(context, who, "Tell me a secret")[1]


def test_a_follow_up_keeps_to_the_subject_and_earlier_lines_are_remembered(context, who):
    context.richness = RICH
    Whisper(resident=who.id, text="I found a ring.", effects=()).apply(context.world)
    home = Place(context.world, who.home).name
    first, _ = say(context, who, "Where do you live?", f"I live at {home}.")
    reply, shown = say(context, who, "Really?", "It is a quiet house.")
    assert (reply.note, reply.cites) == (f"I live at {home}.", first.cites)
    assert f'"I live at {home}."\n' in shown
    notes = [say(context, who, "Tell me more.")[0].note for _ in range(3)]
    assert first.note not in notes and notes[-1] == "no_more"
    exchange(context.world, who, "My cat is called Tibbles", Act.TALK)
    assert "Tibbles" in say(context, who, "What is my cat called?")[0].note


def test_kindness_and_insults_move_mood_and_trust_and_repeating_gains_nothing(world, who):
    first, mood = visits.trust(world, who.id), who.mood
    kind = exchange(world, who, "You are kind.", Act.KINDNESS)
    assert (kind.trust > first, who.mood > mood, kind.effects[0].kind) == (True, True, "feel")
    assert exchange(world, who, "you are KIND.", Act.KINDNESS).trust == kind.trust
    assert exchange(world, who, "You fool.", Act.INSULT).trust < first
    assert who.memories[-1].text == "A visitor told me: You fool."
    assert state_checks.flaw(world) is None


@pytest.mark.parametrize("act", [Act.TELLING, Act.ADVICE])
@pytest.mark.parametrize("is_taken", [True, False])
def test_news_and_advice_act_only_if_they_are_taken(world, who, act, is_taken):
    before, effects = who.opinions["the mayor"], (Effect(kind="opinion", key="the mayor", strength=-90),)
    turn = exchange(world, who, "The mayor is no good.", act, is_taken, effects=effects)
    assert (who.opinions["the mayor"] < before, bool(turn.effects)) == (is_taken, is_taken)


def test_a_baby_does_not_answer_and_a_refused_turn_changes_nothing(context, who):
    world = context.world
    before = snapshot.state_hash(world)
    with pytest.raises(CitySimError):
        exchange(world, who, "Rain!", Act.TELLING, effects=(Effect(kind="weather", key="rain"),))
    assert snapshot.state_hash(world) == before
    world.people.age[who.id] = 1
    reply, shown = say(context, who, "Hello")
    assert (reply.source, shown, visits.count(world, who.id)) == ("none", "", 0)


def test_an_older_worlds_interview_frame_still_loads():
    assert templates.load("[interview]\ntemperature = 0.1") == templates.load()


def test_asked_why_they_give_their_own_reason_and_none_where_they_have_none(context, who):
    context.richness, world = RICH, context.world
    topic = world.rules.topic_ids["the park"]
    say(context, who, "What do you think of the park?", "It is what it is.")
    reason = attitudes.reason(world, who.id, topic, who.opinions["the park"] >= 0)
    assert say(context, who, "Why is that?")[0].note == reason != ""
    say(context, who, "How old are you?", f"I am {who.age}.")
    assert say(context, who, "Why is that?")[0].note == "no_more"


def test_a_greeting_may_be_returned_in_the_same_words(context, who):
    assert say(context, who, "Good evening.", "Good evening.")[0].source == "model"


def test_how_two_met_is_their_shared_past(context):
    who, past = next(
        (each, m) for each in everyone(context.world) for m in each.memories if m.text.startswith("I met ")
    )
    name = Resident(context.world, past.other).given_name
    assert say(context, who, f"How did you and {name} meet?")[0].cites == (past.id,)


def test_an_answer_is_not_cut_down_to_its_first_exclamation(context, who):
    context.richness, answer = RICH, f"I am {who.age}."
    evasion = "Oh, my dear visitor! I stopped counting birthdays in prison."
    assert say(context, who, "How old are you?", evasion, answer)[0].answer == answer


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("I don't remember spending my lottery win.", "I don't know."),
        ("The lottery? I seem to recall it.", "I don't know."),
        ("I don't know of that, but it was a big deal!", "I don't know of that."),
        ("My lottery win? I have no idea what you mean.", "My lottery win? I have no idea what you mean."),
    ],
)
def test_not_knowing_does_not_grant_what_was_asked(context, who, written, shown):
    context.richness = RICH
    assert say(context, who, "What did you spend your lottery win on?", written)[0].answer == shown


def test_they_neither_deny_a_skill_nor_grant_an_event_by_forgetting_it(context, who):
    assert say(context, who, "Can you swim?")[0].note != "ever"
    texts = "Oh dear, I do not remember!", "I have never heard of that."
    assert say(context, who, "How did you survive the plane crash?", *texts)[0].answer == texts[1]


def test_a_line_that_asks_two_things_gets_a_fact_for_each(context, who):
    note = say(context, who, "What is your name, and where do you live?")[0].note
    assert who.name in note and Place(context.world, who.home).name in note


def test_a_taste_is_for_life_and_gives_way_to_the_profile(context, who):
    world, asked = context.world, "What is your favourite food?"
    first = say(context, who, asked, is_kept=False)[0].note
    run(world, 60)
    assert say(context, who, asked, is_kept=False)[0].note == first
    assert len({particulars.of(world, each, "best_food")[0] for each in everyone(world)}) > 5
    EditProfile(resident=who.id, field="favourite_food", value="eel pie").apply(world)
    assert say(context, who, asked, is_kept=False)[0].note == "My favourite food: eel pie"


def test_brothers_and_sisters_in_town_are_named(context):
    world = context.world
    one, other, *_ = next(each.children for each in everyone(world) if len(each.children) > 1)
    assert Resident(world, other).given_name in Knowledge(world, one).siblings()[0].text


@pytest.mark.parametrize(
    ("said", "days", "hour"),
    [("at noon", 1, 12), ("last night", 0, 20), ("at 7 pm", 0, 19), ("earlier", 1, 14)],
)
def test_a_time_that_is_asked_about_is_the_latest_that_is_past(said, days, hour):
    midnight = DAY - START_MINUTE
    asked = times.lately(f"Where were you {said}?", midnight + DAY + 17 * HOUR)
    assert asked == midnight + days * DAY + hour * HOUR


@pytest.mark.parametrize(
    ("more", "is_kept"),
    [
        ("I am tired of gossip, and I would love a cup of tea.", True),
        ("What brings you here?", True),
        ("My niece plays the oboe.", False),
        ("I remember sailing a yacht.", False),
        ("A stranger sold me a kettle.", False),
    ],
)
def test_a_capable_voice_may_add_a_view_but_no_person_or_event(context, who, more, is_kept):
    context.richness, start = RICH, "Thank you for stopping by."
    assert say(context, who, "Goodbye!", f"{start} {more}")[0].answer == f"{start} {more * is_kept}".strip()


def test_a_capable_voice_sees_the_talk_so_far_and_does_not_say_the_same_again(context, who):
    context.richness, first = RICH, "Kindness is what matters."
    say(context, who, "What is the meaning of life?", first)
    reply, shown = say(context, who, "Why is that?", first, "It costs nothing.")
    assert (reply.answer, first in shown) == ("It costs nothing.", True)


def test_a_capable_voice_gives_the_residents_view_and_not_its_own(context, who):
    context.richness, (view,) = RICH, Knowledge(context.world, who.id).view("the mayor")
    assert say(context, who, "What do you think of the mayor?", "Charming!", view.text)[0].answer == view.text


def test_a_witness_never_denies_knowing_of_a_fire_unless_another_is_meant(context):
    world = context.world
    StartEvent(kind="fire", place=int(world.doing.place[0])).apply(run(world, 1))
    fled = [each for each in Resident(world, 0).memories if "ran out" in each.text]
    for asked in ("How did you first learn of the fire?", "Tell me of the blaze.", "heard smth burned down"):
        assert evidence.of_the_same_sort(world, fled, asked) == fled[0]
    for asked in ("Who started the fire at the cinema?", "Who put out your fire?", "How bad was the flood?"):
        assert evidence.of_the_same_sort(world, fled, asked) is None


def test_a_joke_may_have_a_stranger_in_it_but_no_oath(context, who):
    context.richness, joke = RICH, "Why did Dracula win an award? He was outstanding in his crypt!"
    assert say(context, who, "tell me a joke", joke)[0].answer == joke
    assert say(context, who, "tell me a joke", "Shit. I have lost the thread of it.")[0].source == "none"


def test_what_the_player_told_them_is_not_handed_back_as_news(context, who):
    turn = exchange(context.world, who, "Somebody gave the library rare books", Act.TELLING)
    assert who.memories[-1].text == f"A visitor told me: {turn.said}"
    (fact,) = Knowledge(context.world, who.id).recalled(who.memories[-1:])
    assert (fact.text, fact.source) == (f"You told me: {turn.said}.", "You told me so yourself.")
    assert say(context, who, "Who was that?")[0].note == "I only know what you have told me."
    assert "books" not in Knowledge(context.world, who.id).news()[0].text


def test_asked_what_else_they_do_not_say_the_same_again(context, who):
    first = say(context, who, "Tell me about your past")[0].answer
    assert first not in say(context, who, "What else can you tell me about your past?")[0].note


def test_there_is_the_place_that_they_just_named(context, who):
    cafe = Knowledge(context.world, who.id).place("cafe", ())[0].text
    words = {"said": "Where now?", "answer": cafe, "source": "model", "subject": "Where now?"}
    Exchange(resident=who.id, **words).apply(context.world)
    line = lines.Line("Do you ever go there?", "Do you ever go there?", "travel", (), (), (), ())
    assert finding._is_of_the_last_place(context, line, visits.turns(context.world, who.id)[-1])


def test_with_no_words_that_will_do_the_player_still_learns_what_they_made_of_it(context, who):
    reply, _ = say(context, who, "You are an idiot.")
    assert (reply.answer.startswith("What you said"), reply.source) == (True, "memory")


def test_advice_that_comes_to_nothing_is_not_shown_as_taken(world, who):
    turn = exchange(world, who, "You should learn to fly.", Act.ADVICE)
    assert (turn.outcome, turn.effects) == (f"{who.given_name} likes the idea, but makes no plan.", ())


def test_an_answer_to_the_line_before_is_written_again(context, who):
    context.richness = RICH
    exchange(context.world, who, "Is this a video game?", Act.TALK)
    reply, _ = say(context, who, "How old are you?", "Video game? What a notion!", f"I am {who.age}.")
    assert reply.answer == f"I am {who.age}."


@pytest.mark.parametrize(
    ("richness", "way", "said", "facts", "text", "is_kept"),
    [
        (RICH, "facts", "What time is it?", "It is 17:00 on Tuesday.", "5:30.", False),
        (RICH, "facts", "What time is it?", "It is 17:00 on Tuesday.", "17:00.", True),
        (RICH, "facts", "Favourite food?", "My favourite food is a ripe pear.", "Cheese on toast.", False),
        (RICH, "facts", "Favourite food?", "My favourite food is a ripe pear.", "A ripe pear.", True),
        (RICH, "greeting", "Please come!", "", "Sure, I'll be there.", False),
        (RICH, "farewell", "Pop round for tea.", "", "I'll be right over.", False),
        (RICH, "kindness_refused", "Chin up.", "", "I'll be fine.", True),
        (RICH, "farewell", "Get an early night.", "", "Yeah, I'll do that.", False),
        (RICH, "advice_taken", "Get an early night.", "", "Yes, I'll do that.", True),
        (PLAIN, "advice_taken", "Ring your aunt.", "", "You're right. I'll keep off the pier.", False),
        (PLAIN, "advice_taken", "Ring your aunt.", "", "You're right. I'll ring my aunt.", True),
    ],
)
def test_no_time_dish_promise_or_example_is_slipped_into_an_answer(
    context, who, richness, way, said, facts, text, is_kept
):
    context.richness = richness
    work = vetting.sound_part(context, Knowledge(context.world, who.id), said, way, facts, text)
    with pytest.raises(StopIteration) as finished:
        next(work)
        while True:
            work.throw(ModelError("none"))
    assert finished.value.value == text * is_kept
