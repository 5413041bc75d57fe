"""The job market's rounds: who is matched with which vacancy, and what each choice leads to.

A seeker's question is about a recruiter, and a recruiter's about a seeker. The posts are the scenario's own:
nobody's job in town changes.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from citysim_app import Choices, Stage

Array = NDArray[Any]

ROUND_MINUTES = 30
PAY = ("low", "fair", "high")
MANNERS = ("confident", "modest", "nervous")
# A search looks at this many adverts for each one that it keeps.
ADVERTS_SEEN = 4
# Where a seeker stands with the recruiter whose offer they weigh.
OFFERED, IN_RESERVE, TURNED_DOWN = range(3)


def script(stage: Stage) -> None:
    if stage.minute == 0:
        _open_vacancies(stage)
    if stage.minute % ROUND_MINUTES == 0 and stage.get("sum(vacancies)")[0]:
        stage.choose("search", "role == 'seeker' and employer < 0")
    for decision, follow in STAGES.items():
        if len(made := stage.chosen(decision)):
            follow(stage, made)


def _open_vacancies(stage: Stage) -> None:
    recruiters, seekers = stage.search("role == 'recruiter'"), stage.search("role == 'seeker'")
    if len(recruiters):
        lots = stage.random("vacancies")
        posts = round(stage.parameters["vacancies_per_seeker"] * len(seekers))
        even = np.full(len(recruiters), 1 / len(recruiters))
        stage.set("vacancies", recruiters, lots.multinomial(max(posts, 0), even))
        stage.set("post_pay", recruiters, lots.choice(PAY, len(recruiters)))


def _fit(stage: Stage, seekers: Array, recruiters: Array) -> Array:
    trade = stage.get("trade")
    return (trade[seekers] == trade[recruiters]).astype(int)


def _pay(stage: Stage, recruiters: Array) -> Array:
    return stage.get("(post_pay == 'fair') + 2 * (post_pay == 'high')")[recruiters]


def _ability(stage: Stage, seekers: Array) -> Array:
    """Which third of the seekers their skill is in."""
    skill = stage.get("skill")
    thirds = np.quantile(skill[stage.search("role == 'seeker'")], [1 / 3, 2 / 3])
    return np.searchsorted(thirds, skill[seekers])


def _count(stage: Stage, variable: str, residents: Array, step: int = 1) -> None:
    who, times = np.unique(residents, return_counts=True)
    stage.set(variable, who, stage.get(variable)[who] + step * times)


def _place_in_line(keys: Array, merit: Array) -> Array:
    """For each row, how many with the same key have more merit."""
    order = np.lexsort((-merit, keys))
    places = np.empty(len(keys), int)
    places[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return places


def _one_more(stage: Stage, seekers: Array, goes_on: Array, merit: Array | float = 0) -> Array:
    """With `every_stage`, one row of each seeker who would otherwise drop out here: the best, or by lot."""
    left_out = ~np.isin(seekers, seekers[goes_on]) & bool(stage.parameters["every_stage"])
    return left_out & (_place_in_line(seekers, merit + stage.random("one more").random(len(seekers))) == 0)


def _show_adverts(stage: Stage, made: Choices) -> None:
    """A recruiter comes up in proportion to their vacancies. The way of searching sorts what has come up."""
    vacancies, wanted = stage.get("vacancies"), max(int(stage.parameters["applications"]), 1)
    if not vacancies.sum():
        return
    row = np.arange(len(made)).repeat(wanted * ADVERTS_SEEN)
    drawn = stage.random("adverts").choice(len(vacancies), len(row), p=vacancies / vacancies.sum())
    row, recruiters = np.divmod(np.unique(row * len(vacancies) + drawn), len(vacancies))
    seekers, way = made.residents[row], made.options[row]
    fit, pay = _fit(stage, seekers, recruiters), _pay(stage, recruiters)
    merit = (way == "own_trade") * fit + (way == "best_pay") * pay + stage.random("order").random(len(row))
    kept = _place_in_line(seekers, merit) < wanted
    stage.choose("apply", seekers[kept], about=recruiters[kept], facts={"fit": fit[kept], "pay": pay[kept]})


def _screen(stage: Stage, made: Choices) -> None:
    applies = made.options == "apply"
    applies |= _one_more(stage, made.residents, applies)
    seekers, recruiters = made.residents[applies], made.about[applies]
    _count(stage, "applied", seekers)
    stage.measure("applications", len(seekers))
    years = stage.get("age_shown * (1 + (age >= 35) + (age >= 55))")[seekers]
    facts = {"years": years, "fit": _fit(stage, seekers, recruiters), "ability": _ability(stage, seekers)}
    stage.choose("screen", recruiters, about=seekers, facts=facts)


def _interview(stage: Stage, made: Choices) -> None:
    invited = made.options == "invite"
    invited |= _one_more(stage, made.about, invited)
    recruiters, seekers = made.residents[invited], made.about[invited]
    _count(stage, "interviews", seekers)
    stage.measure("interviews", len(seekers))
    stage.choose("interview", seekers, about=recruiters, facts={"fit": _fit(stage, seekers, recruiters)})


def _weigh_up(stage: Stage, made: Choices) -> None:
    manner = sum(number * (made.options == key) for number, key in enumerate(MANNERS))
    facts = {"manner": manner, "ability": _ability(stage, made.residents)}
    stage.choose("offer", made.about, about=made.residents, facts=facts)


def _make_offers(stage: Stage, made: Choices) -> None:
    """No recruiter has more offers out than vacancies. Among those they would take, lots decide."""
    recruiters, seekers, wanted = made.residents, made.about, made.options == "offer"
    lots = stage.random("offers").random(len(seekers))
    offered = wanted & (_place_in_line(recruiters, wanted + lots) < stage.get("vacancies")[recruiters])
    _count(stage, "offers", seekers[offered])
    stage.measure("offers", int(offered.sum()))
    asked = offered | _one_more(stage, seekers, offered, wanted)
    standing = np.select([offered, wanted], [OFFERED, IN_RESERVE], TURNED_DOWN)[asked]
    recruiters, seekers = recruiters[asked], seekers[asked]
    once = np.unique(seekers, return_index=True)[1]
    stage.set("prospect", seekers[once], standing[once])
    facts = {"fit": _fit(stage, seekers, recruiters), "pay": _pay(stage, recruiters)}
    stage.choose("accept", seekers, about=recruiters, facts=facts)


def _hire(stage: Stage, made: Choices) -> None:
    """Someone who would accept several offers takes the best paid. Posts left over go to the reserve."""
    willing = (made.options == "accept") & (stage.get("prospect")[made.residents] != TURNED_DOWN)
    seekers, recruiters = made.residents[willing], made.about[willing]
    best = _place_in_line(seekers, _pay(stage, recruiters)) == 0
    seekers, recruiters = seekers[best], recruiters[best]
    claim = (stage.get("prospect")[seekers] == OFFERED) + stage.random("reserve").random(len(seekers))
    within = _place_in_line(recruiters, claim) < stage.get("vacancies")[recruiters]
    seekers, recruiters = seekers[within], recruiters[within]
    stage.set("employer", seekers, recruiters)
    _count(stage, "vacancies", recruiters, -1)
    stage.measure("hires", len(seekers))
    stage.intervene(seekers, remember="I was taken on for a post in {employer.trade}.")


STAGES = {
    "search": _show_adverts,
    "apply": _screen,
    "screen": _interview,
    "interview": _weigh_up,
    "offer": _make_offers,
    "accept": _hire,
}
