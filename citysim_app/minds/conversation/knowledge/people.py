"""What a resident could say of other people."""

import re
from collections.abc import Iterable
from dataclasses import replace

from citysim_app.minds.conversation.knowledge import particulars
from citysim_app.minds.conversation.knowledge.facts import Fact, Recollection, listed, plain
from citysim_app.minds.running import acquaintance
from citysim_app.world.residents import past_wording
from citysim_app.world.residents.memory import Kind
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state import wording
from citysim_app.world.views.place import Place
from citysim_app.world.views.resident import Resident

FOND, COOL = 35, -10
_OF_SIBLINGS = re.compile(r"(?i)(?<!'s )\b(brother|sister|twin|youngest|eldest|only child)s?\b")
_NOT_A_MEETING = "loss", "falling_out", "upbringing"


class OfPeople(Recollection):
    def _mine(self, other: int) -> str:
        """Such as "my son Tom"."""
        return acquaintance.mine(self.world, self.who, other)

    def _kin(self, others: Iterable[int]) -> str:
        people = [Resident(self.world, other) for other in list(others)[:4]]
        asides = (each.fate or f"is {each.age}" * (each.age < ADULT_AGE) for each in people)
        return listed(
            self._mine(each.id) + f" (who {aside})" * bool(aside)
            for each, aside in zip(people, asides, strict=True)
        )

    def family(self) -> list[Fact]:
        who, at_home = self.who, self.who.housemates
        kin = [each for each in (who.partner, *who.children, *who.parents) if each not in (None, *at_home)]
        return plain(
            f"I live with {self._kin(at_home)}." if at_home else "I live alone.",
            f"There is also {self._kin(each for each in kin if each is not None)}." if kin else "",
            "I have no family in town." * (who.partner is None and not who.children and not who.parents),
        )

    def children(self) -> list[Fact]:
        children = self.who.children
        count = "one child" if len(children) == 1 else f"{len(children)} children"
        return plain(f"I have {count}: {self._kin(children)}." if children else "I have no children.")

    def parents(self) -> list[Fact]:
        parents = self.who.parents
        known = f"I have {self._kin(parents)}." if parents else "My parents are not in this town."
        pasts = self._pasts("loss") + self._pasts("upbringing", "childhood")
        return [each for each in pasts if re.search("mother|father|parents", each.text)] + plain(known)

    def siblings(self) -> list[Fact]:
        world, who = self.world, self.who
        found = sorted(
            {each for parent in who.parents for each in Resident(world, parent).children} - {who.id}
        )
        if found or who.parents:
            return plain(f"I have {self._kin(found)}." if found else "I have no brothers or sisters.")
        pasts = self.recalled(self._of_kind(Kind.PAST))
        told = [each for each in pasts if _OF_SIBLINGS.search(each.text)]
        return told or particulars.of(world, who, "siblings") or plain("I have no brothers or sisters here.")

    def boss(self) -> list[Fact]:
        world, who = self.world, self.who
        if who.workplace is None:
            return plain(f"I have no boss, since I am {who.occupation}.")
        place, is_a_pupil = Place(world, who.workplace), who.job == "pupil"
        head, title = place.owner, "boss"
        if is_a_pupil:
            staff = (each for each in place.members if Resident(world, each).job != "pupil")
            head, title = next(staff, None), "teacher"
        if head in (None, who.id):
            chief = Fact("I am my own boss." if head == who.id else f"Nobody is my {title} at {place.name}.")
        else:
            name = wording.given_name(world, head)
            chief = Fact(f"I {self._feels_about(head)} my {title}, whose name is {name}.")
        ties = (tie.other for tie in who.relationships if tie.other != head)
        mates = [each for each in ties if acquaintance.role(world, who, each) in ("workmate", "classmate")]
        others = self.person(mates[0])[:1] if mates else plain(f"I am not close to anyone at {place.name}.")
        return [chief, replace(others[0], gloss="my colleagues, coworkers or classmates")]

    def old_love(self) -> list[Fact]:
        return self._pasts("old_love") or [*plain("I have no old love to speak of."), *self.partner()[:1]]

    def partner(self) -> list[Fact]:
        who, love = self.who, self.concerns(area="love")
        if who.partner is None:
            single = "I am single." if who.age >= ADULT_AGE else "I am too young to have a partner."
            return love + plain(single) + self._pasts("old_love")
        name, meeting = wording.given_name(self.world, who.partner), self._pasts("partner")
        because = meeting[0].text if meeting else ""
        return [
            Fact(
                f"I am in a relationship with {name}.",
                because=because,
                feeling=self.person(who.partner)[0].text,
            ),
            *self.person(who.partner)[:1],
            *meeting,
            *love,
        ]

    def friends(self) -> list[Fact]:
        if not (friends := self.who.friends):
            return plain("I have no close friends.") + self.family()[:1]
        names = [wording.given_name(self.world, friend) for friend in friends[:3]]
        others = f"I am also friends with {listed(names[1:])}." if names[1:] else ""
        closest = Fact(f"My closest friend is {names[0]}.", because=self.met(friends[0])[0].text)
        return [closest, *plain(others)]

    def enemies(self) -> list[Fact]:
        worst = min(self.who.relationships, key=lambda tie: tie.liking, default=None)
        if worst and worst.liking <= COOL:
            return self.person(worst.other)
        rows = self._pasts("falling_out") + self.recalled(self._of_kind(Kind.QUARRELLED))
        return rows[:1] or plain("I have no enemies.")

    def _with(self, other: int) -> list[Fact]:
        shared = [memory for memory in self._of_kind(*Kind) if memory.other == other]
        return self.recalled(sorted(shared, key=lambda memory: -memory.importance))

    def _feels_about(self, other: int) -> str:
        liking = next((tie.liking for tie in self.who.relationships if tie.other == other), 0)
        if liking <= COOL:
            return "cannot stand" if liking <= -FOND else "do not like"
        return "am very fond of" if liking >= FOND else "like" if liking > -COOL else "have nothing against"

    def person(self, other: int) -> list[Fact]:
        if other == self.who.id:
            return plain(f"I am {self.who.name} myself.")
        them, mine = Resident(self.world, other), self._mine(other)
        tie = next((tie for tie in self.who.relationships if tie.other == other), None)
        beliefs = [
            f"I believe this: {belief.text}"
            for belief in self.who.beliefs
            if belief.about == other and belief.heard_from is not None
        ]
        shared = self.concerns(about=other) + plain(*beliefs) + self._with(other)
        if tie is None and mine == them.given_name:
            return plain(f"I {'hardly' if shared else 'do not'} know {mine}.") + shared
        is_a = f"is {wording.with_article(them.job)}" if them.job else f"is {them.occupation}"
        because = next((fact.text for fact in shared if not fact.is_private), "")
        return [
            Fact(f"I {self._feels_about(other)} {mine}, who {them.fate or is_a}.", because=because),
            *shared,
        ]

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
