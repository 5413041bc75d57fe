"""Makes the effects of a sense, from what a clause names and states. senses.toml explains the recipes."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from citysim_app.errors import CitySimError
from citysim_app.minds.reading import numbers, times
from citysim_app.minds.reading.classifier import NONE, Verdict
from citysim_app.minds.reading.clauses import Clause
from citysim_app.minds.reading.senses import Sense
from citysim_app.world.core import clock
from citysim_app.world.rules.effect import LARGEST_AMOUNT, LONGEST_MINUTES, USUAL_STRENGTH, Effect, Verb
from citysim_app.world.state.world import World
from citysim_app.world.views import effects
from citysim_app.world.views.population import Residents
from citysim_app.world.views.town import Town

# The mildest words give this much less than the usual strength, and the severest this much more.
STRENGTH_BY_WORDS = 30
# A place that an effect cannot do without need not be the likeliest reading, but must be this likely.
LEAST_SHARE_OF_A_NEEDED_PLACE = 0.1
# A kind of place whose very word is there counts this many times over.
ODDS_FOR_BEING_NAMED = 6
# When something begins that names a day and no hour.
USUAL_HOURS = {"gather": 18, "stay_home": 20, "protest": 12, "spectacle": 12, "holiday": 4, "skip_work": 4}
MORNING_HOUR = 7
# "The mill burns, come and help" is help at the mill. "The mill burns, and prices rise" is not of its prices.
_WHERE_THE_REST_IS = ("help", "gather", "protest", "job_loss", "illness", "death")


class _LackingError(Exception):
    """The sentence does not give what a recipe needs."""


@dataclass(frozen=True)
class Part:
    """A sentence or a clause, with all that is known of it."""

    world: World
    verb: Verb
    clause: Clause
    verdict: Verdict
    hearer: int | None = None
    earlier: int | None = None  # the story on the same matter
    whole: "Part | None" = None  # which gives what a clause leaves out

    @cached_property
    def place_shares(self) -> dict[str, float]:
        """A kind of place that the classifier has never met is still known by its word."""
        shares, text = dict(self.verdict.place_kinds), self.clause.text.lower()
        for kind in self.world.rules.place_kinds:
            if re.search(rf"\bthe {re.escape(kind.key.replace('_', ' '))}s?\b", text):
                shares[kind.key] = shares.get(kind.key, 1) * ODDS_FOR_BEING_NAMED
        return {kind: share / sum(shares.values()) for kind, share in shares.items()}

    def place(self, *, needed: bool, carries_over: bool = False) -> dict[str, Any]:
        if self.clause.places:
            return {"place": self.clause.places[0]}
        shares = self.place_shares
        kind = max(shares.keys() - {NONE}, key=lambda kind: (shares[kind], kind))
        if shares[kind] <= (min(LEAST_SHARE_OF_A_NEEDED_PLACE, shares[NONE]) if needed else shares[NONE]):
            return self.whole.place(needed=needed) if self.whole and (needed or carries_over) else {}
        if kind == "home" and (who := self.resident(0)) is not None:
            return {"place": int(Residents(self.world).home[who])}
        return {"place_kind": kind}

    def resident(self, number: int) -> int | None:
        named = self.clause.residents or (self.whole.clause.residents if self.whole else ())
        return named[number] if number < len(named) else None

    def topic(self, kind: str) -> str:
        """For an opinion that is about none of the classifier's topics, that of its place."""
        rules, shares = self.world.rules, self.verdict.topics
        if (topic := max(shares, key=shares.__getitem__)) != NONE:
            return topic if kind != "protest" or any(cause.key == topic for cause in rules.causes) else ""
        if kind == "protest":
            return ""
        at = max(self.place_shares, key=self.place_shares.__getitem__)
        likeliest = max(shares.keys() - {NONE}, key=lambda topic: (shares[topic], topic))
        return next((topic.key for topic in rules.topics if topic.at == at), likeliest)


def _resident(part: Part, sense: Sense, name: str, which: str) -> int | None:
    if which == "partner":
        partner = -1 if part.hearer is None else int(Residents(part.world).partner[part.hearer])
        return partner if partner >= 0 else None
    who = part.resident(int(which == "second" if which else name == "other"))
    # The title is a name like any other, where the sentence is about whoever holds it.
    if who is None and sense.may_be_the_mayor and re.match(r"(the )?mayor\b", part.clause.text.lower()):
        return Town(part.world).mayor
    return who


