#!/usr/bin/env python3
"""How fast Python steps a batch of 1,024 games on one thread, random actions, masks and observations included.

Run `./run python` first, and put build/python on PYTHONPATH.
"""

import argparse
import statistics
import time
from pathlib import Path

import precept
import report

GAMES = ["tictactoe", "connect4", "hex", "reversi", "chess", "go", "backgammon", "leduc"]


def steps_a_second(batch: precept.Batch, seconds: float) -> float:
    start, steps = time.perf_counter(), 0
    while (spent := time.perf_counter() - start) < seconds:
        batch.step(batch.random_actions())
        steps += len(batch)
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", default=GAMES, help="names or rules files")
    parser.add_argument("--runs", type=int, default=5, help="of half a second each; the median is reported")
    parser.add_argument("--out", type=Path, default=Path("build/bench/batch.json"))
    options = parser.parse_args()

    headings = ["game", "actions", "observation", "million steps a second"]
    rows: list[list[object]] = []
    for game in options.games:
        batch = precept.Batch(game, 1024)
        rate = statistics.median(steps_a_second(batch, 0.5) for _ in range(options.runs))
        rows.append([game, len(batch.actions), "x".join(map(str, batch.observations.shape[1:])), rate / 1e6])
    report.publish(options.out, headings, rows)


if __name__ == "__main__":
    main()
