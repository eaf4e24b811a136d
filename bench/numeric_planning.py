#!/usr/bin/env python3
"""How many numeric tasks `precept plan` solves, each on one thread and within a time limit.

FOLDER has a folder for each domain, with domain.pddl and instances/*.pddl, as the dataset of the 2023 competition's
numeric track does. A task counts only if `precept validate` accepts its plan at the same cost, and with --val only if
VAL accepts it too.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

import report

NO_PLAN_EXISTS = 1
STOPPED_AT_A_LIMIT = 3


@dataclass(frozen=True)
class Attempt:
    domain: str
    problem: str
    solved: bool = False
    seconds: float | None = None
    steps: int | None = None
    fault: str | None = None


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def attempt(problem: Path, program: Path, val: Path | None, limit: float) -> Attempt:
    domain = problem.parent.parent / "domain.pddl"
    names = (domain.parent.name, problem.stem)
    with tempfile.TemporaryDirectory() as scratch:
        plan = Path(scratch) / "plan"
        search = run(program, "plan", domain, problem, "--out", plan, "--json", "--threads", "1", "--time", str(limit))
        if search.returncode in (NO_PLAN_EXISTS, STOPPED_AT_A_LIMIT):
            return Attempt(*names)
        if search.returncode != 0:
            return Attempt(*names, fault=search.stderr.strip())
        found = json.loads(search.stdout)
        check = run(program, "validate", domain, problem, plan, "--json")
        if check.returncode != 0 or json.loads(check.stdout)["cost"] != found["cost"]:
            return Attempt(*names, fault=f"validate disagrees: {check.stderr.strip()}")
        if val and "Plan valid" not in (verdict := run(val, domain, problem, plan)).stdout:
            return Attempt(*names, fault="VAL says: " + " ".join((verdict.stdout + verdict.stderr).split())[:200])
        return Attempt(*names, True, found["seconds"], len(found["plan"]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--val", type=Path, help="the path of VAL's Validate")
    parser.add_argument("--program", type=Path, default=Path("build/precept"))
    parser.add_argument("--time", type=float, default=10, help="seconds for one task (%(default)s)")
    parser.add_argument("--jobs", type=int, default=1, help="tasks at a time (%(default)s)")
    parser.add_argument("--out", type=Path, default=Path("build/bench/numeric_planning.json"))
    options = parser.parse_args()
    for path in (options.program, options.val):
        if path and not path.exists():
            parser.error(f"there is no {path}")
    problems = sorted(options.folder.glob("*/instances/*.pddl"))
    if not problems or options.jobs < 1:
        parser.error("there is nothing to run")

    with ThreadPoolExecutor(options.jobs) as pool:
        attempts = list(pool.map(lambda one: attempt(one, options.program, options.val, options.time), problems))

    groups = {name: [one for one in attempts if one.domain == name] for name in sorted({a.domain for a in attempts})}
    rows = [
        [name, len(group), sum(a.solved for a in group), sum(a.solved and (a.seconds or 0) < 1 for a in group)]
        for name, group in {**groups, "all": attempts}.items()
    ]
    print(report.table(["domain", "tasks", "solved", "within 1 s"], rows))
    faults = [one for one in attempts if one.fault]
    for one in faults:
        print(f"{one.domain}/{one.problem}: {one.fault}", file=sys.stderr)
    report.write_json(options.out, {"seconds": options.time, "attempts": [asdict(one) for one in attempts]})
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
