"""Effects in words: news, memories and talk."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.scenarios import assigning, timing
from citysim_app.scenarios.context import Context
from citysim_app.scenarios.formula_columns import story_key
from citysim_app.scenarios.spec import Effect, ListedEffect
from citysim_app.world.commands import Converse, News, Remember, Tell, Whisper
from citysim_app.world.commands.interventions import MOST_TURNS
from citysim_app.world.commands.model import Appraise
from citysim_app.world.core.arrays import NOTHING, Array, or_none
from citysim_app.world.events import event_effects
from citysim_app.world.residents import stories
from citysim_app.world.rules.effect import LONGEST_MINUTES
from citysim_app.world.rules.effect import Effect as WorldEffect
from citysim_app.world.town import effect_checks
from citysim_app.world.views.happenings import Stories

# The model reads each whisper and goal.
MOST_WHISPERS = 200
GATHERING_PULL = 50


def residents_in_town(context: Context, ids: Array) -> Array:
    """Which of those numbers are ids of someone present."""
    return np.isin(ids, context.world.living)


def remember(context: Context, template: str, who: Array, importance: int = 8) -> None:
    for text, theirs in context.sheet.filled(template, who).items():
        context.do(Remember(residents=theirs.tolist(), text=text, importance=importance))


def whisper(context: Context, template: str, who: Array, *, goal: bool) -> None:
    if len(who) > MOST_WHISPERS:
        raise CitySimError(
            f"A whisper or a goal is for up to {MOST_WHISPERS} residents, not {len(who)}. "
            "Add a count, or use remember."
        )
    for text, theirs in context.sheet.filled(template, who).items():
        for resident in theirs.tolist():
            context.do(Whisper(resident=resident, text=text, goal=goal))


def _as_an_effect(context: Context, listed: ListedEffect, place: int | None) -> WorldEffect:
    parts = listed.model_dump(exclude={"lasts", "at"}, exclude_unset=True) | {"place": place}
    parts["minutes"] = min(timing.minutes(listed.lasts), LONGEST_MINUTES) if listed.lasts else 0
    parts["tick"] = timing.tick_of(listed.at, context.world.tick) if listed.at else None
    return WorldEffect.model_validate(parts)


def effects_of(context: Context, effect: Effect) -> tuple[WorldEffect, ...]:
    return tuple(
        _as_an_effect(context, each, context.city.place(each.place).id if each.place else None)
        for each in effect.effects
    )


def check_effects(context: Context, effect: Effect) -> None:
    """As far as can be told before their time."""
    for each in effect.effects:
        exists = each.place and not context.sheet.is_yet_to_be_built(each.place)
        place = context.city.place(each.place).id if each.place and exists else 0 if each.place else None
        kind = effect_checks.kind_named(
            each.kind, effect_checks.offered("happen" if effect.happen else "news")
        )
        effect_checks.check_parts(context.world, kind, _as_an_effect(context, each, place))


def _begin_story(context: Context, effect: Effect, text: str, first: Array, start_tick: int) -> int:
    world, refuted = context.world, context.sheet.story(effect.refutes) if effect.refutes else NOTHING
    place = context.city.place(effect.place).id if effect.place else None
    to = None if len(first) == len(world.living) else first.tolist()
    given = effects_of(context, effect) if effect.effects else None
    context.do(News(text=text, to=to, truth=effect.truth, refutes=or_none(refuted), effects=given))
    story = len(Stories(world)) - 1
    if effect.story:
        context.keep(story_key(effect.story), story)
    if place is not None and (effect.pull is not None or effect.gathering):
        when = None
        if effect.gathering:
            is_on_the_clock = ":" in effect.gathering and not effect.gathering.lower().startswith("day")
            when = timing.tick_of(effect.gathering, world.tick if is_on_the_clock else start_tick)
        pull = GATHERING_PULL if effect.pull is None else effect.pull
        invitation = [WorldEffect(kind="gather", place=place, tick=when)] * (when is not None)
        context.do(
            Appraise(story=story, effects=(*invitation, *event_effects.of_a_pull("", "", place, pull)))
        )
    return story


def tell(context: Context, effect: Effect, who: Array, start_tick: int) -> int:
    """A story with a name is made once. Returns its id, or NOTHING if it has not been told yet."""
    tellers = who[:0]
    if effect.by:
        ids = context.sheet.numbers(effect.by)[who]
        has_teller = residents_in_town(context, ids) & (ids != who)
        who, tellers = who[has_teller], ids[has_teller].astype(np.int64)
    story = context.sheet.story(effect.story) if effect.story and not effect.news else NOTHING
    if effect.story and effect.news:
        story = context.sheet.story_if_told(effect.story)
    if not len(who) or (story == NOTHING and not effect.news):
        return story
    sources = np.unique(tellers)
    if story == NOTHING and effect.news:
        story = _begin_story(context, effect, effect.news, sources if len(sources) else who, start_tick)
        if not len(sources) and effect.belief is None:
            return story
    else:
        sources = sources[~stories.knows(context.world, sources, story)]
    if len(sources):
        context.do(Tell(story=story, residents=sources.tolist(), belief=stories.CERTAIN))
    context.do(Tell(story=story, residents=who.tolist(), tellers=tellers.tolist(), belief=effect.belief))
    return story


def converse(
    context: Context, topic: str, who: Array, groups: Array, views: dict[int, str], rounds: int, worded: Array
) -> None:
    """In each `worded` group, the members speak in turn, so many rounds."""
    turns = [
        (group, speaker, views.get(speaker, ""))
        for group in worded.tolist()
        for speaker in who[groups == group].tolist() * rounds
    ]
    if len(who):
        context.do(
            Converse(topic=topic, residents=who.tolist(), groups=groups.tolist(), turns=turns[:MOST_TURNS])
        )


def _views(context: Context, template: str | None, who: Array) -> dict[int, str]:
    filled = context.sheet.filled(template, who) if template else {}
    return {resident: text for text, theirs in filled.items() for resident in theirs.tolist()}


def say(context: Context, effect: Effect, who: Array, purpose: str) -> None:
    speakers = who[np.argsort(context.sheet.lots(f"{purpose} speakers")[who])[: effect.worded]]
    for speaker, view in _views(context, effect.say, speakers).items():
        one = np.array([speaker])
        converse(context, view, one, one, {speaker: view}, 1, one)


def discuss(context: Context, effect: Effect, who: Array, purpose: str) -> None:
    groups = context.sheet.numbers(assigning.GROUP)[who].astype(np.int64)
    who, groups = who[groups >= 0], groups[groups >= 0]
    order = np.argsort(context.sheet.lots(f"{purpose} turns")[who])
    who, groups, worded = who[order], groups[order], np.unique(groups)[: effect.worded]
    views = _views(context, effect.view, who[np.isin(groups, worded)])
    converse(context, effect.converse or "", who, groups, views, effect.rounds, worded)
