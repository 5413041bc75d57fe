"""The top of a resident's panel: who they are, what they are doing and thinking, and what can be done."""

from functools import partial

from citysim_app.engine.favourites import toggle_favourite
from citysim_app.llm import ModelState
from citysim_app.ui.dialogs.residents.profile_dialog import Profile
from citysim_app.ui.dialogs.residents.whisper_dialog import Whisper
from citysim_app.ui.dialogs.worlds.exporting import export_chronicle
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import BUTTON_HEIGHT, Action, Canvas
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box, Colour, Font
from citysim_app.ui.inspector.section import Section
from citysim_app.ui.widgets.portraits import Portrait
from citysim_app.ui.widgets.prose import Piece, linked_lines, write_line
from citysim_app.ui.widgets.words import moment, sentence
from citysim_app.world.state import wording
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.town import Town

BESIDE_PORTRAIT = 76
CARD_HEIGHT = 72
# A thought too long for two lines gets three in smaller type, so that the tabs below stay where they are.
SMALL_QUOTE = Font(12, "Italic")
NO_MODEL = "Thoughts need a model, and there is none. The bottom bar says why."
NOT_YET = "Their own words come once minds are awake. What is on their mind is below."
FAINT_INK: Colour = (112, 98, 110, 255)


class Header(Section):
    def lay_out(self, who: Resident, width: float) -> None:
        world, room = self._world, width - BESIDE_PORTRAIT
        self._who, self._width, self._face = who, width, Portrait(world, who.id)
        partner, places = who.talking_with, [at for at in (who.place, who.workplace) if at is not None]
        mentions = self._mentions([] if partner is None else [partner], places)

        def line(text: str, font: Font, width: float) -> list[Piece]:
            return linked_lines(text, mentions.within(text), font, width, most_lines=1)[0]

        role = "mayor, " * (who.id == Town(world).mayor) + who.occupation
        self._summary = f"{who.age}, {role}" if who.present else f"Aged {who.age}"
        if who.present and who.workplace is not None:
            longer = f"{self._summary} at {wording.place_name(world, who.workplace)}"
            self._summary = longer if width_of(longer, theme.LIST) <= room else self._summary
        self._summary_line = line(self._summary, theme.LIST, room)
        self._traits = " and ".join(who.traits).capitalize()
        self._manner = sentence(who.manner)
        self._doing = line(sentence(who.doing), theme.STRONG, width)
        talk = "" if partner is None else f"Talking with {wording.given_name(world, partner)}"
        self._talk = line(talk, theme.SMALL, width / 2 - 10)
        self._source, self._thought = who.source, next(reversed(who.thoughts), None)
        self._quoted = ""

    def _lay_out_quote(self, text: str) -> None:
        if text != self._quoted:
            links, room = self._known_to(self._who.id).within(text), self._width - 20
            is_long = len(linked_lines(text, (), theme.QUOTE, room)) > 2
            self._quoted, self._font = text, SMALL_QUOTE if is_long else theme.QUOTE
            self._quote = linked_lines(text, links, self._font, room, most_lines=3)

    def draw(self, canvas: Canvas, x: float, y: float, starred: bool, explain: Action) -> float:
        """Returns the y below it."""
        who, left = self._who, x + BESIDE_PORTRAIT
        self._face.draw(canvas, x, y, 4)
        canvas.text(who.name, left, y + 2, theme.TITLE, width=self._width - BESIDE_PORTRAIT - 44)
        write_line(self._summary_line, theme.LIST, theme.TEXT, canvas, left, y + 30)
        end = canvas.note(self._traits, left, y + 50)
        if who.ill and who.present:
            canvas.text("Unwell", end + 8, y + 50, Font(12, "Bold"), theme.BAD)
        else:
            room = x + self._width - end
            right = canvas.note(f"  ·  {self._manner.partition(',')[0]}", end, y + 50, room)
            canvas.clickable("their manner", Box(end, y + 50, right - end, 16), tip=self._manner)
        if who.fate:
            y = canvas.paragraph(sentence(who.fate), x, y + 78, self._width, theme.STRONG, theme.BAD) + 6
        else:
            self._activity(canvas, x, y + 77, explain)
            self._card(canvas, Box(x, y + 117, self._width, CARD_HEIGHT))
            y += 123 + CARD_HEIGHT
        self._buttons(canvas, x, y, starred)
        return y + BUTTON_HEIGHT + 6

    def _activity(self, canvas: Canvas, x: float, y: float, explain: Action) -> None:
        write_line(self._doing, theme.STRONG, theme.TEXT, canvas, x, y)
        y, end = y + 19, x
        if self._source == "player":
            end = canvas.text("Chosen by you", x, y, theme.SMALL, theme.ACCENT) + 8
        canvas.link("Why?", end, y, explain, theme.SMALL, tip="The options, and how each was weighed")
        if self._talk:
            last = self._talk[-1]
            left = x + self._width - last.left - width_of(last.text, theme.SMALL)
            write_line(self._talk, theme.SMALL, theme.MUTED, canvas, left, y)

    def _card(self, canvas: Canvas, card: Box) -> None:
        play, thinking, x = self._play, self._play.thinking, card.x + 10
        writing = self._who.id in thinking.working_for("thought")
        thought, so_far = self._thought, thinking.thought_so_far(self._who.id)
        canvas.rounded(card, theme.PAPER if thought or so_far else theme.BACKDROP)
        tip = "Click for a fresh thought" if thinking.ready else ""
        canvas.clickable("thought", card, partial(play.select, self._who.id), tip)
        if so_far:
            self._lay_out_quote(f"“{so_far} …")
            footer = "Thinking, just now…"
        elif thought:
            self._lay_out_quote(f"“{thought.text}”")
            model = thinking.writer_of_thought(self._who.id, thought.tick) or "the model"
            author = f"Written by {model}" if thought.source == "model" else "Rewritten by you"
            footer = f"{author}, {moment(thought.tick, play.world.tick)}" + "  ·  thinking…" * writing
        else:
            without = NO_MODEL if thinking.status.state is ModelState.UNAVAILABLE else NOT_YET
            text = "Thinking…" if writing else "No thought yet." if thinking.ready else without
            canvas.paragraph(text, x, card.y + 10, card.width - 20, theme.BODY, theme.MUTED)
            return
        for number, line in enumerate(self._quote):
            y = card.y + (5 if self._font == SMALL_QUOTE else 10) + number * self._font.line_height
            for text, left, action in line:
                end = canvas.text(text, x + left, y, self._font, theme.INK)
                # The usual colour of links cannot be read on paper.
                if action:
                    box = Box(round(x + left), y, round(end - x - left), self._font.line_height)
                    canvas.fill(box._replace(y=box.bottom - 2, height=1), FAINT_INK)
                    canvas.clickable(text, box, action)
        canvas.text(footer, x, card.bottom - 18, theme.TINY, FAINT_INK, card.width - 20)

    def _buttons(self, canvas: Canvas, x: float, y: float, starred: bool) -> None:
        interface, play, who, right = self._interface, self._play, self._who, x + self._width
        actions = (
            ("Whisper", Whisper, "Give them a memory or a goal"),
            ("Edit", Profile, "Change their profile"),
        )
        if who.present:
            x = canvas.button("Chat", x, y, partial(play.talk_with, who.id), tip="Talk with them")
        for name, dialog, tip in actions if who.present else ():
            x = canvas.button(
                name, x, y, partial(interface.open_dialog, partial(dialog, resident=who.id)), tip=tip
            )
        tip = "Save their life so far as a Markdown file"
        export = partial(export_chronicle, interface, who.id)
        canvas.button("their chronicle", x, y, export, label="Chronicle", tip=tip)
        star = partial(play.change, partial(toggle_favourite, play.city, who.id))
        tip = interface.tip("favourite")
        canvas.button("Favourite", right - 32, y, star, label="", icon="star", tip=tip, on=starred)
        if who.present:
            follow, tip = play.toggle_follow, interface.tip("follow")
            canvas.button(
                "Follow", right - 68, y, follow, label="", icon="follow", tip=tip, on=play.following
            )
