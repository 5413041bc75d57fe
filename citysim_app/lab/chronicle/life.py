"""One resident's story: who they are, their arcs, and each day's company, outings and moments."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from citysim_app.engine.city import City
from citysim_app.lab.chronicle import arcs
from citysim_app.lab.chronicle.markdown import bullets, day_title, escaped, section, series, timed, until
from citysim_app.lab.experiment.privacy import lineage
from citysim_app.scenarios.context import plans_of
from citysim_app.scenarios.formula_columns import formula_name
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.daily.activities import TRAVEL
from citysim_app.world.residents import fields, memory
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.resident import Resident

# Chats and meals are below this.
LEAST_IMPORTANCE = 4
MOST_TIES, MOST_NAMED, MOST_ARCS = 8, 3, 12
TIE_WORDS = {"household": "housemate", "disliked": "on bad terms"}

Moment = tuple[int, str]


def blocks(city: City, who: Resident) -> Iterator[str]:
    world = city.world
    yield f"# {escaped(who.name)}"
    yield escaped(_portrait(world, who))
    hidden = lineage.derived(plans_of(world), (field.name for field in fields.listed(world) if field.private))
    public = {
        name: text for name, text in who.fields(private=False).items() if formula_name(name) not in hidden
    }
    yield from bullets(escaped(f"{name}: {text}") for name, text in public.items())
    yield (
        f"This is {escaped(who.given_name)}'s story up to {until(city.tick)}. Words in quotation marks are "
        "a model's, or corrections of them; the rest is the town's record."
    )
    if who.id % city.journal_stride:
        yield (
            f"A city this large records the days of only one resident in {city.journal_stride}, and "
            f"{escaped(who.given_name)} is not one of them, so this is mostly what they still remember."
        )
    past = [each for each in who.memories if each.kind == memory.Kind.PAST]
    told = (escaped(f"{each.how_long_ago.capitalize()}: {each.text}") for each in past)
    yield from section("The past", bullets(told))
    yield from section("People", bullets(map(escaped, _people(city, who))))
    theirs = sorted(city.arcs(resident=who.id, best=MOST_ARCS), key=lambda arc: arc.first_tick)
    yield from section("Stories", arcs.told(world, theirs))
    rounds, moments = _daily_rounds(city, who), defaultdict(list)
    for tick, text in sorted(_moments(city, who), key=lambda moment: moment[0]):
        moments[clock.day_number(tick)].append(timed(tick, text))
    for day in sorted({*rounds, *moments}):
        yield from section(day_title(day), [*map(escaped, rounds.get(day, ())), *bullets(moments[day])])
    yield from section("Unfinished business", bullets(escaped(each.text) for each in who.concerns))


def _portrait(world: World, who: Resident) -> str:
    (they, their), traits = ("She", "Her") if who.female else ("He", "His"), " and ".join(who.traits)
    if who.fate:
        return f"{who.name} was {traits}. {they} {who.fate}, aged {who.age}."
    calling = who.occupation
    if who.job and who.workplace is not None:
        calling = f"{wording.with_article(who.job)} at {wording.place_name(world, who.workplace)}"
    return (
        f"{who.name} is {who.age}, and {calling}. {they} is {traits}, and lives at "
        f"{wording.place_name(world, who.home)}."
    ) + f" {their} goal: {who.goal.rstrip('.')}." * bool(who.goal)


def _people(city: City, who: Resident) -> Iterator[str]:
    for tie in [tie for tie in who.relationships if tie.kind != "acquaintance"][:MOST_TIES]:
        other = city.resident(tie.other)
        yield f"{other.name}, {other.age}: {TIE_WORDS.get(tie.kind, tie.kind)}"


def _theirs(city: City, who: Resident, kind: str, *columns: str) -> Iterator[tuple[int, ...]]:
    """From the journal, which in a large city follows only some residents."""
    for chunk in city.journal(kind):
        rows = chunk["resident"] == who.id
        yield from zip(*(chunk[name][rows].tolist() for name in columns), strict=True)


def _commonest(counts: Counter[int], name: Callable[[int], str]) -> str:
    named = [name(number) for number, _ in counts.most_common(MOST_NAMED + (len(counts) == MOST_NAMED + 1))]
    return series(named + [f"{len(counts) - len(named)} others"] * (len(counts) > len(named)))


def _daily_rounds(city: City, who: Resident) -> dict[int, list[str]]:
    """By day: a sentence on where they went, and with whom they talked most."""
    world, beds = city.world, Places(city.world).beds
    places: dict[int, Counter[int]] = defaultdict(Counter)
    company: dict[int, Counter[int]] = defaultdict(Counter)
    for tick, pastime, place in _theirs(city, who, "activity", "tick", "pastime", "place"):
        if pastime != TRAVEL and place != NOWHERE and not beds[place]:
            places[clock.day_number(tick)][place] += 1
    for tick, listener in _theirs(city, who, "talk", "tick", "listener"):
        company[clock.day_number(tick)][listener] += 1
    rounds = {}
    for day in {*places, *company}:
        where = _commonest(places[day], lambda place: wording.place_name(world, place))
        whom = _commonest(company[day], lambda other: wording.full_name(world, other))
        deeds = [f"spent time at {where}"] * bool(where) + [f"talked with {whom}"] * bool(whom)
        rounds[day] = [f"{who.given_name} {', and '.join(deeds)}."]
    return rounds


def _moments(city: City, who: Resident) -> Iterator[Moment]:
    """What they remember, what befell them even if they have forgotten it, and their latest words."""
    world, moments = city.world, dict[Moment, None]()
    for tick, *experience in _theirs(city, who, "experience", "tick", "subject", "place", "other"):
        moments[tick, escaped(memory.experience_text(world, *experience))] = None
    # The town's version of these would only repeat them.
    told_already = {tick for tick, _ in moments}
    told_already |= {each.tick for each in who.memories if each.kind == memory.Kind.LIVED}
    for each in who.memories:
        if each.transcript:
            said = (
                f"{escaped(wording.given_name(world, line.speaker))}: “{escaped(line.text)}”"
                for line in each.transcript
            )
            moments[each.tick, " ".join([escaped(each.text), *said])] = None
        elif each.kind == memory.Kind.REFLECTED:
            moments[each.tick, f"I concluded: “{escaped(each.text)}”"] = None
        elif each.kind == memory.Kind.LIVED or (
            each.importance >= LEAST_IMPORTANCE and each.kind != memory.Kind.PAST
        ):
            moments[each.tick, escaped(each.text)] = None
    yield from moments
    yield from ((each.tick, f"I thought: “{escaped(each.text)}”") for each in who.thoughts)
    for noted in city.developments():
        if who.id in noted.residents and noted.tick not in told_already:
            yield noted.tick, escaped(noted.text)
