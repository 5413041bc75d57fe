"""Scoring, writing and slicing on the miniature model, in this process."""

import itertools
import string
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from citysim_app.llm import EmbedJob, ModelError, ScoreJob, WriteJob
from citysim_app.llm.runtime import library, scoring, writing
from citysim_app.llm.runtime.llama import CACHE_TOKENS, BatchToken, Llama
from citysim_app.llm.runtime.runner import Runner
from citysim_app.llm.runtime.workspace import SLICE_TOKENS

# The miniature has a token a byte.
OPTIONS = (" go home", " go to the cafe", " go to the park", " go", " ", " go home")
SCORE = ScoreJob("Ana lives in a small town.", " She is hungry. So she will", OPTIONS, " She will")
WRITE = WriteJob("Ana lives in a small town.", " She says:", 40, (), 0.8, 3)
job_numbers = itertools.count()


@pytest.fixture
def llama(mini_gguf):
    return Llama(mini_gguf, "mini", threads=1)


@pytest.fixture
def runner(llama):
    return Runner(llama)


def finish(runner, job, number=None):
    number = next(job_numbers) if number is None else number
    outcome = finish_together(runner, {number: job})[number]
    if isinstance(outcome, ModelError):
        raise outcome
    return outcome


def finish_together(runner, jobs):
    outcomes = {}
    while unfinished := {number: job for number, job in jobs.items() if number not in outcomes}:
        outcomes |= runner.run_slice(unfinished)
    return outcomes


def plain_score(llama, text, option):
    tokens = llama.tokenize(text + option)
    llama.decode([BatchToken(token, at, [0], True) for at, token in enumerate(tokens)])
    llama.clear_sequence(0)
    rows = range(len(llama.tokenize(text)) - 1, len(tokens) - 1)
    return sum(llama.logits(row)[tokens[row + 1]] - np.log(np.exp(llama.logits(row)).sum()) for row in rows)


@pytest.mark.parametrize(
    "job",
    [
        SCORE,
        replace(SCORE, options=tuple(f" {number} shops" for number in range(40))),
        replace(SCORE, prefix="Z", prompt="Z merges with the prefix"),
        replace(SCORE, prefix="", prompt="A"),
        replace(SCORE, prompt=" She is hungry." * 6, neutral_prompt=" Nothing is the matter." * 3),
        replace(SCORE, neutral_prompt=SCORE.prompt),
        replace(SCORE, options=(" go" + "o" * 200, " stay")),
    ],
)
def test_scores_equal_reading_each_option_on_its_own(runner, llama, job):
    for scores in (finish(runner, job), finish(runner, job)):
        for prompt, found in ((job.prompt, scores.with_situation), (job.neutral_prompt, scores.neutral)):
            expected = [plain_score(llama, job.prefix + prompt, option) for option in job.options]
            assert found == pytest.approx(expected, abs=0.2)


def test_a_short_prompt_its_options_and_the_neutral_pass_are_read_in_one_batch(runner, llama, monkeypatch):
    finish(runner, ScoreJob(SCORE.prefix, "?", ("!",)))
    sizes, decode = [], llama.decode
    monkeypatch.setattr(llama, "decode", lambda batch: sizes.append(len(batch)) or decode(batch))
    finish(runner, ScoreJob(SCORE.prefix, " Hungry, she", (" eats", " ends"), "She"))
    assert sizes == [len(" Hungry, she") + len("She") + 2 * len(" eatnd")]


def test_jobs_scored_together_share_a_batch_and_a_neutral_tree(runner, llama, monkeypatch):
    jobs = {-n: ScoreJob("", "ABC"[n - 1] * 3, (" eats", f" e{n}s"), "She") for n in (1, 2, 3)}
    sizes, decode = [], llama.decode
    monkeypatch.setattr(llama, "decode", lambda batch: sizes.append(len(batch)) or decode(batch))
    together = finish_together(runner, jobs)
    assert sizes == [3 * len("AAA eat1") + len("She eat123")]
    assert sum(scores.tokens for scores in together.values()) == sizes[0]
    for number, job in jobs.items():
        scores = together[number]
        for prompt, found in ((job.prompt, scores.with_situation), (job.neutral_prompt, scores.neutral)):
            expected = [plain_score(llama, prompt, option) for option in job.options]
            assert found == pytest.approx(expected, abs=0.2)


def test_scorings_that_each_wait_for_the_others_room_take_turns(runner):
    jobs = {-n: ScoreJob("", str(n) * 1900, (" go",), "xy"[n - 1] * 1900) for n in (1, 2)}
    assert not runner.run_slice({-2: jobs[-2]})
    assert all(scores.tokens > 3800 for scores in finish_together(runner, jobs).values())


