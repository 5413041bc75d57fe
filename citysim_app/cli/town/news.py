"""Commands that start stories and list them."""

from argparse import Namespace
from typing import NamedTuple

from citysim_app.cli.common.output import Report, attributes
from citysim_app.cli.common.progress import StatusLines
from citysim_app.cli.models import models
from citysim_app.cli.town import effect_flags
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.world.core import clock
from citysim_app.world.rules.effect import MOST_EFFECTS, Effect, Verb
from citysim_app.world.state.checks import check_present, clean_text
from citysim_app.world.views import effects
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.story import Story

STORY_KEYS = (
    *("id", "tick", "kind", "text", "source", "truth", "refutes"),
    *(
        "appraised",
        "about",
        "pull",
        "gathering_tick",
        "goal",
        "goal_detail",
        "effect",
        "known_by",
        "believed_by",
    ),
)


NO_EFFECTS = "It has no effects: it is only something to talk about."


def story_begun(city: City, story: int) -> Report:
    told = Story(city.world, story)
    line = f"Story {story}: {told.text}" + f"\n{told.effect}" * (told.kind == "goal")
    return Report({"story": story, "tick": city.tick, "text": told.text}, line)


class _Reading(NamedTuple):
    effects: tuple[Effect, ...] | None  # None leaves it to be read when the world next runs
    goal: str = ""  # the long goal that it comes to instead

    @property
    def report(self) -> Report:
        found = self.effects or ()
        lines = [f"It is the long goal to {self.goal}."] if self.goal else [each.text for each in found]
        data = {"effects": [each.model_dump() for each in found]} | ({"goal": self.goal} if self.goal else {})
        return Report(data, "\n".join(lines) or NO_EFFECTS)

    def told(self, city: City, story: int) -> Report:
        begun = story_begun(city, story)
        if self.effects is None:
            return begun
        return Report(
            begun.data | self.report.data, f"Story {story}: {begun.data['text']}\n{self.report.text}"
        )


def _reading(city: City, options: Namespace, verb: Verb, hearer: int | None = None) -> _Reading:
    text = clean_text(options.text)
    if options.effects:
        if len(options.effects) > MOST_EFFECTS:
            raise CitySimError(f"A sentence has up to {MOST_EFFECTS} effects. Leave some out.")
        given = [effect_flags.parse(city, flag) for flag in options.effects]
        return _Reading(tuple(effects.completed(city.world, effect, verb) for effect in given))
    if not (options.preview or verb == "happen" or options.model or options.voice):
        return _Reading(None)
    with models.start(options.model, options.voice) as minds:
        if not (minds.can_read or options.preview or verb == "happen"):
            return _Reading(None)
        if not minds.can_read:
            raise CitySimError(
                "Reading a sentence needs a model. Choose one with --model, "
                f"or say what it does, as in --effect {effect_flags.EXAMPLE}."
            )
        found = minds.read(city, text, verb, hearer, StatusLines().show)
        is_a_goal = hearer is not None and options.goal and not any(each.kind == "errand" for each in found)
        goal = minds.long_goal(city, text) if is_a_goal else ""
    return _Reading(None, goal) if goal else _Reading(found)


def news(options: Namespace) -> Report:
    with City.open(options.world, read_only=options.preview) as city:
        if options.refutes is None or options.effects:
            reading = _reading(city, options, "news")
        else:
            denial = effects.completed(
                city.world, Effect(kind="refute", story=Story(city.world, options.refutes).id)
            )
            reading = _Reading((denial,) if options.preview else None)
        if options.preview:
            return reading.report
        known = {"to": options.to, "truth": options.truth, "refutes": options.refutes}
        return reading.told(city, city.tell_news(options.text, effects=reading.effects, **known))


def happen(options: Namespace) -> Report:
    with City.open(options.world, read_only=options.preview) as city:
        reading = _reading(city, options, "happen")
        if options.preview:
            return reading.report
        return reading.told(city, city.happen(options.text, reading.effects or ()))


def whisper(options: Namespace) -> Report:
    with City.open(options.world, read_only=options.preview) as city:
        check_present(city.world, options.id)
        reading = _reading(city, options, "whisper", options.id)
        if options.preview:
            return reading.report
        story = city.whisper(options.id, options.text, goal=options.goal, effects=reading.effects)
        return reading.told(city, story)


def stories(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        found = [Story(city.world, number) for number in range(len(Stories(city.world)))]
    lines = [
        f"{story.id}  {clock.date_text(story.tick)}  {story.kind}: {story.text}\n"
        f"   {story.effect} Known by {story.known_by}, believed by {story.believed_by}."
        for story in found
    ]
    text = "\n".join(lines) or "There are no stories yet. Start one with `citysim news` or `citysim event`."
    return Report({"stories": [attributes(story, *STORY_KEYS) for story in found]}, text)
