#!/usr/bin/env python3
"""Measures declared rules against hand-written bitboards, chess engines and Regular Boardgames' recorded rates.

Every figure is the median of several rounds. A round runs each of our back ends and the peer, one after another, and
times them from outside their processes. Build first with -DPRECEPT_BENCHMARKS=ON.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import charts
import report

Rate = Callable[[], float]


@dataclass
class Work:
    job: str
    game: str
    size: int  # a depth, or a number of games
    answer: float  # the leaves, or the mean length that the games must have to within 3%

    def __str__(self) -> str:
        return f"{self.job} {self.game}"


@dataclass
class Row:
    name: str
    against: str
    ours: list[Rate]  # by default, and then with each of SLOWER_BACKENDS
    theirs: Rate


SLOWER_BACKENDS = ("avx2", "interpreter")
SECONDS = 2  # a run of ours that takes longer is judged by the part that it did

FROG_PERFT = Work("perft", "frog", 19, 3_683_077_048)
FROG_GAMES = Work("playouts", "frog", 2_000_000, 160.2)
CONNECT4_PERFT = Work("perft", "connect4", 11, 1_844_590_828)
ALPHA_BETAS = {"lines": (14, 22_279_491), "cells": (14, 14_616_140)}  # by evaluation function: the depth and the nodes
HAND_WRITTEN = (
    FROG_PERFT,
    CONNECT4_PERFT,
    Work("perft", "breakthrough", 7, 3_751_915_714),
    Work("playouts", "tictactoe", 40_000_000, 7.63),
    FROG_GAMES,
    Work("playouts", "connect4", 15_000_000, 21.31),
    Work("playouts", "breakthrough", 2_000_000, 64.1),
)
# The engine's program, and the depth to which it counts.
ENGINES = (
    (Work("perft", "chess", 6, 119_060_324), "stockfish", 6),
    (Work("perft", "xiangqi", 5, 133_312_995), "fairy-stockfish", 4),
    (Work("perft", "shogi", 5, 19_861_490), "fairy-stockfish", 4),
    (Work("perft", "crazyhouse", 6, 120_812_942), "fairy-stockfish", 5),
    (Work("perft", "antichess", 6, 46_264_162), "fairy-stockfish", 5),
)
# The rate of Regular Boardgames (rbg2cpp fd93c43), and that of the hand-written CONNECT4_PERFT in the same sitting. The
# first is scaled by how fast the second runs now.
RECORDED = (
    (Work("perft", "reversi", 11, 212_258_216), 5.0e6, 1.6e9),
    (Work("playouts", "reversi", 400_000, 60.4), 15_800, 1.6e9),
    (Work("perft", "draughts", 12, 388_623_673), 13.1e6, 1.6e9),
    (Work("playouts", "draughts", 400_000, 70.7), 48_100, 1.6e9),
    (Work("perft", "hex", 5, 121 * 120 * 119 * 118 * 117), 324e6, 1.6e9),
    (Work("playouts", "hex", 400_000, 107.5), 36_300, 1.6e9),
    (Work("playouts", "amazons", 30_000, 71.5), 2_320, 1.4e9),
    (Work("playouts", "go", 20_000, 123.3), 3_920, 1.4e9),
    (Work("playouts", "international-draughts", 50_000, 92.3), 3_250, 1.4e9),
    (Work("playouts", "pentago", 500_000, 29.1), 7_430, 1.4e9),
)


def timed(command: list[object], text: str = "", backend: str = "") -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], input=text, capture_output=True, text=True,
                          env={**os.environ, "PRECEPT_BACKEND": backend})
    if done.returncode not in (0, 3):  # 3 says that a limit was reached
        sys.exit(f"{command[0]} failed: {done.stderr}")
    return done.stdout, time.perf_counter() - start


def rate(work: Work, command: list[object], backend: str = "") -> float:
    """Leaves or games a second. A run that finishes counts only if its answer is right."""
    output, seconds = timed(command, backend=backend)
    answer = json.loads(output)
    if work.job == "perft":
        done, is_right = int(answer["leaves"]), answer["leaves"] == work.answer
    else:
        done = int(answer.get("games", work.size))
        is_right = abs(answer["plies"] / work.size / work.answer - 1) < 0.03
    if answer.get("complete", True) and not is_right:
        sys.exit(f"wrong answer to {work} from {command[0]}: {answer}")
    return done / seconds


def engine_rate(program: Path, variant: str, depth: int) -> float:
    """Leaves a second, less the time that the engine takes to start."""

    def run(plies: int) -> tuple[int, float]:
        script = f"uci\nsetoption name UCI_Variant value {variant}\nposition startpos\ngo perft {plies}\nquit\n"
        output, seconds = timed([program], script)
        return int(output.rpartition("searched:")[2].split()[0]), seconds

    leaves, seconds = run(depth)
    return leaves / (seconds - run(1)[1])


def alpha_beta_rate(build: Path, version: str, evaluation: str) -> float:
    """Nodes a second. A run counts only if it visits the nodes that the other version does."""
    depth, nodes = ALPHA_BETAS[evaluation]
    output, seconds = timed([build / f"bench/speed/alpha_beta_by_{evaluation}", version, depth])
    if json.loads(output)["nodes"] != nodes:
        sys.exit(f"the {version} alpha-beta searched another tree: {output}")
    return nodes / seconds


def rows(build: Path, engines: Path, scratch: Path) -> Iterator[Row]:
    def ours(work: Work, backend: str = "", threads: int = 1) -> Rate:
        file = scratch / f"my-{work.game}.pddl"
        file.write_text(timed([build / "precept", "export", work.game])[0])
        options = ["--threads", threads, "--time", SECONDS, "--json"]
        return partial(rate, work, [build / "precept", work.job, file, work.size, *options], backend)

    def each_backend(work: Work) -> list[Rate]:
        return [ours(work, backend) for backend in ("", *SLOWER_BACKENDS)]

    def yardstick(work: Work) -> Rate:
        return partial(rate, work, [build / "bench/speed/yardstick", work.job, work.game, work.size])

    def scaled(stated: float, then: float) -> float:
        return stated * yardstick(CONNECT4_PERFT)() / then

    for work in HAND_WRITTEN:
        yield Row(str(work), "hand-written", each_backend(work), yardstick(work))
    for work, engine, depth in ENGINES:
        theirs = partial(engine_rate, engines / engine, work.game, depth)
        yield Row(str(work), engine.title(), each_backend(work), theirs)
    for work, stated, then in RECORDED:
        yield Row(str(work), "Regular Boardgames", each_backend(work), partial(scaled, stated, then))
    own_search = partial(rate, CONNECT4_PERFT, [build / "bench/speed/own_search", CONNECT4_PERFT.size])
    yield Row("own search of connect4", "hand-written", [own_search], yardstick(CONNECT4_PERFT))
    for evaluation in ALPHA_BETAS:
        search = partial(alpha_beta_rate, build, evaluation=evaluation)
        yield Row(f"own alpha-beta, by {evaluation}", "hand-written", [partial(search, "declared")],
                  partial(search, "by-hand"))
    for work in (FROG_PERFT, FROG_GAMES):
        yield Row(f"{work}, 2 threads", "1 thread", [ours(work, threads=2)], ours(work))


def measure(row: Row, rounds: int) -> tuple[float, list[float]]:
    """Our default rate, and the ratio of each of our rates to theirs."""
    runs = [([ours() for ours in row.ours], row.theirs()) for _ in range(rounds)]
    ratios = [statistics.median(ours[n] / theirs for ours, theirs in runs) for n in range(len(row.ours))]
    return statistics.median(ours[0] for ours, _ in runs), ratios


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", help="run only the rows whose names hold all of these")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--stockfish", type=Path, default=Path("/usr/games/stockfish"),
                        help="fairy-stockfish must be beside it")
    parser.add_argument("--pairs", type=int, default=3, help="how many rounds")
    parser.add_argument("--out", type=Path, default=Path("build/results"), help="folder for speed.json and speed.svg")
    options = parser.parse_args()
    engines = options.stockfish.parent
    for needed in (options.build / "bench/speed/yardstick", engines / "stockfish", engines / "fairy-stockfish"):
        if not needed.exists():
            sys.exit(f"{needed} is missing: install both Stockfishes, and build with -DPRECEPT_BENCHMARKS=ON")

    results: list[list[object]] = []
    bars: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows(options.build, engines, Path(scratch)):
            if all(word in row.name for word in options.words):
                speed, ratios = measure(row, options.pairs)
                blanks = [None] * (1 + len(SLOWER_BACKENDS) - len(ratios))
                results.append([row.name, speed / 1e6, row.against, *ratios, *blanks])
                if row.against in ("hand-written", "Stockfish"):
                    bars[row.name] = ratios[0]
                print(f"{row.name}: {ratios[0]:.2f}", file=sys.stderr)
    if not results:
        sys.exit("no row has all those words")

    headings = ("work", "million a second", "against", "ratio", "with AVX2", "interpreted")
    report.publish(options.out / "speed.json", headings, results)
    if bars:
        chart = charts.bar_chart("Declared rules against hand-written code", bars, "times as fast", mark=1)
        report.write(options.out / "speed.svg", chart)
    return 0


if __name__ == "__main__":
    sys.exit(main())
