"""Commands that question a resident, and change nothing: what do they recall, and why did they do that?"""

import sys
import textwrap
from argparse import Namespace
from dataclasses import asdict

from citysim_app.cli.common.output import Report
from citysim_app.cli.common.progress import StatusLines
from citysim_app.cli.models import models
from citysim_app.engine.city import City
from citysim_app.engine.explanations import ORDER, Decision
from citysim_app.errors import CitySimError
from citysim_app.world.core import clock
from citysim_app.world.state.checks import check_present, clean_text


def ask(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        # Checked first, so that a slip costs no download.
        check_present(city.world, options.id)
        who, question = city.resident(options.id), clean_text(options.question)
        with models.start(options.model, options.voice) as minds:
            minds.wait_until_settled(StatusLines().show)
            minds.wait_for_voice(StatusLines().show)
            reply, trouble = minds.interview(city, who.id, question), minds.trouble
            for note in filter(None, (trouble, minds.fitting.note)):
                print(note, file=sys.stderr)
        texts = {memory.id: memory.text for memory in who.memories}
    data = asdict(reply) | {"cited": [texts[cited] for cited in reply.cites], "model_trouble": trouble}
    lines = [f'{who.name}: "{reply.answer}"', *(f"  #{cited}  {texts[cited]}" for cited in reply.cites)]
    return Report(data, "\n".join(lines))


def _explanation(decision: Decision) -> str:
    when = clock.date_text(decision.tick)
    if decision.kind == ORDER:
        return (
            f"{when} (tick {decision.tick})  {decision.kind}: {decision.choice} (chosen by you, the player)"
        )
    source = "overruled by you" if decision.overruled else decision.source
    lines = [f"{when} (tick {decision.tick})  {decision.kind}: {decision.choice} ({source})"]
    lines += [f"  about: {decision.about}"] if decision.about else []
    for number, option in enumerate(decision.options, 1):
        sway = f", towards {option.towards}" * bool(option.towards)
        sway += f", away {option.away}" * bool(option.away)
        lines.append(
            f"  {'*' if option.chosen else ' '} {number}. {option.share:4.0%}  {option.text} "
            f"(prior {option.prior:.0%}, answer {option.answer:.0%}{sway})"
        )
    for title in ("situation", "recalled", "prompt"):
        if text := getattr(decision, title):
            lines += [f"  {title}:", textwrap.indent(text, "    ")]
    return "\n".join(lines)


def why(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        if options.tick is not None and not 0 <= options.tick <= city.tick:
            raise CitySimError(
                f"Tick {options.tick} is not in this branch's past. Choose one from 0 to {city.tick}."
            )
        found = city.why(options.id, until_tick=options.tick, count=options.count)
        stride = city.journal_stride
    followed = options.id % stride == 0
    if followed:
        nothing = f"Resident {options.id} made no choice in the two days up to then."
    else:
        nothing = (
            f"In a city this large the journal follows one resident in {stride}, and not {options.id}. "
            f"Choose a multiple of {stride}, such as {options.id - options.id % stride}."
        )
    decisions = [asdict(decision) | {"choice": decision.choice} for decision in found]
    data = {"followed": followed, "journal_stride": stride, "decisions": decisions}
    return Report(data, "\n\n".join(map(_explanation, found)) or nothing)
