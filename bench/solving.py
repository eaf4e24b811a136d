#!/usr/bin/env python3
"""How long `precept` takes to solve, or to list, games whose results are published.

Time is by the clock outside the process, and memory is its peak resident size. All the jobs take 10 to 20 minutes.
"""

import argparse
import os
import sys
from pathlib import Path

import report

# Each job's command, and what its answer must hold.
JOBS: dict[str, tuple[str, dict[str, object]]] = {
    "connect4-6x5": ("solve connect4 --set width=6 --set height=5 --result-only", {"winner": None}),
    "connect4-7x5": ("solve connect4 --set width=7 --set height=5 --result-only", {"winner": None}),
    "connect4-6x6-distance": ("solve connect4 --set width=6 --set height=6", {"winner": "yellow", "plies": 36}),
    "connect4-7x6": ("solve connect4 --result-only", {"winner": "red", "best": ["4"]}),
    "hex-5x5": ("solve hex --set size=5 --result-only", {"winner": "black"}),
    "mnk-5x5-4": ("solve mnk --set width=5 --set height=5 --set k=4 --result-only", {"winner": None}),
    "breakthrough-5x5": ("solve breakthrough --set width=5 --set height=5 --result-only", {"winner": "black"}),
    "connect4-6x5-listed": ("states connect4 --set width=6 --set height=5", {"positions": 2_818_972_642}),
}


def measure(program: Path, name: str) -> list[object]:
    """One row of the table."""
    command, expected = JOBS[name]
    answer, seconds, megabytes = report.timed_answer([str(program), *command.split(), "--memory=8G", "--json"])
    if not all(answer.get(key, "missing") == value for key, value in expected.items()):
        sys.exit(f"{command} gave a wrong answer: {answer}")
    return [name, answer.get("nodes", answer["positions"]) / 1e6, seconds, int(megabytes)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"by default all: {', '.join(JOBS)}")
    parser.add_argument("--program", type=Path, default=Path("build/precept"))
    parser.add_argument("--out", type=Path, default=Path("build/bench/solving.json"))
    options = parser.parse_args()
    if not os.access(options.program, os.X_OK):
        sys.exit(f"no {options.program}: build it first")
    if unknown := set(options.jobs) - set(JOBS):
        parser.error(f"no job is named {min(unknown)}")

    headings = ["job", "million positions", "seconds", "megabytes"]
    rows = [measure(options.program, name) for name in options.jobs or JOBS]
    report.publish(options.out, headings, rows)


if __name__ == "__main__":
    main()
