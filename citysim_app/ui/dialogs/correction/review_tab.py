"""Scoring and revising the model's answers, by keyboard, singly or in batches."""

from collections.abc import Callable
from functools import partial

from arcade import key

from citysim_app.errors import CitySimError
from citysim_app.minds.prompts.labels import BEST_SCORE, NEUTRAL_SCORE, WORST_SCORE, Call, Label
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box, Colour
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.page import Page, Scroller
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.state.checks import clean_text

ROW, LIST_WIDTH = 24, 430
DAYS_LISTED = 3
JUDGED_AT_ONCE = 20
REVISED_SCORE = 2
KEYS = (
    "1 to 5 score  ·  Up, Down move  ·  Space marks, Ctrl+A all  ·  Enter revises  ·  J asks the judge  ·  "
    "A accepts its label  ·  Left, Right filter"
)
FILTERS: dict[str, Callable[[Call, Label | None], bool]] = {
    "Unlabelled": lambda call, label: label is None and call.purpose != "practice",
    "Choices": lambda call, label: call.purpose == "decision",
    "Words": lambda call, label: not call.options,
    "Proposed": lambda call, label: label is not None and label.by == "model",
    "Labelled": lambda call, label: label is not None,
}


def _colour(score: int | None) -> Colour:
    if score is None or score == NEUTRAL_SCORE:
        return theme.ACCENT
    return theme.BAD if score < NEUTRAL_SCORE else theme.GOOD


