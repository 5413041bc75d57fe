"""The files about news, chats and thoughts."""

import numpy as np

from citysim_app.engine.city import City
from citysim_app.lab.export.rows import Rows, journal_rows, or_empty
from citysim_app.world.commands.model import Reflect, Say, Think
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.social import conversation
from citysim_app.world.social.conversation import Act
from citysim_app.world.views import effects
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.population import Knowledge
from citysim_app.world.views.story import Story


def knowledge(city: City) -> Rows:
    """From the journal as well, so that a chain stays whole after someone in it has forgotten the story."""
    yield "resident", "story", "tick", "heard_from", "belief"
    table = Knowledge(city.world)
    held = np.nonzero(table.story != NOTHING)
    columns = held[0], table.story[held], table.tick[held], table.heard_from[held], table.belief[held] / 100
    known = {
        (resident, story): (tick, or_empty(teller), belief)
        for resident, story, tick, teller, belief in zip(*(part.tolist() for part in columns), strict=True)
    }
    learned = journal_rows(city, "learned", "resident", "story", "tick", "heard_from")
    for resident, story, tick, teller in learned:
        known.setdefault((resident, story), (tick, or_empty(teller), 0))
    yield from ((*key, *values) for key, values in sorted(known.items()))


def stories(city: City) -> Rows:
    columns = "id", "tick", "kind", "text", "source", "truth", "refutes", "about", "pull", "gathering_tick"
    yield columns
    for number in range(len(Stories(city.world))):
        story = Story(city.world, number)
        yield [getattr(story, name) for name in columns]


def story_effects(city: City) -> Rows:
    asked = "resident", "other", "place", "place_kind", "key", "strength", "amount", "text"
    came = "story", "kind", "start_tick", "end_tick", "heeded"
    yield *came, *asked
    for story in range(len(Stories(city.world))):
        for each in effects.of_story(city.world, story):
            effect = each.effect
            yield [*(getattr(each, name) for name in came), *(getattr(effect, name) for name in asked)]


def utterances(city: City) -> Rows:
    """Every chat has a summary. A chat or a scene in words has its lines, at the time that it took place."""
    yield "tick", "speaker", "listener", "story", "text", "source", "conversation"
    columns = "tick", "resident", "listener", "act", "subject", "conversation", "greeting"
    rows = []
    for tick, speaker, listener, act, subject, number, greeting in journal_rows(city, "talk", *columns):
        if act != Act.LISTENS:
            text = conversation.summary(city.world, speaker, listener, Act(act), subject, greeting)
            story = subject if act == Act.TELLS_NEWS else None
            rows.append((tick, speaker, listener, story, text, "summary", number))
    for tick, log in city.commands().items():
        said = (command for command in log if isinstance(command, Say))
        rows += [
            (
                line.said_tick or tick,
                line.speaker,
                line.listener,
                line.story,
                line.text,
                line.source,
                line.conversation,
            )
            for line in said
        ]
    yield from sorted(rows, key=lambda row: row[0])


def thoughts(city: City) -> Rows:
    yield "tick", "resident", "kind", "text", "cites", "source"
    for tick, log in sorted(city.commands().items()):
        for command in log:
            if isinstance(command, Think):
                yield tick, command.resident, "thought", command.text, "", command.source
            elif isinstance(command, Reflect):
                cites = " ".join(map(str, command.cites))
                yield tick, command.resident, "reflection", command.text, cites, command.source
