"""Commands that show, find and edit residents."""

from argparse import Namespace
from dataclasses import asdict

from citysim_app.cli.common.output import Report, attributes, name_and_id, plain, sections
from citysim_app.engine.city import City
from citysim_app.world.commands import EditProfile
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import or_none
from citysim_app.world.residents.memory import Memory
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import arcs, orders
from citysim_app.world.views.lives.arcs import Arc
from citysim_app.world.views.money import Money
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.story import Story

STORIES_SHOWN = 5


def _memory_facts(memory: Memory) -> dict[str, object]:
    facts = attributes(
        memory, "id", "tick", "text", "importance", "times", "first_tick", "years_ago", "transcript", "cites"
    )
    return facts | {"kind": memory.kind.name.lower(), "conversation": or_none(memory.conversation)}


def _goal_reading(world: World, who: Resident) -> str | None:
    return None if who.goal_story is None else Story(world, who.goal_story).effect


def _stories(world: World, who: Resident) -> list[Arc]:
    return sorted(arcs.sift(world, resident=who.id), key=lambda arc: -arc.last_tick)[:STORIES_SHOWN]


def _mind_lines(world: World, who: Resident) -> list[str]:
    order = orders.given(world, who.id)
    lines = [f"You chose: {order.text}. {order.progress}"] if order else []
    for each in (each for each in who.concerns if not each.is_whim):
        steps = f" {each.progress} of {each.steps + 1} steps taken." if each.steps else ""
        plan = f", and means to {each.intention}" if each.intention else ""
        errand = f" {each.errand}" if each.errand and not each.ordered else ""
        lines.append(f"{each.text}{steps} Feels {each.feeling}{plan}.{errand}")
    return lines or [who.passing_trouble]


def _facts(world: World, who: Resident) -> dict[str, object]:
    place = None if who.place is None else wording.place_name(world, who.place)
    return {
        **attributes(who, "id", "name", "age", "job", "traits", "needs", "activity", "source", "fate"),
        **attributes(who, "manner", "looks"),
        "home": wording.place_name(world, who.home),
        "place": None if who.travelling else place,
        "heading_to": place if who.travelling else None,
        **attributes(who, "household", "money", "health", "ill", "skill", "standing"),
        **attributes(
            who,
            "partner",
            "parents",
            "children",
            "ways",
            "movement",
            "concerns",
            "intrigues",
            "beliefs",
            "profile",
        ),
        **attributes(who, "goal", "mood", "mood_reasons", "opinions", "knowledge", "plan", "thoughts"),
        "goal_reading": _goal_reading(world, who),
        "order": orders.given(world, who.id),
        "stories": [
            attributes(arc, "id", "kind", "title", "open", "last_tick") for arc in _stories(world, who)
        ],
        "relationships": [
            asdict(tie) | {"name": wording.full_name(world, tie.other)} for tie in who.relationships
        ],
        "memories": [_memory_facts(memory) for memory in who.memories],
    }


def _memory_lines(world: World, who: Resident) -> list[str]:
    lines = []
    for memory in who.memories:
        grounds = f" (from {', '.join(f'#{cited}' for cited in memory.cites)})" if memory.cites else ""
        often = f" ({memory.how_often})" if memory.how_often else ""
        when = clock.date_text(memory.tick) if memory.years_ago is None else memory.how_long_ago
        lines.append(f"#{memory.id}  {when}  {memory.text}{often}{grounds}")
        for line in memory.transcript:
            lines.append(f'    {wording.given_name(world, line.speaker)}: "{line.text}"')
    return lines


def _money_lines(world: World, money: Money) -> list[str]:
    dollars, owned = wording.money, [wording.place_name(world, place) for place in money.owns]
    return [
        f"Own wage {dollars(money.wage_cents)} a day, before tax.",
        f"A day, for a household of {money.household_size}: income {dollars(money.income_cents)}, "
        f"rent {dollars(money.rent_cents)}, food {dollars(money.food_cents)}.",
        f"Wealth {dollars(money.wealth_cents)}: cash {dollars(money.cash_cents)}, "
        f"in the bank {dollars(money.deposit_cents)}, borrowed {dollars(money.loan_cents)}, "
        f"rent owed {dollars(money.arrears_cents)}.",
        *([f"Owns {plain(owned)}."] if owned else []),
    ]


