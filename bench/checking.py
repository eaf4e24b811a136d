#!/usr/bin/env python3
"""Compares checking a game at compile time with checking the same game at run time, and likewise its whole tree.

Builds what it needs, prints the tables, and writes checking.json and checking.svg. All times are CPU times.
It takes Frog, chess and tic-tac-toe, unless --header and --game name a game of your own.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import charts
import report

ROOT = Path(__file__).resolve().parent.parent
NOISE = 0.1  # the share by which two compilations of one file may differ
CHESSKELL = {"plies": 12, "seconds": 110, "megabytes": 25_000}  # its own report of where it stops
HEADERS = ["game.hpp", "declare.hpp", "runtime.hpp"]


@dataclass
class Case:
    """A game, and the work to do in it: `tree`, `random:PLIES`, or a file with a record."""

    name: str
    header: str
    declaration: str
    work: str
    settings: list[str] = field(default_factory=list)

    def source(self, body: str | None) -> str:
        """A file in which `body` can use `start`; with None, one that only includes the game."""
        pairs = (setting.split("=") for setting in self.settings)
        chosen = "".join(f', precept::with<"{name}", {value}>' for name, value in pairs)
        start = f"constexpr auto start = precept::start<{self.declaration}{chosen}>;"
        return f"#include {self.header}\n" + ("" if body is None else f"namespace checked {{\n{start}\n{body}\n}}\n")


def bundled(name: str, work: str, *settings: str) -> Case:
    return Case(name, f"<precept/games/{name}.hpp>", f"precept::games::{name}::game", work, list(settings))


BUNDLED = [
    bundled("frog", "random:400"),
    bundled("chess", str(ROOT / "bench/chess-300-plies.txt")),
    bundled("tictactoe", "tree"),
    bundled("frog", "tree", "width=4", "height=4"),
    bundled("frog", "tree", "width=6", "height=6"),
]


@dataclass(order=True)
class Build:
    seconds: float
    megabytes: float
    code_bytes: int


@dataclass
class MovesRow:
    game: str
    plies: int
    compiler: str
    seconds: float
    megabytes: float
    ms_per_ply: float | None  # None where it is lost in the noise
    kb_per_ply: float
    code_bytes: int
    runtime_ns_per_move: float
    runtime_load_us: float
    runs_to_pay_off: float | None


@dataclass
class TreeRow:
    game: str
    positions: int
    compiler: str
    seconds: float
    megabytes: float
    code_bytes: int
    runtime_ms: float
    runs_to_pay_off: float | None


def code_size(path: Path) -> int:
    """The bytes of code and constants in an object file or a program."""
    text, data = subprocess.check_output(["size", path], text=True).splitlines()[1].split()[:2]
    return int(text) + int(data)


@dataclass
class Compiler:
    name: str
    include: Path
    repeats: int

    def compile_once(self, source: str) -> Build:
        """With the compiler's default limits."""
        with tempfile.TemporaryDirectory() as folder:
            file, output = Path(folder, "game.cpp"), Path(folder, "game.o")
            file.write_text(source)
            command = [self.name, "-std=c++20", "-O2", f"-I{self.include}", "-c", str(file), "-o", str(output)]
            _, status, usage = os.wait4(os.posix_spawnp(self.name, command, os.environ), 0)
            if status != 0:
                sys.exit(f"{self.name} could not compile the game")
            return Build(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, code_size(output))

    def compile(self, sources: list[str]) -> list[Build]:
        """The fastest build of each. They take turns, so that a slow spell of the machine falls on all of them."""
        rounds = [[self.compile_once(source) for source in sources] for _ in range(self.repeats)]
        return [min(builds) for builds in zip(*rounds)]


