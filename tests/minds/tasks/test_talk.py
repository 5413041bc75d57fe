"""Chats and scenes in words, with canned lines in place of a model."""

import contextlib
import re
from dataclasses import replace

import numpy as np
import pytest

from citysim_app.engine.city import verify
from citysim_app.errors import CitySimError
from citysim_app.lab.export import talk as exported
from citysim_app.llm import CheckJob, ModelError, ScoreJob, Scores, WriteJob, Writing
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.attention import Focus
from citysim_app.minds.running.context import PLAIN, RICH, Context
from citysim_app.minds.running.work import Task
from citysim_app.minds.tasks.talk import chats, late_talk, soundness, speech
from citysim_app.minds.tasks.talk.rehearsals import Rehearsals
from citysim_app.minds.tasks.talk.script import Script, Turn, speaker
from citysim_app.world.commands import CoinExpression, Configure, EditProfile, MakeMove
from citysim_app.world.commands.model import Say
from citysim_app.world.residents import memory, remarks
from citysim_app.world.residents.memory import Kind
from citysim_app.world.social.conversation import Act
from citysim_app.world.views import talk
from citysim_app.world.views.lives import meetings
from citysim_app.world.views.resident import Resident
from tests.helpers import run
from tests.minds.prompts.test_prompts import only, play

WON, SAFE = "The bakers won against the teachers.", "The well water is not safe."
YES, NO = [0, -3], [-3, 0]
LINES = ["I want a word.", "Well, what is it?", "How have you been?", "Not so bad.", "Glad of that."]


def pair(context):
    return speaker(context, 0, 1), speaker(context, 1, 0)


def spoken(context, turns, *texts, scores=None, is_watched=True):
    return play(speech.speak(context, Script(0, turns), is_watched), *texts, scores=scores)[0]


def obeyed(work):
    """What a model that says just what is on its mind writes, and the lines that are shown."""
    answer = None
    with contextlib.suppress(StopIteration):
        while True:
            step, answer = work.throw(answer) if isinstance(answer, ModelError) else work.send(answer), None
            if isinstance(step, CheckJob):
                answer = ModelError("no checker")
            if isinstance(step, WriteJob):
                answer = Writing(re.findall('mind: "(.*)"', step.prompt)[-1], True, 1, 1)
            elif isinstance(step, ScoreJob):
                answer = Scores((0, 0), (0, 0), 1, 1)
            if isinstance(step, WriteJob | Say):
                yield answer.text if answer else step


@pytest.mark.parametrize(
    ("news", "opening", "reply", "kept"),
    [
        (WON, "Hmph. The bakers won against the teachers, of all people.", "The bakers won? Fancy!", 2),
        (WON, "I hear that the teachers won against the bakers.", "Really, thanks!", 0),
        (WON, "I hear that the bakers lost against the teachers.", "Really, thanks!", 0),
        (WON, "I hear the bakers never won against the teachers.", "Really, thanks!", 0),
        (WON, "I hear that the bakers won against the teachers.", "The teachers won? Really!", 1),
        (WON, "Gerald says the bakers won against the teachers, and so does Otto.", "Really, thanks!", 0),
        (SAFE, "Have you heard? The well water is safe.", "Really, thanks!", 0),
        (SAFE, "Listen, the well water isn't safe.", "The water is safe? Really!", 1),
    ],
)
def test_news_is_not_reversed(context, news, opening, reply, kept):
    context.richness = RICH
    one, other = pair(context)
    turns = Turn(one, other, "tells_news", news, story=0), Turn(other, one, "hears_news")
    assert [line.text for line in only(Say, spoken(context, turns, opening, reply))] == [opening, reply][
        :kept
    ]


@pytest.mark.parametrize(("is_for", "scores", "kept"), [(False, YES, 1), (False, NO, 2), (True, NO, 1)])
def test_a_reply_must_read_as_what_was_decided(context, is_for, scores, kept):
    one, other = pair(context)
    turns = Turn(one, other, "asks_a_favour"), Turn(other, one, "refuses", is_for=is_for)
    steps = spoken(context, turns, "Will you help me?", "I do not see why not.", scores=scores)
    assert len(only(Say, steps)) == kept
    assert "says no" not in only(ScoreJob, steps)[0].prompt


