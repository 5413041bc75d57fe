"""The command that tells what came of a story."""

import sys
import time
from argparse import Namespace
from dataclasses import asdict

from citysim_app.cli.common.output import Report, name_and_id, sections
from citysim_app.cli.common.progress import SECONDS_BETWEEN_LINES
from citysim_app.engine.city import City
from citysim_app.engine.outcome import words
from citysim_app.engine.outcome.inquiry import Outcome, Thread
from citysim_app.engine.outcome.sifting import Figure
from citysim_app.world.core import clock
from citysim_app.world.state.world import World

NAMES_SHOWN = 6


def _in_words(world: World, found: Outcome) -> str:
    def names(residents: list[int], count: int) -> str:
        shown = [name_and_id(world, who) for who in residents[:NAMES_SHOWN]]
        more = f" and {count - len(shown):,} more" * (count > len(shown))
        return f": {', '.join(shown)}{more}" * bool(shown)

    def line(figure: Figure) -> str:
        who = names(figure.residents, len(figure.residents))
        return "{}: {} against {} without it{}".format(words.title(figure, found), *figure.words, who)

    def told(thread: Thread) -> list[str]:
        lines = [thread.title, *(f"  {clock.time_text(beat.tick)}  {beat.text}" for beat in thread.beats)]
        return lines + [f"  Likewise{names(thread.alike, thread.alike_count)}"] * bool(thread.alike)

    parts = {
        "What it did": [
            f"{each.text}. {words.response(each)}{names(each.residents, each.count)}".strip()
            for each in found.effects
        ],
        "What followed": [f"{clock.time_text(each.tick)}  {each.text}" for each in found.followed],
        "Who took it personally": [text for thread in found.arcs for text in told(thread)],
        "What people did otherwise": list(map(line, found.conduct)),
        "Figures that moved": list(map(line, found.figures)),
    }
    lines = [
        f"Story {found.story}: {found.text}",
        f"From {clock.date_text(found.tick)} to {clock.date_text(found.end_tick)}. {found.note}".strip(),
        words.reach(found),
        *sections(parts),
        *[words.NOTHING_MOVED] * (not found.most_moved),
        found.method,
    ]
    return "\n".join(lines)


def outcome(options: Namespace) -> Report:
    minutes, last_line = (
        None if options.duration is None else clock.parse_duration(options.duration),
        time.monotonic(),
    )

    def progress(share: float) -> None:
        nonlocal last_line
        if time.monotonic() - last_line >= SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            print(f"Playing it again, with and without ({share:.0%})", file=sys.stderr)

    with City.open(options.world, read_only=True) as city:
        found = city.outcome(options.story, minutes=minutes, progress=progress)
    return Report(asdict(found), _in_words(city.world, found))
