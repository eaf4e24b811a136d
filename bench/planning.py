#!/usr/bin/env python3
"""Whole-run CPU time of `precept plan` beside Fast Downward's, run in pairs on the same tasks.

FOLDER holds the tasks and a list of them, separated by tabs, with the columns domain_file, problem_file and config.
A config is a Fast Downward search, such as astar(lmcut()), or its options, such as --alias lama-first; one that
starts with astar is run against --optimal. Without a list, every problem in FOLDER or a folder inside it that has a
domain.pddl beside it is run under --config.

CPU time includes child processes, so it covers Fast Downward's translator, and it also holds on a busy machine.
A run counts only if its plan validates, and an optimal one only if both planners find the same cost.
"""

import argparse
import csv
import json
import resource
import statistics
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

import report


@dataclass(frozen=True)
class Task:
    domain: Path
    problem: Path
    config: str

    @property
    def optimal(self) -> bool:
        return self.config.startswith("astar")


@dataclass(frozen=True)
class Row:
    task: str
    config: str
    optimal: bool
    cost: int
    peer_cost: int
    seconds: float
    peer_seconds: float
    ratio: float


class Failure(Exception):
    """A planner gave no plan, or a wrong one."""


def list_tasks(folder: Path, listing: str, config: str) -> list[Task]:
    if (folder / listing).exists():
        rows = csv.DictReader((folder / listing).read_text().splitlines(), delimiter="\t")
        return [Task(folder / row["domain_file"], folder / row["problem_file"], row["config"]) for row in rows]
    domains = sorted(folder.rglob("domain.pddl"))
    return [
        Task(domain, problem, config)
        for domain in domains
        for problem in sorted(domain.parent.glob("*.pddl"))
        if problem != domain
    ]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed_plan(name: str, command: list[str | Path], task: Task, program: Path) -> tuple[float, int]:
    """Runs a planner that writes `sas_plan` in the current folder. Returns its CPU seconds and its plan's cost."""
    with tempfile.TemporaryDirectory() as scratch:
        before = children_seconds()
        status = subprocess.run(command, cwd=scratch, capture_output=True, check=False).returncode
        seconds = children_seconds() - before
        if status != 0:
            raise Failure(f"{name} exited with {status}")
        validate: list[str | Path] = [program, "validate", task.domain, task.problem, "sas_plan", "--json"]
        verdict = subprocess.run(validate, cwd=scratch, capture_output=True, text=True, check=False)
        if verdict.returncode != 0:
            raise Failure(f"the plan from {name} is not valid: {verdict.stderr.strip()}")
        return seconds, int(json.loads(verdict.stdout)["cost"])


def measure(task: Task, program: Path, peer: Path, pairs: int, limit: int) -> Row:
    files = [task.domain, task.problem]
    ours: list[str | Path] = [program, "plan", *files, "--out", "sas_plan", "--time", str(limit)]
    ours += ["--optimal"] if task.optimal else []
    theirs: list[str | Path] = [sys.executable, peer, "--overall-time-limit", str(limit)]
    theirs += [*task.config.split(), *files] if task.config.startswith("--") else [*files, "--search", task.config]

    times = []
    for _ in range(pairs):
        seconds, cost = timed_plan("precept", ours, task, program)
        peer_seconds, peer_cost = timed_plan("the peer", theirs, task, program)
        if task.optimal and cost != peer_cost:
            raise Failure(f"optimal costs differ: {cost} and the peer's {peer_cost}")
        times.append((seconds, peer_seconds, seconds / peer_seconds))
    seconds, peer_seconds, ratio = (statistics.median(column) for column in zip(*times))
    name = f"{task.problem.parent.name}/{task.problem.stem}"
    return Row(name, task.config.removeprefix("--alias "), task.optimal, cost, peer_cost, seconds, peer_seconds, ratio)


def summarise(rows: list[Row]) -> dict[str, float]:
    """The geometric mean of the ratios, for the optimal rows and for the others."""
    kinds = {"optimal": [r.ratio for r in rows if r.optimal], "any plan": [r.ratio for r in rows if not r.optimal]}
    return {kind: statistics.geometric_mean(ratios) for kind, ratios in kinds.items() if ratios}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("peer", type=Path, metavar="PEER", help="the path of fast-downward.py")
    parser.add_argument("--list", default="speed.tsv", help="the list of tasks, in FOLDER (%(default)s)")
    parser.add_argument("--config", default="--alias lama-first", help="without a list (%(default)s)")
    parser.add_argument("--program", type=Path, default=Path("build/precept"))
    parser.add_argument("--pairs", type=int, default=3, help="runs of each planner on each task (%(default)s)")
    parser.add_argument("--time", type=int, default=120, help="seconds for one run (%(default)s)")
    parser.add_argument("--out", type=Path, default=Path("build/bench/planning.json"))
    options = parser.parse_args()
    for path in (options.folder, options.peer, options.program):
        if not path.exists():
            parser.error(f"there is no {path}")
    tasks = list_tasks(options.folder.resolve(), options.list, options.config)
    if not tasks or options.pairs < 1:
        parser.error("there is nothing to run")

    rows, failures = [], []
    for task in tasks:
        try:
            rows.append(measure(task, options.program.resolve(), options.peer.resolve(), options.pairs, options.time))
        except Failure as failure:
            failures.append(f"{task.problem}: {failure}")
            print(failures[-1], file=sys.stderr)

    headings = ["task", "peer's search", "cost", "peer's cost", "seconds", "peer's seconds", "ratio"]
    cells = [[r.task, r.config, r.cost, r.peer_cost, r.seconds, r.peer_seconds, r.ratio] for r in rows]
    print(report.table(headings, cells))
    means = summarise(rows)
    for kind, mean in means.items():
        print(f"Geometric mean of the ratios, {kind}: {report.figure(mean)}")
    report.write_json(options.out, {"rows": [asdict(row) for row in rows], "means": means, "failures": failures})
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
