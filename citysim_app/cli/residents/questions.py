"""Commands that talk with a resident, question them, or ask why they did something."""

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


def _answer(options: Namespace, text: str, *, is_kept: bool) -> Report:
    with City.open(options.world, read_only=not is_kept) as city:
        # Checked first, so that a slip costs no download.
        check_present(city.world, options.id)
        who, text = city.resident(options.id), clean_text(text)
        texts = {memory.id: memory.text for memory in who.memories}
        with models.start(options.model, options.voice) as minds:
            minds.wait_until_settled(StatusLines().show)
            minds.wait_for_voice(StatusLines().show)
            reply = (minds.chat if is_kept else minds.interview)(city, who.id, text)
            for note in filter(None, (trouble := minds.trouble, minds.fitting.note)):
                print(note, file=sys.stderr)
    data: dict[str, object] = {
        "answer": reply.answer,
        "source": reply.source,
        "cites": reply.cites,
        "model_trouble": trouble,
    }
    data["cited"] = [texts[cited] for cited in reply.cites]
    words = f'"{reply.answer}"' if reply.source == "model" else f"{reply.answer}  [not the model's words]"
    lines = [f"#{cited}  {texts[cited]}" for cited in reply.cites]
    if is_kept:
        effects = [effect.model_dump() for effect in reply.effects]
        data |= {"effects": effects, "outcome": reply.outcome, "trust": reply.trust}
        lines += dict.fromkeys(filter(None, (reply.outcome, *(effect.text for effect in reply.effects))))
        lines += [f"Trust in you: {reply.trust} of 100."] * (reply.trust is not None)
    return Report(data, "\n  ".join([f"{who.name}: {words}", *lines]))


def ask(options: Namespace) -> Report:
    return _answer(options, options.question, is_kept=False)


def chat(options: Namespace) -> Report:
    return _answer(options, options.text, is_kept=True)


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
