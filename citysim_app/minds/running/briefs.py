"""What words are written from: a fact of a resident's life, what they make of it, and what they mean to do.

All is in the first person. Turning "she" into "I" is where a model swaps two people round.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from citysim_app.minds.prompts.templates import unquoted
from citysim_app.minds.running import acquaintance, recall
from citysim_app.minds.running.context import Context, fields_of
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.residents import demeanour
from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import effects
from citysim_app.world.views.lives import attitudes, concerns
from citysim_app.world.views.place import Place
from citysim_app.world.views.resident import Known, Resident

FIRM_OPINION, PRESSING_NEED = 30, 35
LEAST_IMPORTANCE = 4
# What each of the decisions that a story calls for comes to, for one who has made it.
_RESOLVES = {
    "avoid": "keep away from there",
    "stay_home": "stay indoors",
    "skip_work": "stay away from work",
    "stock_up": "buy all the food that I can",
    "protest": "join the protest",
    "leave_town": "get out of town",
    "help": "go and help",
}
_ALARMING = ("stay_home", "stock_up", "leave_town", "help")
_NEEDS = {"rest": "worn out", "food": "very hungry", "company": "lonely", "fun": "bored"}


@dataclass(frozen=True)
class Brief:
    sort: str  # concern, news, memory, past, person, opinion or need
    fact: str  # whole sentences
    weight: int  # how much it is on their mind
    stance: str = ""  # what they make of it, as a sentence
    intention: str = ""  # completes "I mean to". The world has it as a plan, and they will try
    cites: tuple[int, ...] = ()  # memories
    about: int | None = None  # a resident
    is_private: bool = False  # they would tell only someone whom they trust

    @property
    def resolve(self) -> str:
        return self.intention and f"I mean to {self.intention}."

    @property
    def note(self) -> str:
        return unquoted(" ".join(filter(None, (self.fact, self.stance, self.resolve))))


def of_concerns(world: World, resident: Resident, memories: list[Memory]) -> Iterator[Brief]:
    for each in resident.concerns:
        own = concerns.in_own_words(world, resident.id, each.slot)
        cites = tuple(m.id for m in memories if m.kind == Kind.LIVED and m.tick >= each.since_tick)[-1:]
        is_private = not each.matter or each.area == "love" or each.stakes >= 7
        fact, weight = f"{own.state} {own.latest}".strip(), 12 * each.stakes * (2 if each.errand else 1)
        stance = f"I feel {each.feeling}." * (each.feeling not in own.state)
        yield Brief("concern", fact, weight, stance, own.intention, cites, each.other, is_private)


def stake_in(world: World, resident: Resident, story: int) -> str:
    """What a piece of news is to them in particular. Without it, a whole town thinks the same sentence."""
    calls = effects.of_story(world, story)
    liking = {tie.other: tie.liking for tie in resident.relationships}
    for each in calls:
        if each.resident in liking:
            feels = "am fond of" if liking[each.resident] >= 0 else "never cared for"
            return f"I {feels} {acquaintance.mine(world, resident, each.resident)}."
        if resident.job and resident.workplace in each.places.tolist():
            return "That is my school." if resident.job == "pupil" else "That is where I work."
    dice = random.Random(f"{resident.id} {story}")
    if any(each.kind in _ALARMING for each in calls):
        dear = [who for who in (resident.partner, *resident.children, *resident.parents) if who is not None]
        dear = [who for who in dear if Resident(world, who).present] or resident.friends[:2]
        if dear:
            return f"I am afraid for {acquaintance.mine(world, resident, dice.choice(dear))}."
        return "I have nobody to turn to."
    places = {Place(world, at).kind for c in calls for at in c.places[:1].tolist()}
    for number, topic in enumerate(world.rules.topics):
        if topic.at in places and (held := resident.opinions.get(topic.key)):
            return attitudes.view(world, resident.id, number, held > 0).partition(". ")[0].rstrip(".") + "."
    return ""


def _piece_of_news(world: World, resident: Resident, known: Known, heard: list[Memory]) -> Brief | None:
    calls = effects.of_story(world, known.story)
    if known.tick < world.tick - DAY or not (heard or calls) or resident.id in (c.resident for c in calls):
        return None
    heeded = [each for each in calls if each.end_tick > world.tick and each.is_heeded_by(resident.id)]
    resolve = next(filter(None, (_RESOLVES.get(each.kind) for each in heeded)), "")
    weight = (60 if calls else 15) * (2 if known.tick > world.tick - 3 * HOUR else 1)
    weight *= 1 + 2 * bool(resolve)
    stance = stake_in(world, resident, known.story)
    if known.belief <= 50:
        weight, stance = (
            weight // 2,
            "I do not believe it." if known.belief < 50 else "I only half believe it.",
        )
    how = "I was there" if any(memory.kind == Kind.SAW for memory in heard) else "I have heard this"
    return Brief(
        "news", f"{how}: {wording.ended(known.text)}", weight, stance, resolve, tuple(m.id for m in heard)
    )


def _news(world: World, resident: Resident, memories: list[Memory]) -> Iterator[Brief]:
    for known in resident.knowledge:
        heard = [m for m in memories if m.kind in (Kind.HEARD, Kind.SAW) and m.subject == known.story]
        if brief := _piece_of_news(world, resident, known, heard):
            yield brief


def of_memory(world: World, resident: Resident, memory: Memory, weight: int = 1) -> Brief:
    is_ahead = memory.kind == Kind.PROMISED and memory.subject > world.tick
    return Brief(
        "past" if memory.kind == Kind.PAST else "memory",
        acquaintance.retold(world, resident, memory),
        max(weight, 1),
        attitudes.afterthought(world, resident.id, memory),
        "be there" * is_ahead,
        (memory.id,),
        None if memory.other < 0 else memory.other,
        memory.kind in (Kind.WAS_TOLD, Kind.WHISPERED),
    )


def _remembered(world: World, resident: Resident, memories: list[Memory]) -> Iterator[Brief]:
    pasts = sum(memory.kind == Kind.PAST for memory in memories)
    for memory in memories:
        is_spent = memory.kind == Kind.KEPT_PROMISE or (
            memory.kind == Kind.PROMISED and memory.subject <= world.tick
        )
        if memory.kind == Kind.PAST:
            yield of_memory(world, resident, memory, 40 // pasts + 1)
        elif memory.is_backstory or is_spent or memory.kind in (Kind.HEARD, Kind.SAW, Kind.REFLECTED):
            continue
        elif (
            memory.importance >= LEAST_IMPORTANCE and memory.tick > world.tick - DAY * memory.importance // 4
        ):
            # People fall out over opinions every day.
            importance = memory.importance - 2 * (memory.kind == Kind.QUARRELLED)
            weight = round(importance**2 * (recall.vividness(memory, world.tick) - 0.3))
            brief = of_memory(world, resident, memory, weight)
            yield brief if brief.stance else replace(brief, weight=1 + weight // 3)


def _views(world: World, resident: Resident) -> Iterator[Brief]:
    for key, value in list(resident.opinions.items())[:3]:
        topic = world.rules.topic_ids[key]
        if attitudes.reason(world, resident.id, topic, value >= 0):
            weight = 1 + 2 * (abs(value) >= FIRM_OPINION)
            yield Brief("opinion", attitudes.view(world, resident.id, topic, value >= 0), weight)
    for need, level in resident.needs.items():
        if level < PRESSING_NEED:
            yield Brief("need", f"I am {_NEEDS[need]}.", 1, _wish(resident))


def _wish(resident: Resident) -> str:
    return "" if resident.has_own_goal or not resident.goal else f"I want to {resident.goal}."


def of_resident(world: World, resident: Resident) -> list[Brief]:
    """All that they might think or speak of, weightiest first."""
    memories = recall.within_reach(world, resident)
    found = [
        *of_concerns(world, resident, memories),
        *_news(world, resident, memories),
        *_remembered(world, resident, memories),
        *_views(world, resident),
    ]
    spoken_for = {cited for brief in found if brief.sort == "concern" for cited in brief.cites}
    found = [brief for brief in found if brief.sort != "memory" or spoken_for.isdisjoint(brief.cites)]
    return sorted(found, key=lambda brief: -brief.weight)


def of_the_moment(resident: Resident) -> Brief:
    """For someone with nothing on their mind."""
    return Brief("need", f"I am {resident.doing}.", 1, _wish(resident))


def drawn(briefs: list[Brief], seed: int) -> Brief | None:
    """One of them, by weight."""
    return random.Random(seed).choices(briefs, [brief.weight for brief in briefs])[0] if briefs else None


def who_they_are(context: Context, resident: Resident) -> dict[str, str]:
    """Fields for any prompt of theirs. Concerns are left to the brief."""
    fields = fields_of(context, resident, with_concerns=False)
    role = resident.occupation if fields["role"] == resident.occupation or not resident.job else ""
    role = role or fields["role"]
    is_a_noun = role not in ("retired", "out of work", "at home")
    return fields | {
        "a_role": wording.with_article(role) if is_a_noun else role,
        "voice": demeanour.voice(context.world, resident.id),
    }
