"""Speech and thought above residents' heads. A line that only recites its brief is dark, like narration."""

import time
from collections import deque
from dataclasses import dataclass, field

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.lettering import width_of, wrapped
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.playing.play import Play
from citysim_app.ui.town.scene import Scene
from citysim_app.world.social import conversation
from citysim_app.world.social.conversation import Act
from citysim_app.world.state.world import World
from citysim_app.world.views import talk
from citysim_app.world.views.talk import Part

MOST_BUBBLES, MOST_THOUGHTS = 3, 2
THOUGHT_SECONDS = 7
WIDTH, TAIL, GAP = 210, 12, 3
OVER_A_HEAD, OVER_AN_EMOTE = 1.1, 2.3
# A thought from longer ago than this is no longer on anyone's mind.
THOUGHT_MINUTES = 30
LINES_WATCHED, MOST_LINES_WAITING = 16, 6
# A chat that finds no room on the screen for this long is left to the inspector.
PATIENCE_SECONDS = 4
THOUGHT_FONT = theme.Font(12, "Italic")


def reading_seconds(text: str) -> float:
    return min(2 + len(text) / 18, 12)


def chat_summary(world: World, resident: int) -> str | None:
    """What passes in a resident's chat, unless the model has put it into words."""
    part = Part(world, resident)
    if part.minutes_left <= 0 or talk.is_in_words(world, part.conversation):
        return None
    if part.act == Act.LISTENS and (theirs := Part(world, part.partner)).partner == resident:
        return conversation.summary(world, part.partner, resident, theirs.act, theirs.subject)
    return conversation.summary(world, resident, part.partner, part.act, part.subject)


@dataclass
class Chat:
    last_shown: float
    is_a_scene: bool
    lines: deque[talk.Line] = field(default_factory=deque)
    next_line_at: float | None = None


