"""A file as numbered rows of text."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Container, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from citysim_app.engine.sheets import limits, records
from citysim_app.engine.sheets.source import OTHER_ENCODING, SAVE_AGAIN, Row, Source
from citysim_app.engine.sheets.workbook import open_workbook
from citysim_app.errors import CitySimError
from citysim_app.files import UNICODE, decode, read_bytes
from citysim_app.text import one_line

# A comma comes last: it is also in numbers and names, so it loses a tie.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
# What Excel writes in each part of the world. A few names tell these alphabets apart, but not the others.
_TOLD_APART, LEAST_COHERENCE = ("cp1251", "cp1253", "cp1255", "cp1256", "cp874"), 0.35
ENCODINGS = (*UNICODE, *_TOLD_APART, "cp1250", "cp1252", "cp1254", "cp1257", "cp932", "gbk", "cp949", "cp950")
_NEVER_COMPARED_BYTES = 10_000_000  # by charset-normalizer, with other readings
# A line that opens an object or a list. Qualtrics has a row of objects in its CSV.
_JSON = re.compile(
    rb"""(?m)^[ \t]*(\[\s*)?\{\s*("(?!"|ImportId)|'|\w+:|\}\s*\]?\s*\Z)"""
    rb"""|\A\s*\[\s*(\[|"[^"]*"\s*[,\]]|\]\s*\Z)"""
)


def _has_a_long_line(path: Path) -> bool:
    with path.open("rb") as file:
        blocks = iter(partial(file.read, limits.LONGEST_LINE_BYTES), b"")
        return any(len(b) == limits.LONGEST_LINE_BYTES and b"\n" not in b and b"\r" not in b for b in blocks)


def _content(path: Path) -> tuple[bytes, bool]:
    """And whether it is JSON. A file past a limit is never held in memory."""
    what = "a CSV, xlsx or JSON file"
    # A pipe has no size, and can be read only once.
    size = path.stat().st_size if path.is_file() else 0
    head = read_bytes(path, 1000 if size else limits.MOST_BYTES, what)
    if max(size, len(head)) > limits.MOST_BYTES:
        raise CitySimError(f"{path} is larger than {limits.MOST_BYTES >> 20} MB. Leave out some columns.")
    start = head[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson") or bool(_JSON.search(start))
    is_large = size > (limits.MOST_JSON_BYTES if is_json else limits.LONGEST_LINE_BYTES)
    is_one_list = is_json and not re.search(rb"(?m)^\{ *[^\r\n ]", start)
    if is_large and not head.startswith((b"PK", b"\xd0\xcf")) and (is_one_list or _has_a_long_line(path)):
        raise CitySimError(
            f"{path} has a line of over {limits.LONGEST_LINE_BYTES >> 20} MB, or JSON of over "
            f"{limits.MOST_JSON_BYTES >> 20} MB in one piece. Give each row or record a line of its own."
        )
    return read_bytes(path, limits.MOST_BYTES, what) if size else head, is_json


def open_rows(path: Path, sheet: str | None, encoding: str | None, expected: Container[str]) -> Source:
    content, is_json = _content(path)
    if content.startswith(b"PK\x03\x04"):
        return open_workbook(path, content, sheet, expected)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise CitySimError(f"{path} is an old Excel file (.xls), or has a password. {SAVE_AGAIN}")
    text, used = _decoded(path, content, encoding)
    source = _json(path, text, expected) if is_json else _delimited(path, text, used)
    if not encoding and not used.startswith("utf"):
        words = dict.fromkeys(
            word for word in re.findall(r'[^\s,;"|]+', text[:200_000]) if not word.isascii()
        )
        source.is_guessed = True
        source.notices.append(
            f"The file is not UTF-8, and was read as {used}: {one_line(', '.join(islice(words, 8)))[:160]}. "
            f"If letters look wrong, {OTHER_ENCODING}."
        )
    return source


def _json(path: Path, text: str, expected: Container[str]) -> Source:
    if text.count("{") + text.count("[") > limits.MOST_JSON_GROUPS + 20 * text.count("}\n{"):
        raise CitySimError(f"{path} has over {limits.MOST_JSON_GROUPS:,} lists and objects. Save it as CSV.")
    return Source(enumerate(records.table_of(path, text, expected)), "JSON", is_records=True)


def _decoded(path: Path, content: bytes, encoding: str | None) -> tuple[str, str]:
    try:
        encodings = [codecs.lookup(encoding).name.removesuffix("-sig")] if encoding else ENCODINGS
    except (LookupError, ValueError) as error:
        raise CitySimError(f"There is no encoding called {encoding!r}. Use one such as cp1252.") from error
    decoded = decode(content, encodings)
    is_binary = b"\0" in content if decoded is None else "\0" in str(decoded)
    if is_binary:
        raise CitySimError(f"{path} is not text. {SAVE_AGAIN}")
    # A file that is marked as UTF-8 and read as something else has been damaged.
    if decoded is None or (content.startswith(codecs.BOM_UTF8) and decoded.encoding != "utf_8"):
        raise CitySimError(f"{path} is not {encoding or 'UTF-8'} text throughout: {OTHER_ENCODING}.")
    alike = decoded.could_be_from_charset
    used = "cp1252" if "cp1252" in alike else decoded.encoding
    # Turkish and Baltic letters are valid Icelandic, so Western text must read the same as Turkish would.
    is_western = used == "cp1252" and ("cp1254" in alike or len(content) >= _NEVER_COMPARED_BYTES)
    if encoding or decoded.encoding in UNICODE:
        used = encoding or decoded.encoding.replace("_", "-")
    elif not is_western and (used not in _TOLD_APART or decoded.coherence < LEAST_COHERENCE):
        raise CitySimError(
            f"{path} is not UTF-8, and its letters do not settle what it is: {OTHER_ENCODING}. Excel writes "
            "cp1252 in the West, cp1250 in Central Europe, cp1251 for Cyrillic, cp1253 for Greek, cp1254 for "
            "Turkish, cp932 for Japanese, gbk or cp950 for Chinese, and cp949 for Korean."
        )
    return str(decoded).removeprefix("\ufeff"), used


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows have the commonest number of cells, if that is several."""
    widths: Counter[int] = Counter()
    try:
        widths.update(map(len, islice(csv.reader(io.StringIO(text, newline=""), delimiter=separator), 200)))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _delimited(path: Path, text: str, used: str) -> Source:
    text = text.rstrip("\x1a")
    if hint := re.match(r'"?sep=(.)"?(?=[\r\n])', text):
        separator, text = hint[1], text[hint.end() :]
    else:
        regularity = {separator: _regularity(text[:100_000], separator) for separator in SEPARATORS}
        separator = max(regularity, key=regularity.__getitem__) if any(regularity.values()) else ","

    def rows() -> Iterator[Row]:
        line, ended = 1, False

        def lines() -> Iterator[str]:
            nonlocal ended
            yield from io.StringIO(text, newline="")
            ended = True

        try:
            reader = csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " ")
            for cells in reader:
                if ended:
                    raise csv.Error("a quotation mark is never closed")
                yield line, cells
                line = reader.line_num + 1
        except (csv.Error, ValueError) as error:
            raise CitySimError(f"{path}, line {line}: {error}. Check its quotation marks.") from error

    described = f"CSV, {used.removesuffix('-sig')}, separated by {SEPARATORS.get(separator, repr(separator))}"
    return Source(rows(), described, separator)