class ReviewTab:
    def __init__(self, play: Play) -> None:
        self._play, city = play, play.city
        recent = city.answers.calls(first_tick=max(city.tick - DAYS_LISTED * clock.DAY, 0))
        self._recent = list({call.key: call for call in reversed(recent)}.values())
        self._labels, self._labels_seen = dict[object, Label](), -1
        self._detail = Scroller()
        self._rows_shown = 1
        self._words = TextField("revision", "What it should have been", self._submit)
        self._show("Unlabelled")

    def _read_labels(self) -> None:
        answers = self._play.city.answers
        if self._labels_seen != answers.revision:
            self._labels, self._labels_seen = {label.key: label for label in answers.labels}, answers.revision

    def _show(self, name: str) -> None:
        """The list stays as it is until the filter changes, so that a slip can be put right."""
        self._read_labels()
        listed = {call.key for call in self._recent}
        older = [label for label in reversed(self._labels.values()) if label.key not in listed]
        self._calls = [
            call for call in self._recent + older if FILTERS[name](call, self._labels.get(call.key))
        ]
        self._filter, self._at, self._first, self._marked, self._revising = name, 0, 0, set[int](), False

    def scroll(self, notches: int) -> None:
        self._go_to(self._at + notches)

    def _go_to(self, row: int) -> None:
        self._at, self._revising = max(min(row, len(self._calls) - 1), 0), False
        self._detail.to_top()

    @property
    def _batch(self) -> list[Call]:
        return [self._calls[row] for row in sorted(self._marked)] or self._calls[self._at : self._at + 1]

    def _store(self, labels: list[Label]) -> None:
        self._play.city.answers.add_labels(labels)
        self._read_labels()
        self._go_to(max(self._marked, default=self._at) + 1)
        self._marked = set()

    def _score(self, score: int) -> None:
        def revision(call: Call) -> str | None:
            """A poor score keeps one's own revision; another's is only taken with A."""
            label = self._labels.get(call.key)
            return label.revision if label and label.by == "person" and score <= NEUTRAL_SCORE else None

        self._store([call.labelled(score, revision(call)) for call in self._batch])

    def _accept(self) -> None:
        labels = [self._labels[call.key] for call in self._batch if call.key in self._labels]
        if not labels:
            raise CitySimError("There is no label to accept. Press J to have the judge propose some.")
        self._store([label.model_copy(update={"by": "person"}) for label in labels])

    def _revise(self, revision: str) -> None:
        call, self._marked = self._calls[self._at], set()
        self._store([call.labelled(BEST_SCORE if revision == call.answer else REVISED_SCORE, revision)])

    def _begin_revising(self) -> None:
        if self._calls:
            call, self._revising = self._calls[self._at], True
            label = self._labels.get(call.key)
            self._words.set((label and label.revision) or call.answer)

    def _submit(self) -> None:
        self._revise(clean_text(self._words.text))

    def _judge(self) -> None:
        unlabelled = [call for call in self._calls[self._at :] if call.key not in self._labels]
        self._play.corrections.judge(self._batch if self._marked else unlabelled[:JUDGED_AT_ONCE])

    def _toggle_mark(self) -> None:
        if self._calls:
            self._marked ^= {self._at}
            self.scroll(1)

    def _mark_all(self) -> None:
        self._marked = set() if self._marked else set(range(len(self._calls)))

    def _next_filter(self, step: int) -> None:
        names = list(FILTERS)
        self._show(names[(names.index(self._filter) + step) % len(names)])

    def back(self) -> bool:
        busy = self._revising or bool(self._marked)
        self._revising, self._marked = False, set()
        return busy

    def key(self, symbol: int, with_control: bool) -> None:
        digit = next((symbol - zero for zero in (key.KEY_0, key.NUM_0) if 0 < symbol - zero <= 9), 0)
        actions: dict[int, Action] = {
            key.UP: partial(self.scroll, -1),
            key.DOWN: partial(self.scroll, 1),
            key.PAGEUP: partial(self.scroll, -self._rows_shown),
            key.PAGEDOWN: partial(self.scroll, self._rows_shown),
            key.LEFT: partial(self._next_filter, -1),
            key.RIGHT: partial(self._next_filter, 1),
            key.SPACE: self._toggle_mark,
            key.A: self._mark_all if with_control else self._accept,
            key.J: self._judge,
            key.ENTER: self._begin_revising,
            key.NUM_ENTER: self._begin_revising,
        }
        if digit and self._revising:
            for option in self._calls[self._at].options[digit - 1 : digit]:
                self._revise(option)
        elif WORST_SCORE <= digit <= BEST_SCORE:
            self._score(digit)
        elif symbol in actions:
            actions[symbol]()

    def draw(self, canvas: Canvas, area: Box) -> None:
        self._read_labels()
        canvas.options({name: name for name in FILTERS}, self._filter, area.x, area.y, self._show)
        self._judge_button(canvas, area)
        canvas.note(KEYS, area.x, area.bottom - 14)
        body = Box(area.x, area.y + 40, area.width, area.height - 64)
        typing = self._revising and not self._calls[self._at].options
        canvas.focus = self._words if typing else None
        if not self._calls:
            nothing = (
                f"No such answers in the last {DAYS_LISTED} days. They come as the town runs with a model."
            )
            canvas.text(nothing, body.x, body.y + 8, colour=theme.MUTED)
            return
        self._list(canvas, body._replace(width=LIST_WIDTH))
        detail = Box(body.x + LIST_WIDTH + 20, body.y, body.width - LIST_WIDTH - 28, body.height - 40)
        state = self._filter, self._at, self._labels_seen, self._revising
        self._detail.draw(canvas, detail, self._write, state)
        x, y = detail.x, detail.bottom + 8
        if typing:
            self._words.draw(canvas, x, y, detail.width)
            return
        tip = f"Score it, from {WORST_SCORE} for the worst to {BEST_SCORE} for the best"
        for score in range(WORST_SCORE, BEST_SCORE + 1):
            x = canvas.button(f"score {score}", x, y, partial(self._score, score), label=str(score), tip=tip)
        tip = "Give the answer that it should have given"
        x = canvas.button("Revise", x + 8, y, self._begin_revising, on=self._revising, tip=tip)
        x = canvas.button("Accept", x, y, self._accept, tip="Make the judge's label your own (A)")
        where = f"{len(self._marked)} marked" if self._marked else f"{self._at + 1} of {len(self._calls)}"
        canvas.text_ending_at(where, detail.right, y + 7, theme.SMALL, theme.MUTED)

    def _judge_button(self, canvas: Canvas, area: Box) -> None:
        corrections, left = self._play.corrections, area.right - 130
        if judging := corrections.judging:
            done = f"Judged {len(judging.labels)} of {judging.total}"
            canvas.text_ending_at(done, left - 10, area.y + 7, theme.SMALL, theme.ACCENT)
            tip = "Leave the rest unjudged"
            canvas.button("Stop the judge", left, area.y, corrections.stop_judging, tip=tip)
        else:
            tip = f"A model scores the marked answers, or the next {JUDGED_AT_ONCE} (J)"
            canvas.button("Ask the judge", left, area.y, self._judge, tip=tip)

    def _list(self, canvas: Canvas, box: Box) -> None:
        self._rows_shown = shown = int(box.height) // ROW
        self._first = min(max(self._first, self._at - shown + 1), self._at)
        for place, call in enumerate(self._calls[self._first : self._first + shown]):
            number, row = self._first + place, box._replace(y=box.y + place * ROW, height=ROW - 2)
            canvas.fill(row, theme.HOVERED if number == self._at else theme.BACKDROP)
            if number in self._marked:
                canvas.fill(row._replace(width=4), theme.LINK)
            canvas.note(call.purpose, row.x + 10, row.y + 3, 66)
            answer = " ".join(call.answer.split())
            canvas.text(answer, row.x + 80, row.y + 2, theme.LIST, width=row.width - 150)
            if label := self._labels.get(call.key):
                text = f"{label.by} {label.score or ''}"
                canvas.text_ending_at(text, row.right - 6, row.y + 3, theme.SMALL, _colour(label.score))
            canvas.clickable(f"answer {number + 1}", row, partial(self._go_to, number))

    def _write(self, page: Page) -> None:
        call, world = self._calls[self._at], self._play.city.world
        facts = [call.purpose.capitalize(), call.model]
        facts += [] if call.tick is None else [clock.date_text(call.tick)]
        if call.resident is not None and call.resident < world.population:
            facts.append(wording.full_name(world, call.resident))
        page.note("  ·  ".join(filter(None, facts)))
        page.gap()
        for line in call.prompt.splitlines():
            page.text(line)
        page.gap()
        page.text(call.answer, theme.SPEECH, theme.STRONG)
        if label := self._labels.get(call.key):
            page.heading(f"Label by a {label.by}" + f" ({label.judge})" * bool(label.judge))
            if label.score is not None:
                page.text(f"Score {label.score} of {BEST_SCORE}", _colour(label.score))
            if label.corrects:
                page.text(f"Better: {label.revision}", theme.GOOD)
        if call.options:
            page.heading("Press the number of the right option" if self._revising else "Options")
            for number, option in enumerate(call.options, 1):
                revise = partial(self._revise, option)
                page.link(option, revise, label=str(number) * self._revising, indent=22)
