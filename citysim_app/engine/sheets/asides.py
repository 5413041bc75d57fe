"""Rows among a table's that are not its data: units, subtotals, totals, notes and footnotes."""

import re
from statistics import median

from citysim_app.engine.sheets import limits
from citysim_app.engine.sheets.heading import filled
from citysim_app.engine.sheets.numbers import UNSAVED, is_blank, is_number
from citysim_app.engine.sheets.source import Row

_TOTAL = re.compile(
    r"(.{1,40}[ (])?(grand |sub[- ]?)?totals?\b(\W.{0,40})?"
    r"|(zwischen|gesamt)?summe:?|(ins)?gesamt:?|totaal|合计|合計|итого",
    re.IGNORECASE,
)
_STATISTIC = re.compile(
    r"(.{1,30} )?(sum|average|avg|mean|median|count|min|max)\b(\W.{0,20})?", re.IGNORECASE
)
_NOTE = re.compile(
    r"#.*|`+|(source|notes?|generated|exported|end of)\b.*|\(?[0-9,]+ (rows|records)\b.*|n ?= ?[0-9].*",
    re.IGNORECASE,
)
# These may hold the separator.
_FOOTNOTE = re.compile(
    r"([*†‡§©¹²³⁴]+ ?|\[[0-9a-z]\] |\(?[0-9a-z]\) |# "
    r"|(sources?|(foot)?notes?|base|n\.?b\.?) ?[0-9]?: )[^\W_].* .*",
    re.IGNORECASE,
)
_UNIT = re.compile(r"[-=_\u2013\u2014]*|\(.*\)|\[.*\]|\{.*\}")
_COULD_BE_ONE = re.compile(f"{_TOTAL.pattern}|{_STATISTIC.pattern}", re.IGNORECASE)
SAMPLE, WORDS_IN_A_SENTENCE = 200, 5


class _Table:
    def __init__(self, body: list[Row], width: int) -> None:
        self.body, self.width = body, width
        sample = [cells for _, cells in body[:SAMPLE] if filled(cells) > 1 or width == 1]
        self.labels = set(filter(_COULD_BE_ONE.fullmatch, {text for _, cells in body for text in cells[:3]}))
        sample = [cells for cells in sample if self.labels.isdisjoint(cells)] or sample
        # Answers may be lettered as footnotes are.
        self._is_lettered = 2 * sum(bool(_FOOTNOTE.fullmatch(cells[0])) for cells in sample) > len(sample)
        columns = [[cells[at] for cells in sample if at < len(cells) and cells[at]] for at in range(width)]
        self._is_numeric = [2 * sum(map(is_number, texts)) > len(texts) for texts in columns]
        self._is_prose = [median(map(_word_count, texts or [""])) >= WORDS_IN_A_SENTENCE for texts in columns]
        self._usually_filled = [at for at, texts in enumerate(columns) if 2 * len(texts) > len(sample)]
        self._word_columns = sum(not self._is_numeric[at] for at in self._usually_filled)

    def is_aside(self, number: int, is_last: bool) -> bool:
        cells = self.body[number][1]
        if filled(cells) == 1 and self._is_a_remark(number, is_last):
            return True
        if (
            not self._is_lettered
            and (is_last or filled(cells) < self.width)
            and _FOOTNOTE.fullmatch(cells[0])
        ):
            return not any(map(is_number, cells[2:])) and (self.width > 1 or not self._is_prose[0])
        return not self.labels.isdisjoint(cells[:3]) and self._is_a_summary(cells, is_last)

    def _is_a_remark(self, number: int, is_last: bool) -> bool:
        cells = self.body[number][1]
        at, text = min(len(cells), self.width) - 1, cells[-1]
        if is_number(text) or is_blank(text) or (self._is_prose[at] and not is_last):
            return False
        is_a_sentence = _word_count(text) >= WORDS_IN_A_SENTENCE and not self._is_prose[at] and at == 0
        is_astray = self.width > 1 and (is_a_sentence or self._is_numeric[at])
        return (
            is_astray
            or bool(_NOTE.fullmatch(text))
            or (is_last and self.width > 2 and self._follows_a_gap(number))
        )

    def _is_a_summary(self, cells: list[str], is_last: bool) -> bool:
        """It has a label and figures. "Max" is also a name, and "Average" an answer."""
        words = [text for text in cells if not (is_blank(text) or is_number(text) or text == UNSAVED)]
        at = next(at for at, text in enumerate(cells) if text in self.labels)
        is_astray = at < self.width and self._is_numeric[at]
        is_sparse = len(words) < self._word_columns
        if total := _TOTAL.fullmatch(cells[at]):
            is_bare = not total[1] and not (total[3] or "").strip(": ")
            is_alone = len(words) == 1 and (
                is_bare or (at == 0 and (is_last or not (total[3] or "").strip().islower()))
            )
            return is_astray or is_sparse or is_alone or (is_bare and at == 0 and is_last)
        if re.fullmatch(r"(?i:m(in|ax)\b.*|.* m(in|ax))", cells[at]) and not is_astray:
            return False
        ends_the_table = is_last and at == 0 and " " not in cells[at] and len(self.labels) < 4
        return len(words) == 1 and (is_astray or is_sparse or (ends_the_table and self._is_rare(cells[at])))

    def _is_rare(self, label: str) -> bool:
        return sum(cells[0] == label for _, cells in self.body) == 1

    def _follows_a_gap(self, number: int) -> bool:
        """Whether an empty line parts this row, and the lone cells just above it, from the table."""
        for row in range(number, max(number - limits.LINES_BEFORE_THE_HEADER, 0), -1):
            if self.body[row][0] > self.body[row - 1][0] + 1:
                return True
            if filled(self.body[row - 1][1]) > 1:
                break
        return False


def _word_count(text: str) -> int:
    return text.count(" ") + 1


def lines_of_asides(body: list[Row], width: int) -> set[int]:
    table, lines, is_last = _Table(body, width), set(), True
    for number in reversed(range(len(body))):
        if table.is_aside(number, is_last):
            lines.add(body[number][0])
        else:
            is_last = False
    # Such as "(years)", or a rule of dashes.
    if body and all(_UNIT.fullmatch(cell) and not is_number(cell) for cell in body[0][1]):
        lines.add(body[0][0])
    return lines
