"""Holding labels out, and judging an adapter by them. The models here are made up of numbers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citysim_app.correction.tuning import examples, plan, verdict
from citysim_app.correction.tuning.examples import Example
from citysim_app.correction.tuning.recipe import Recipe
from citysim_app.llm import ScoreJob
from citysim_app.minds.prompts.labels import Label

OPTIONS = ("a", "b", "c", "d")


def choice(prompt="So", answer=0, revision=None, reward=-1.0, family=""):
    return Example(ScoreJob("", str(prompt), OPTIONS), True, answer, revision, reward, family)


def trial(example, after):
    return verdict.Trial(example, np.eye(4)[example.answer], np.eye(4)[after])


def judged(trials, controls=()):
    return verdict.compare([[one] for one in trials], controls)


@pytest.mark.parametrize(
    ("score", "revision", "target", "rewards"),
    [
        (1, "c", 2, (0, -1, 1, 0)),
        (None, "c", 2, (0, -1, 1, 0)),
        (5, "c", 2, (0, 0.5, 1, 0)),
        (2, None, None, (0, -0.5, 0, 0)),
        (5, None, 1, (0, 1, 0, 0)),
        (1, "b", 1, (0, 1, 0, 0)),
    ],
)
def test_a_label_gives_a_target_and_rewards(score, revision, target, rewards):
    label = Label(prompt="So", options=OPTIONS, answer="b", score=score, revision=revision)
    example = examples.from_label(label)
    assert (example.target, example.rewards) == (target, rewards)


def test_a_middling_score_says_nothing():
    assert examples.from_label(Label(prompt="So", options=OPTIONS, answer="b", score=3)) is None


def test_words_are_learned_with_what_ends_or_joins_them():
    quoted = examples.from_label(Label(prompt='Ida thinks: "', answer="Hm.", revision=" Rain again. "))
    assert (quoted.job.options, quoted.target) == (('Hm."', 'Rain again."'), 1)
    assert examples.from_label(Label(prompt="Ida will", answer="sing", score=5)).job.options == (" sing",)


@given(
    st.lists(
        st.tuples(st.integers(0, 40), st.sampled_from(["", "", *"abcdefgh"]), st.booleans()), max_size=60
    )
)
def test_no_family_or_prompt_is_on_both_sides_in_this_round_or_the_next(rows):
    judged = [choice(prompt, reward=-1 if bad else 1, family=family) for prompt, family, bad in rows]
    first_round, _ = examples.split(judged[::2], ())
    seen = {example.digest for example in first_round}
    training, held_out = examples.split(judged, seen)
    tested = [example for family in held_out for example in family]
    assert len(training) + len(tested) == len(judged)
    assert not {e.digest for e in tested} & ({e.digest for e in training} | seen)
    assert {e.family for e in tested} & {e.family for e in training} <= {""}


def test_a_third_of_the_errors_is_held_out_however_few_they_are_among_the_labels():
    _, held_out = examples.split([choice(n, reward=-1 if n < 30 else 1) for n in range(300)], ())
    assert sum(family[0].finds_fault for family in held_out) == 10


def test_unlabelled_answers_are_anchors_or_controls_and_never_both():
    unlabelled = [choice(f"other {n}", reward=0) for n in range(25)]
    material = plan.Material(30, [choice(n) for n in range(30)], unlabelled, [], 0.85)
    planned = material.plan("ppo", Recipe(), frozenset())
    assert (len(planned.training), len(planned.controls), len(planned.anchors)) == (20, 10, 15)
    assert set(planned.controls).isdisjoint(planned.anchors)


def test_mending_errors_is_accepted_and_counted():
    trials = [trial(choice(revision=2), 2 if n < 12 else 0) for n in range(16)]
    trials += [trial(choice(reward=1), 1 if n == 0 else 0) for n in range(4)]
    found = judged(trials)
    assert (found.error_before, found.error_after, found.mended, found.broken) == (0.8, 0.25, 12, 1)
    assert found.p_unchanged == pytest.approx(14 / 2**13)
    assert found.interval_after[0] < 0.25 < found.interval_after[1] < found.interval_before[0]
    assert found.fault is None


def test_no_gain_and_a_small_gain_are_refused():
    assert "no better" in judged([trial(choice(revision=2), 0)] * 20).fault
    assert "luck" in judged([trial(choice(revision=2), 2 * (n < 2)) for n in range(20)]).fault


def test_merely_changing_its_mind_looks_like_a_gain_on_errors_and_is_refused():
    random = np.random.default_rng(1)
    found = [
        judged([trial(choice(revision=int(right)), after) for right, after in random.integers(1, 4, (40, 2))])
        for _ in range(40)
    ]
    assert all(one.error_after < one.error_before for one in found)
    assert sum(one.fault is None for one in found) <= 2


@pytest.mark.parametrize(("others_become", "accepted"), [(0, True), (1, False)])
def test_bad_scores_alone_count_only_if_other_answers_stay(others_become, accepted):
    found = judged([trial(choice(), 1)] * 10, [trial(choice(reward=0), others_become)] * 10)
    assert (found.error_after, found.fault is None) == (0, accepted)


@pytest.mark.parametrize(("decoy_after", "accepted"), [(-3.0, True), (-1.0, False)])
def test_a_revision_of_words_must_gain_more_than_other_prompts_revisions(decoy_after, accepted):
    words = Example(ScoreJob("", "So", ("said", "revised", "decoy")), False, 0, 1, -1)
    one = verdict.Trial(words, np.array([-2.0, -3.0, -4.0]), np.array([-2.0, -1.0, decoy_after]))
    found = judged([one] * 10)
    assert (found.error_before, found.error_after, found.fault is None) == (1, 0, accepted)


def test_scored_words_are_right_when_the_good_ones_are_the_likelier():
    def words(reward, before, after):
        example = Example(ScoreJob("", "So", ("said",)), False, 0, None, reward)
        return verdict.Trial(example, np.array([before]), np.array([after]))

    found = judged([words(-1, -1.0, -9.0), words(1, -2.0, -5.0)] * 6)
    assert (found.error_before, found.error_after, found.fault) == (1, 0, None)
