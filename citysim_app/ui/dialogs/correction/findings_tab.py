"""What the live audit has found, each with its way to a repair."""

from collections.abc import Sequence
from functools import partial

from citysim_app.correction.audit import Finding, rule_labels
from citysim_app.correction.repairs import Choice, Utterance
from citysim_app.engine.explanations import ORDER
from citysim_app.errors import CitySimError
from citysim_app.ui.dialogs.correction.fix_dialogs import FixChoice, FixWords
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import LABEL_COLUMN, Page, Scroller
from citysim_app.ui.widgets.words import counted, moment

MOST_SHOWN = 200
FOOTER_HEIGHT = 78
AUTOMATIC_TIP = "On a hard error, roll back and try again, a few times at most"
LABEL_TIP = "Give the model's answers behind these findings a poor score, made by a rule"


class FindingsTab:
    def __init__(self, interface: Interface, close: Action) -> None:
        self._interface, self._play, self._close = interface, interface.play, close
        self._scroller = Scroller()
        self._shown: Sequence[Finding] = ()

    def scroll(self, notches: int) -> None:
        self._scroller.scroll(notches)

    def draw(self, canvas: Canvas, area: Box) -> None:
        corrections, y = self._play.corrections, area.bottom - 32
        listing = area._replace(height=area.height - FOOTER_HEIGHT)
        # Nothing may move under the pointer, or a click would rewind to another finding.
        waiting = len(corrections.findings) - len(self._shown)
        if not (waiting > 0 and self._shown and listing.contains(*canvas.mouse)):
            self._shown, waiting = list(corrections.findings), 0
        self._scroller.draw(canvas, listing, self._write, (len(self._shown), bool(corrections.unread)))
        more = f"{waiting:,} more found, to be listed when the pointer leaves the list. " * bool(waiting)
        status = more + corrections.unread
        canvas.paragraph(status, area.x, listing.bottom + 8, area.width, theme.SMALL, theme.ACCENT)
        toggle = corrections.toggle_automatic
        x = canvas.button("Fix automatically", area.x, y, toggle, tip=AUTOMATIC_TIP, on=corrections.automatic)
        if corrections.findings:
            canvas.button("Label these", x, y, self._label, tip=LABEL_TIP)

    def _label(self) -> None:
        city = self._play.city
        added = city.answers.add_labels(rule_labels(city, self._play.corrections.findings))
        self._play.tell(f"Added {counted(len(added), 'label')}.")

    def _write(self, page: Page) -> None:
        findings, now, unread = self._shown, self._play.city.tick, self._play.corrections.unread
        if len(findings) > MOST_SHOWN:
            page.note(f"The latest {MOST_SHOWN} of {len(findings):,}.")
            page.gap(10)
        if not findings:
            page.text("Nothing found so far" if unread else "Nothing found on this branch", font=theme.STRONG)
            page.gap()
            page.text(
                "The audit watches for broken invariants, stuck or looping residents, neglected needs, "
                "broken-off plans, claims with no memory behind them, repetition and drift from character."
            )
            page.gap()
            page.note(
                "To fix anything else, click it in the inspector: a thought, a line, a memory or a choice."
            )
        for finding in reversed(findings[-MOST_SHOWN:]):
            colour = theme.BAD if finding.hard else theme.ACCENT
            page.text(finding.kind.label, colour, theme.STRONG, label=moment(finding.tick, now))
            links: list[tuple[str, Action]] = [("Rewind to just before this", partial(self._rewind, finding))]
            if finding.words or finding.decision_tick is not None:
                links.append(("Fix", partial(self._fix, finding)))
            if finding.resident is not None:
                links.append(("Inspect", partial(self._inspect, finding.resident)))
            for (text, action), indent in zip(links, (620, 810, 850), strict=False):
                page.link_beside(text, action, indent, theme.LIST)
            page.text(finding.text, indent=LABEL_COLUMN)
            page.gap(10)

    def _inspect(self, resident: int) -> None:
        self._play.select(resident)
        self._close()

    def _rewind(self, finding: Finding) -> None:
        city = self._play.city
        if finding.words:
            rewind: Action = partial(Utterance(finding.tick, finding.words).rewind, city)
        else:
            rewind = partial(city.rewind, finding.rewind_tick)
        self._play.repair(finding.resident, rewind, "Rewound")
        self._close()

    def _fix(self, finding: Finding) -> None:
        if finding.words:
            self._interface.open_dialog(partial(FixWords, utterance=Utterance(finding.tick, finding.words)))
            return
        who = finding.resident
        made = [] if who is None else self._play.city.why(who, until_tick=finding.decision_tick)
        made = [one for one in made if one.kind != ORDER]
        at_fault = next((one for one in made if one.kind == "next_activity"), made[0] if made else None)
        if who is None or at_fault is None:
            raise CitySimError("No choice before this is on record. Rewind to just before it instead.")
        self._interface.open_dialog(partial(FixChoice, choice=Choice(who, at_fault)))
