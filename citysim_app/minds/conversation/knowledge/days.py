"""What a resident could say of how they spend their time."""

from citysim_app.minds.conversation.knowledge.facts import Fact, listed, plain
from citysim_app.minds.conversation.knowledge.people import OfPeople
from citysim_app.minds.running import briefs
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.residents.memory import FROM_A_VISITOR, Kind
from citysim_app.world.state import wording
from citysim_app.world.views.town import Town


def _hour(tick: int) -> str:
    return clock.clock_text(clock.minute_of_day(tick))


class OfDays(OfPeople):
    def time(self) -> list[Fact]:
        tick = self.world.tick
        return plain(
            f"It is {_hour(tick)} on {clock.WEEKDAYS[clock.weekday(tick)]}, in {Town(self.world).season}."
        )

    def doing(self) -> list[Fact]:
        who = self.who
        place = "" if who.travelling or who.place is None else wording.place_name(self.world, who.place)
        company = "" if who.talking_with is None else f"I am with {self._mine(who.talking_with)}."
        where = f"We are at {place}." * (place not in who.doing) if place else "We are in the street."
        return plain(f"I am {who.doing}.", where, company)

    def day(self) -> list[Fact]:
        lately = [
            m
            for m in self._of_kind(*Kind)
            if not (m.is_backstory or m.kind in (Kind.VISITED, Kind.REFLECTED))
            and not m.text.startswith(FROM_A_VISITOR)
        ]
        today = [memory for memory in lately if memory.tick > self.world.tick - clock.DAY] or lately
        today.sort(key=lambda memory: -memory.importance)
        return self.recalled(today) or plain("Nothing much has happened yet.") + self.doing()[:1]

    def chats(self) -> list[Fact]:
        met = self._of_kind(Kind.CHATTED, Kind.QUARRELLED, Kind.DISCUSSED, Kind.TOLD_NEWS, Kind.ASKED)
        return self.recalled(met[:1]) or plain("I have not talked with anyone lately.")

    def food(self) -> list[Fact]:
        meals = [m for m in self._of_kind(Kind.DID) if self.world.rules.pastimes[m.subject].activity == "eat"]
        return self.recalled(meals[:1]) or plain("I have not eaten lately.")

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
        texts = *found[:2], *(f"{day} I have nothing special planned." for day in blank)
        return [Fact(text, gloss="later, tonight" * text.startswith("Today")) for text in texts] + errands

    def sleep(self) -> list[Fact]:
        _, bedtime, _, rise, *_ = self.who.schedule[0].split()
        state = "I am tired" if self.who.needs["rest"] < briefs.PRESSING_NEED else "I sleep well enough"
        return plain(f"{state}. I go to bed at {bedtime}, and I get up at {rise}.")

    def _shift(self) -> tuple[str, str, list[str]] | None:
        """Its start, its end and its days."""
        for line in self.who.schedule[1:]:
            _, start, _, end, *days = line.replace(",", "").split()
            return start, end, [day for day in clock.WEEKDAYS if day[:2] in days]
        return None

    def routine(self) -> list[Fact]:
        _, bedtime, _, rise, *_ = self.who.schedule[0].split()
        steps = [f"get up at {rise}", f"go to bed at {bedtime}"]
        if (shift := self._shift()) and self.who.workplace is not None:
            place = wording.place_name(self.world, self.who.workplace)
            steps.insert(1, f"go to {place} from {shift[0]} to {shift[1]}")
        else:
            steps.insert(1, "please myself")
        return plain(f"Most days I {listed(steps)}.") + self.day()[:1]

    def days_off(self) -> list[Fact]:
        shift = self._shift()
        days = [day for day in clock.WEEKDAYS if shift and day not in shift[2]]
        return plain(f"I have {listed(days)} off." if days else "One day is much like another for me.")

    def whereabouts(self, tick: int) -> list[Fact]:
        """From the memory that is nearest in time."""
        placed = [each for each in self._of_kind(Kind.DID, Kind.WITNESSED, Kind.SAW) if each.place != NOWHERE]
        if not placed:
            return self.doing()
        near = min(placed, key=lambda memory: abs(memory.tick - tick))
        where = "home" if near.place == self.who.home else wording.place_name(self.world, near.place)
        (what,) = self.recalled([near])
        text = f"At about {_hour(near.tick)} on {clock.WEEKDAYS[clock.weekday(near.tick)]} I was at {where}."
        return [Fact(text, what.cites, what.is_private, because=what.text, source="I was there.")]