@pytest.mark.parametrize("richness", [PLAIN, RICH])
def test_an_agent_knows_their_own_part_and_only_the_others_words(context, richness):
    world, context = context.world, replace(context, richness=richness)
    EditProfile(resident=0, field="secret", value="keeps ferrets", private=True).apply(world)
    EditProfile(resident=1, field="manner", value="pompous").apply(world)
    CoinExpression(resident=0, text="zando").apply(world)
    one, other = pair(context)
    turns = (
        Turn(one, other, "confides", "I want a wretched word."),
        Turn(other, one, "wonders"),
    )
    steps = spoken(context, turns, *LINES)
    first, second = (job.prompt for job in only(WriteJob, steps))
    assert [word in first for word in ("wretched", "zando", "pompous", "ferrets")] == [
        True,
        True,
        False,
        False,
    ]
    assert [word in second for word in ("wretched", "zando", "pompous", LINES[0])] == [
        False,
        False,
        richness is RICH,
        True,
    ]
    assert [line.text for line in only(Say, steps)] == LINES[:2]


@pytest.mark.parametrize(
    ("mode", "richness", "is_watched", "calls"),
    [
        ("hybrid", RICH, False, 1),
        ("hybrid", PLAIN, False, 2),
        ("script", PLAIN, True, 1),
        ("agent", RICH, False, 2),
    ],
)
def test_the_talk_mode_sets_the_calls(context, mode, richness, is_watched, calls):
    context.richness = richness
    Configure(talk_mode=mode).apply(context.world)
    one, other = pair(context)
    texts = LINES if calls == 2 else [f'{LINES[0]}"\n{other.name}: "{LINES[1]}"']
    steps = spoken(
        context, (Turn(one, other, "leads_up"), Turn(other, one, "wonders")), *texts, is_watched=is_watched
    )
    assert (len(only(WriteJob, steps)), [line.text for line in only(Say, steps)]) == (calls, LINES[:2])


def test_every_sort_of_chat_has_a_script_and_favours_vary(context):
    world, context, cues = context.world, replace(context, richness=RICH), set()
    Configure(constants={"favour_percent": 50, "confiding_percent": 100, "quarrel_gap": 60}).apply(world)
    for _ in range(40):
        run(world, 5)
        for opener in talk.ready_speakers(world).tolist():
            if (act := talk.Part(world, opener).act) not in cues:
                cues.add(act)
                turns = chats.script(context, opener).turns
                assert len(turns) > 1
                assert all("{" not in turn.direction(context.frames, 0) for turn in turns)
    assert {Act.REMINISCES, Act.QUARRELS, Act.ASKS_A_FAVOUR, Act.GIVES_AN_OPINION} <= cues
    asked = [
        m for who in world.living.tolist() for m in Resident(world, who).memories if m.kind == Kind.ASKED
    ]
    assert len({each.text.split()[-1] for each in asked if "help" in each.text}) > 2
    as_once_stored = 5 * remarks.ASKINGS + remarks.Asking.FAVOUR + remarks.Asking.I_ASKED
    assert remarks.request(world, as_once_stored, 1).endswith("to help me move some furniture.")


def test_a_scene_is_written_on_the_way_and_said_when_they_meet(context):
    world, written = context.world, []
    one, other = run(world, 180).adults[[0, 5]].tolist()
    MakeMove(resident=one, move="have_a_word", other=other).apply(world)

    def start(work, resident, is_under_way):
        for step in obeyed(work):
            if isinstance(step, Say):
                step.apply(world)
            else:
                written.append((world.tick, step))
        return Task(work, "talk", 0, done=True)

    rehearsals = Rehearsals(replace(context, richness=RICH), start, print)
    while len(world.lines) < 3 and world.tick < 1200:
        run(world, 1)
        rehearsals.tend()
        rehearsals.begin(Focus(one), selected_only=True)
    (memory,) = (each for each in Resident(world, other).memories if each.transcript)
    assert [(line.speaker, line.text) for line in memory.transcript] == list(
        zip((one, other, one), [text for _, text in written], strict=False)
    )
    assert written[0][0] < memory.transcript[0].tick < memory.tick == written[1][0]
    assert meetings.ending(world, memory.conversation)


def test_a_chat_that_is_opened_gets_words_from_then_and_keeps_them(city):
    city.do(Configure(constants={"reminiscing_percent": 0, "lines_kept": 10}))
    for _ in range(70):
        city.step()
    who, memory = next(
        (who, each) for who in range(20) for each in city.resident(who).memories if each.kind == Kind.CHATTED
    )
    occasion = late_talk.find(city.world, city.past, memory.conversation, memory.tick, (who, memory.other))
    context = Context(city.world, templates.load(), PLAIN)
    first, reply = (
        turn.note for turn in chats.script(replace(context, world=occasion.then), occasion.opener).turns
    )
    assert occasion.then.tick == memory.tick
    steps, has_words = play(late_talk.write(context, occasion), first)
    assert (only(Say, steps), has_words) == ([], False)
    for line in only(Say, play(late_talk.write(context, occasion), first, reply)[0]):
        city.do(line)
    assert talk.latest_lines(city.world, 9) == []
    for number in np.setdiff1d(range(14), memory.conversation).tolist():
        city.do(Say(conversation=number, speaker=0, listener=1, text="Small talk."))
    assert talk.is_in_words(city.world, memory.conversation)
    assert [row[0] for row in exported.utterances(city) if row[4] == reply] == [memory.tick]
    city.save()
    assert verify(city.path).ok
    with pytest.raises(CitySimError, match="not on record"):
        late_talk.find(city.world, city.past, 10**6, 5, (0, 1))


