"""What a resident thinks of the town."""

from citysim_app.minds.conversation.knowledge.facts import Fact, Recollection, plain
from citysim_app.world.residents import remarks
from citysim_app.world.state import wording
from citysim_app.world.views.lives import attitudes
from citysim_app.world.views.town import Town

MILD_OPINION = 12


class OfViews(Recollection):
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
        rules = self.world.rules
        enjoyed = {pastime.at for pastime in rules.pastimes if pastime.gains.get("fun", 0) > 0}
        topics = {topic.key for topic in rules.topics if topic.at in enjoyed or not best}
        opinions = {
            key: value * (1 if best else -1) for key, value in self.who.opinions.items() if key in topics
        }
        return [
            key
            for key in sorted(opinions, key=lambda key: -opinions[key])[:2]
            if opinions[key] >= MILD_OPINION
        ]

    def dislikes(self) -> list[Fact]:
        views = [fact for key in self._places(best=False) for fact in self.view(key)]
        return views or plain("I have no complaints about the town.")

    def town(self) -> list[Fact]:
        views = [fact for best in (True, False) for key in self._places(best)[:1] for fact in self.view(key)]
        is_fond = sum(self.who.opinions.values()) >= 0
        whole = "On the whole I like this town." if is_fond else "I have my complaints about this town."
        why = views[0 if is_fond else -1].text if views else ""
        return [
            Fact(whole, because=why),
            *views,
            Fact(f"It is a town of {Town(self.world).residents:,} people."),
        ]

    def mayor(self) -> list[Fact]:
        return self.politics()[::-1][bool(self.who.movement) :]

    def politics(self) -> list[Fact]:
        mayor, demand = Town(self.world).mayor, self.who.movement
        holder = "I am the mayor." if mayor == self.who.id else "The town has no mayor."
        if mayor not in (None, self.who.id):
            holder = f"The mayor is {wording.full_name(self.world, mayor or 0)}."
        return self.view("the mayor") + plain(holder, f"I campaign for {demand}." if demand else "")
