"""Arcs as Markdown: each under its title, a paragraph a day, and what is still open."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from citysim_app.lab.chronicle.markdown import day_title, escaped, series
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.lives.arcs import Arc


def loose_ends(world: World, arc: Arc) -> Iterator[str]:
    for who, each in arc.loose_ends:
        yield f"{wording.full_name(world, who)} {each.text[0].lower()}{each.text[1:]}"


def told(world: World, arcs: Sequence[Arc]) -> list[str]:
    blocks = []
    for arc in arcs:
        cast = series([wording.full_name(world, who) for who in arc.residents])
        blocks += [f"### {escaped(arc.title)}", escaped(f"With {cast}.")]
        # Given names will do, unless two of the cast share one.
        is_clear = len({wording.given_name(world, who) for who in arc.residents}) == len(arc.residents)
        for day, beats in groupby(arc.beats, key=lambda beat: clock.day_number(beat.tick)):
            text = " ".join(beat.brief if is_clear else beat.text for beat in beats)
            blocks.append(f"*{day_title(day)}.* {escaped(text)}")
        if ends := " ".join(loose_ends(world, arc)):
            blocks.append(f"*Still open.* {escaped(ends)}")
    return blocks
