#!/usr/bin/env python3
"""How long `precept solve` takes on games with chance or secrets, and in how much memory.

Time is by the clock outside the process, start-up included. A run counts only with the known value.
"""

import argparse
import os
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

import report


@dataclass
class Job:
    game: str
    accuracy: float
    value: float  # the first player's expected payoff
    within: float
    threads: int = 1


QUICK = [Job("leduc", 1e-3, -0.0856, 2e-3), Job("liars-dice", 1e-4, -0.0271, 3e-4), Job("pig", 1e-6, 0.061185, 2e-6)]
UR = Job("ur", 1e-6, 0.0308, 1e-4, threads=2)  # the first player wins 51.54% of games


def measure(program: Path, job: Job) -> tuple[float, float]:
    """Seconds and peak megabytes for one run."""
    command = [str(program), "solve", job.game, f"--accuracy={job.accuracy}", f"--threads={job.threads}",
               "--memory=8G", "--json"]
    answer, seconds, megabytes = report.timed_answer(command)
    if abs(answer["value"] - job.value) > job.within:
        sys.exit(f"{' '.join(command)} gave another value: {answer}")
    return seconds, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--program", type=Path, default=Path("build/precept"))
    parser.add_argument("--runs", type=int, default=5, help="for each row; the median time is reported")
    parser.add_argument("--ur", action="store_true", help="also solve Ur, once, which takes a quarter of an hour")
    parser.add_argument("--out", type=Path, default=Path("build/bench/chance.json"))
    options = parser.parse_args()
    if not os.access(options.program, os.X_OK):
        sys.exit(f"no {options.program}: build it first")

    headings = ["game", "accuracy", "threads", "seconds", "MB"]
    rows: list[list[object]] = []
    for job in QUICK + [UR] * options.ur:
        runs = [measure(options.program, job) for _ in range(1 if job is UR else options.runs)]
        seconds = statistics.median(seconds for seconds, _ in runs)
        rows.append([job.game, f"{job.accuracy:g}", job.threads, seconds, max(peak for _, peak in runs)])
    report.publish(options.out, headings, rows)


if __name__ == "__main__":
    main()
