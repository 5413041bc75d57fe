"""Charts for the manual, as SVG files."""

from pathlib import Path

from citysim_app.world.core.arrays import Array

WIDTH, HEIGHT, MARGIN = 250, 150, 45
# Told apart in any kind of colour blindness.
COLOURS = ("#0072b2", "#e69f00")


def _text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#333") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def draw(path: Path, runs: list[tuple[str, dict[str, Array]]]) -> None:
    """A panel for each series, and a line for each run. Runs of one name share a colour."""
    colours, parts = dict(zip(dict(runs), COLOURS, strict=False)), []
    for panel, title in enumerate(runs[0][1]):
        left, bottom = MARGIN + panel * (WIDTH + MARGIN), 30 + HEIGHT
        least, most = (
            min(series[title].min() for _, series in runs),
            max(series[title].max() for _, series in runs),
        )
        parts += [
            f'<rect x="{left}" y="30" width="{WIDTH}" height="{HEIGHT}" fill="none" stroke="#bbb"/>',
            _text(left, 20, title),
            _text(left - 4, 40, f"{most:.1f}", "end"),
            _text(left - 4, bottom, f"{least:.1f}", "end"),
            _text(left, bottom + 15, "week 1"),
            _text(left + WIDTH, bottom + 15, str(len(runs[0][1][title])), "end"),
        ]
        for name, series in runs:
            heights = HEIGHT * (series[title] - least) / (most - least)
            points = " ".join(
                f"{left + WIDTH * n / (len(heights) - 1):.0f},{bottom - up:.0f}"
                for n, up in enumerate(heights)
            )
            parts.append(f'<polyline points="{points}" fill="none" stroke="{colours[name]}"/>')
    parts += [
        _text(MARGIN + 70 * n, HEIGHT + 65, name, colour=colour)
        for n, (name, colour) in enumerate(colours.items())
    ]
    _save(path, len(runs[0][1]) * (WIDTH + MARGIN) + 15, HEIGHT + 75, parts)


def _save(path: Path, width: int, height: int, parts: list[str]) -> None:
    size = f'width="{width}" height="{height}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    path.write_text("\n".join([head, f'<rect {size} fill="white"/>', *parts, "</svg>\n"]))
