"""What words are written from: a fact of a resident's life, how they feel, and what they mean to do."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from citysim_app.minds.running import recall
from citysim_app.minds.running.context import Context, fields_of
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.residents import past_wording
from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import effects
from citysim_app.world.views.resident import Resident

FIRM_OPINION, STRONG_LIKING, PRESSING_NEED = 30, 45, 35
LEAST_IMPORTANCE = 4
# What each of the decisions that a story calls for comes to, for one who has made it.
_RESOLVES = {
    "avoid": "keep away from there",
    "stay_home": "stay indoors",
    "skip_work": "stay away from work",
    "stock_up": "buy all the food that {they} can",
    "protest": "join the protest",
    "leave_town": "get out of town",
    "help": "go and help",
}
_FELT_OF_A_PAST = {"loss": "sad", "falling_out": "still hurt", "old_love": "a little sad", "partner": "lucky"}
_FELT_OF_A_MEMORY = {
    Kind.QUARRELLED: "cross",
    Kind.TURNED_DOWN: "hurt",
    Kind.LET_DOWN: "let down",
    Kind.BROKE_PROMISE: "guilty",
    Kind.PROMISED: "pleased",
    Kind.KEPT_PROMISE: "pleased",
    Kind.ESCAPED: "shaken",
    Kind.MISSED: "frustrated",
    Kind.WAS_TOLD: "concerned",
}
_NEEDS = {"rest": "worn out", "food": "very hungry", "company": "lonely", "fun": "bored"}


@dataclass(frozen=True)
class Brief:
    sort: str  # concern, news, memory, past, person, opinion, wish or need
    fact: str  # whole sentences
    weight: int  # how much it is on their mind
    feeling: str = ""  # completes "feels"
    intention: str = ""  # completes "means to". The world has it as a plan, and they will try
    cites: tuple[int, ...] = ()  # memories
    about: int | None = None  # a resident
    is_private: bool = False  # they would tell only someone whom they trust

    @property
    def fields(self) -> dict[str, str]:
        return {"fact": self.fact, "feeling": self.feeling, "intention": self.intention}


def _they(resident: Resident) -> str:
    return "she" if resident.female else "he"


def of_concerns(resident: Resident, memories: list[Memory]) -> Iterator[Brief]:
    for each in resident.concerns:
        # After a sentence about someone else, "he" would be taken for that one.
        is_clear = not each.latest or each.latest.startswith(resident.given_name)
        who = _they(resident).title() if is_clear else resident.given_name
        state = f"{who} {each.text[0].lower()}{each.text[1:]}"
        cites = tuple(m.id for m in memories if m.kind == Kind.LIVED and m.tick >= each.since_tick)[-1:]
        is_private = not each.matter or each.area == "love" or each.stakes >= 7
        fact, weight = f"{each.latest} {state}".strip(), 12 * each.stakes * (2 if each.errand else 1)
        yield Brief(
            "concern", fact, weight, each.feeling, each.intention or "", cites, each.other, is_private
        )


def _news(world: World, resident: Resident, memories: list[Memory]) -> Iterator[Brief]:
    for known in resident.knowledge:
        heard = [m for m in memories if m.kind in (Kind.HEARD, Kind.SAW) and m.subject == known.story]
        calls = effects.of_story(world, known.story)
        if (
            known.tick < world.tick - DAY
            or not (heard or calls)
            or any(each.resident == resident.id for each in calls)
        ):
            continue
        heeded = [each for each in calls if each.end_tick > world.tick and each.is_heeded_by(resident.id)]
        resolve = next(filter(None, (_RESOLVES.get(each.kind) for each in heeded)), "")
        doubt = "" if known.belief > 50 else f" {_they(resident).title()} does not believe it."
        weight = (150 if calls else 35) * (2 if known.tick > world.tick - 3 * HOUR else 1)
        fact = f'{resident.given_name} has heard: "{known.text}"{doubt * (known.belief < 50)}'
        cites = tuple(memory.id for memory in heard)
        yield Brief(
            "news",
            fact,
            weight // (1 + bool(doubt)),
            intention=resolve.format(they=_they(resident)),
            cites=cites,
        )


def _remembered(world: World, resident: Resident, memories: list[Memory]) -> Iterator[Brief]:
    pasts = [memory for memory in memories if memory.kind == Kind.PAST]
    for memory in memories:
        fact = f'{resident.given_name} remembers: "{memory.text}"'
        if memory.kind == Kind.PAST:
            feeling = _FELT_OF_A_PAST.get(past_wording.entry_of(world, memory.subject).part, "nostalgic")
            yield Brief("past", fact, 40 // len(pasts) + 1, feeling, cites=(memory.id,))
        elif memory.is_backstory or memory.kind in (Kind.HEARD, Kind.SAW, Kind.REFLECTED):
            continue
        elif (
            memory.importance >= LEAST_IMPORTANCE and memory.tick > world.tick - DAY * memory.importance // 4
        ):
            # People fall out over opinions every day.
            importance = memory.importance - 2 * (memory.kind == Kind.QUARRELLED)
            weight = round(importance**2 * (recall.vividness(memory, world.tick) - 0.3))
            about, is_private = (
                (None if memory.other < 0 else memory.other),
                memory.kind in (Kind.WAS_TOLD, Kind.WHISPERED),
            )
            intention = "be there" * (memory.kind == Kind.PROMISED and memory.subject > world.tick)
            feeling = _FELT_OF_A_MEMORY.get(memory.kind, "")
            yield Brief("memory", fact, max(weight, 1), feeling, intention, (memory.id,), about, is_private)


def _views(world: World, resident: Resident, memories: list[Memory]) -> Iterator[Brief]:
    name, topics = resident.given_name, {topic.key: topic for topic in world.rules.topics}
    for key, value in list(resident.opinions.items())[:2]:
        if abs(value) >= FIRM_OPINION and (
            view := topics[key].praise if value > 0 else topics[key].complaint
        ):
            yield Brief("opinion", f"{name} thinks that {view}.", 2)
    for tie in sorted(resident.relationships, key=lambda tie: -abs(tie.liking))[:2]:
        if abs(tie.liking) >= STRONG_LIKING:
            feels = "is very fond of" if tie.liking > 0 else "cannot stand"
            fact = f"{name} {feels} {described(world, resident, tie.other)}."
            # Given no reason for a dislike, a model makes one up.
            reasons = [m for m in memories if m.other == tie.other and m.importance >= LEAST_IMPORTANCE]
            if tie.liking > 0:
                yield Brief("person", fact, 3, about=tie.other)
            elif reason := max(reasons, key=lambda memory: memory.tick, default=None):
                fact = f'{fact} {name} remembers: "{reason.text}"'
                yield Brief("person", fact, 8, cites=(reason.id,), about=tie.other)
    if resident.goal and not resident.has_own_goal:
        yield Brief("wish", f"{name} wants to {resident.goal}.", 2)
    for memory in memories:
        if memory.kind == Kind.DID and memory.importance > 1 and memory.tick > world.tick - DAY // 2:
            yield Brief("memory", f'{name} remembers: "{memory.text}"', 2, "content", cites=(memory.id,))
    for need, level in resident.needs.items():
        if level < PRESSING_NEED:
            yield Brief("need", f"{name} is {_NEEDS[need]}.", 4)


def described(world: World, resident: Resident, other: int) -> str:
    """Someone as this resident knows them, such as "her son Tom"."""
    them, their = Resident(world, other), "her" if resident.female else "his"
    kinds = {tie.other: tie.kind for tie in resident.relationships}
    if other == resident.partner:
        role = "partner"
    elif other in resident.parents:
        role = "mother" if them.female else "father"
    elif resident.id in them.parents:
        role = "daughter" if them.female else "son"
    elif set(them.parents) & set(resident.parents):
        role = "sister" if them.female else "brother"
    elif resident.workplace is not None and them.workplace == resident.workplace and them.job:
        role = (
            "classmate"
            if them.job == resident.job == "pupil"
            else ""
            if "pupil" in (them.job, resident.job)
            else "workmate"
        )
    else:
        role = {"friend": "friend", "household": "housemate"}.get(kinds.get(other, ""), "")
    return f"{their} {role} {them.given_name}" if role else them.given_name


def of_resident(world: World, resident: Resident) -> list[Brief]:
    """All that they might think or speak of, weightiest first."""
    memories = recall.within_reach(world, resident)
    found = [
        *of_concerns(resident, memories),
        *_news(world, resident, memories),
        *_remembered(world, resident, memories),
        *_views(world, resident, memories),
    ]
    spoken_for = {cited for brief in found if brief.sort == "concern" for cited in brief.cites}
    found = [brief for brief in found if brief.sort != "memory" or spoken_for.isdisjoint(brief.cites)]
    return sorted(found, key=lambda brief: -brief.weight)


def of_the_moment(resident: Resident) -> Brief:
    """For someone with nothing on their mind."""
    return Brief("need", "", 1)


def drawn(briefs: list[Brief], seed: int) -> Brief | None:
    """One of them, by weight."""
    return random.Random(seed).choices(briefs, [brief.weight for brief in briefs])[0] if briefs else None


def who_they_are(context: Context, resident: Resident) -> dict[str, str]:
    """Fields for any prompt of theirs. Concerns are left to the brief."""
    fields = fields_of(context, resident, with_concerns=False)
    role = resident.occupation if fields["role"] == resident.occupation or not resident.job else ""
    role = role or fields["role"]
    is_a_noun = role not in ("retired", "out of work", "at home")
    return fields | {"a_role": wording.with_article(role) if is_a_noun else role}
