"""Line charts and bar charts, as SVG."""

import math
from collections.abc import Mapping, Sequence
from html import escape

from report import figure

Point = tuple[float, float]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
WIDTH = 760
STYLE = (
    "<style>text{font:13px sans-serif;fill:#222}.title{font-size:16px;font-weight:bold}"
    ".paper{fill:#fff}.grid{stroke:#ddd}.mark{stroke:#222;stroke-dasharray:4 3}"
    "@media(prefers-color-scheme:dark){text{fill:#ddd}.paper{fill:#14171c}.grid{stroke:#383d45}.mark{stroke:#ddd}}"
    "</style>"
)


class Axis:
    """Maps values from 0 up to pixels from `near` to `far`, with round ticks."""

    def __init__(self, values: Sequence[float], near: float, far: float) -> None:
        self.near, self.far = near, far
        top = max(values) or 1
        unit = 10.0 ** math.floor(math.log10(top / 6))
        step = next(unit * factor for factor in (1, 2, 5, 10) if top / (unit * factor) <= 6)
        self.ticks = [step * n for n in range(math.ceil(top / step) + 1)]

    def __call__(self, value: float) -> float:
        return round(self.near + (self.far - self.near) * value / self.ticks[-1], 1)


def _text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def _line(start: Point, end: Point, style: str = "grid") -> str:
    return f'<line class="{style}" x1="{start[0]}" y1="{start[1]}" x2="{end[0]}" y2="{end[1]}"/>'


def _box(x: float, y: float, width: float, height: float, series: int) -> str:
    return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{height}" fill="{COLOURS[series % len(COLOURS)]}"/>'


def _upright_grid(axis: Axis, top: float, bottom: float, label: str) -> list[str]:
    parts = [_text((axis.near + axis.far) / 2, bottom + 40, label, "middle")]
    for tick in axis.ticks:
        x = axis(tick)
        parts += [_line((x, top), (x, bottom)), _text(x, bottom + 18, f"{tick:,.10g}", "middle")]
    return parts


def _svg(title: str, height: float, names: Sequence[str], parts: Sequence[str]) -> str:
    key, x = [], 20.0
    for series, name in enumerate(names if len(names) > 1 else []):
        key += [_box(x, 42, 12, 12, series), _text(x + 17, 53, name)]
        x += 34 + 7 * len(name)
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img">',
        f'<title>{escape(title)}</title>{STYLE}<rect class="paper" width="100%" height="100%"/>',
        f'<text class="title" x="20" y="28">{escape(title)}</text>',
        *key, *parts, "</svg>",
    ])


def line_chart(title: str, series: Mapping[str, Sequence[Point]], x_label: str, y_label: str) -> str:
    """An SVG chart with a line through each series of points."""
    points = [point for line in series.values() for point in line]
    x = Axis([point[0] for point in points], 80, WIDTH - 30)
    y = Axis([point[1] for point in points], 370, 95)
    parts = [*_upright_grid(x, y.far, y.near, x_label), _text(20, y.far - 14, y_label)]
    for tick in y.ticks:
        parts += [_line((x.near, y(tick)), (x.far, y(tick))), _text(x.near - 8, y(tick) + 4, f"{tick:,.10g}", "end")]
    for n, line in enumerate(series.values()):
        colour = COLOURS[n % len(COLOURS)]
        path = " ".join(f"{x(a)},{y(b)}" for a, b in line)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x(a)}" cy="{y(b)}" r="4" fill="{colour}"/>' for a, b in line]
    return _svg(title, y.near + 55, list(series), parts)


def bar_chart(title: str, bars: Mapping[str, float], label: str, mark: float) -> str:
    """An SVG chart with a level bar for each name, and a dashed line at `mark`."""
    x = Axis([*bars.values(), mark], 30 + 7 * max(map(len, bars)), WIDTH - 70)
    parts, y = [], 75.0
    for name, value in bars.items():
        parts.append(_text(x.near - 8, y + 11, name, "end"))
        parts += [_box(x.near, y, x(value) - x.near, 14, 0), _text(x(value) + 5, y + 12, figure(value))]
        y += 26
    parts.append(_line((x(mark), 68), (x(mark), y), "mark"))
    return _svg(title, y + 55, [], [*_upright_grid(x, 68, y, label), *parts])
