"""What a resident could say of themselves, others and the town: plain sentences, read from the world."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from citysim_app.minds.conversation import evidence
from citysim_app.minds.running import acquaintance, briefs, recall
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOTHING, NOWHERE
from citysim_app.world.residents import past_wording, remarks
from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.rules.rulebook import ADULT_AGE
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import attitudes, concerns
from citysim_app.world.views.place import Place
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.town import Town

MILD_OPINION, FOND, COOL, CLEAR_MOOD = 12, 35, -10, 8
WELL_OFF_CENTS, HARD_UP_CENTS = 500_000, 30_000
LONGEST_BACKGROUND_FACT = 160
_NOT_A_MEETING = "loss", "falling_out", "upbringing"
_NEEDS = {"rest": "tired", "food": "hungry", "company": "lonely", "fun": "bored"}


@dataclass(frozen=True)
class Fact:
    text: str
    cites: tuple[int, ...] = ()
    is_private: bool = False
    gloss: str = ""  # what it is about, in other words
    because: str = ""  # what they would say if asked why, or for more


def _plain(*texts: str) -> list[Fact]:
    return [Fact(text) for text in texts if text]


def _listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _hour(tick: int) -> str:
    return clock.clock_text(clock.minute_of_day(tick))


class Knowledge:
    """Each list has the most telling first. Most are named after the intent that they answer."""

    def __init__(self, world: World, resident: int) -> None:
        self.world, self.who = world, Resident(world, resident)
        self.memories = recall.within_reach(world, self.who)

    @cached_property
    def _briefs(self) -> list[briefs.Brief]:
        return briefs.of_resident(self.world, self.who)

    def is_private(self, memory: Memory) -> bool:
        """What was confided to them, and whatever they have lived through in a private concern."""
        if memory.kind in (Kind.WAS_TOLD, Kind.WHISPERED):
            return True
        private = [brief for brief in self._briefs if brief.is_private]
        is_of_a_concern = memory.kind in (Kind.LIVED, Kind.MISSED, Kind.REFLECTED)
        return any(
            memory.id in brief.cites
            or not set(brief.cites).isdisjoint(memory.cites)
            or (is_of_a_concern and brief.about == memory.other)
            for brief in private
        )

    def recalled(self, memories: Iterable[Memory]) -> list[Fact]:
        world, who = self.world, self.who
        return [
            Fact(
                acquaintance.retold(world, who, memory),
                (memory.id,) * (memory.id >= 0),
                self.is_private(memory),
                evidence.gloss_of(world, memory),
                attitudes.afterthought(world, who, memory),
            )
            for memory in memories
        ]

    def _of_kind(self, *kinds: Kind) -> list[Memory]:
        """Most vivid first."""
        found = [memory for memory in reversed(self.memories) if memory.kind in kinds]
        return sorted(found, key=lambda memory: -recall.vividness(memory, self.world.tick))

    def _pasts(self, *parts: str) -> list[Fact]:
        pasts = self._of_kind(Kind.PAST)
        return self.recalled(m for m in pasts if past_wording.entry_of(self.world, m.subject).part in parts)

    def _mine(self, other: int) -> str:
        """Such as "my son Tom"."""
        return acquaintance.mine(self.world, self.who, other)

    def _kin(self, others: Iterable[int]) -> str:
        people = [Resident(self.world, other) for other in list(others)[:4]]
        asides = (each.fate or f"is {each.age}" * (each.age < ADULT_AGE) for each in people)
        return _listed(
            self._mine(each.id) + f" (who {aside})" * bool(aside)
            for each, aside in zip(people, asides, strict=True)
        )

    def given(self) -> list[tuple[Memory, bool]]:
        """Their profile's fields and the stories that they hold, as memories with no id, and if private."""
        said = [
            (text if name == "backstory" else f"My {name.replace('_', ' ')}: {text}", private)
            for private in (False, True)
            for name, text in self.who.fields(private=private).items()
            if name != "manner"
        ]
        remembered = " ".join(memory.text for memory in self.memories)
        said += [
            (f"I have heard: {known.text}", False)
            for known in self.who.knowledge
            if known.text not in remembered and known.story != self.who.goal_story
        ]
        tick = self.world.tick
        return [(Memory(NOTHING, tick, 0, text, Kind.REWRITTEN, NOTHING, NOWHERE), hid) for text, hid in said]

    def concerns(self, about: int | None = None, area: str = "") -> list[Fact]:
        found = []
        paired = zip(self.who.concerns, briefs.of_concerns(self.world, self.who, self.memories), strict=True)
        for concern, brief in paired:
            if about in (None, concern.other) and area in ("", concern.area):
                own = concerns.in_own_words(self.world, self.who.id, concern.slot)
                text, because = f"{own.state} {brief.resolve}".strip(), f"{own.latest} {brief.stance}".strip()
                found.append(Fact(text, brief.cites, brief.is_private, because=because))
        return found

    def background(self) -> str:
        """What any line may turn out to need, whatever it was taken for. Nothing in it is private."""
        weighty = [
            m
            for m in self._of_kind(Kind.WITNESSED, Kind.ESCAPED, Kind.SAW, Kind.HEARD)
            if m.tick > self.world.tick - clock.DAY
        ]
        facts = (self.home(), self.family(), self.time(), self.doing(), self.recalled(weighty))
        return " ".join(
            each[0].text[:LONGEST_BACKGROUND_FACT] for each in facts if each and not each[0].is_private
        )

    def name(self) -> list[Fact]:
        return _plain(f"My name is {self.who.name}.")

    def age(self) -> list[Fact]:
        return _plain(f"I am {self.who.age} years old.")

    def about(self) -> list[Fact]:
        nature = f"I am {_listed(self.who.traits)}, by nature."
        return _plain(f"I am {self.who.name}. {self.work()[0].text}", nature) + self.goal()[:1]

    def family(self) -> list[Fact]:
        who, at_home = self.who, self.who.housemates
        kin = [each for each in (who.partner, *who.children, *who.parents) if each not in (None, *at_home)]
        return _plain(
            f"I live with {self._kin(at_home)}." if at_home else "I live alone.",
            f"There is also {self._kin(each for each in kin if each is not None)}." if kin else "",
            "I have no family in town." * (who.partner is None and not who.children and not who.parents),
        )

    def children(self) -> list[Fact]:
        children = self.who.children
        return _plain(f"I have {self._kin(children)}." if children else "I have no children.")

    def parents(self) -> list[Fact]:
        parents = self.who.parents
        known = f"I have {self._kin(parents)}." if parents else "My parents are not in this town."
        lost = [each for each in self._pasts("loss") if {"mother", "father"} & set(each.text.split())]
        return lost + _plain(known) + self._pasts("upbringing")

    def partner(self) -> list[Fact]:
        who, love = self.who, self.concerns(area="love")
        if who.partner is None:
            single = "I am single." if who.age >= ADULT_AGE else "I am too young to have a partner."
            return love + _plain(single) + self._pasts("old_love")
        name, meeting = wording.given_name(self.world, who.partner), self._pasts("partner")
        because = meeting[0].text if meeting else ""
        return [
            Fact(f"I am in a relationship with {name}.", because=because),
            *self.person(who.partner)[:1],
            *meeting,
            *love,
        ]

    def work(self) -> list[Fact]:
        who, cites = self.who, tuple(memory.id for memory in self._of_kind(Kind.TOOK_A_JOB)[:1])
        if who.job is None or who.workplace is None:
            return (
                _plain(f"I am {who.occupation}.") + self.concerns(area="work") + self._pasts("job", "old_job")
            )
        job = f"I am {wording.with_article(who.job)} at {wording.place_name(self.world, who.workplace)}."
        hours = [
            f"I start at {line.split()[1]}, and I finish at {line.split()[3].rstrip(',')}."
            for line in who.schedule[1:]
        ]
        return [
            Fact(job, cites),
            *(Fact(text, gloss="when I start and finish work") for text in hours),
            *(replace(fact, gloss="whether I like it there") for fact in self._of_the_job()),
        ]

    def _of_the_job(self) -> list[Fact]:
        who = self.who
        kind = "" if who.workplace is None else Place(self.world, who.workplace).kind
        keys = [topic.key for topic in self.world.rules.topics if kind and topic.at == kind]
        views = [fact for key in (*keys, "the pay") for fact in self.view(key)]
        return self.concerns(area="work") + views

    def job_view(self) -> list[Fact]:
        job, *others = self.work()
        return [job, *others] if self.who.job is None else [*self._of_the_job()[:2], job]

    def met(self, other: int) -> list[Fact]:
        pasts = [memory for memory in self._of_kind(Kind.PAST) if memory.other == other]
        name, role = wording.given_name(self.world, other), acquaintance.role(self.world, self.who, other)
        if role in ("workmate", "classmate") and self.who.workplace is not None:
            how = f"I know {name} from {wording.place_name(self.world, self.who.workplace)}. We are {role}s."
        elif role not in ("", "friend"):
            how = f"{name} is my {role}. I have known {name} for as long as I can remember."
            how = (
                how if role not in ("partner", "housemate") else f"{name} is my {role}. I forget how we met."
            )
        elif any(tie.other == other for tie in self.who.relationships):
            how = f"I just know {name} from around town."
        else:
            how = f"I do not know {name}."
        stories = [
            m for m in pasts if past_wording.entry_of(self.world, m.subject).part not in _NOT_A_MEETING
        ]
        return self.recalled(stories[:1]) or [Fact(how, because=self.person(other)[0].text)]

    def home(self) -> list[Fact]:
        cites = tuple(memory.id for memory in self._of_kind(Kind.MOVED_IN)[:1])
        where = wording.place_name(self.world, self.who.home)
        return [Fact("I have no home." if self.who.home == NOWHERE else f"I live at {where}.", cites)]

    def time(self) -> list[Fact]:
        tick = self.world.tick
        return _plain(
            f"It is {_hour(tick)} on {clock.WEEKDAYS[clock.weekday(tick)]}, in {Town(self.world).season}."
        )

    def weather(self) -> list[Fact]:
        return _plain(f"The weather today: {Town(self.world).weather.replace('_', ' ')}.") + self.view(
            "the weather"
        )

    def doing(self) -> list[Fact]:
        who = self.who
        place = "" if who.travelling or who.place is None else wording.place_name(self.world, who.place)
        company = "" if who.talking_with is None else f"I am with {self._mine(who.talking_with)}."
        where = f"We are at {place}." * (place not in who.doing) if place else "We are in the street."
        return _plain(f"I am {who.doing}.", where, company)

    def feeling(self) -> list[Fact]:
        who = self.who
        mood = (
            "in good spirits"
            if who.mood >= CLEAR_MOOD
            else "in low spirits"
            if who.mood <= -CLEAR_MOOD
            else "all right"
        )
        needs = [_NEEDS[need] for need, level in who.needs.items() if level < briefs.PRESSING_NEED]
        needs += ["ill"] * who.ill
        state = f"I am {mood}" + (f", and I feel {_listed(needs)}." if needs else ".")
        hidden = [
            wording.given_name(self.world, b.about)
            for b in self._briefs
            if b.is_private and b.about is not None
        ]
        reasons = [
            Fact(wording.as_my_own(f"{text}."), (), any(name in text for name in hidden))
            for text in (reason.text for reason in who.mood_reasons if reason.points * who.mood > 0)
        ]
        open_reasons = [fact.text for fact in (*reasons, *self.concerns()) if not fact.is_private]
        return [Fact(state, because=next(iter(open_reasons), "")), *reasons[:1]]

    def health(self) -> list[Fact]:
        state = (
            "I am ill."
            if self.who.ill
            else "I am in good health."
            if self.who.health > 60
            else "My health is poor."
        )
        return _plain(state) + self.concerns(area="health")

    def worry(self) -> list[Fact]:
        return self.concerns() or _plain("Nothing much is worrying me.") + self.goal()

    def secret(self) -> list[Fact]:
        own = [Fact(memory.text, (), True) for memory, is_private in self.given() if is_private]
        kept = self.concerns() + own + self.recalled(self._of_kind(Kind.WAS_TOLD, Kind.WHISPERED))
        return [fact for fact in kept if fact.is_private][:1] or _plain("I have no secrets.")

    def day(self) -> list[Fact]:
        lately = [
            m
            for m in self._of_kind(*Kind)
            if not m.is_backstory and m.kind not in (Kind.VISITED, Kind.REFLECTED)
        ]
        today = [memory for memory in lately if memory.tick > self.world.tick - clock.DAY] or lately
        today.sort(key=lambda memory: -memory.importance)
        return self.recalled(today) or _plain("Nothing much has happened yet.") + self.doing()[:1]

    def chats(self) -> list[Fact]:
        met = self._of_kind(Kind.CHATTED, Kind.QUARRELLED, Kind.DISCUSSED, Kind.TOLD_NEWS, Kind.ASKED)
        return self.recalled(met[:1]) or _plain("I have not talked with anyone lately.")

    def food(self) -> list[Fact]:
        meals = [m for m in self._of_kind(Kind.DID) if self.world.rules.pastimes[m.subject].activity == "eat"]
        return self.recalled(meals[:1]) or _plain("I have not eaten lately.")

    def plans(self) -> list[Fact]:
        tick, found = self.world.tick, []
        for item in self.who.plan:
            if item.tick > tick and item.text != "sleep":
                day = "Today" if clock.day_number(item.tick) == clock.day_number(tick) else "Tomorrow"
                found.append(f"{day} at {_hour(item.tick)} my plan is: {item.text}.")
        errands = [
            fact for fact, each in zip(self.concerns(), self.who.concerns, strict=True) if each.intention
        ]
        blank = [day for day in ("Today", "Tomorrow") if not any(each.startswith(day) for each in found)]
        return _plain(*found[:2], *(f"{day} I have nothing special planned." for day in blank)) + errands

    def past(self) -> list[Fact]:
        own = [
            Fact(text, (), hid)
            for hid in (False, True)
            if (text := self.who.fields(private=hid).get("backstory"))
        ]
        roots = self._pasts("childhood", "upbringing")
        others = [fact for fact in self.recalled(self._of_kind(Kind.PAST)) if fact not in roots]
        entries = [past_wording.entry_of(self.world, memory.subject) for memory in self._of_kind(Kind.PAST)]
        if roots and any(entry.native is False for entry in entries):
            roots[0] = replace(roots[0], text=f"I am not from this town. {roots[0].text}")
        return own + roots + others or self.home()

    def goal(self) -> list[Fact]:
        who = self.who
        ambitions = self.concerns(area="ambition")
        own = f"My goal: {who.goal}" if who.has_own_goal else f"I want to {who.goal}."
        return [*ambitions[:1], Fact(own, because=f"I am {_listed(who.traits)}, by nature.")]

    def friends(self) -> list[Fact]:
        if not (friends := self.who.friends):
            return _plain("I have no close friends.")
        names = [wording.given_name(self.world, friend) for friend in friends[:3]]
        others = f"I am also friends with {_listed(names[1:])}." if names[1:] else ""
        closest = Fact(f"My closest friend is {names[0]}.", because=self.met(friends[0])[0].text)
        return [closest, *_plain(others)]

    def enemies(self) -> list[Fact]:
        worst = min(self.who.relationships, key=lambda tie: tie.liking, default=None)
        if worst and worst.liking <= COOL:
            return self.person(worst.other)
        rows = self._pasts("falling_out") + self.recalled(self._of_kind(Kind.QUARRELLED))
        return rows[:1] or _plain("I have no enemies.")

    def _with(self, other: int) -> list[Fact]:
        shared = [memory for memory in self._of_kind(*Kind) if memory.other == other]
        return self.recalled(sorted(shared, key=lambda memory: -memory.importance))

    def person(self, other: int) -> list[Fact]:
        if other == self.who.id:
            return self.name() + self.about()
        them, mine = Resident(self.world, other), self._mine(other)
        tie = next((tie for tie in self.who.relationships if tie.other == other), None)
        beliefs = [
            f"I believe this: {belief.text}"
            for belief in self.who.beliefs
            if belief.about == other and belief.heard_from is not None
        ]
        shared = self.concerns(about=other) + _plain(*beliefs) + self._with(other)
        if tie is None and mine == them.given_name:
            return _plain(f"I {'hardly' if shared else 'do not'} know {mine}.") + shared
        liking = tie.liking if tie else 0
        feels = (
            "am very fond of"
            if liking >= FOND
            else "like"
            if liking > -COOL
            else "have no strong feelings about"
        )
        feels = "cannot stand" if liking <= -FOND else "do not like" if liking <= COOL else feels
        is_a = f"is {wording.with_article(them.job)}" if them.job else f"is {them.occupation}"
        because = next((fact.text for fact in shared if not fact.is_private), "")
        return [Fact(f"I {feels} {mine}, who {them.fate or is_a}.", because=because), *shared]

    def view(self, key: str) -> list[Fact]:
        if (value := self.who.opinions.get(key)) is None:
            return []
        world, number = self.world, self.world.rules.topic_ids[key]
        held, because = (
            remarks.view(world, number, value >= 0),
            attitudes.reason(world, self.who.id, number, value >= 0),
        )
        view = f"I think {held}." if abs(value) >= MILD_OPINION else f"On the whole I think {held}."
        return [Fact(f"{view} {because}".strip(), because=because)]

    def _places(self, best: bool) -> list[str]:
        topics = {topic.key for topic in self.world.rules.topics if topic.at or not best}
        opinions = {
            key: value * (1 if best else -1) for key, value in self.who.opinions.items() if key in topics
        }
        return [
            key
            for key in sorted(opinions, key=lambda key: -opinions[key])[:2]
            if opinions[key] >= MILD_OPINION
        ]

    def likes(self) -> list[Fact]:
        pastimes = self.world.rules.pastimes
        done = [m for m in self._of_kind(Kind.DID) if pastimes[m.subject].activity == "leisure"]
        best = [
            Fact(f"I like {key} best. {view.because}".strip(), because=view.because)
            for key in self._places(best=True)[:1]
            for view in self.view(key)
        ]
        return best + self.recalled(done[:1]) or self.goal()

    def dislikes(self) -> list[Fact]:
        views = [fact for key in self._places(best=False) for fact in self.view(key)]
        return views or _plain("I have no complaints about the town.")

    def town(self) -> list[Fact]:
        views = [fact for best in (True, False) for key in self._places(best)[:1] for fact in self.view(key)]
        return views + _plain(f"It is a town of {Town(self.world).residents:,} people.")

    def mayor(self) -> list[Fact]:
        return self.politics()[::-1][bool(self.who.movement) :]

    def politics(self) -> list[Fact]:
        mayor, demand = Town(self.world).mayor, self.who.movement
        holder = "I am the mayor." if mayor == self.who.id else "The town has no mayor."
        if mayor not in (None, self.who.id):
            holder = f"The mayor is {wording.full_name(self.world, mayor or 0)}."
        return self.view("the mayor") + _plain(holder, f"I campaign for {demand}." if demand else "")

    def money(self) -> list[Fact]:
        if (money := self.who.money) is None or self.who.age < ADULT_AGE:
            return _plain("I have no money of my own.")
        is_short = money.arrears_cents or money.wealth_cents < HARD_UP_CENTS
        state = (
            "Money is short."
            if is_short
            else "I am well off."
            if money.wealth_cents > WELL_OFF_CENTS
            else "I get by."
        )
        wage = f"I earn {wording.money(money.wage_cents // 100 * 100)} a day." * bool(money.wage_cents)
        return _plain(state, wage) + self.concerns(area="money")

    def resolve(self, news: str) -> list[Fact]:
        about = (brief.resolve for brief in self._briefs if brief.sort == "news" and news in brief.fact)
        return _plain(next(about, "") or "I have not decided what to do about it.")

    def news(self) -> list[Fact]:
        heard = self._of_kind(Kind.HEARD, Kind.SAW, Kind.WITNESSED)
        return self.dated(heard[0]) if heard else _plain("I have not heard any news.")

    def dated(self, memory: Memory) -> list[Fact]:
        """With when it was, and whether they believe what they were told."""
        doubted = {known.story for known in self.who.knowledge if known.belief < 50}
        doubt = "I do not believe it." * (memory.kind == Kind.HEARD and memory.subject in doubted)
        (fact,) = self.recalled([memory])
        if memory.kind == Kind.HEARD:
            fact = replace(fact, because="I only heard about it, and I do not know any more.")
            doubt = doubt or "I did not see it myself."
        elif memory.kind in (Kind.WITNESSED, Kind.SAW):
            doubt = "That is all I know of it."
        return [fact, *_plain(doubt, f"That was {evidence.when(memory)}." * (memory.id >= 0))]
