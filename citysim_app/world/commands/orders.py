"""Commands by which a player takes a resident's next decisions. A new order replaces the last."""

from typing import Literal

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command
from citysim_app.world.commands.repairs import Overrule
from citysim_app.world.core import clock
from citysim_app.world.lives import errands, offers, orders, scenes
from citysim_app.world.state import wording
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.checks import check_place, check_present
from citysim_app.world.state.world import World

TALKING = "have_a_word"
ABSENCE_MINUTES = 3 * clock.HOUR


def _check_between_scenes(world: World, resident: int) -> None:
    check_present(world, resident)
    if world.errands.stage[resident] == errands.Stage.IN_SCENE:
        over = clock.time_text(int(world.errands.due_tick[resident]))
        name = wording.given_name(world, resident)
        raise CitySimError(f"{name} is in the middle of something. Wait until {over}.")


def _check_reply(world: World, reply: str, move: int, cast: Cast) -> None:
    if reply and reply not in (replies := orders.replies_to(world, move, cast)):
        advice = f"Choose from: {', '.join(replies)}" if replies else "It takes no reply"
        raise CitySimError(f"{reply!r} is no possible reply to that move. {advice}.")


class GoTo(Command):
    """They go as soon as they are off duty and the place is open. With no pastime, the first that suits."""

    type: Literal["go_to"] = "go_to"
    resident: int
    place: int
    pastime: str = ""

    def apply(self, world: World) -> None:
        _check_between_scenes(world, self.resident)
        check_place(world, self.place)
        name, there = wording.given_name(world, self.resident), wording.place_name(world, self.place)
        if not world.places.standing[self.place]:
            raise CitySimError(f"{there} has been demolished. Choose another place.")
        on_offer = {
            world.rules.pastimes[n].key: n for n in orders.pastimes_at(world, self.resident, self.place)
        }
        if self.pastime and self.pastime not in on_offer:
            raise CitySimError(
                f"There is no {self.pastime!r} at {there}. Choose from: {', '.join(on_offer)}."
            )
        wanted = [on_offer[self.pastime]] if self.pastime else on_offer.values()
        obstacles = {
            number: orders.trip_obstacle(world, self.resident, number, self.place) for number in wanted
        }
        pastime = min(obstacles, key=lambda number: bool(obstacles[number]))
        if obstacles[pastime]:
            raise CitySimError(f"{name} cannot go to {there}: {obstacles[pastime]}.")
        orders.send(world, self.resident, pastime, self.place)


class MakeMove(Command):
    """A move of one of their concerns or, with `other`, an everyday one towards that person."""

    type: Literal["make_move"] = "make_move"
    resident: int
    move: str
    other: int | None = None
    slot: int | None = None  # of the concern, where the move is open to several
    reply: str = ""  # the other's, who otherwise decides it

    def apply(self, world: World) -> None:
        _check_between_scenes(world, self.resident)
        name, moves = wording.given_name(world, self.resident), world.rules.moves
        if self.other is not None:
            check_present(world, self.other)
        if self.other == self.resident:
            raise CitySimError(f"{name} needs someone else for that. Choose another resident.")
        every = [
            offer
            for offer in offers.every(world, self.resident, self.other)
            if self.slot in (None, offer.slot)
        ]
        if not (named := [offer for offer in every if moves[offer.move].key == self.move]):
            keys = ", ".join(dict.fromkeys(moves[offer.move].key for offer in every if not offer.obstacle))
            advice = [f"Choose from: {keys}."] * bool(keys)
            advice += ["For an everyday move, say with whom."] * (self.other is None)
            raise CitySimError(" ".join([f"{self.move!r} is not a move that is open to {name}.", *advice]))
        offer = min(named, key=lambda offer: bool(offer.obstacle))
        if obstacle := orders.move_obstacle(world, offer):
            raise CitySimError(f"{name} cannot {offer.aim(world)}: {obstacle}.")
        _check_reply(world, self.reply, offer.move, offer.cast)
        orders.give(world, offer)
        if self.reply:
            ChooseReply(resident=self.resident, reply=self.reply).apply(world)


class TalkTo(Command):
    """They walk to where they expect the other to be, and may miss them."""

    type: Literal["talk_to"] = "talk_to"
    resident: int
    other: int
    reply: str = ""

    def apply(self, world: World) -> None:
        MakeMove(resident=self.resident, move=TALKING, other=self.other, reply=self.reply).apply(world)


class ChooseReply(Command):
    """How the one whom the resident is going to see will reply. Empty leaves it to them again."""

    type: Literal["choose_reply"] = "choose_reply"
    resident: int
    reply: str = ""

    def apply(self, world: World) -> None:
        check_present(world, self.resident)
        table = world.errands
        if not (replies := orders.replies_open(world, self.resident)):
            raise CitySimError(
                f"{wording.given_name(world, self.resident)} has nothing to ask of anyone just now."
            )
        check_present(world, other := int(table.other[self.resident]))
        cast = errands.cast_of(world, np.array([self.resident]))
        _check_reply(world, self.reply, int(table.move[self.resident]), cast)
        orders.forget_reply(world, self.resident)
        if self.reply:
            until = (
                max(int(table.began_tick[self.resident]) + errands.GIVE_UP_MINUTES, world.tick) + clock.HOUR
            )
            chosen = {"action": replies[self.reply], "target": self.resident, "until_tick": until}
            Overrule.model_validate({"resident": other, "kind": scenes.REPLY.name} | chosen).apply(world)


class LeaveWork(Command):
    """They walk out of work or school for three hours."""

    type: Literal["leave_work"] = "leave_work"
    resident: int

    def apply(self, world: World) -> None:
        _check_between_scenes(world, self.resident)
        if not world.rules.pastime_columns.counts_as_work[world.doing.pastime[self.resident]]:
            raise CitySimError(f"{wording.given_name(world, self.resident)} is not at work or at school.")
        orders.leave_work(world, self.resident, ABSENCE_MINUTES)


class CallOff(Command):
    """Withdraws the order that they have not yet carried out."""

    type: Literal["call_off"] = "call_off"
    resident: int

    def apply(self, world: World) -> None:
        _check_between_scenes(world, self.resident)
        if not orders.can_be_called_off(world, self.resident):
            raise CitySimError(f"{wording.given_name(world, self.resident)} has no order to call off.")
        orders.call_off(world, self.resident)
        orders.turn_back(world, self.resident)
