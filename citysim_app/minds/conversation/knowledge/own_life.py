"""What a resident could say of their own life: plain sentences, read from the world."""

from dataclasses import replace

import numpy as np

from citysim_app.minds.conversation import evidence
from citysim_app.minds.conversation.knowledge.days import OfDays
from citysim_app.minds.conversation.knowledge.facts import Fact, listed, plain
from citysim_app.minds.conversation.knowledge.views import OfViews
from citysim_app.minds.running import briefs
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.residents import past_wording
from citysim_app.world.residents.memory import FROM_A_VISITOR, Kind
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state import wording
from citysim_app.world.views.ground import Places
from citysim_app.world.views.place import Place
from citysim_app.world.views.town import Town

CLEAR_MOOD = 8
WELL_OFF_CENTS, HARD_UP_CENTS = 500_000, 30_000
LONGEST_BACKGROUND_FACT = 160
_NEEDS = {"rest": "tired", "food": "hungry", "company": "lonely", "fun": "bored"}


class Knowledge(OfDays, OfViews):
    """Each list has the most telling first. Most are named after the intent that they answer."""

    def background(self) -> str:
        """What any line may turn out to need, whatever it was taken for. Nothing in it is private."""
        facts = [self.work(), self.home(), self.family(), self.friends(), self.concerns(), self.day()]
        # Last comes what changes soonest, since the model must read again whatever follows a change.
        facts += [self.feeling(), self.doing()]
        texts = (each[0].text for each in facts if each and not each[0].is_private)
        return " ".join(dict.fromkeys(text for text in texts if len(text) <= LONGEST_BACKGROUND_FACT))

    def name(self) -> list[Fact]:
        return plain(f"My name is {self.who.name}.")

    def age(self) -> list[Fact]:
        return plain(f"I am {self.who.age} years old.")

    def about(self) -> list[Fact]:
        nature = f"I am {listed(self.who.traits)}, by nature."
        return plain(f"I am {self.who.name}. {self.work()[0].text}", nature) + self.goal()[:1]

    def work(self) -> list[Fact]:
        who, cites = self.who, tuple(memory.id for memory in self._of_kind(Kind.TOOK_A_JOB)[:1])
        if who.job is None or who.workplace is None:
            return (
                plain(f"I am {who.occupation}.") + self.concerns(area="work") + self._pasts("job", "old_job")
            )
        job = f"I am {wording.with_article(who.job)} at {wording.place_name(self.world, who.workplace)}."
        shift, views = self._shift(), self._of_the_job()
        hours = [f"I start at {shift[0]}, and I finish at {shift[1]}."] if shift else []
        return [
            Fact(job, cites, feeling=next((fact.text for fact in views if not fact.is_private), "")),
            *(Fact(text, gloss="when I start and finish work") for text in hours),
            *(replace(fact, gloss="whether I like it there") for fact in views),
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

    def home(self) -> list[Fact]:
        cites = tuple(memory.id for memory in self._of_kind(Kind.MOVED_IN)[:1])
        if self.who.home == NOWHERE:
            return [Fact("I have no home.", cites)]
        home = Place(self.world, self.who.home)
        is_ours = home.owner in (self.who.id, self.who.partner, *self.who.parents) and home.owner is not None
        rent = wording.money(self.who.money.rent_cents if self.who.money else 0)
        tenure = "The house is our own." if is_ours else f"The house is rented, for {rent} a day."
        return [
            Fact(f"I live at {home.name}.", cites),
            Fact(tenure, gloss="do you rent or own it, what it costs"),
            replace(self.family()[0], gloss="who else lives there"),
        ]

    def weather(self) -> list[Fact]:
        today = f"The weather today: {Town(self.world).weather.replace('_', ' ')}."
        return plain(today) + self.view("the weather")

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
        state = f"I am {mood}" + (f", and I feel {listed(needs)}." if needs else ".")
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
        return plain(state) + self.concerns(area="health")

    def worry(self) -> list[Fact]:
        return self.concerns() or plain("Nothing much is worrying me.") + self.goal()

    def secret(self) -> list[Fact]:
        own = [Fact(memory.text, (), True) for memory, is_private in self.given() if is_private]
        kept = self.concerns() + own + self.recalled(self._of_kind(Kind.WAS_TOLD, Kind.WHISPERED))
        return [fact for fact in kept if fact.is_private][:1] or plain("I have no secrets.")

    def past(self) -> list[Fact]:
        own = [
            Fact(text, (), hid)
            for hid in (False, True)
            if (text := self.who.fields(private=hid).get("backstory"))
        ]
        roots = self.childhood()
        others = [fact for fact in self.recalled(self._of_kind(Kind.PAST)) if fact not in roots]
        return own + roots + others or self.home()

    def childhood(self) -> list[Fact]:
        roots = self._pasts("childhood", "upbringing")
        return roots or plain("I am still a child." * (self.who.age < ADULT_AGE))

    def how_long(self) -> list[Fact]:
        pasts = [past_wording.entry_of(self.world, memory.subject) for memory in self._of_kind(Kind.PAST)]
        if all(entry.native is not False for entry in pasts):
            return plain("I have lived here for as long as I can remember.") + self.childhood()
        return plain("I am not from this town. I moved here.") + self._pasts("move") + self.childhood()

    def place(self, kind: str, named: tuple[int, ...]) -> list[Fact]:
        """Of the one that is named, or else the last of its kind that they were at."""
        world, places = self.world, Places(self.world)
        of_its_kind = np.flatnonzero((places.kind == world.rules.place_kind_ids[kind]) & places.standing)
        if not (meant := list(named) or of_its_kind.tolist()):
            return plain(f"There is no {kind.replace('_', ' ')} in this town.")
        visits = [each for each in reversed(self.memories) if each.kind == Kind.DID and each.place in meant]
        it = Place(world, visits[0].place if visits else meant[0])
        status = it.status.partition(" until")[0]
        is_shut = status.startswith("shut")
        been = f"I was at {it.name} on {evidence.when(visits[0])}." if visits else ""
        if it.id == self.who.workplace:
            been = f"I am at {it.name} every weekday." if self.who.job is None else f"I work at {it.name}."
        hours = f"{it.name} is {status} just now. Its hours are {it.hours.partition(',')[0]}."
        return [
            Fact(
                f"You could try {it.name}{', but it is shut just now' * is_shut}.",
                gloss="where to go, where can I find or get that",
            ),
            Fact(
                been or f"I have not been to {it.name} lately.",
                gloss="do you go there, when were you last there",
            ),
            Fact(hours, gloss="when it opens and closes"),
            *(fact for topic in world.rules.topics if topic.at == kind for fact in self.view(topic.key)),
        ]

    def goal(self) -> list[Fact]:
        who = self.who
        ambitions = self.concerns(area="ambition")
        own = f"My goal: {who.goal}" if who.has_own_goal else f"I want to {who.goal}."
        return [*ambitions[:1], Fact(own, because=f"I am {listed(who.traits)}, by nature.")]

    def likes(self) -> list[Fact]:
        pastimes = self.world.rules.pastimes
        done = [m for m in self._of_kind(Kind.DID) if pastimes[m.subject].activity == "leisure"]
        best = [
            Fact(f"I like {key} best. {view.because}".strip(), because=view.because)
            for key in self._places(best=True)[:1]
            for view in self.view(key)
        ]
        return best + self.recalled(done[:1]) or self.goal()

    def weekend(self) -> list[Fact]:
        return [
            Fact(f"{self.days_off()[0].text} {fact.text}", because=fact.because) for fact in self.likes()[:1]
        ]

    def money(self) -> list[Fact]:
        if (money := self.who.money) is None or self.who.age < ADULT_AGE:
            return plain("I have no money of my own.")
        is_short = money.arrears_cents or money.wealth_cents < HARD_UP_CENTS
        state = (
            "Money is short."
            if is_short
            else "I am well off."
            if money.wealth_cents > WELL_OFF_CENTS
            else "I get by."
        )
        wage = f"I earn {wording.money(money.wage_cents // 100 * 100)} a day." * bool(money.wage_cents)
        debt = f"I owe the bank {wording.money(money.loan_cents)}." if money.loan_cents else ""
        return plain(state, wage) + self.concerns(area="money") + plain(debt)

    def resolve(self, news: str) -> list[Fact]:
        about = (brief.resolve for brief in self._briefs if brief.sort == "news" and news in brief.fact)
        return plain(next(about, "") or "I have not decided what to do about it.")

    def news(self) -> list[Fact]:
        heard = self._of_kind(Kind.HEARD, Kind.SAW, Kind.WITNESSED)
        # What the visitor told them is no news to the visitor.
        heard = [memory for memory in heard if not memory.text.startswith(FROM_A_VISITOR)]
        return self.dated(heard[0]) if heard else plain("I have not heard any news.")
