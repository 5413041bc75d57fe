"""The command that tells what was said in a chat or a scene."""

from argparse import Namespace

from citysim_app.cli.common.output import Report
from citysim_app.cli.common.progress import StatusLines
from citysim_app.cli.models import models
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.minds.tasks.talk import late_talk
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.residents import memory
from citysim_app.world.state import wording


def hear(options: Namespace) -> Report:
    with City.open(options.world) as city:
        who = city.resident(options.id)
        talks = [each for each in who.memories if each.conversation != NOTHING]
        talks = [each for each in talks if options.memory in (None, each.id)]
        if not talks:
            which = "" if options.memory is None else f" with the number {options.memory}"
            raise CitySimError(
                f"{who.name} has no memory of a chat or a scene{which}. `citysim resident` lists them."
            )
        chosen = talks[-1]
        if not memory.transcript(city.world, chosen.conversation):
            occasion = late_talk.find(
                city.world, city.past, chosen.conversation, chosen.tick, (who.id, chosen.other)
            )
            with models.start(options.model, options.voice) as minds:
                minds.wait_until_settled(StatusLines().show)
                minds.wait_for_voice(StatusLines().show)
                minds.put_into_words(city, occasion)
        lines = memory.transcript(city.world, chosen.conversation)
        said = [f'  {wording.given_name(city.world, line.speaker)}: "{line.text}"' for line in lines]
    data = {
        "memory": chosen.id,
        "text": chosen.text,
        "conversation": chosen.conversation,
        "transcript": lines,
    }
    return Report(data, "\n".join([f"#{chosen.id}  {clock.date_text(chosen.tick)}  {chosen.text}", *said]))
