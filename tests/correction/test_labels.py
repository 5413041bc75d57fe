import json
import random

import numpy as np
import pytest

from citysim_app.correction.judge import Judging, unjudged
from citysim_app.correction.label_files import export_labels, import_labels
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.minds.prompts.examples import Examples
from citysim_app.world.decisions import instinct, questions

LINE = {"prompt": "She is hungry. So she decides to", "options": ["eat", "run"], "answer": "run", "score": 1}


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def first_by_instinct(world, call):
    situation = call.situation
    features = (
        instinct.first_features(world, questions.named(world, situation.kind).facets)[:-1] + situation.facets
    )
    policy = instinct.policy(world, questions.known_kind_id(world, situation.kind))
    return call.options[instinct.evaluate(policy, features[None], np.array([situation.actions])).argmax()]


def test_answers_go_out_get_scores_and_come_back_whole_in_any_world(first_day, city, tmp_path):
    file = tmp_path / "labels.jsonl"
    assert export_labels(first_day, file).labelled == 0
    rows = lines_of(file)
    choice, words = (next(row for row in rows if row["purpose"] == kind) for kind in ("decision", "thought"))
    choice |= {"score": 1, "revision": choice["options"][-1], "by": "rule"}
    words |= {"revision": '=1+1 "é" \u2028 <b>'}
    assert import_labels(first_day, write(file, *rows)) == (2, 2, len(rows) - 2)
    assert import_labels(first_day, file).new == 0
    assert export_labels(first_day, file, only_labelled=True, force=True) == (2, 2)
    assert sorted(row["by"] for row in lines_of(file)) == ["person", "rule"]
    import_labels(city, file)
    with City.open(city.path, read_only=True) as reopened:
        assert reopened.answers.labels == first_day.answers.labels


def test_a_line_needs_only_an_id_or_only_its_question(first_day, tmp_path):
    call = first_day.answers.calls(last_tick=60)[0]
    import_labels(first_day, write(tmp_path / "l.jsonl", {"id": call.id, "score": "4"}, LINE))
    logged, own = first_day.answers.labels
    assert logged == call.labelled(4)
    assert (own.prefix, own.neutral_prompt) == (call.prefix, "So she decides to")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"score": 6}, "score"),
        ({"score": 2.5}, "score"),
        ({"score": True}, "score"),
        ({"revision": "fly"}, "one of its options"),
        ({"answer": "fly"}, "one of them"),
        ({"by": "dog"}, "by"),
        ({"prompt": None, "id": 7}, "no `prompt`"),
    ],
)
def test_one_bad_line_refuses_the_file(city, tmp_path, change, complaint):
    with pytest.raises(CitySimError, match=f"line 2: .*{complaint}"):
        import_labels(city, write(tmp_path / "l.jsonl", LINE, LINE | change))
    assert city.answers.labels == []


def test_an_export_never_replaces_another_kind_of_file(city):
    with pytest.raises(CitySimError, match="a name for a world"):
        export_labels(city, city.path)


def test_corrections_act_on_instinct_at_once_and_leave_most_of_it_alone(first_day):
    city, dice = first_day, random.Random(1)
    calls = list(
        {call.situation.facets: call for call in city.answers.calls() if call.purpose == "decision"}.values()
    )
    before = [first_by_instinct(city.world, call) for call in calls]
    wanted = {
        n: dice.choice([o for o in calls[n].options if o != before[n]])
        for n in dice.sample(range(len(calls)), 5)
    }
    city.answers.add_labels(calls[n].labelled(1, option, by="model") for n, option in wanted.items())
    assert [first_by_instinct(city.world, call) for call in calls] == before

    city.answers.add_labels(calls[n].labelled(1, option) for n, option in wanted.items())
    after = [first_by_instinct(city.world, call) for call in calls]
    assert {n: after[n] for n in wanted} == wanted
    assert np.mean(np.array(before) == np.array(after)) > 0.75
    assert city.answers.add_labels(calls[n].labelled(5, by="model") for n in wanted) == []


def test_a_correction_is_an_example_in_similar_prompts_only(first_day):
    thoughts = [call for call in first_day.answers.calls() if call.purpose == "thought"]
    examples = Examples([thoughts[0].labelled(1, "I miss the sea."), thoughts[1].labelled(1)])
    assert examples.before(thoughts[0].write_job(1), "thought") == f'{thoughts[0].prompt}I miss the sea."\n\n'
    assert examples.before(thoughts[0].write_job(1), "talk") == ""
    assert sum(bool(examples.before(call.write_job(1), "thought")) for call in thoughts) < len(thoughts) / 10


def test_the_real_model_judges_and_follows_an_example(first_day, tiny):
    city = first_day
    judging = Judging(city, tiny, unjudged(city, 10))
    while not judging.done:
        judging.poll(0.2)
    assert {(label.by, label.judge) for label in city.answers.labels} == {("model", "tiny")}
    assert len(city.answers.labels) == 10
    assert len({label.score for label in city.answers.labels}) > 1

    call = next(call for call in city.answers.calls() if call.purpose == "decision")

    def scores():
        def work():
            return (yield call.score_job).with_situation

        task = tiny.begin(city, work(), "decision")
        while not task.done:
            tiny.collect(city, wait_seconds=0.2)
        return task.value

    least = int(np.argmin(before := scores()))
    city.answers.add_labels([call.labelled(1, call.options[least])])
    assert scores()[least] > before[least] + 2


def test_the_scoring_that_checks_some_words_is_not_an_answer(first_day):
    before = first_day.answers.calls()
    row = "INSERT INTO model_calls VALUES (NULL, ?, 5, 0, 'thought', NULL, 'm', 'True?', ?, 0, NULL, ?, 1)"
    scores = '[[" yes", -0.4, 0.0], [" no", -1.2, 0.0]]'
    first_day.store([(row, (first_day.branch.id, scores, '{"neutral_prompt":null}'))])
    assert first_day.answers.calls() == before
