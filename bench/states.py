#!/usr/bin/env python3
"""How fast `precept states` lists positions, and in how much memory, at two sizes.

Time is by the clock outside the process, start-up included. Memory is the peak resident size, summed over ranks.
The rows for two ranks need a program built with -DPRECEPT_MPI=ON, and are left out otherwise.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import report

# Connect Four boards as (width, height), with their known numbers of positions.
SIZES = {(5, 4): 3_945_711, (5, 5): 69_763_700}
LAYOUTS = {"1 thread": (1, 1), "2 threads": (1, 2), "2 ranks": (2, 1)}

# Stands between the launcher and each rank, and notes the rank's peak in kibibytes. A child starts with its parent's
# peak, so the parent must be small: hence GNU time and not Python.
TIMED = 'exec time --format %M --output "$0/$$" "$@"'


def launcher(ranks: int) -> list[str]:
    """What starts so many ranks on this machine."""
    if ranks == 1:
        return []
    return ["mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "pml", "ob1", "--mca", "btl", "self,vader",
            "--mca", "oob_tcp_if_include", "lo", "-n", str(ranks)]


def has_mpi(program: Path) -> bool:
    """Whether mpirun is here and the program can run under it."""
    if shutil.which("mpirun") is None:
        return False
    return subprocess.run([*launcher(2), str(program), "perft", "frog", "1"], capture_output=True).returncode == 0


def measure(program: Path, board: tuple[int, int], ranks: int, threads: int) -> tuple[float, int]:
    """Seconds and peak bytes for one run."""
    command = [str(program), "states", "connect4", f"--set=width={board[0]}", f"--set=height={board[1]}",
               f"--threads={threads}", "--json"]
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        run = subprocess.run([*launcher(ranks), "sh", "-c", TIMED, folder, *command],
                             stdin=subprocess.DEVNULL, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if run.returncode != 0 or json.loads(run.stdout)["positions"] != SIZES[board]:
            sys.exit(f"{' '.join(command)} failed or miscounted:\n{run.stdout}{run.stderr}")
        return seconds, 1024 * sum(int(peak.read_text()) for peak in Path(folder).iterdir())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--program", type=Path, default=Path("build/precept"))
    parser.add_argument("--runs", type=int, default=3, help="for each row; the median time is reported")
    parser.add_argument("--out", type=Path, default=Path("build/bench/states.json"))
    options = parser.parse_args()
    if not os.access(options.program, os.X_OK):
        sys.exit(f"no {options.program}: build it first")
    if shutil.which("time") is None:
        sys.exit("this needs GNU time: install the package `time`")

    headings = ["board", "positions", "run on", "seconds", "million positions a second", "bytes a position"]
    rows: list[list[object]] = []
    with_ranks = has_mpi(options.program)
    for board, positions in SIZES.items():
        for name, (ranks, threads) in LAYOUTS.items():
            if ranks > 1 and not with_ranks:
                continue
            runs = [measure(options.program, board, ranks, threads) for _ in range(options.runs)]
            seconds = statistics.median(seconds for seconds, _ in runs)
            peak = max(peak for _, peak in runs)
            rate = positions / seconds / 1e6
            rows.append([f"{board[0]}x{board[1]}", positions, name, seconds, rate, peak / positions])
    report.publish(options.out, headings, rows)


if __name__ == "__main__":
    main()
