"""The model weighs options: for a resident's own question, or for practice, to teach instinct."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from citysim_app.llm import ScoreJob, Scores
from citysim_app.minds.checks import word_checks
from citysim_app.minds.learning.fitting import Learner, Lesson
from citysim_app.minds.prompts import questioning
from citysim_app.minds.prompts.labels import Situation
from citysim_app.minds.prompts.templates import Frames, compose, default_decision, fill
from citysim_app.minds.running import recall
from citysim_app.minds.running.context import Context, own_mind, with_grammar
from citysim_app.minds.running.work import Work
from citysim_app.world.commands.model import LARGEST_LOG_ODDS, Answer
from citysim_app.world.core import chance
from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions import facets, instinct, questions
from citysim_app.world.decisions.decision_kind import SURVEY_ENDING, Custom
from citysim_app.world.decisions.questions import Question
from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.state.world import World
from citysim_app.world.views import talk
from citysim_app.world.views.resident import Resident

# Small models are drawn to any place that a prompt names, even as a warning. So news acts through its
# appraisal, and a choice recalls only what is about people and oneself.
PERSONAL = (
    Kind.REFLECTED,
    Kind.TURNED_DOWN,
    Kind.QUARRELLED,
    Kind.HAGGLED,
    Kind.WHISPERED,
    Kind.LET_DOWN,
    Kind.REWRITTEN,
)
LEAST_VIVID = 1.0
# In practice, a facet that can be empty (hungry, in a bad mood) mostly is, as in life.
NOTHING_TO_SAY_PERCENT = 65


def score_job(
    frames: Frames, situation: str, they: str, options: Sequence[str], background: str = "", ending: str = ""
) -> ScoreJob:
    ending = fill(ending or frames.decision.ending, {"they": they})
    spaced, neutral = tuple(f" {option}" for option in options), f"{background} {ending}".lstrip()
    return ScoreJob(frames.decision_prefix, f"{situation} {ending}", spaced, neutral)


def _in_units(nats: Array) -> Array:
    units = np.rint(np.nan_to_num(nats).clip(-1000, 1000) * instinct.UNITS_PER_NAT)
    return units.clip(-LARGEST_LOG_ODDS, LARGEST_LOG_ODDS).astype(np.int64)


def log_odds_of(frames: Frames, scores: Scores) -> Array:
    """How much likelier the situation makes each option."""
    return _in_units(
        np.array(scores.with_situation) - frames.decision.neutral_weight * np.array(scores.neutral)
    )


def _as_a_question(frames: Frames, own: Custom) -> str:
    if own.question:
        return own.question + f" {own.ending} ..." * (own.ending not in ("", SURVEY_ENDING))
    ending = own.ending or frames.decision.ending
    return frames.survey.deciding if ending == default_decision()["ending"] else f"{ending} ..."


def _is_listed(context: Context, name: str) -> bool:
    """Shown the options, a capable model attends to who is choosing. A small one only guesses."""
    kind = questions.kinds(context.world)[name]
    return kind.is_a_survey or (kind.custom is not None and context.deciding.invents)


def situation_job(
    world: World,
    frames: Frames,
    name: str,
    values: tuple[int, ...],
    actions: Sequence[int],
    extra: Mapping[str, str],
    order: int | None = None,
) -> ScoreJob:
    """With an `order`, and always in a survey, a scenario's options are listed. 1 reverses them."""
    kind, frame = questions.kinds(world)[name], frames.decision
    words = facets.in_words(world, facets.with_fields(world, kind.facets), values)
    profile = " ".join(text for name, text in words.items() if text and name.startswith(facets.FIELD_PREFIX))
    usual = {"news": frame.ordinary_news, "story": "", "favour": "with a job at home", "profile": profile}
    fields = with_grammar(words) | usual | dict(extra)
    own = kind.custom
    # Under a name that the town has too, the prompt file speaks of the town's kind.
    key = "" if own and name in questions.KINDS else name.removeprefix(questions.DISPLACED)
    sentences = frame.situations.get(key, own.situation if own else [])
    wording = kind.wording(world)
    options = [wording[action] for action in actions]
    if own and (own.question or order is not None):
        told = [sentence for sentence in sentences if not own.question or sentence != own.situation[-1]]
        listing = questioning.listings([wording[action] for action in sorted(actions)])[order or 0]
        respondent = compose([*frame.person, *frame.own_mind, *told], fields)
        opening = "" if own.question or frame.prefix == default_decision()["prefix"] else frame.prefix
        asked = fill(_as_a_question(frames, own), fields)
        return questioning.score_job(frames, respondent, asked, listing, options, opening)
    situation = compose([*frame.person, *frame.own_mind, *sentences], fields)
    background = fill(frame.backgrounds.get(name, own.background if own else ""), fields)
    return score_job(frames, situation, fields["they"], options, background, own.ending if own else "")


def _weigh(
    context: Context, name: str, values: tuple[int, ...], actions: tuple[int, ...], extra: Mapping[str, str]
) -> Work[tuple[Array, bool]]:
    """The log-odds, and whether they are new. Those from the cache have been learned from already."""
    world, frames = context.world, context.frames
    yield Situation(kind=name, facets=values, actions=actions)
    if not _is_listed(context, name):
        scores = yield situation_job(world, frames, name, values, actions, extra)
        return log_odds_of(frames, scores), bool(scores.seconds)
    first = yield situation_job(world, frames, name, values, actions, extra, order=0)
    second = yield situation_job(world, frames, name, values, actions, extra, order=1)
    nats = (questioning.nats_of(first) + questioning.nats_of(second)) / 2
    # Between two listed options a model is no surer than it should be, so instinct's temperature is undone.
    nats *= instinct.TEMPERATURE_PERCENT / 100 if len(questions.kinds(world)[name].wording(world)) == 2 else 1
    return _in_units(nats), bool(first.seconds or second.seconds)


