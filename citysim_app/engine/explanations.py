"""Why a resident did what they did, from the journal and the log of model calls."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from citysim_app.history import model_log
from citysim_app.history.archive import Archive, Branch
from citysim_app.minds.prompts.templates import Frames
from citysim_app.minds.tasks import deliberation
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.decisions import facets, questions
from citysim_app.world.residents import telling
from citysim_app.world.state import wording
from citysim_app.world.state.world import Source, World
from citysim_app.world.views.lives import orders
from citysim_app.world.views.population import Residents

LOOK_BACK_MINUTES = 2 * 24 * 60
# The kind of a decision that the player took, in which nothing was weighed.
ORDER = "order"
ABOUT_PLACES = ("next_activity", "plan")


@dataclass(frozen=True)
class WeighedOption:
    text: str
    prior: float  # its share by routine and needs alone
    answer: float  # its share by the model or instinct alone; even, for habit
    towards: int  # percent added by news or a promise
    away: int  # how strongly news keeps the resident from it, 0 to 100
    share: float  # its chance in the end
    chosen: bool
    action: int
    target: int


@dataclass(frozen=True)
class Decision:
    tick: int
    kind: str
    source: str
    about: str  # the story, firm, person or cause in question
    options: tuple[WeighedOption, ...]
    situation: str  # for instinct: what it read, in the words a model would get
    recalled: str  # for deliberate: the memories in the prompt
    prompt: str  # for deliberate: exactly what the model was given
    overruled: bool  # the user chose, whatever the source would have
    facets: tuple[int, ...]

    @property
    def choice(self) -> str:
        return next(option.text for option in self.options if option.chosen)


def _rows(
    archive: Archive, branch: Branch, kind: str, resident: int, until_tick: int
) -> Iterator[dict[str, Array]]:
    for chunk in archive.journal(branch, kind, newest_first_from=until_tick):
        for row in np.flatnonzero((chunk["resident"] == resident) & (chunk["tick"] <= until_tick))[::-1]:
            yield {name: values[row] for name, values in chunk.items()}
        if chunk["tick"].min(initial=until_tick) < until_tick - LOOK_BACK_MINUTES:
            return


def decisions_of(
    archive: Archive, branch: Branch, world: World, frames: Frames, resident: int, until_tick: int, count: int
) -> list[Decision]:
    """The latest ones up to a tick, newest first, looking back two days at most."""
    found = []
    for kind in (ORDER, "decision"):
        for row in islice(_rows(archive, branch, kind, resident, until_tick), count):
            # Minutes that were recomputed under other rules may lack the kind or the person that a row names.
            with contextlib.suppress(LookupError):
                if kind != ORDER:
                    found.append(_explain(archive, branch, world, frames, row))
                elif row["tick"] >= until_tick - LOOK_BACK_MINUTES:
                    found.append(_order(world, row))
    return sorted(found, key=lambda decision: -decision.tick)[:count]


def _order(world: World, row: dict[str, Array]) -> Decision:
    move, pastime, place = (int(row[name]) for name in ("move", "pastime", "place"))
    if move == NOTHING:
        text = orders.trip_words(world, pastime, place)
    else:
        facts = telling.Facts(*(int(row[name]) for name in ("concern", "resident", "other", "third", "what")))
        text = telling.phrase(world, world.rules.moves[move].aim, facts)
    chosen = WeighedOption(text, 1, 1, 0, 0, 1, True, pastime, place)
    return Decision(int(row["tick"]), ORDER, Source.PLAYER.name.lower(), "", (chosen,), "", "", "", False, ())


def _explain(
    archive: Archive, branch: Branch, world: World, frames: Frames, row: dict[str, Array]
) -> Decision:
    kind, source = questions.kind_of(world, int(row["kind"])), Source(int(row["source"]))
    offered, words = np.flatnonzero(row["prior"]), kind.wording(world)
    prior, answer, share = (row[name] / row[name][offered].sum() for name in ("prior", "answer", "share"))

    def text(column: int) -> str:
        if kind.name == "vote" and row["target"][column] >= 0:
            candidate = wording.full_name(world, int(row["target"][column]))
            return f"{words[int(row['action'][column])]} ({candidate})"
        elsewhere = (
            kind.name in ABOUT_PLACES and row["target"][column] != Residents(world).home[row["resident"]]
        )
        return words[int(row["action"][column])] + (
            f" ({wording.place_name(world, int(row['target'][column]))})" if elsewhere else ""
        )

    options = tuple(
        WeighedOption(
            text(n),
            float(prior[n]),
            float(answer[n]),
            int(row["towards"][n]),
            int(row["away"][n]),
            float(share[n]),
            bool(n == row["chosen"]),
            int(row["action"][n]),
            int(row["target"][n]),
        )
        for n in offered.tolist()
    )
    about = kind.occasion(world, int(row["resident"]), int(row["subject"])) if kind.occasion else ""
    situation = prompt = recalled = ""
    values = tuple(row["facets"][: len(facets.with_fields(world, kind.facets))].tolist())
    if source is Source.DELIBERATE and (call := model_log.call_for(archive, branch, int(row["question"]))):
        prompt = f"{call['prefix']}{call.get('example', '')}{call['prompt']}"
        recalled = str(call["prompt"]).partition(' remembers: "')[2].partition('"')[0]
    elif source is Source.INSTINCT:
        situation = deliberation.situation_job(world, frames, kind.name, values, (), {"news": about}).prompt
    about = kind.about(world, int(row["subject"])) if kind.about else about
    return Decision(
        int(row["tick"]),
        kind.name,
        source.name.lower(),
        about,
        options,
        situation,
        recalled,
        prompt,
        bool(row["overruled"]),
        values,
    )