def test_neutral_scores_are_kept_within_bounds(runner, monkeypatch):
    monkeypatch.setattr(scoring, "NEUTRAL_SCORES_KEPT", 1)
    home, park = (ScoreJob("", "A", (option,), "B") for option in (" home", " park"))
    assert [finish(runner, job).tokens for job in (home, home, park, home)] == [10, 5, 10, 10]


def test_without_a_neutral_prompt_there_is_one_pass(runner):
    scores = finish(runner, ScoreJob("", "A", (" home",)))
    assert (scores.neutral, scores.tokens, scores.generated) == ((0.0,), 5, False)


def test_the_latest_prefixes_that_fit_are_not_read_again(runner):
    def was_cached(letter):
        return finish(runner, replace(WRITE, prefix=letter * 210, max_tokens=1)).tokens < 200

    letters = string.ascii_lowercase[: CACHE_TOKENS // 215]
    assert not any(map(was_cached, letters))
    assert all(map(was_cached, letters))
    assert [was_cached(letter) for letter in "xyda"] == [False, False, True, False]


def test_the_beginning_shared_with_a_recent_prompt_is_not_read_again(runner, llama):
    finish(runner, SCORE)
    job = ScoreJob(SCORE.prefix, " She is hungry. So he", (" eats",))
    scores = finish(runner, job)
    assert scores.tokens == len("he eat")
    assert scores.with_situation[0] == pytest.approx(
        plain_score(llama, job.prefix + job.prompt, " eats"), abs=0.2
    )


def test_jobs_written_together_share_batches_and_keep_their_own_text(runner, llama, monkeypatch):
    jobs = {-n: replace(WRITE, prompt=f" {n} says {'ha' * n}", max_tokens=3 + n) for n in range(1, 9)}
    seen = {}

    def write_by_seed(logits, written, _temperature, random):
        seen.setdefault(random, []).append(logits)
        return int(random.integers(40, 90))

    monkeypatch.setattr(writing, "sample", write_by_seed)
    jobs = {number: replace(job, seed=number) for number, job in jobs.items()}
    sizes, decode = [], llama.decode
    monkeypatch.setattr(llama, "decode", lambda batch: sizes.append(len(batch)) or decode(batch))
    together = finish_together(runner, jobs | {-9: replace(WRITE, max_tokens=0)})
    assert sizes[-11:] == [8, 8, 8, 8, 7, 6, 5, 4, 3, 2, 1]
    assert isinstance(together.pop(-9), ModelError)
    assert sum(answer.tokens for answer in together.values()) == sum(sizes)
    assert all(together[number].text == finish(runner, job).text for number, job in jobs.items())
    logits = list(seen.values())
    for batched, alone in zip(logits[:8], logits[8:], strict=True):
        assert np.abs(np.array(batched) - alone).mean() < 0.05


def test_prompts_are_read_in_full_batches_and_what_they_share_only_once(runner, llama, monkeypatch):
    jobs = {-n: replace(WRITE, prefix="p" * 64, prompt=str(n) * 49, max_tokens=1) for n in range(1, 5)}
    sizes, decode = [], llama.decode
    monkeypatch.setattr(llama, "decode", lambda batch: sizes.append(len(batch)) or decode(batch))
    answers = finish_together(runner, jobs)
    assert sizes == [SLICE_TOKENS] * 4 + [len(jobs)]
    assert [answers[number].tokens for number in jobs] == [64 + 49, 49, 49, 49]


def test_right_guesses_save_steps_and_wrong_ones_leave_no_trace(runner, llama, monkeypatch):
    job, wanted = replace(WRITE, prompt=" The cat sat on the mat:"), "The cat sat by the map"

    def written():
        tokens, seen = iter([*llama.tokenize(wanted), 0]), []
        monkeypatch.setattr(writing, "sample", lambda logits, *_: seen.append(logits) or next(tokens))
        sizes.clear()
        answer = finish(runner, job)
        return answer.text, answer.tokens, len(sizes), np.array(seen)

    finish(runner, job)
    sizes, decode = [], llama.decode
    monkeypatch.setattr(llama, "decode", lambda batch: sizes.append(len(batch)) or decode(batch))
    text, tokens, steps, logits = written()
    monkeypatch.setattr(writing, "guesses", lambda *_: [])
    *plain, plain_logits = written()
    assert plain == [text, tokens, len(wanted) + 1] and text == wanted
    assert steps < len(wanted) - 6
    assert np.abs(logits - plain_logits).mean(axis=1).max() < 0.05


def test_jobs_that_do_not_fit_together_take_turns(runner):
    jobs = {-n: replace(WRITE, prefix=str(n) * 1500, max_tokens=4) for n in range(1, 5)}
    assert all(answer.tokens > 1500 for answer in finish_together(runner, jobs).values())


def test_any_mix_of_jobs_fits_the_cache(runner):
    random = np.random.default_rng(0)
    batches = [
        {
            next(job_numbers): replace(
                WRITE,
                prefix="abc"[random.integers(3)] * random.integers(900),
                prompt=str(n) * random.integers(400),
            )
            for n in range(8)
        }
        for _ in range(4)
    ]
    outcomes = {}
    for batch in batches:
        for _ in range(25):
            outcomes |= runner.run_slice({n: job for n, job in batch.items() if n not in outcomes})
    for batch in reversed(batches):
        outcomes |= finish_together(runner, {n: job for n, job in batch.items() if n not in outcomes})
    assert not [outcome for outcome in outcomes.values() if isinstance(outcome, ModelError)]


def test_long_prefixes_give_way_when_the_cache_is_full(runner):
    for letter in "abca":
        assert finish(runner, replace(WRITE, prefix=letter * 1900, max_tokens=1)).tokens > 1900


def test_an_overtaken_job_goes_on_where_it_stopped(runner, mini_gguf):
    slow = ScoreJob("", "slow " * 40, OPTIONS, "")
    alone = finish(runner, slow)
    runner = Runner(llama := Llama(mini_gguf, "mini", threads=1))
    before = llama.tokens_decoded
    assert not runner.run_slice({-1: slow})
    assert llama.tokens_decoded - before == SLICE_TOKENS
    urgent = finish(runner, WRITE)
    resumed = finish(runner, slow, -1)
    assert llama.tokens_decoded - before == alone.tokens + urgent.tokens
    assert resumed.with_situation == pytest.approx(alone.with_situation, abs=0.2)


@pytest.mark.parametrize("is_given_up", [False, True])
def test_a_prefix_that_is_half_read_is_not_read_again(runner, is_given_up):
    job = replace(WRITE, prefix=f"{is_given_up} " * 60, max_tokens=1)
    assert not runner.run_slice({-1: job})
    if is_given_up:
        runner.forget(-1)
    assert finish(runner, job).tokens <= len(job.prefix + job.prompt) - SLICE_TOKENS + 1
    runner.forget(-1)


def test_a_job_overtaken_by_jobs_that_need_its_room_is_redone(runner):
    jobs = {-number: replace(SCORE, prefix=str(number) * 1500) for number in (1, 2, 3)}
    for number, job in jobs.items():
        assert not runner.run_slice({number: job})
    answers = {number: finish(runner, jobs[number], number) for number in reversed(jobs)}
    for number, job in jobs.items():
        assert answers[number].with_situation == pytest.approx(finish(runner, job).with_situation, abs=0.2)


@pytest.mark.parametrize(
    ("job", "reason"),
    [
        (replace(SCORE, prompt="a" * 3000), "too long"),
        (replace(SCORE, neutral_prompt="a" * 1_000_000), "too long"),
        (replace(WRITE, max_tokens=2040), "too long"),
        (replace(SCORE, options=()), "no options"),
        (replace(SCORE, options=("",)), "0 tokens"),
        (EmbedJob(("rain",)), "Only the embedder"),
        (replace(WRITE, max_tokens=0), "max_tokens"),
        (replace(WRITE, temperature=float("nan")), "temperature"),
    ],
)
def test_impossible_jobs_fail_and_leave_no_trace(runner, job, reason):
    for _ in range(3):
        with pytest.raises(ModelError, match=reason):
            finish(runner, job)
    assert finish(runner, SCORE).tokens > 0


def test_special_token_text_is_plain_text(llama):
    assert 0 not in llama.tokenize("<|endoftext|>")


@pytest.mark.parametrize(
    ("script", "max_tokens", "stop", "text", "finished"),
    [
        ("café ☕ ok. More", 40, ("!", "k.", "."), "café ☕ o", True),
        ("café ☕", 8, (), "café ", False),
        ("done", 40, ("",), "done", True),
    ],
)
def test_where_writing_ends(runner, llama, monkeypatch, script, max_tokens, stop, text, finished):
    tokens = iter([*llama.tokenize(script), 0])
    monkeypatch.setattr(writing, "sample", lambda *_: next(tokens))
    answer = finish(runner, replace(WRITE, max_tokens=max_tokens, stop=stop))
    assert (answer.text, answer.finished) == (text, finished)


def test_sampling_drops_unlikely_tokens_and_shuns_repeats():
    logits = np.array([5.0, 4.9, 0.0], np.float32)
    random = np.random.default_rng(0)
    assert {writing.sample(logits.copy(), [], 5.0, random) for _ in range(100)} == {0, 1}
    assert writing.sample(logits.copy(), [], 0, random) == 0
    assert writing.sample(logits.copy(), [0], 0, random) == 1


@pytest.mark.parametrize(("features", "repacks"), [(b"AVX2 = 1 | ", True), (b"AMX_INT8 = 1 | ", False)])
def test_a_build_with_amx_kernels_does_not_use_them(features, repacks):
    api = SimpleNamespace(
        llama_model_default_params=SimpleNamespace, llama_print_system_info=lambda: features
    )
    assert library.model_defaults(api).use_extra_bufts is repacks