def build_programs(build: Path, program: str, options: list[str]) -> None:
    configure = ["cmake", "-S", str(ROOT), "-B", str(build), "-DPRECEPT_BENCHMARKS=ON", "--log-level=WARNING", *options]
    targets = ["--target", program, "checking_size_bench"]
    for command in configure, ["cmake", "--build", str(build), "--parallel", str(os.cpu_count()), *targets]:
        if subprocess.run(command, stdout=sys.stderr, check=False).returncode != 0:
            sys.exit("the benchmark could not be built")


def time_at_run_time(program: Path, case: Case) -> dict[str, Any]:
    """Google Benchmark's results, by name."""
    command = [str(program), "--benchmark_format=json", case.name, case.work, *case.settings]
    run = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if run.returncode != 0:
        sys.exit(run.returncode)
    return {result["name"]: result for result in json.loads(run.stdout)["benchmarks"]}


def pay_off(whole: Build, header: Build, runtime_ns: float) -> float | None:
    """How many runs take as long as the compiler's work beyond the header. None where that is lost in the noise."""
    added = whole.seconds - header.seconds
    return added * 1e9 / runtime_ns if added > NOISE * header.seconds else None


def playing(moves: list[str]) -> str:
    plays = "".join(f'\n    | precept::play<R"move({move})move">' for move in moves)
    return f"constexpr auto end = start{plays};\nstatic_assert(end.plies == {len(moves)});"


def measure_moves(case: Case, results: dict[str, Any], compiler: Compiler) -> list[MovesRow]:
    """Each move has a `play` of its own. A ply's cost is what it adds to `start`; the pay-off counts `start` too."""
    checks = [result for name, result in results.items() if name.startswith("check/")]
    records = [result["label"].split("\t") for result in checks]
    header, start, *wholes = compiler.compile([case.source(body) for body in [None, "", *map(playing, records)]])
    load_ns = results["load"]["cpu_time"]
    rows = []
    for result, moves, whole in zip(checks, records, wholes):
        added = whole.seconds - start.seconds
        rows.append(MovesRow(
            case.name, len(moves), compiler.name, whole.seconds, whole.megabytes,
            ms_per_ply=added * 1000 / len(moves) if added > NOISE * start.seconds else None,
            kb_per_ply=(whole.megabytes - start.megabytes) * 1024 / len(moves),
            code_bytes=whole.code_bytes,
            runtime_ns_per_move=result["cpu_time"] / len(moves),
            runtime_load_us=load_ns / 1000,
            runs_to_pay_off=pay_off(whole, header, load_ns + result["cpu_time"]),
        ))
    return rows


def measure_tree(case: Case, result: dict[str, Any], compiler: Compiler) -> TreeRow:
    """The compiler must find as many positions as the library did."""
    positions, kind = result["label"].split()
    tree = "precept::whole_tree<decltype(start)>"
    body = f"static_assert({tree}.positions == {positions});\nconstexpr auto games = {tree}.games;\n"
    if kind == "solved":
        body += f"constexpr auto winner = {tree}.winner;"
    header, whole = compiler.compile([case.source(None), case.source(body)])
    return TreeRow(" ".join([case.name, *case.settings]), int(positions), compiler.name, whole.seconds, whole.megabytes,
                   whole.code_bytes, result["cpu_time"] / 1e6, pay_off(whole, header, result["cpu_time"]))


def chart(rows: list[MovesRow]) -> str:
    series: dict[str, list[charts.Point]] = {}
    for row in rows:
        series.setdefault(f"{row.game}, {row.compiler}", []).append((row.plies, row.seconds))
    return charts.line_chart("Checking a game at compile time", series, "plies", "compiler seconds, headers included")


