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
        lots, posts = (
            stage.random("vacancies"),
            round(stage.parameters["vacancies_per_seeker"] * len(seekers)),
        )
        stage.set(
            "vacancies",
            recruiters,
            lots.multinomial(max(posts, 0), np.full(len(recruiters), 1 / len(recruiters))),
        )
        stage.set("post_pay", recruiters, lots.choice(PAY, len(recruiters)))


def _fit(stage: Stage, seekers: Array, recruiters: Array) -> Array:
    trade = stage.get("trade")
    return (trade[seekers] == trade[recruiters]).astype(int)


def _pay(stage: Stage, recruiters: Array) -> Array:
    return stage.get("(post_pay == 'fair') + 2 * (post_pay == 'high')")[recruiters]


def _ability(stage: Stage, seekers: Array) -> Array:
    """Which third of the seekers their skill is in."""
    skill = stage.get("skill")
    return np.searchsorted(
        np.quantile(skill[stage.search("role == 'seeker'")], [1 / 3, 2 / 3]), skill[seekers]
    )


def _count(stage: Stage, variable: str, residents: Array, step: int = 1) -> None:
    who, times = np.unique(residents, return_counts=True)
    stage.set(variable, who, stage.get(variable)[who] + step * times)


def _place_in_line(keys: Array, merit: Array) -> Array:
    """For each row, how many with the same key have more merit."""
    order = np.lexsort((-merit, keys))
    places = np.empty(len(keys), int)
    places[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return places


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
    seekers, recruiters = made.residents[made.options == "apply"], made.about[made.options == "apply"]
    _count(stage, "applied", seekers)
    stage.measure("applications", len(seekers))
    years = stage.get("age_shown * (1 + (age >= 35) + (age >= 55))")[seekers]
    facts = {"years": years, "fit": _fit(stage, seekers, recruiters), "ability": _ability(stage, seekers)}
    stage.choose("screen", recruiters, about=seekers, facts=facts)


def _interview(stage: Stage, made: Choices) -> None:
    recruiters, seekers = made.residents[made.options == "invite"], made.about[made.options == "invite"]
    _count(stage, "interviews", seekers)
    stage.measure("interviews", len(seekers))
    stage.choose("interview", seekers, about=recruiters, facts={"fit": _fit(stage, seekers, recruiters)})


def _weigh_up(stage: Stage, made: Choices) -> None:
    manner = sum(number * (made.options == key) for number, key in enumerate(MANNERS))
    facts = {"manner": manner, "ability": _ability(stage, made.residents)}
    stage.choose("offer", made.about, about=made.residents, facts=facts)


def _make_offers(stage: Stage, made: Choices) -> None:
    """No recruiter has more offers out than vacancies. Among those they would take, lots decide."""
    recruiters, seekers = made.residents[made.options == "offer"], made.about[made.options == "offer"]
    lots = stage.random("offers").random(len(seekers))
    within = _place_in_line(recruiters, lots) < stage.get("vacancies")[recruiters]
    recruiters, seekers = recruiters[within], seekers[within]
    _count(stage, "offers", seekers)
    stage.measure("offers", len(seekers))
    facts = {"fit": _fit(stage, seekers, recruiters), "pay": _pay(stage, recruiters)}
    stage.choose("accept", seekers, about=recruiters, facts=facts)


def _hire(stage: Stage, made: Choices) -> None:
    """Someone who would accept several offers takes the best paid."""
    seekers, recruiters = made.residents[made.options == "accept"], made.about[made.options == "accept"]
    best = _place_in_line(seekers, _pay(stage, recruiters)) == 0
    seekers, recruiters = seekers[best], recruiters[best]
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