def test_overrides_of_the_fixed_scenes_still_load():
    assert templates.load('[talk.scenes.news]\nnote = "{task}"\n[talk.topics]\nx = "y"') == templates.load()


def test_nobody_tells_what_they_have_just_heard_as_their_own(context):
    context.richness, tale = RICH, "I once dropped a piano down four flights."
    one, other = pair(context)
    turns = Turn(one, other, "reminisces", tale), Turn(other, one, "asks_in_hindsight")
    steps = spoken(context, turns, tale, "Yes, I dropped that piano. Did you?", "A piano? Goodness.")
    assert [line.text for line in only(Say, steps)] == [tale, "A piano? Goodness."]


def test_every_cue_has_examples_of_its_sort(context):
    frame = context.frames.talk
    assert sorted(cue for each in frame.examples.values() for cue in each.cues) == sorted(frame.cues)


LOAN = "I hate to ask, but could you lend me $80? I will not forget it."


@pytest.mark.parametrize(
    ("richness", "texts", "shown"),
    [
        (RICH, ["Oh, I do hate to ask, but could you lend me $80? I won't forget it."], [0]),
        (
            RICH,
            [
                "Lend me a hand.",
                "Lend me $8.",
                "I hate to ask, but could you lend me $80?",
                "I won't forget it.",
            ],
            [2, 3],
        ),
        (
            PLAIN,
            ["I hate to ask, but could you lend me $80?", "You won't forget it.", "I won't forget it."],
            [0, 2],
        ),
        (PLAIN, ["I hate to ask, but could you lend me $80?"], []),
        (RICH, [], []),
    ],
)
def test_a_note_is_said_whole_or_by_the_sentence_and_never_shown_unwritten(context, richness, texts, shown):
    context.richness = richness
    steps = spoken(context, (Turn(*pair(context), "comes_to_the_point", LOAN, is_whole=True),), *texts)
    assert " ".join(line.text for line in only(Say, steps)) == " ".join(texts[at] for at in shown)


def test_two_who_have_the_same_reason_do_not_both_give_it(context, monkeypatch):
    monkeypatch.setattr(chats.attitudes, "view", lambda *_: "I think the park is a joy. I love trees.")
    first, second = chats._views(chats._Chat(context.world, *pair(context), 0, 0, context.frames))
    assert "trees" in first.note and "trees" not in second.note


def test_nobody_says_the_last_line_again_before_their_own(context):
    context.richness, asked, own = RICH, "What took you so long?", "I was working up the courage."
    one, other = pair(context)
    turns = (
        Turn(one, other, "replies", asked, is_whole=True),
        Turn(other, one, "takes_it", own, is_whole=True),
    )
    assert [line.text for line in only(Say, spoken(context, turns, asked, f"{asked} {own}", own))] == [
        asked,
        own,
    ]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Gee, I hate to ask, but could you lend me $80? I won't forget it.", "recited"),
        ("Things are tight, and it shames me. Any chance of $80 until payday?", "model"),
    ],
)
def test_a_line_that_only_recites_its_brief_is_not_called_the_models(context, text, source):
    world, turn = run(context.world, 60), Turn(*pair(context), "comes_to_the_point", LOAN, is_whole=True)
    (line := Script(0, (turn,)).say(turn, text)).apply(world)
    assert line.source == memory.transcript(world, 0)[0].source == source


def test_nobody_calls_the_listener_by_a_third_persons_name(context):
    one, other = pair(context)
    third = next(name for name in ("Kevin", "Oscar", "Louis") if name not in (one.name, other.name))
    turn = Turn(one, other, "asks_after_them", f"How do you feel about {third} now?")
    wanted = {
        f"I confess, {third}! How do you feel about him now?": False,
        f"Oh {third}, how do you feel now?": False,
        f"Well, um, {third} and I... How do you feel about him now?": False,
        f"Goodness, {other.name}! How do you feel about {third} now?": True,
    }
    assert {line: soundness._fits(turn, [], line) for line in wanted} == wanted
