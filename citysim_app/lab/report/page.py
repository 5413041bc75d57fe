"""One self-contained HTML page, made of blocks. Every string is escaped unless a block made it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from markupsafe import Markup, escape

from citysim_app.lab.report.style import STYLE

Verdict = Literal["good", "bad", "warn", "none"]
# Even if some text did get through as markup, nothing could run or be fetched.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_NUMERIC = re.compile(r"[-+<$ ]*[0-9][-+0-9,.e%() ]*((to|vs) ([-+0-9,.e%]+\)?|n/a))?|n/a.*|")


def _each(template: str, values: Iterable[object]) -> Markup:
    return Markup().join(Markup(template).format(value) for value in values)


def joined(*parts: object) -> Markup:
    """Text and inline blocks, such as a badge, as one cell or sentence."""
    return Markup().join(map(escape, parts))


def lines(items: Iterable[object]) -> Markup:
    """One below the other, within a cell."""
    return Markup("<br>").join(map(escape, items))


def paragraph(*parts: object) -> Markup:
    return Markup("<p>{}</p>").format(joined(*parts))


def note(*parts: object) -> Markup:
    """Small print."""
    return Markup('<p class="note">{}</p>').format(joined(*parts))


def callout(*parts: object) -> Markup:
    """What a reader must not miss."""
    return Markup('<p class="callout">{}</p>').format(joined(*parts))


def heading(text: str) -> Markup:
    return Markup("<h3>{}</h3>").format(text)


def strong(text: object) -> Markup:
    return Markup("<strong>{}</strong>").format(text)


def badge(text: str, verdict: Verdict) -> Markup:
    return Markup('<span class="badge {}">{}</span>').format(verdict, text)


def bullets(items: Iterable[object]) -> Markup:
    return Markup("<ul>{}</ul>").format(_each("<li>{}</li>", items))


def code(text: str) -> Markup:
    return Markup("<pre>\n{}</pre>").format(text)


def quote(text: str, source: str) -> Markup:
    return Markup("<blockquote>{}<footer>{}</footer></blockquote>").format(text, source)


def folded(summary: str, *blocks: Markup) -> Markup:
    return Markup("<details><summary>{}</summary>{}</details>").format(summary, joined(*blocks))


def side_by_side(*blocks: Markup) -> Markup:
    return Markup('<div class="columns">{}</div>').format(_each("<div>{}</div>", blocks))


def facts(values: Mapping[str, object]) -> Markup:
    pairs = (Markup("<dt>{}</dt><dd>{}</dd>").format(*pair) for pair in values.items())
    return Markup("<dl>{}</dl>").format(joined(*pairs))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    """Columns of numbers are set to the right."""
    body = [["" if cell is None else cell for cell in row] for row in rows]
    kinds = [
        "number" if all(_NUMERIC.fullmatch(Markup(f"{row[place]}").striptags()) for row in body) else "text"
        for place in range(len(header))
    ]

    def line(tag: str, cells: Sequence[object]) -> Markup:
        cell = Markup('<{0} class="{1}">{2}</{0}>')
        return joined(*(cell.format(tag, kind, value) for kind, value in zip(kinds, cells, strict=True)))

    return Markup(
        '<div class="wide"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>'
    ).format(line("th", header), _each("<tr>{}</tr>", (line("td", row) for row in body)))


def page(title: str, subtitle: str, sections: Mapping[str, Sequence[Markup]]) -> str:
    """Sections by their titles. Those with no blocks are left out."""
    shown = list(enumerate(((name, blocks) for name, blocks in sections.items() if blocks), 1))
    links = joined(*(Markup('<a href="#s{}">{}</a>').format(number, name) for number, (name, _) in shown))
    body = Markup("\n").join(
        Markup('<section id="s{}"><h2>{}</h2>\n{}</section>').format(number, name, Markup("\n").join(blocks))
        for number, (name, blocks) in shown
    )
    return str(
        Markup(
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            '<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
            "<title>{title}</title><style>{style}</style></head>\n"
            '<body><header><h1>{title}</h1><p class="note">{subtitle}</p><nav>{links}</nav></header>\n'
            "<main>{body}</main></body></html>\n"
        ).format(policy=POLICY, title=title, subtitle=subtitle, style=Markup(STYLE), links=links, body=body)
    )
