"""What each exported file covers, so that none is taken for more than it is."""

from collections.abc import Mapping

from citysim_app.engine.city import City
from citysim_app.history.journal_writer import journal_stride
from citysim_app.lab.export.rows import Rows
from citysim_app.world.residents.beats import MOST_KEPT
from citysim_app.world.residents.ties import STRONGEST
from citysim_app.world.step.indicators import DAYS_KEPT
from citysim_app.world.town.chronicle import ENTRIES_KEPT, MOST_OF_A_KIND_AT_ONCE
from citysim_app.world.views.lives import chosen_arcs

NAME = "coverage"
# These describe the present. The others are of the branch's whole past.
OF_THE_PRESENT = {
    "residents": "Everyone in town",
    "households": "Every household in town",
    "firms": "The firms that are trading; those that have closed are in places.csv",
    "opinions": "Everyone in town, on every topic that they are old enough for",
    "variables": "Everyone in town, if a scenario has variables; only the latest option of each decision",
    "ties": "Only friends and family: ties with a strength of {friendship:.2f} or more that have not soured. "
    "Each resident keeps at most {tie_slots} ties",
}
OF_THE_PAST = {
    "former_residents": "Everyone who has died or left",
    "activities": "What residents did; those under way end at the last tick",
    "experiences": "What befell residents, whether or not they still remember it",
    "beats": "What happened in residents' stories, private matters too",
    "errands": "Errands that are over, whether carried out or given up",
    "infections": "Infections",
    "knowledge": "Who has heard which story. Belief is as of the last tick, and 0 once it is forgotten",
    "stories": "Every story",
    "effects": "The effects of every story, but not the rules' own factors on supplies, work and health",
    "utterances": "Summaries of chats, and every line that a model or a user wrote. Most chats have no lines",
    "thoughts": "Every thought and reflection that a model or a user wrote. Only some residents are asked",
    "days": "The days whose accounts have closed",
    "prices": "Firms' daily sales",
    "places": "Every place, demolished ones too, as it is at the last tick",
    "events": "Every event that has begun",
    "chronicle": f"What the town found worth noting: at most {MOST_OF_A_KIND_AT_ONCE} of an everyday kind, "
    "such as births, in one minute",
    "ways": "Every expression and custom, with its holders at the last tick",
    "customs": "Each time that a custom was due",
    "readings": "Every reading of a scenario's measures",
}
# What a large city's journal keeps only for some.
SAMPLED = {
    "activities": "rows",
    "experiences": "rows",
    "errands": "rows",
    "infections": "rows",
    "customs": "rows",
    "utterances": "summaries (by speaker)",
    "knowledge": "forgotten stories",
}


def rows(city: City, counts: Mapping[str, int]) -> Rows:
    """`counts` has the number of rows in each file."""
    yield "file", "rows", "branch", "first_tick", "last_tick", "one_resident_in", "covers"
    constants, days, stride = city.world.rules.constants, city.town.days["tick"], city.journal_stride
    cut = {}
    if counts["days"] >= DAYS_KEPT:
        cut["days"] = int(days[0]), f"Only the last {DAYS_KEPT:,} are kept"
    # An entry may be withdrawn in the minute that it is made, so a full chronicle can be a few short.
    if counts["chronicle"] >= ENTRIES_KEPT - MOST_OF_A_KIND_AT_ONCE:
        cut["chronicle"] = city.town.chronicle()[-1].tick, f"Only the last {ENTRIES_KEPT:,} are kept"
    if (tick := chosen_arcs.kept_since(city.world)) is not None:
        cut["beats"] = tick, f"At most {MOST_KEPT:,} are kept, and the arcs that were quiet longest have gone"
    figures = {"friendship": constants.friendship_strength / STRONGEST, "tie_slots": constants.tie_slots}
    for name, count in counts.items():
        first_tick, notes = 0, [(OF_THE_PAST | OF_THE_PRESENT)[name].format(**figures)]
        if name in OF_THE_PRESENT:
            first_tick = city.tick
        elif name in cut:
            first_tick, note = cut[name]
            notes.append(note)
        if is_sampled := stride > 1 and name in SAMPLED:
            notes.insert(0, _sample(city, SAMPLED[name]))
        one_in = stride if is_sampled else 1
        yield f"{name}.csv", count, city.branch.name, first_tick, city.tick, one_in, ". ".join(notes) + "."


def _sample(city: City, what: str) -> str:
    stride, at_first = city.journal_stride, journal_stride(city.archive.fact("founding_residents", int))
    earlier = f" (at first of {at_first}, until the city grew)" * (at_first != stride)
    return f"A SAMPLE: {what} only of residents whose id is a multiple of {stride}{earlier}"