class Bubbles:
    def __init__(self, play: Play, scene: Scene) -> None:
        self._play, self._scene = play, scene
        self._world: World | None = None
        self._heard: set[talk.Line] = set()
        self._chats: dict[int, Chat] = {}
        self._first_seen: dict[tuple[int, str], float] = {}
        self._taken: list[Box] = []
        self._covered: list[Box] = []
        self._speakers: set[int] = set()

    def listen(self) -> None:
        """Call every frame, so that what was said out of sight is not played later."""
        world, now = self._play.world, time.monotonic()
        latest = talk.latest_lines(world, LINES_WATCHED)
        if world is not self._world:
            self._world, self._chats, self._heard = world, {}, set(latest)
        for line in (line for line in latest if line not in self._heard):
            chat = self._chats.setdefault(line.conversation, Chat(now, line.in_a_scene))
            if len(chat.lines) < MOST_LINES_WAITING:
                chat.lines.append(line)
        self._heard = set(latest)
        for chat in self._chats.values():
            if chat.next_line_at is not None and now > chat.next_line_at:
                chat.lines.popleft()
                chat.next_line_at = None
        self._chats = {
            number: chat
            for number, chat in self._chats.items()
            if chat.lines and now - chat.last_shown < PATIENCE_SECONDS
        }
        self._play.lingers = self._is_being_spoken()

    def _is_being_spoken(self) -> bool:
        """Whether the scene of the one who is selected or followed has lines still to be read, or to come."""
        play, chosen = self._play, {self._play.selected, self._play.kept_in_view} - {None}
        for scene in self._scene.acting.scenes:
            if chosen & (cast := {scene.one, scene.other}):
                is_queued = any(
                    each.is_a_scene and each.lines[0].speaker in cast for each in self._chats.values()
                )
                return is_queued or scene.one in play.thinking.working_for("talk")
        return False

    def draw_scenes(self, canvas: Canvas, covered: list[Box]) -> list[Box]:
        """These have the first claim to room. Returns what they take."""
        self._taken, self._covered = [], covered
        self._speakers = self._speech(canvas, of_scenes=True)
        return list(self._taken)

    def draw_the_rest(self, canvas: Canvas, covered: list[Box]) -> list[Box]:
        self._covered = covered
        self._thoughts(canvas, self._speakers | self._speech(canvas, of_scenes=False))
        return self._taken

    def _room_above(self, resident: int, text: str, font: theme.Font) -> tuple[Box, int, int] | None:
        """Takes the room for a bubble. Also gives the point above the head."""
        scene, view = self._scene, self._scene.camera.view
        if len(self._taken) >= MOST_BUBBLES or not (point := scene.crowd.position_of(resident)):
            return None
        above = OVER_AN_EMOTE if resident in scene.acting.marked else OVER_A_HEAD
        x, y = map(round, scene.camera.to_window(point[0], point[1] - above))
        lines = wrapped(text, font, WIDTH)
        width = round(max(width_of(line, font) for line in lines)) + 16
        height = len(lines) * font.line_height + 10
        left = min(max(x - width // 2, view.x + 2), view.right - width - 2)
        box = Box(left, max(y - height - TAIL, view.y + 2), width, height)
        with_tail = Box(box.x - GAP, box.y - GAP, width + 2 * GAP, height + GAP + TAIL)
        if not view.contains(x, y) or any(map(with_tail.overlaps, (*self._taken, *self._covered))):
            return None
        self._taken.append(with_tail)
        return box, x, y

    def _speech(self, canvas: Canvas, of_scenes: bool) -> set[int]:
        now, selected, speakers = time.monotonic(), self._play.selected, set[int]()
        chats = (chat for chat in self._chats.values() if chat.is_a_scene == of_scenes)
        for chat in sorted(chats, key=lambda chat: all(line.speaker != selected for line in chat.lines)):
            speaker, text = chat.lines[0].speaker, chat.lines[0].text
            paper, ink = (theme.RAISED, theme.TEXT) if chat.lines[0].recited else (theme.SPEECH, theme.INK)
            if room := self._room_above(speaker, f"“{text}”", theme.SMALL):
                box, x, _ = room
                chat.last_shown, chat.next_line_at = now, chat.next_line_at or now + reading_seconds(text)
                speakers.add(speaker)
                _balloon(canvas, box, paper)
                for step in range(5):
                    canvas.fill(Box(x - 6 + step, box.bottom + 2 * step, 12 - 2 * step, 3), theme.INK)
                    canvas.fill(Box(x - 5 + step, box.bottom + 2 * step - 1, 10 - 2 * step, 3), paper)
                canvas.paragraph(f"“{text}”", box.x + 8, box.y + 5, WIDTH, theme.SMALL, ink)
        return speakers

    def _thoughts(self, canvas: Canvas, speakers: set[int]) -> None:
        world, now = self._play.world, time.monotonic()
        latest = talk.thoughts_since(world, world.tick - THOUGHT_MINUTES, 40)
        self._first_seen = {thought: self._first_seen.get(thought, now) for thought in latest.items()}
        for (resident, text), since in self._first_seen.items():
            if now - since > THOUGHT_SECONDS or resident in speakers or len(self._taken) >= MOST_THOUGHTS:
                continue
            if room := self._room_above(resident, text, THOUGHT_FONT):
                box, x, y = room
                _balloon(canvas, box, theme.PAPER)
                canvas.rounded(Box(x - 3, y - 9, 7, 6), theme.PAPER)
                canvas.fill(Box(x, y - 2, 3, 3), theme.PAPER)
                canvas.paragraph(text, box.x + 8, box.y + 5, WIDTH, THOUGHT_FONT, theme.INK)


def _balloon(canvas: Canvas, box: Box, colour: theme.Colour) -> None:
    canvas.rounded(Box(box.x - 1, box.y - 1, box.width + 2, box.height + 3), theme.INK)
    canvas.rounded(box, colour)
