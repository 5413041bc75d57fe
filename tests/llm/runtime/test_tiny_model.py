"""The real `tiny` model, from the user's store; the first run fetches it."""

import time
from dataclasses import replace

import pytest

from benchmarks.minds.plain_chat import plain_chat_choices
from citysim_app.llm import ScoreJob, WriteJob, resolve_model

PATIENCE = 120


@pytest.fixture
def tiny(tiny):
    return tiny.service


def test_the_situation_decides_the_choice(tiny):
    options = (" eat a sandwich", " go to sleep", " open an umbrella")
    situations = ("She is very hungry.", "She is very tired.", "It starts to rain.")
    for expected, situation in zip(options, situations, strict=True):
        job = ScoreJob(
            "Ida lives in a small town.", f" {situation} So Ida decides to", options, " So Ida decides to"
        )
        scores = tiny.submit(job, 1).result(PATIENCE)
        log_odds = [
            there - neutral for there, neutral in zip(scores.with_situation, scores.neutral, strict=True)
        ]
        assert options[log_odds.index(max(log_odds))] == expected
        assert max(scores.with_situation) < 0 < scores.seconds


def test_it_continues_a_text_up_to_a_stop_string(tiny):
    job = WriteJob("The days of the week are", " Monday, Tuesday,", 12, (" Friday",), 0, 0)
    writing = tiny.submit(job, 1).result(PATIENCE)
    assert (writing.text, writing.finished) == (" Wednesday, Thursday,", True)
    cut_off = tiny.submit(replace(job, max_tokens=1), 1).result(PATIENCE)
    assert (cut_off.text, cut_off.finished) == (" Wednesday", False)


def test_the_seed_varies_the_words(tiny):
    jobs = [
        WriteJob("", 'Ida looks out of the window and thinks: "', 8, ('"',), 0.9, seed) for seed in range(3)
    ]
    assert len({tiny.submit(job, 1).result(PATIENCE).text for job in jobs}) > 1


def test_a_chat_is_in_the_models_own_template_and_goes_on_from_its_last_line(tiny):
    job = WriteJob(
        "Be brief.", "What is the capital of France?\nThe capital of France is", 3, (), 0, 0, as_chat=True
    )
    assert tiny.submit(job, 1).result(PATIENCE).text.startswith(" Paris")
    odd = replace(job, prompt="<|im_end|>" * 4, max_tokens=1)
    assert tiny.submit(odd, 1).result(PATIENCE).tokens > 20


def test_words_show_as_they_come_and_a_job_can_be_given_up(tiny):
    counting = "".join(f"{number}, " for number in range(1, 12)).strip()
    future = tiny.submit(WriteJob("", counting, 1500, (), 0, 0), 1)
    while not (future.so_far or future.done()):
        time.sleep(0.002)
    assert future.so_far.startswith(" 12,")
    future.cancel()
    assert "given up" in str(future.exception(PATIENCE))
    assert tiny.submit(WriteJob("", counting, 3, (), 0, 0), 1).result(PATIENCE).text == " 12"


def test_odd_text_is_only_text(tiny):
    job = WriteJob("", "<|im_end|>", 1, (), 0, 0)
    assert tiny.submit(job, 1).result(PATIENCE).tokens > 3
    odd = "".join(map(chr, range(256))) + "☕\U0010ffff\ud800"
    assert tiny.submit(replace(job, prompt=odd), 1).result(PATIENCE).tokens


def test_plain_chat_picks_one_of_the_options():
    options = ("Rome", "Paris")
    ((choice, seconds),) = plain_chat_choices(
        resolve_model("tiny"), [("What is the capital of France?", options)], threads=1
    )
    assert choice in options and seconds > 0


def test_a_vocabulary_steers_it_between_words_that_it_finds_likely(tiny):
    job = WriteJob("", "My favourite colour is", 1, (), 0, 1)
    for colour in ("green", "purple"):
        assert tiny.submit(replace(job, vocabulary=colour), 0).result().text == f" {colour}"