def _family_lines(world: World, who: Resident) -> list[str]:
    partner = [] if who.partner is None else [who.partner]
    kin = {"partner": partner, "parent": who.parents, "child": who.children}
    return [f"{role}: {name_and_id(world, other)}" for role, others in kin.items() for other in others]


def _description(world: World, who: Resident) -> str:
    home = wording.place_name(world, who.home)
    if not who.present:
        past = {"Family": _family_lines(world, who), "Memories": _memory_lines(world, who)}
        return "\n".join([f"{who.name} lived at {home}, and {who.fate}, aged {who.age}.", *sections(past)])
    lines = [
        f"{who.name}, {who.age}, {who.occupation}; {' and '.join(who.traits)}; lives at {home}.",
        f"Is {who.manner}. Looks: {plain(who.looks)}.",
        *who.schedule,
        *(f"{field}: {text}" for field, text in who.fields(private=False).items()),
        *(f"{field} (private): {text}" for field, text in who.fields(private=True).items()),
        *([f"Goal: {who.goal}"] if who.goal else []),
        *([f"  {reading}"] if (reading := _goal_reading(world, who)) else []),
        f"Now {who.doing} ({who.source}). Needs: {plain(who.needs)}.",
        f"Health {who.health}{' (ill)' if who.ill else ''}, skill {who.skill}, standing {who.standing}.",
        *([f"Opinions: {plain(who.opinions)}."] if who.opinions else []),
        *([f"Campaigns to {who.movement}."] if who.movement else []),
    ]
    details = {
        "On their mind": _mind_lines(world, who),
        "Believes": [f"{each.text} ({'true' if each.is_true else 'false'})" for each in who.beliefs],
        "Stories": [
            f"{arc.title} ({'still open' if arc.open else 'over'}). Latest: {arc.beats[-1].brief}"
            for arc in _stories(world, who)
        ],
        "Money": [] if (money := who.money) is None else _money_lines(world, money),
        "Family": _family_lines(world, who),
        "Ways": who.ways,
        f"Mood {who.mood:+}": [f"{reason.points:+} {reason.text}" for reason in who.mood_reasons],
        "Plan": [f"{clock.date_text(item.tick)}  {item.text} ({item.origin})" for item in who.plan],
        "Relationships": [
            f"{name_and_id(world, tie.other)}: {tie.kind}, strength {tie.strength}, liking {tie.liking:+}"
            for tie in who.relationships
        ],
        "Knows": [
            f"story {known.story}: {known.text} (belief {known.belief}%"
            + (")" if known.heard_from is None else f", from {wording.full_name(world, known.heard_from)})")
            for known in who.knowledge
        ],
        "Memories": _memory_lines(world, who),
        "Thoughts": [
            f'{clock.date_text(thought.tick)}  "{thought.text}"'
            + " (rewritten by you)" * (thought.source == "user")
            for thought in who.thoughts
        ],
    }
    return "\n".join(lines + sections(details))


def resident(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        who = city.resident(options.id)
        return Report(_facts(city.world, who), _description(city.world, who))


def edit(options: Namespace) -> Report:
    change = EditProfile(
        resident=options.id, field=options.field, value=options.value, private=options.private
    )
    with City.open(options.world) as city:
        city.do(change)
        who = city.resident(options.id)
        reading = f" {_goal_reading(city.world, who)}" * (options.field.strip().lower() == "goal")
        return Report(
            {"id": who.id, "profile": who.profile}, f"Edited {options.field} of {who.name}.{reading}"
        )


def search(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        found = [city.resident(number) for number in city.search(options.query)]
    listed = [attributes(who, "id", "name", "age", "job") for who in found]
    lines = [f"{who.id}  {who.name}, {who.age}, {who.occupation}" for who in found]
    return Report({"residents": listed}, "\n".join(lines) or "Nobody matches.")
