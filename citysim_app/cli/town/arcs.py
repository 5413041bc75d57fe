"""The command that tells the stories that the town has made."""

from argparse import Namespace

from citysim_app.cli.common.output import Report, attributes, name_and_id
from citysim_app.engine.city import City
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.lives.arcs import Arc

ARC_KEYS = "id", "kind", "title", "residents", "open", "interest", "beats"
LOOSE_END_KEYS = "kind", "text", "feeling", "intention", "errand"


def _data(arc: Arc) -> dict[str, object]:
    ends = [{"resident": who, **attributes(each, *LOOSE_END_KEYS)} for who, each in arc.loose_ends]
    return {**attributes(arc, *ARC_KEYS), "loose_ends": ends}


def _in_words(world: World, arc: Arc) -> str:
    lines = [
        f"{arc.title} ({arc.kind}, {'open' if arc.open else 'over'})",
        f"  With {', '.join(name_and_id(world, who) for who in arc.residents)}.",
    ]
    for beat in arc.beats:
        lines.append(f"  {clock.date_text(beat.tick)}  {beat.brief}")
        lines += [
            f'      {wording.given_name(world, line.speaker)}: "{line.text}"' for line in beat.transcript
        ]
    for who, each in arc.loose_ends:
        means = f" Means to {each.intention}." if each.intention else ""
        lines.append(f"  Still on the mind of {name_and_id(world, who)}: {each.text}{means}")
    return "\n".join(lines)


def arcs(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        found = city.arcs(resident=options.resident, only_open=options.open, best=options.best)
    is_narrowed = options.open or options.resident is not None
    none = "No story fits that." if is_narrowed else "The town has made no stories yet. Run it for a day."
    text = "\n\n".join(_in_words(city.world, arc) for arc in found) or none
    return Report({"tick": city.tick, "arcs": [_data(arc) for arc in found]}, text)
