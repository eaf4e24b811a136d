"""What the benchmarks share: the machine's description, tables, JSON files and SVG charts."""

import json
import math
import os
import platform
import subprocess
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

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


def hardware() -> dict[str, object]:
    """The processor, its cores and the memory of this machine."""
    processor = platform.machine()
    info = Path("/proc/cpuinfo")
    for line in info.read_text().splitlines() if info.exists() else []:
        if line.startswith("model name"):
            processor = line.partition(":")[2].strip()
            break
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return {"processor": processor, "cores": os.cpu_count(), "memory_gb": round(memory / 2**30, 1)}


def version_of(program: str) -> str:
    """The first line that a program prints for --version."""
    return subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout.splitlines()[0]


def figure(value: object) -> str:
    """A number to three significant digits, with thousands marked. Anything else as it is; None as a blank."""
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if isinstance(value, int) or value == 0 or not math.isfinite(value):
        return f"{value:,}"
    decimals = 2 - math.floor(math.log10(abs(value)))
    return f"{round(value, decimals):,.{max(decimals, 0)}f}"


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A Markdown table that also lines up in a terminal. Columns of numbers are flush right."""
    cells = [list(headings), *([figure(value) for value in row] for row in rows)]
    columns = range(len(headings))
    widths = [max(3, *(len(row[column]) for row in cells)) for column in columns]
    right = [any(isinstance(row[column], int | float) for row in rows) for column in columns]
    cells.insert(1, ["-" * (widths[column] - 1) + (":" if right[column] else "-") for column in columns])
    lines = ((row[c].rjust(widths[c]) if right[c] else row[c].ljust(widths[c]) for c in columns) for row in cells)
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def write(path: Path, text: str) -> None:
    """Writes a file, and makes its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n")


def write_json(path: Path, results: Mapping[str, object]) -> None:
    """Writes results together with the hardware that they were measured on."""
    write(path, json.dumps({"hardware": hardware(), **results}, indent=2))


class Axis:
    """Maps values to pixels from `near` to `far`, with round ticks."""

    def __init__(self, values: Sequence[float], near: float, far: float, log: bool) -> None:
        self.near, self.far, self.log = near, far, log
        if log:
            low, high = math.floor(math.log10(min(values))), math.ceil(math.log10(max(values)))
            self.ticks = [10.0**power for power in range(low, max(high, low + 1) + 1)]
        else:
            top = max(values) or 1
            unit = 10.0 ** math.floor(math.log10(top / 6))
            step = next(unit * factor for factor in (1, 2, 5, 10) if top / (unit * factor) <= 6)
            self.ticks = [step * n for n in range(math.ceil(top / step) + 1)]

    def __call__(self, value: float) -> float:
        ends = (self.ticks[0], self.ticks[-1], value)
        first, last, at = map(math.log10, ends) if self.log else ends
        return round(self.near + (self.far - self.near) * (at - first) / (last - first), 1)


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


def line_chart(title: str, series: Mapping[str, Sequence[Point]], x_label: str, y_label: str, log: bool = False) -> str:
    """An SVG chart with a line through each series of points. With `log` both axes are logarithmic."""
    points = [point for line in series.values() for point in line]
    x = Axis([point[0] for point in points], 80, WIDTH - 30, log)
    y = Axis([point[1] for point in points], 370, 95, log)
    parts = [*_upright_grid(x, y.far, y.near, x_label), _text(20, y.far - 14, y_label)]
    for tick in y.ticks:
        parts += [_line((x.near, y(tick)), (x.far, y(tick))), _text(x.near - 8, y(tick) + 4, f"{tick:,.10g}", "end")]
    for n, line in enumerate(series.values()):
        colour = COLOURS[n % len(COLOURS)]
        path = " ".join(f"{x(a)},{y(b)}" for a, b in line)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x(a)}" cy="{y(b)}" r="4" fill="{colour}"/>' for a, b in line]
    return _svg(title, y.near + 55, list(series), parts)


def bar_chart(
    title: str, series: Mapping[str, Mapping[str, float]], label: str, log: bool = False, mark: float | None = None
) -> str:
    """An SVG chart of level bars. Each series gives a value for some rows, by name; `mark` is a dashed line."""
    rows = list(dict.fromkeys(row for bars in series.values() for row in bars))
    values = [value for bars in series.values() for value in bars.values()] + ([mark] if mark else [])
    x = Axis(values, 30 + 7 * max(map(len, rows)), WIDTH - 70, log)
    parts, y = [], 75.0
    for row in rows:
        bars_here = [(n, bars[row]) for n, bars in enumerate(series.values()) if row in bars]
        parts.append(_text(x.near - 8, y + 8 * len(bars_here) + 3, row, "end"))
        for n, value in bars_here:
            parts += [_box(x.near, y, x(value) - x.near, 14, n), _text(x(value) + 5, y + 12, figure(value))]
            y += 16
        y += 10
    if mark:
        parts.append(_line((x(mark), 68), (x(mark), y), "mark"))
    return _svg(title, y + 55, list(series), [*_upright_grid(x, 68, y, label), *parts])
