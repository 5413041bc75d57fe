"""What a resident cares about now and means to do, and the player's way to decide it for them."""

from functools import partial

from citysim_app.ui.dialogs.residents import direct_dialog
from citysim_app.ui.dialogs.residents.direct_dialog import Direct
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box, Font
from citysim_app.ui.host.mentions import Mentions
from citysim_app.ui.inspector.section import Section
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.portraits import badge
from citysim_app.ui.widgets.words import counted, moment, sentence
from citysim_app.world.commands import CallOff, ChooseReply, LeaveWork
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.views import outlook
from citysim_app.world.views.lives import arcs, orders
from citysim_app.world.views.lives.concerns import Concern
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.story import Story

BESIDE_A_BADGE, STEP_WIDTH = 22, 22
STORIES_SHOWN, RECENT_DAYS = 3, 28
MATTER = Font(13, "Bold")


class Cares(Section):
    def mentions(self, who: Resident) -> Mentions:
        people, places = outlook.in_mind(self._world, who.id)
        named = [one for each in who.concerns for one in (each.other, each.meeting) if one is not None]
        return self._mentions([*people, *named], places)

    def _direct(self, who: Resident, tab: str) -> None:
        self._interface.open_dialog(partial(Direct, resident=who.id, tab=tab))

    def write(self, who: Resident, page: Page) -> None:
        pick, mentions = partial(direct_dialog.pick_on_the_map, self._interface, who.id), self.mentions(who)
        page.buttons(
            [
                ("Go to…", partial(pick, direct_dialog.PLACE), False, "Send them to a place on the map"),
                ("Talk to…", partial(pick, direct_dialog.PERSON), False, "Send them to someone on the map"),
                (
                    "Do…",
                    partial(self._direct, who, direct_dialog.MIND if who.concerns else direct_dialog.PERSON),
                    False,
                    "Choose their next move from a list",
                ),
                ("Goal…", partial(self._direct, who, direct_dialog.GOAL), False, "Give them a long goal"),
            ]
        )
        self._order(page, who, mentions)
        page.heading(f"On {'her' if who.female else 'his'} mind")
        concerns = [each for each in who.concerns if not each.is_whim]
        for concern in concerns:
            self._concern(page, who, concern, mentions)
        if not concerns:
            page.text(who.passing_trouble)
        if who.goal and not any(each.steps for each in concerns):
            self._goal(page, who, mentions)

    def _order(self, page: Page, who: Resident, mentions: Mentions) -> None:
        if (order := orders.given(self._world, who.id)) is None:
            return
        do = self._play.do
        with page.highlighted(True):
            text = f"You chose: {order.text}."
            page.text(text, theme.ACCENT, MATTER, links=mentions.within(text))
            page.note(order.progress, links=mentions.within(order.progress))
            leave = f"Leave {'school' if who.job == 'pupil' else 'work'} now"
            links = [(leave, partial(do, LeaveWork(resident=who.id)))] * order.waits_for_work
            if orders.can_be_called_off(self._world, who.id):
                links.append(("Call it off", partial(do, CallOff(resident=who.id))))
            page.links(links)
            for concern in who.concerns:
                if concern.ordered:
                    self._replies(page, who, concern)

    def _replies(self, page: Page, who: Resident, concern: Concern) -> None:
        replies = orders.replies(self._world, who.id)
        if concern.meeting is None or not replies:
            return
        name, chosen = wording.given_name(self._world, concern.meeting), any(replies.values())
        page.note(
            f"You have chosen {name}'s reply." if chosen else f"{name} decides the reply, unless you do:"
        )
        page.gap(3)
        page.buttons(
            (
                sentence(reply),
                partial(self._play.do, ChooseReply(resident=who.id, reply="" if on else reply)),
                on,
            )
            for reply, on in replies.items()
        )

    def _concern(self, page: Page, who: Resident, concern: Concern, mentions: Mentions) -> None:
        page.add(0, lambda canvas, x, y: badge(canvas, concern.area, x, y + 2))
        page.text(concern.text, font=MATTER, indent=BESIDE_A_BADGE, links=mentions.within(concern.text))
        if concern.steps:
            page.add(17, partial(_steps, concern))
        text = f"Feels {concern.feeling}" + (
            f", and means to {concern.intention}." if concern.intention else "."
        )
        page.text(text, indent=BESIDE_A_BADGE, links=mentions.within(text))
        if concern.errand and not concern.ordered:
            page.note(concern.errand, BESIDE_A_BADGE, mentions.within(concern.errand))
        page.note(f"Since {moment(concern.since_tick, self._world.tick)}", BESIDE_A_BADGE)
        decide = partial(self._direct, who, direct_dialog.MIND)
        page.link_beside("Decide", decide, page.width - 42, theme.SMALL)
        if concern.arc is not None:
            page.link_beside(
                "The story", partial(self._interface.show_arc, concern.arc), page.width - 108, theme.SMALL
            )
        page.gap(7)

    def _goal(self, page: Page, who: Resident, mentions: Mentions) -> None:
        if who.goal_story is None:
            page.note(f"Would like to {who.goal}.")
            return
        page.text(text := f"Goal: {who.goal}", links=mentions.within(text))
        story = Story(self._world, who.goal_story)
        page.note(story.effect + " “Goal…” has goals that need no model." * (not story.appraised))

    def write_beliefs(self, who: Resident, page: Page) -> None:
        mentions = self.mentions(who)
        if beliefs := who.beliefs:
            page.heading("Believes")
        for belief in beliefs:
            verdict, colour = ("True", theme.GOOD) if belief.is_true else ("False", theme.BAD)
            page.add(0, partial(_verdict, verdict, colour))
            page.text(belief.text, indent=44, links=mentions.within(belief.text))
            if belief.heard_from is not None:
                teller = f"From {wording.full_name(self._world, belief.heard_from)}"
                page.note(teller, 44, mentions.within(teller))
            page.gap(3)

    def write_stories(self, who: Resident, page: Page) -> None:
        world = self._world
        found = arcs.sift(world, since_tick=world.tick - RECENT_DAYS * clock.DAY, resident=who.id)
        if found:
            page.heading("Stories")
        for arc in sorted(found, key=lambda arc: -arc.last_tick)[:STORIES_SHOWN]:
            state = "still open" if arc.open else "over"
            detail = f"{counted(arc.length, 'beat')}, {state}  ·  {moment(arc.last_tick, world.tick)}"
            page.card(arc.title, detail, partial(self._interface.show_arc, arc.id), tip=arc.beats[-1].brief)


def _verdict(word: str, colour: theme.Colour, canvas: Canvas, x: float, y: float) -> None:
    canvas.text(word, x, y + 1, Font(12, "Bold"), colour)
    canvas.clickable("truth", Box(x, y, 40, 16), tip="Whether it really is so, which they cannot see")


def _steps(concern: Concern, canvas: Canvas, x: float, y: float) -> None:
    """One more than its steps: the last is the plunge that ends it."""
    left = x + BESIDE_A_BADGE
    for step in range(concern.steps + 1):
        box = Box(left + step * STEP_WIDTH, y + 5, STEP_WIDTH - 3, 7)
        canvas.fill(box, theme.GOOD if step < concern.progress else theme.RAISED)
    canvas.note(f"{concern.progress} of {concern.steps + 1} steps taken", box.right + 8, y)