def print_tables(moves: list[MovesRow], trees: list[TreeRow], headers: list[list[object]], program_bytes: int) -> None:
    if moves:
        headings = ["game", "plies", "compiler", "seconds", "MB", "ms a ply", "KB a ply", "code bytes",
                    "run time: ns a move", "µs to load", "runs to pay off"]
        print(report.table(headings, [list(asdict(row).values()) for row in moves]), end="\n\n")
    if trees:
        headings = ["tree", "positions", "compiler", "seconds", "MB", "code bytes", "run time: ms", "runs to pay off"]
        print(report.table(headings, [list(asdict(row).values()) for row in trees]), end="\n\n")
    if headers:
        print(report.table(["header", "compiler", "seconds"], headers), end="\n\n")
    print(f"The least program that checks Frog at run time has {program_bytes:,} bytes of code and data.")
    print("Chesskell, by its own report: {plies} plies of chess, {seconds} s and {megabytes:,} MB.".format(**CHESSKELL))


def parse_arguments() -> tuple[argparse.Namespace, list[Case]]:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the CMake build folder")
    parser.add_argument("--out", type=Path, help="where the JSON and the chart go; by default BUILD/bench")
    parser.add_argument("--compilers", nargs="+", default=["g++", "clang++-19"])
    parser.add_argument("--repeats", type=int, default=3, help="compilations of each file; the fastest counts")
    own = parser.add_argument_group("a game of your own")
    own.add_argument("--header", type=Path, help="the file that declares it")
    own.add_argument("--game", metavar="NAME", help="its Declaration, such as domineering::game")
    own.add_argument("--set", metavar="SETTING=VALUE", action="append", default=[], help="may be repeated")
    own.add_argument("--moves", metavar="FILE", help="a record to check, or random:PLIES")
    own.add_argument("--tree", action="store_true", help="list and solve its whole tree")
    given = parser.parse_args()
    works = [work for work in (given.moves, given.tree and "tree") if work]
    if given.repeats < 1:
        parser.error("--repeats must be 1 or more")
    if not (given.header or given.game or given.set or works):
        return given, BUNDLED
    if not (given.header and given.game and works):
        parser.error("a game of your own needs --header, --game, and --moves or --tree")
    if not given.header.is_file():
        parser.error(f"there is no file {given.header}")
    for setting in given.set:
        if not re.fullmatch(r"[\w-]+=-?\d+", setting):
            parser.error(f"--set needs SETTING=VALUE with a whole number, not {setting}")
    header = f'"{given.header.resolve()}"'
    return given, [Case(given.header.stem, header, given.game, work, given.set) for work in works]


def main() -> None:
    given, cases = parse_arguments()
    program = "checking_own_bench" if given.header else "checking_bench"
    own = [f"-DPRECEPT_OWN_HEADER={given.header.resolve()}", f"-DPRECEPT_OWN_GAME={given.game}"] if given.header else []
    build_programs(given.build, program, own)
    compilers = [Compiler(name, given.build / "include", given.repeats) for name in given.compilers]
    moves: list[MovesRow] = []
    trees: list[TreeRow] = []
    for case in cases:
        results = time_at_run_time(given.build / "bench" / program, case)
        for compiler in compilers:
            if case.work == "tree":
                trees.append(measure_tree(case, results["tree"], compiler))
            else:
                moves += measure_moves(case, results, compiler)
    headers: list[list[object]] = []
    for compiler in [] if given.header else compilers:
        builds = compiler.compile([f"#include <precept/{header}>\n" for header in HEADERS])
        headers += [[header, compiler.name, build.seconds] for header, build in zip(HEADERS, builds)]
    program_bytes = code_size(given.build / "bench/checking_size_bench")
    print_tables(moves, trees, headers, program_bytes)

    out = given.out or given.build / "bench"
    if moves:
        report.write(out / "checking.svg", chart(moves))
    report.write_json(out / "checking.json", {
        "compilers": {compiler: report.version_of(compiler) for compiler in given.compilers},
        "rows": [asdict(row) for row in moves],
        "trees": [asdict(row) for row in trees],
        "headers": [dict(zip(["header", "compiler", "seconds"], row)) for row in headers],
        "runtime_program_bytes": program_bytes,
        "chesskell": CHESSKELL,
    })


if __name__ == "__main__":
    main()
