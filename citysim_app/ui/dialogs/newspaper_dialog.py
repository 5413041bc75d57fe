"""The evening paper: the model's articles, each over the facts that it was written from."""

from functools import partial

from arcade import key
from PIL import Image

from citysim_app.engine import newspaper
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import width_of, wrapped
from citysim_app.ui.drawing.theme import Box, Colour, Font
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page, Painting, Panes, Row
from citysim_app.ui.widgets.portraits import Portrait
from citysim_app.world.commands.press import Article
from citysim_app.world.views import newspaper_facts
from citysim_app.world.views.place import Place

MASTHEAD, LEAD, HEADLINE = (Font(size, "Bold", "Serif") for size in (40, 27, 19))
PROSE, BYLINE = Font(17, "Regular", "Serif"), Font(14, "Italic", "Serif")
FADED: Colour = (112, 98, 104, 255)
POINTED_AT: Colour = (30, 84, 150, 255)
MARGIN, PICTURE, PICTURE_COLUMN, PORTRAIT_SCALE = 22, 68, 80, 4
LARGEST_PICTURED = 16  # tiles
TURNS = {key.LEFT: -1, key.RIGHT: 1}


class Newspaper(Dialog):
    title = "Newspaper"
    size = 900, 612

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._writer = interface.panels.newspaper
        self._paper, self._was_writing = newspaper.read(self._play.city), self._writer.is_writing
        self._lay_out()

    def _lay_out(self) -> None:
        articles = [(2, self._write_articles)] * bool(self._paper.featured)
        self._panes = Panes(*articles, (1, self._write_records))

    def _turn(self, step: int) -> None:
        day = self._paper.day + step
        if 1 <= day <= newspaper_facts.latest_day(self._play.city.tick) + 1:
            self._paper = newspaper.read(self._play.city, day)
            self._lay_out()

    def key(self, symbol: int, with_control: bool) -> None:
        if symbol in TURNS:
            self._turn(TURNS[symbol])

    def _follow_the_press(self) -> None:
        task, is_writing = self._writer.task, self._writer.is_writing
        if self._was_writing and not is_writing:
            self._play.when_free(partial(self._turn, 0))
            if task and task.error:
                self._play.tell(f"The paper was not written. {task.error}", is_problem=True)
        self._was_writing = is_writing

    def _buttons(self, canvas: Canvas, area: Box) -> None:
        paper, x, y = self._paper, area.x + 130, area.y - 44
        for name, step, enabled in (("Day before", -1, paper.day > 1), ("Day after", 1, paper.is_out)):
            tip = f"{'Left' if step < 0 else 'Right'} arrow"
            x = canvas.button(name, x, y, partial(self._turn, step), tip=tip, enabled=enabled)
        if self._writer.is_writing:
            canvas.text_ending_at("The model is writing…", area.right - 66, y + 6, theme.BODY, theme.ACCENT)
        elif paper.is_out and self._play.thinking.ready:
            name = "Write it again" if paper.model else "Have the model write it"
            write, x = partial(self._writer.write, paper.day), area.right - 62 - button_width(name)
            tip = "It takes the model some seconds an article"
            canvas.button(name, x, y, write, tip=tip, primary=not paper.model)

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._follow_the_press()
        self._buttons(canvas, area)
        canvas.rounded(area, theme.PAPER)
        x, y, width = area.x + MARGIN, area.y + 8, area.width - 2 * MARGIN
        left = x + (width - width_of(newspaper.NAME, MASTHEAD)) / 2
        canvas.text(newspaper.NAME, left, y, MASTHEAD, theme.INK)
        canvas.fill(Box(x, y + 56, width, 3), theme.INK)
        end = canvas.text(self._paper.date, x, y + 62, BYLINE, theme.INK)
        byline = self._paper.byline
        left = max(x + width - width_of(byline, BYLINE), end + 20)
        canvas.text(byline, left, y + 62, BYLINE, theme.INK, x + width - left + 1)
        canvas.fill(Box(x, y + 83, width, 1), theme.INK)
        self._panes.draw(canvas, Box(x, y + 94, width, area.bottom - y - 104))

    def _way_to(self, article: Article) -> Action | None:
        if article.resident is not None:
            return partial(self._then_close, partial(self._interface.visit, article.resident))
        if article.place is not None:
            return partial(self._then_close, partial(self._interface.visit_place, article.place))
        return None

    def _picture(self, article: Article) -> Painting | None:
        """The person, or the place as the map has it."""
        world, overview = self._play.world, self._interface.scene.overview
        if article.resident is not None:
            return partial(Portrait(world, article.resident).draw, scale=PORTRAIT_SCALE)
        if article.place is None:
            return None
        left, top, width, height = Place(world, article.place).bounds
        side = min(max(width, height), LARGEST_PICTURED, world.width, world.height)
        left = min(max(left + (width - side) // 2, 0), world.width - side)
        top = min(max(top + (height - side) // 2, 0), world.height - side)
        pixels = overview.picture((left, top, left + side, top + side), overview.detail_for(8))
        photograph = Image.fromarray(pixels).resize((PICTURE, PICTURE), Image.Resampling.LANCZOS)
        content = photograph.tobytes()
        return lambda canvas, x, y: canvas.image(Box(x, y, PICTURE, PICTURE), content, lambda: photograph)

    def _write_articles(self, page: Page) -> None:
        for number, article in enumerate(self._paper.featured):
            go, first = self._way_to(article), len(page.rows)
            picture = self._picture(article)
            indent = PICTURE_COLUMN * bool(picture)
            if article.headline:
                _print(page, article.headline, HEADLINE if number else LEAD, theme.INK, go, indent)
                page.gap(3)
            font = PROSE if article.text else HEADLINE
            _print(
                page,
                article.text or article.facts[0],
                font,
                theme.INK,
                None if article.headline else go,
                indent,
            )
            page.gap(3)
            if article.text:
                _print(page, f"The facts: {' '.join(article.facts)}", theme.TINY, FADED, None, indent)
            elif article.facts[1:]:
                _print(page, " ".join(article.facts[1:]), theme.SMALL, FADED, None, indent)
            if article.earlier:
                page.gap(6)
                _print(page, article.so_far, theme.BODY, theme.INK, None, indent)
            if picture:
                page.gap(max(PICTURE + 4 - sum(row.height for row in page.rows[first:]), 0))
                page.rows[first] = _with_picture(page.rows[first], picture)
            _rule(page)

    def _write_records(self, page: Page) -> None:
        _print(page, "FROM THE TOWN'S RECORDS", theme.HEADING, FADED)
        page.gap(6)
        listed = self._paper.in_brief
        for article in listed:
            lead, *rest = article.facts
            _print(page, lead, theme.BODY, theme.INK, self._way_to(article))
            if rest:
                _print(page, " ".join(rest), theme.SMALL, FADED)
            _rule(page)
        if not listed:
            _print(page, "Nothing else is on record.", theme.BODY, FADED)


def _print(
    page: Page, text: str, font: Font, colour: Colour, action: Action | None = None, indent: int = 0
) -> None:
    def paint(line: str, canvas: Canvas, x: float, y: float) -> None:
        box = Box(x + indent, y, width_of(line, font), font.line_height)
        canvas.text(line, box.x, y, font, POINTED_AT if action and box.contains(*canvas.mouse) else colour)
        if action:
            canvas.clickable(text, box, action, "Show on the map")

    for line in wrapped(text, font, page.width - indent):
        page.add(font.line_height, partial(paint, line))


def _with_picture(row: Row, picture: Painting) -> Row:
    return Row(row.height, lambda canvas, x, y: (row.paint(canvas, x, y), picture(canvas, x, y + 4)))


def _rule(page: Page) -> None:
    page.add(15, lambda canvas, x, y: canvas.fill(Box(x, y + 7, page.width, 1), (*FADED[:3], 70)))
