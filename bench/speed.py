#!/usr/bin/env python3
"""Measures declared rules against hand-written bitboards, Stockfish and Regular Boardgames' recorded rates.

Every figure is the median of several pairs of runs, ours and then theirs, each timed from outside its process.
Build first with -DPRECEPT_BENCHMARKS=ON. Exits 1 if a row misses its target.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import report

# Depth and leaves. A run counts only if its answer is right.
PERFT = {
    "frog": (19, 3_683_077_048),
    "connect4": (11, 1_844_590_828),
    "breakthrough": (7, 3_751_915_714),
    "reversi": (11, 212_258_216),
    "draughts": (12, 388_623_673),
    "chess": (6, 119_060_324),
}
# Games, and the mean length that they must have to within 2%.
PLAYOUTS = {
    "tictactoe": (40_000_000, 7.63),
    "frog": (2_000_000, 160.2),
    "connect4": (15_000_000, 21.31),
    "breakthrough": (2_000_000, 64.1),
    "reversi": (400_000, 60.4),
    "draughts": (400_000, 70.7),
    "hex": (400_000, 107.5),
}
HAND_WRITTEN = ("tictactoe", "frog", "connect4", "breakthrough")
# Regular Boardgames (rbg2cpp fd93c43): its rate, and our target. In that sitting the yardstick counted Connect Four's
# leaves at YARDSTICK_RATE, so the rates are scaled by how fast it does so now.
RECORDED = {
    ("perft", "reversi"): (5.0e6, 10),
    ("playouts", "reversi"): (15_800, 10),
    ("perft", "draughts"): (13.1e6, 3),
    ("playouts", "draughts"): (48_100, 3),
    ("playouts", "hex"): (36_300, 5),
}
YARDSTICK_RATE = 1.6e9

Rate = Callable[[], float]


@dataclass
class Row:
    work: str
    against: str
    target: float
    ours: Rate
    theirs: Rate


def timed(command: list[object], text: str = "") -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], input=text, capture_output=True, text=True, check=True)
    return done.stdout, time.perf_counter() - start


def rate(job: str, game: str, command: list[object]) -> float:
    """Leaves or games a second. The command's None stands for the depth or the number of games."""
    size, known = PERFT[game] if job == "perft" else PLAYOUTS[game]
    output, seconds = timed([size if word is None else word for word in command])
    answer = json.loads(output)
    if not (answer["leaves"] == known if job == "perft" else abs(answer["plies"] / size / known - 1) < 0.02):
        sys.exit(f"wrong answer to {job} {game} from {command[0]}: {answer}")
    return (known if job == "perft" else size) / seconds


def stockfish_rate(program: Path) -> float:
    depth, leaves = PERFT["chess"]
    output, seconds = timed([program], f"go perft {depth}\nquit\n")
    if str(leaves) not in output:
        sys.exit(f"wrong answer from {program}")
    return leaves / (seconds - timed([program], "go perft 1\nquit\n")[1])


def rows(build: Path, stockfish: Path, scratch: Path) -> Iterator[Row]:
    def ours(job: str, game: str, rules: object = None, threads: int = 1) -> Rate:
        return partial(rate, job, game, [build / "precept", job, rules or game, None, "--threads", threads, "--json"])

    def yardstick(job: str, game: str) -> Rate:
        return partial(rate, job, game, [build / "bench/speed/yardstick", job, game, None])

    def recorded(stated: float) -> float:
        return stated * yardstick("perft", "connect4")() / YARDSTICK_RATE

    for job, games, bundled, from_file in (("perft", HAND_WRITTEN[1:], 1.0, 0.7), ("playouts", HAND_WRITTEN, 0.8, 0.4)):
        for game in games:
            file = scratch / f"my-{game}.pddl"
            file.write_text(timed([build / "precept", "export", game])[0])
            theirs = yardstick(job, game)
            yield Row(f"{job} {game}", "hand-written", bundled, ours(job, game), theirs)
            yield Row(f"{job} {game}, from a file", "hand-written", from_file, ours(job, game, file), theirs)
    for (job, game), (stated, target) in RECORDED.items():
        yield Row(f"{job} {game}", "Regular Boardgames", target, ours(job, game), partial(recorded, stated))
    yield Row("perft chess", "Stockfish", 0.5, ours("perft", "chess"), partial(stockfish_rate, stockfish))
    own_search = partial(rate, "perft", "connect4", [build / "bench/speed/own_search", None])
    yield Row("own search of connect4", "hand-written", 0.5, own_search, yardstick("perft", "connect4"))
    for job in ("perft", "playouts"):
        yield Row(f"{job} frog, 2 threads", "1 thread", 1.8, ours(job, "frog", threads=2), ours(job, "frog"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", help="run only the rows whose names hold all of these")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--stockfish", type=Path, default=Path("/usr/games/stockfish"))
    parser.add_argument("--pairs", type=int, default=5)
    parser.add_argument("--out", type=Path, default=Path("build/results"), help="folder for speed.json and speed.svg")
    options = parser.parse_args()
    for needed in (options.build / "precept", options.build / "bench/speed/yardstick", options.stockfish):
        if not needed.exists():
            sys.exit(f"{needed} is missing: install stockfish, and build with -DPRECEPT_BENCHMARKS=ON")

    results: list[tuple[str, float, str, float, float]] = []
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows(options.build, options.stockfish, Path(scratch)):
            if all(word in row.work for word in options.words):
                pairs = [(row.ours(), row.theirs()) for _ in range(options.pairs)]
                millions = statistics.median(mine for mine, _ in pairs) / 1e6
                ratio = statistics.median(mine / other for mine, other in pairs)
                results.append((row.work, millions, row.against, ratio, float(row.target)))
                print(f"{row.work}: {ratio:.2f}", file=sys.stderr)
    if not results:
        sys.exit("no row has all those words")

    headings = ("work", "million leaves or games a second", "against", "ratio", "target")
    print(report.table(headings, results))
    report.write_json(options.out / "speed.json", {"rows": [dict(zip(headings, row, strict=True)) for row in results]})
    bars = {row[0]: row[3] for row in results if row[2] in ("hand-written", "Stockfish") and "file" not in row[0]}
    if bars:
        chart = report.bar_chart("Declared rules against hand-written code", {"": bars}, "times as fast", mark=1)
        report.write(options.out / "speed.svg", chart)
    return int(any(ratio < target for *_, ratio, target in results))


if __name__ == "__main__":
    sys.exit(main())