def _level(part: Part, fields: dict[str, Any]) -> dict[str, Any]:
    """Its direction is then the true one, whatever the words were."""
    now = next((each.value for each in Town(part.world).policies if each.key == fields["key"]), 0)
    if (value := numbers.level(part.clause.text, now, rises=fields["strength"] > 0)) is None:
        return {}
    lever = next((each for each in part.world.rules.levers if each.key == fields["key"]), None)
    value = min(round(value), lever.most if lever else 0)
    falls = value < now and not (lever and lever.zero_is_off)
    return {"amount": value, "strength": abs(fields["strength"]) * (-1 if falls else 1) if value else -100}


def _taken(part: Part, sense: Sense, word: str, fields: dict[str, Any]) -> dict[str, Any]:
    """The fields that one word of a recipe gives. They are empty if the sentence does not say."""
    (name, _, given), text, kind = word.rstrip("!").partition("="), part.clause.text, fields["kind"]
    match name:
        case "key":
            return {"key": given.replace("_", " ") if kind == "opinion" else given}
        case "place":
            found = part.place(needed=word.endswith("!"), carries_over=kind in _WHERE_THE_REST_IS)
            return {"place_kind": given} if given else found
        case "resident" | "other":
            return {} if (who := _resident(part, sense, name, given)) is None else {name: who}
        case "if_named":
            return {} if part.resident(0) is None else {"kind": kind}
        case "if_alone":
            return {"kind": kind} if part.resident(1) is None else {}
        case "topic":
            return {"key": topic} if (topic := part.topic(kind)) else {}
        case "story":
            return {} if part.earlier is None else {"story": part.earlier}
        case "when":
            hour = USUAL_HOURS.get(kind, MORNING_HOUR)
            said = [text, part.whole.clause.text] if part.whole and kind in _WHERE_THE_REST_IS else [text]
            ticks = (times.start(each, part.world.tick, hour, late=kind == "stay_home") for each in said)
            return {"tick": next(filter(None, ticks), None)}
        case "hour":
            hour = (times.minute_of_day(text, late=True) or 0) // clock.HOUR
            return {"amount": hour if hour >= 12 else 24 * bool(hour)}
        case "level":
            return _level(part, fields)
    amount = {"dollars": numbers.dollars, "people": numbers.people, "percent": numbers.percent}[name](text)
    return {"amount": min(round(amount), LARGEST_AMOUNT)}


def _made(part: Part, sense: Sense, recipe: str) -> Effect:
    kind, *words = recipe.split()
    strength = round((USUAL_STRENGTH + STRENGTH_BY_WORDS * (2 * part.verdict.severity - 1)) / 10) * 10
    fields: dict[str, Any] = {
        "kind": kind.rstrip("-"),
        "strength": -strength if kind[-1] == "-" else strength,
    }
    if part.verb == "happen" and "when" not in words and times.is_put_off(part.clause.text):
        words.append("when")
    for word in words:
        taken = _taken(part, sense, word, fields)
        if not taken and (word.endswith("!") or "=" in word or word.startswith("if_")):
            raise _LackingError
        fields |= taken
    fields["minutes"] = min(
        times.length(part.clause.text, fields.get("tick") or part.world.tick), LONGEST_MINUTES
    )
    if (fields.get("tick") or 0) > part.world.tick + 365 * clock.DAY:
        raise _LackingError
    return effects.completed(part.world, Effect(**fields), part.verb)


def _first_possible(part: Part, sense: Sense, ways: list[str]) -> Effect | None:
    for recipe in ways:
        try:
            return _made(part, sense, recipe)
        except (_LackingError, CitySimError):
            continue
    return None


def effects_of(part: Part, sense: Sense) -> list[Effect]:
    """Those that are possible in this town. What happens and has no mechanics is a spectacle."""
    recipes = sense.recipes(part.verb)
    made = [effect for ways in recipes if (effect := _first_possible(part, sense, ways))]
    if recipes and not made and part.verb == "happen" and "story!" not in recipes[0][0]:
        made = [
            effect for effect in [_first_possible(part, sense, ["spectacle place", "spectacle"])] if effect
        ]
    return made
