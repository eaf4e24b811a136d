"""What the benchmarks share: timed runs, the machine's description, tables and JSON files."""

import json
import math
import os
import platform
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any


def timed_answer(command: Sequence[str]) -> tuple[dict[str, Any], float, float]:
    """Runs a command that prints JSON. Gives that, its seconds by the clock, and its peak megabytes."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{' '.join(command)} failed:\n{output}")
    return json.loads(output), seconds, usage.ru_maxrss / 1024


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


def publish(path: Path, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints a table, and writes its rows as JSON."""
    print(table(headings, rows))
    write_json(path, {"rows": [dict(zip(headings, row, strict=True)) for row in rows]})
