"""Which function runs for each command."""

from argparse import Namespace
from collections.abc import Callable

from citysim_app.cli import (
    culture,
    events,
    government,
    happenings,
    history,
    models,
    planning,
    questions,
    residents,
    setup,
    town,
    worlds,
)
from citysim_app.cli.report import Report

BY_NAME: dict[str, Callable[[Namespace], Report]] = {
    "play": worlds.play,
    "new": worlds.new,
    "run": worlds.run,
    "info": worlds.info,
    "export": worlds.export,
    "rewind": history.rewind,
    "branch": history.branch,
    "state": history.state,
    "verify": history.verify,
    "configure": setup.configure,
    "prompts": setup.prompts,
    "event": events.event,
    "events": events.events,
    "town": town.town,
    "policy": government.policy,
    "place": planning.place,
    "build": planning.build,
    "demolish": planning.demolish,
    "coin": culture.coin,
    "custom": culture.custom,
    "news": happenings.news,
    "whisper": happenings.whisper,
    "stories": happenings.stories,
    "resident": residents.resident,
    "edit": residents.edit,
    "search": residents.search,
    "ask": questions.ask,
    "why": questions.why,
    "map check": worlds.map_check,
    "model test": models.test,
    "model list": models.list_stored,
    "model fetch": models.fetch,
    "model remove": models.remove,
    "model use": models.use,
}