def _names_a_place(world: World, text: str) -> bool:
    return not (world.rules.place_kind_ids.keys() - {"home"}).isdisjoint(word_checks.words_of(text))


def _recalled(
    context: Context, resident: Resident, question: Question, extra: Mapping[str, str]
) -> Work[list[Memory]]:
    world = context.world
    if (own := questions.kinds(world)[question.kind].custom) and own.question:
        return (yield from recall.bearing_on(context.meanings, world, resident, own.question))
    vivid = [
        memory
        for memory in recall.within_reach(world, resident)
        if recall.vividness(memory, world.tick) >= LEAST_VIVID
        and (context.deciding.invents or (memory.kind in PERSONAL and not _names_a_place(world, memory.text)))
    ]
    cue = situation_job(world, context.frames, question.kind, question.facets, question.actions, extra).prompt
    return (yield from recall.recall(context.meanings, vivid, world.tick, cue, context.deciding.recalled))


def deliberate(context: Context, learner: Learner, question: Question) -> Work[None]:
    world, resident = context.world, Resident(context.world, question.resident)
    # A small model lets a feud or a secret turn choices that have nothing to do with it.
    extra = own_mind(context, resident, with_concerns=context.deciding.invents)
    extra |= dict.fromkeys(("news", "story"), question.occasion) if question.occasion else {}
    if favour := talk.favour_asked_of(world, question.resident):
        extra["favour"] = favour
    if questions.kinds(world)[question.kind].is_a_survey:
        extra["profile"] = f"Age: {resident.age}. {extra['profile']}".strip()
    recalled = yield from _recalled(context, resident, question, extra)
    extra["memories"] = " ".join(memory.text for memory in recalled)
    log_odds, is_new = yield from _weigh(context, question.kind, question.facets, question.actions, extra)
    weights = instinct.weights(log_odds[None], np.ones((1, len(log_odds)), bool))[0]
    yield Answer(question=question.id, weights=weights.tolist())
    if is_new:
        own = log_odds - question.hunch * (np.array(question.actions) == 0)
        verdicts = learner.examine(world, question, log_odds)
        lesson = Lesson(question.kind, question.facets, question.actions, tuple(own.tolist()), *verdicts)
        yield from _teach(context, learner, lesson)


def _dealt(world: World, purpose: str, number: int, count: int) -> int:
    """As from a shuffled pack: every value comes up once before any comes up again."""
    pack = chance.draw(world.seed, purpose, np.arange(count), number // count).argsort()
    return int(pack[number % count])


def imagined(world: World, name: str, number: int) -> tuple[int, ...]:
    """Facet values drawn at random, so that instinct learns about evenings before the first one comes."""
    values = []
    for facet in questions.kinds(world)[name].facets:
        words = facet.words(world)
        # Every kind's lesson of one number is about the same character, whom the model then reads once.
        purpose = f"practice {'' if facet in facets.CHARACTER else name} {facet.name}"
        blank = chance.draw(world.seed, f"{purpose} blank", np.array([number]))[0]
        is_blank = not words[0] and len(words) <= 3 and blank % 100 < NOTHING_TO_SAY_PERCENT
        values.append(0 if is_blank else _dealt(world, purpose, number, len(words)))
    # The second trait is never the first one or its opposite.
    if values[1] // 2 == values[2] // 2:
        values[2] = (values[2] + 2) % len(facets.TRAIT.words(world))
    if is_for_children := questions.kinds(world)[name].is_for_children:
        # The first two kinds of person are a boy and a girl.
        values[0] = (
            values[0] % 2 if is_for_children(world, tuple(values)) else values[0] + 2 * (values[0] < 2)
        )
    listed = questions.kinds(world)[name].facets
    for place, (first, second) in ((n, facet.pairs) for n, facet in enumerate(listed) if facet.pairs):
        values[place] = values[first] * len(listed[second].words(world)) + values[second]
    return *values, *_imagined_fields(world, name, number)


def _imagined_fields(world: World, name: str, number: int) -> list[int]:
    """Each on its own, so that fields which go together in the town can be told apart."""
    values = []
    for facet in facets.with_fields(world, ()):
        keys = np.array([2 * number, 2 * number + 1])
        pick, someone = chance.draw(world.seed, f"practice {name} {facet.name}", keys).tolist()
        # Left unsaid as often as it is in the town.
        has_it = facets.measure(world, (facet,), np.array([someone % world.population]), 0, np.zeros(1)).any()
        values.append(1 + pick % (len(facet.words(world)) - 1) if has_it else 0)
    return values


def practise(context: Context, learner: Learner, name: str, number: int) -> Work[Lesson]:
    """All of a kind's options at once, which teaches several times more than a real question's five."""
    world = context.world
    kind, values = questions.kinds(world)[name], imagined(world, name, number)
    actions = kind.options_of(world, values) if kind.options_of else tuple(kind.wording(world))
    log_odds, _ = yield from _weigh(context, name, values, actions, {})
    lesson = Lesson(name, values, actions, tuple(log_odds.tolist()))
    yield from _teach(context, learner, lesson)
    return lesson


def _teach(context: Context, learner: Learner, lesson: Lesson) -> Work[None]:
    world = context.world
    if _is_listed(context, lesson.kind):
        lesson = replace(lesson, survey_stamp=context.frames.survey_stamp)
    learner.learn(lesson)
    yield lesson
    if learner.refit_due(world, lesson.kind):
        yield learner.fit(world, lesson.kind)
