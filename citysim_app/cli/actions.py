"""Which function runs for each command."""

from argparse import Namespace
from collections.abc import Callable

from citysim_app.cli.common.output import Report
from citysim_app.cli.correction import audit, labels, repairs
from citysim_app.cli.models import models, training
from citysim_app.cli.residents import orders, people, questions, residents
from citysim_app.cli.studies import experiments, scenarios, validation
from citysim_app.cli.town import arcs, culture, events, government, news, newspaper, outcome, planning, town
from citysim_app.cli.worlds import configure, exporting, history, map_making, worlds

BY_NAME: dict[str, Callable[[Namespace], Report]] = {
    "play": worlds.play,
    "new": worlds.new,
    "run": worlds.run,
    "audit": audit.audit,
    "info": worlds.info,
    "export": exporting.export,
    "rewind": history.rewind,
    "branch": history.branch,
    "state": history.state,
    "verify": history.verify,
    "configure": configure.configure,
    "prompts": configure.prompts,
    "event": events.event,
    "events": events.events,
    "town": town.town,
    "policy": government.policy,
    "place": planning.place,
    "build": planning.build,
    "demolish": planning.demolish,
    "coin": culture.coin,
    "custom": culture.custom,
    "news": news.news,
    "happen": news.happen,
    "whisper": news.whisper,
    "stories": news.stories,
    "outcome": outcome.outcome,
    "arcs": arcs.arcs,
    "resident": residents.resident,
    "edit": residents.edit,
    "go": orders.go,
    "talk": orders.talk,
    "do": orders.do,
    "call-off": orders.call_off,
    "goal": orders.goal,
    "search": residents.search,
    "ask": questions.ask,
    "chat": questions.chat,
    "why": questions.why,
    "labels export": labels.export,
    "labels import": labels.read,
    "judge": labels.judge,
    "fix choice": repairs.choice,
    "fix words": repairs.words,
    "fix memory": repairs.memory,
    "compare": repairs.compare,
    "scenario list": scenarios.list_built_in,
    "scenario show": scenarios.show,
    "scenario check": scenarios.check,
    "scenario results": scenarios.results,
    "experiment": experiments.experiment,
    "validate": validation.validate,
    "people check": people.check,
    "move-in": people.move_in,
    "chronicle": people.chronicle,
    "newspaper": newspaper.newspaper,
    "map check": map_making.check,
    "map generate": map_making.generate,
    "model test": models.test,
    "model list": models.list_stored,
    "model fetch": models.fetch,
    "model remove": models.remove,
    "model use": models.use,
    "tune": training.tune,
    "adapter": training.adapter,
}
