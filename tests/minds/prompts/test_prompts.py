"""What the model is told and what is made of its words, with canned answers in place of a model."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citysim_app.errors import CitySimError
from citysim_app.llm import CheckJob, EmbedJob, ModelError, ScoreJob, Scores, WriteJob, Writing
from citysim_app.minds.checks import word_checks
from citysim_app.minds.learning.fitting import Learner
from citysim_app.minds.learning.syllabus import Syllabus
from citysim_app.minds.prompts import templates
from citysim_app.minds.running import attention, briefs, recall
from citysim_app.minds.running.context import PLAIN, RICH, Context
from citysim_app.minds.running.work import Encode, GoOn
from citysim_app.minds.running.writing import bounds_in
from citysim_app.minds.tasks import deliberation, thoughts
from citysim_app.world.commands import Configure, EditProfile, Effect, StartEvent, Whisper
from citysim_app.world.commands.model import Answer, FitInstinct, Reflect, Think
from citysim_app.world.decisions import questions
from citysim_app.world.founding.new_world import found
from citysim_app.world.residents import memory
from citysim_app.world.social import reminiscing
from citysim_app.world.space import places
from citysim_app.world.state import snapshot
from citysim_app.world.views.place import Place
from citysim_app.world.views.resident import Resident
from tests.helpers import everyone, run


def play(work, *texts, scores=None):
    """Everything that the work yields, and its value. There is no embedder."""
    texts, yielded, answer = list(texts), [], None
    while True:
        try:
            step = work.throw(answer) if isinstance(answer, ModelError) else work.send(answer)
        except StopIteration as finished:
            return yielded, finished.value
        yielded.append(step)
        answer = None
        if isinstance(step, EmbedJob | Encode | CheckJob):
            answer = ModelError("no embedder")
        elif isinstance(step, WriteJob | GoOn):
            answer = Writing(texts.pop(0) if texts else "", True, 1, 1)
        elif isinstance(step, ScoreJob):
            count = len(step.options)
            answer = Scores(tuple((scores or [0] * count)[:count]), (0,) * count, 1, 1)


def only(kind, yielded):
    return [step for step in yielded if isinstance(step, kind)]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("I hope Ben is at the cafe in the morning.", None),
        ("Hm", "too short"),
        ("I want to go home. I want to go home.", "loops"),
        ("Ana thinks: what a day.", "leaks the prompt"),
        ("If that hat had not blown into my soup, well.", "leaks the prompt"),
        ("I must call Gerald today.", "names someone or somewhere unknown"),
        ("Clara would like this.", "names someone or somewhere unknown"),
        ("I would rather be at the beach.", "names a place that does not exist"),
        ("Ben owes me $40.", "gives a number that they do not know"),
        ("Ben has been here for seven years.", "gives a number that they do not know"),
        ("Ben and I have one or two things to settle.", None),
        ("I cannot forget the fire.", "speaks of an event that they do not know"),
        ("Ben is such a bastard.", "is indecent"),
    ],
)
def test_words_that_loop_leak_or_invent_are_caught(context, text, fault):
    job = WriteJob(context.frames.thought.prefix, "Ana is talking with Ben.", 30, (), 1, 1)
    assert word_checks.fault(text, job, bounds_in(context.world, context.frames)) == fault


def test_a_bad_thought_is_tried_again_and_then_dropped(context, monkeypatch):
    context.richness = RICH
    monkeypatch.setattr(briefs, "drawn", lambda every, seed: briefs.Brief("news", "It is a fine day.", 1))
    yielded, _ = play(thoughts.think(context, 0), "I must call Gerald.", " What a  fine\x00 day. ")
    assert only(Think, yielded) == [Think(resident=0, text="What a fine day.")]
    assert len({job.seed for job in only(WriteJob, yielded)}) == 2
    assert only(Think, play(thoughts.think(context, 0), *["I must call Gerald."] * 9)[0]) == []


def test_a_thought_promises_only_what_they_are_going_to_try(context, monkeypatch):
    context.richness, world = RICH, context.world
    monkeypatch.setattr(briefs, "drawn", lambda every, seed: next(each for each in every if each.intention))
    one, other = world.adults[[3, 30]].tolist()
    sorry = Effect(kind="errand", resident=other, key="apologise")
    Whisper(resident=one, text="Make it up.", effects=[sorry]).apply(world)
    meant = f"I will say sorry to {Resident(world, other).given_name}, I will."
    yielded, _ = play(thoughts.think(context, one), "I will bake a cake.", meant)
    assert f"I mean to say sorry to {Resident(world, other).given_name}." in only(WriteJob, yielded)[0].prompt
    assert only(Think, yielded) == [Think(resident=one, text=meant)]


def test_a_diary_entry_cites_the_weightiest_of_the_day(context):
    world = context.world
    assert not only(WriteJob, play(thoughts.reflect(context, 0))[0])
    StartEvent(kind="fire", place=int(world.doing.place[0])).apply(run(world, 1))
    escape = next(memory for memory in Resident(world, 0).memories if "ran out" in memory.text)
    (entry,) = only(
        Reflect,
        play(
            thoughts.reflect(context, 0),
            "A fire, and the ferry had stopped running.",
            "Oh, I ran out when it caught fire. I'm still shaking.",
        )[0],
    )
    assert entry.cites == (escape.id,)


def test_a_prompt_holds_only_what_that_resident_knows(context):
    world = context.world
    cafe = places.find(run(world, 330), "cafe")
    witness, far = (
        Place(world, cafe).present[0],
        int(world.distance(world.walks.cell, world.places.cell[cafe]).argmax()),
    )
    StartEvent(kind="fire", place=cafe).apply(world)
    EditProfile(resident=witness, field="secret", value="Owes {name} money", private=True).apply(world)
    own, others = (only(WriteJob, play(thoughts.think(context, who))[0])[0].prompt for who in (witness, far))
    assert "fire" in briefs.of_resident(world, Resident(world, witness))[0].fact
    assert "Owes {name} money" in own
    assert "fire" not in others
    assert "Owes" not in others


@given(st.lists(st.floats(max_value=0, min_value=-25), min_size=5, max_size=5))
def test_any_scores_make_a_valid_answer_that_keeps_their_order(town_layout, scores):
    world = found(town_layout, 12, 1)
    question = questions.read(world, questions.awaiting_answer(world)[0])
    work = deliberation.deliberate(Context(world, templates.load(), PLAIN), Learner(), question)
    (answer,) = only(Answer, play(work, scores=scores)[0])
    answer.apply(world)
    assert answer.weights[np.argmax(scores[: len(answer.weights)])] == max(answer.weights)


def test_instinct_learns_a_rule_from_answers_and_beats_the_towns_average(context):
    world, learner = context.world, Learner()

    def liking(job):
        wanted = (
            "eat a meal at home"
            if "hungry" in job.prompt
            else "read at the library"
            if "curious" in job.prompt
            else "relax at home"
        )
        return [
            4.0 * (option.strip() == wanted) + 4 * ("hungry" in job.prompt and "meal at home" in option) - 9
            for option in job.options
        ]

    def job_of(number):
        work = deliberation.practise(context, Learner(), "next_activity", number)
        return next(step for step in work if isinstance(step, ScoreJob))

    for number in range(150):
        work = deliberation.practise(context, learner, "next_activity", number)
        # Until the world has a policy, every lesson is followed by a fit.
        for policy in only(FitInstinct, play(work, scores=liking(job_of(number)))[0]):
            policy.apply(world)
    learner.fit(world, "next_activity").apply(world)
    verdicts = []
    for number in range(200, 400):
        job = job_of(number)
        values, actions = (
            deliberation.imagined(world, "next_activity", number),
            tuple(questions.KINDS["next_activity"].wording(world)),
        )
        verdicts.append(
            learner.examine(
                world,
                questions.Question(0, "next_activity", 0, 0, values, "", 0, actions),
                np.array(liking(job)),
            )
        )
    instinct, average = np.mean(verdicts, axis=0)
    assert instinct >= 0.9
    # Those who are neither hungry (82.5%) nor curious (80%) relax.
    assert average == pytest.approx(0.66, abs=0.08)


def test_the_first_lessons_give_every_kind_a_policy_and_the_commonest_theirs_first(context):
    learner, fitted = Learner(), []
    syllabus = Syllabus(learner)
    while lesson := syllabus.next_lesson(context.world, basics_only=True):
        for policy in only(FitInstinct, play(deliberation.practise(context, learner, *lesson))[0]):
            policy.apply(context.world)
            fitted.append(policy.kind)
    assert set(fitted[:2]) == {"next_activity", "plan"}
    assert set(fitted) == questions.KINDS.keys()


def test_memory_modes_decide_what_is_within_reach_and_recalling_changes_nothing(context):
    world = run(context.world, 700)
    who = int(world.memories.made.argmax())
    Reflect(resident=who, text="I talk a lot.", cites=(0,)).apply(world)
    reach = {}
    for mode in ("short", "long", "reflective"):
        Configure(memory_mode=mode).apply(world)
        reach[mode] = recall.within_reach(world, Resident(world, who))
    assert (
        len(reach["short"]) == recall.SHORT_TERM_MEMORIES < len(reach["long"]) == len(reach["reflective"]) - 1
    )
    before = snapshot.state_hash(world)
    assert (
        play(recall.recall(context.meanings, reach["reflective"], world.tick, "talk", 1))[1][0].text
        == "I talk a lot."
    )
    assert snapshot.state_hash(world) == before


def test_the_selected_resident_goes_first_and_nobody_is_starved(world):
    rows = questions.awaiting_answer(run(world, 5))
    chosen = int(world.questions.resident[rows[3]])
    assert (
        world.questions.resident[attention.next_question(world, attention.Focus(selected=chosen), (), 0)]
        == chosen
    )
    run(world, 500)
    served = set()
    while (resident := attention.next_thinker(world, attention.Focus(in_view=(1, 2, 3)), ())) is not None:
        Think(resident=resident, text="Something.").apply(world)
        served.add(resident)
    assert len(served) >= 95


def test_only_the_last_few_without_a_turn_are_stragglers(world):
    rows = questions.awaiting_answer(run(world, 5))
    asked = world.questions.resident[rows]
    assert attention.stragglers(world).tolist() == []
    world.attention.deliberated_tick[np.arange(world.population) != asked[3]] = 0
    last = attention.stragglers(world)
    row = attention.next_question(world, attention.Focus(selected=int(asked[0])), (), 0, among=last)
    assert last.tolist() == [world.questions.resident[row]] == [asked[3]]


def test_overrides_change_only_what_they_set():
    changed = templates.load('setting = "It is 1890."\ntone = "Be brief."\n[thought]\ntemperature = 0.1')
    job = changed.write_job(changed.thought, {"name": "Ana"}, 1)
    assert (job.prefix[:23], job.temperature, job.max_tokens) == (
        "It is 1890. Be brief.\n\n",
        0.1,
        templates.load().thought.max_tokens,
    )
    assert (
        changed.decision_stamp
        != templates.load().decision_stamp
        == templates.load('tone = "x"').decision_stamp
    )


@pytest.mark.parametrize(
    ("overrides", "complaint"),
    [
        ("setting = ", "not valid TOML"),
        ("[thougth]\nprefix = ''", "line 1, thougth: there is no such key. Did you mean thought"),
        ("[thought]\ntemperature = 9", "thought.temperature"),
        ("[thought]\nending = '{password}'", "unknown field"),
        ("thought = 3", "thought"),
    ],
)
def test_bad_overrides_are_named(overrides, complaint):
    with pytest.raises(CitySimError, match=complaint):
        templates.load(overrides)


@pytest.mark.parametrize(
    ("given", "text", "is_indecent"),
    [
        ("Ana is 30.", "What a shitty day, and I feel so sexy.", False),
        ("Ana is 30.", "That girl looks sexy.", True),
        ("Ana is talking with {minor}.", "You look sexy.", True),
        ("Ana is 30.", "I saw {minor} naked.", True),
    ],
)
def test_coarse_language_never_extends_to_minors(world, given, text, is_indecent):
    minor = next(who.given_name for who in everyone(world) if who.age < 18)
    bounds = bounds_in(world, templates.load("coarse_language = true"))
    assert word_checks.is_indecent(text.format(minor=minor), given.format(minor=minor), bounds) == is_indecent


def test_a_quotation_mark_that_closes_nothing_is_dropped():
    assert word_checks.tidy("We'd walked for six hours.'") == "We'd walked for six hours."
    assert word_checks.tidy("He said 'Go home.'") == "He said 'Go home.'"


def test_a_diary_dwells_on_the_past_that_they_told_someone(context):
    world, teller = context.world, int(context.world.adults[0])
    past = next(each for each in Resident(world, teller).memories if each.kind == memory.Kind.PAST)
    told = reminiscing.subject_of(past.subject, True)
    memory.remember(world, teller, memory.Kind.REMINISCED, 3, subject=told, other=int(world.adults[1]))
    (job, *_) = only(WriteJob, play(thoughts.reflect(context, teller))[0])
    assert briefs.of_memory(world, Resident(world, teller), past).fact in job.prompt


@pytest.mark.parametrize(
    ("rest", "ending"),
    [(" have it out with him.", " I mean to have it out with him."), (" burn his barn.", ""), ("", "")],
)
def test_a_thought_that_stops_short_is_led_on_to_what_they_mean_to_do(context, monkeypatch, rest, ending):
    context.richness, begun = RICH, "Hmph, Tom never came to the cafe. So let down."
    brief = briefs.Brief(
        "concern", "Tom never came to the cafe.", 1, "I feel let down.", "have it out with Tom"
    )
    monkeypatch.setattr(briefs, "drawn", lambda every, seed: brief)
    yielded, _ = play(thoughts.think(context, 0), begun, rest)
    assert [each.begun for each in only(GoOn, yielded)] == [f"{begun} I mean to"]
    assert only(Think, yielded)[0].text == begun + ending


@pytest.mark.parametrize("is_mended", [True, False])
def test_a_thought_without_its_opening_is_kept_only_if_no_try_does_better(context, monkeypatch, is_mended):
    context.richness = RICH
    brief = briefs.Brief("past", "Tom and I packed sardines at a cannery by night.", 1, "I miss that job.")
    monkeypatch.setattr(briefs, "drawn", lambda every, seed: brief)
    part, whole = "Ah well, I miss that job.", "Ah well, Tom and I packed sardines by night. I miss that job."
    yielded, _ = play(thoughts.think(context, 0), part, whole if is_mended else part, part, part)
    assert [each.text for each in only(Think, yielded)] == [whole if is_mended else part]
