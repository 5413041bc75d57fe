"""Only a whole utterance from within the story reaches anyone."""

import tomllib
from pathlib import Path

import pytest

from citysim_app.correction import judge
from citysim_app.llm import WriteJob
from citysim_app.minds.checks import word_checks
from citysim_app.minds.prompts.labels import Call
from citysim_app.minds.running.writing import bounds_in, passes
from citysim_app.minds.tasks import thoughts
from citysim_app.world.commands import Command
from tests.minds.prompts.test_prompts import only, play

REPLIES = tomllib.loads(Path(__file__).with_name("replies.toml").read_text(encoding="utf-8"))
JOB = WriteJob("", 'Ana is a baker.\nAna thinks: "', 30, (), 1, 1)


def test_bad_replies_are_known_by_their_words_or_their_meaning_and_sound_ones_pass(tiny, context):
    def is_shown(text):
        work, answer = passes(text, JOB, bounds_in(context.world, context.frames), bool, is_free=True), None
        try:
            while True:
                answer = tiny._embedder.submit(work.send(answer), 0).result()
        except StopIteration as finished:
            return finished.value

    assert [text for text in REPLIES["bad"].splitlines() if is_shown(text)] == []
    assert [text for text in REPLIES["sound"].splitlines() if not is_shown(text)] == []


@pytest.mark.parametrize(
    "text", ["Error: the quota is used up.", "As an AI, I have no past.", "I grew up near the", "NO CAPACITY"]
)
def test_a_bad_reply_is_no_backstory_and_no_revision(context, text):
    assert only(Command, play(thoughts.invent(context, 0), *[text] * 3)[0]) == []
    call = Call(purpose="thought", prompt=JOB.prompt, answer="Hm hm.")
    yielded, label = play(judge.judge(context.frames, call, "fake"), *[text] * 3, scores=[-9, 0])
    assert (len(only(WriteJob, yielded)), label.revision) == (3, None)


def test_a_message_that_comes_back_whatever_is_asked_is_no_backstory(context):
    context.world.memories.id[0] = -1  # someone with a past is given no other
    text = "Palvelu on suljettu."
    assert only(Command, play(thoughts.invent(context, 0), text, text)[0]) == []
    (saved,) = only(Command, play(thoughts.invent(context, 0), "I grew up by the sea.", "Keep out.")[0])
    assert saved.value == "I grew up by the sea."


def test_words_that_carry_a_fact_are_scored_and_not_revised(context):
    call = Call(purpose="newspaper", prompt=JOB.prompt, answer="Hm hm.")
    yielded, label = play(judge.judge(context.frames, call, "fake"), scores=[-9, 0])
    assert (only(WriteJob, yielded), label.score) == ([], 1)


def test_what_the_prompt_speaks_of_is_no_sign():
    text = "That language model will take my job."
    assert word_checks.fault(text, JOB) == "is not of the story"
    assert word_checks.fault(text, WriteJob("", "Ana has read of a language model.", 30, (), 1, 1)) is None


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("天黑了。我正想", "天黑了。"),
        ("It is late. I owe Mr. Cole $3.5", "It is late."),
        ("It is late and", ""),
    ],
)
def test_a_reply_that_was_stopped_is_cut_back_to_whole_sentences(text, kept):
    assert word_checks.tidy(text, finished=False) == kept


@pytest.mark.parametrize(
    ("text", "is_known"),
    [("I miss Zoë so much.", True), ("I miss Émile so much.", False), ("Ich denke heute an Walter.", False)],
)
def test_names_are_known_in_any_spelling(text, is_known):
    assert (word_checks.fault(text, WriteJob("", "Ana knows Zoë.", 30, (), 1, 1)) is None) == is_known
