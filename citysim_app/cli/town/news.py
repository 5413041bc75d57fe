"""Commands that start stories and list them."""

from argparse import Namespace

from citysim_app.cli.common.output import Report, attributes
from citysim_app.engine.city import City
from citysim_app.world.core import clock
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


def story_begun(city: City, story: int) -> Report:
    told = Story(city.world, story)
    line = f"Story {story}: {told.text}" + f"\n{told.effect}" * (told.kind == "goal")
    return Report({"story": story, "tick": city.tick, "text": told.text}, line)


def news(options: Namespace) -> Report:
    with City.open(options.world) as city:
        story = city.tell_news(options.text, to=options.to, truth=options.truth, refutes=options.refutes)
        return story_begun(city, story)


def whisper(options: Namespace) -> Report:
    with City.open(options.world) as city:
        return story_begun(city, city.whisper(options.id, options.text, goal=options.goal))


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
