#!/usr/bin/env python3
"""Compares checking a game at compile time with checking the same game at run time.

Builds what it needs, prints the tables, and writes checking.json and checking.svg. All times are CPU times.
"""

import argparse
import json
import os
import subprocess
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

import report

ROOT = Path(__file__).resolve().parent.parent
NOISE = 0.1  # the share by which two compilations of one file may differ
CHESSKELL = {"plies": 12, "seconds": 110, "megabytes": 25_000}  # its own report of where it stops


@dataclass
class Game:
    name: str
    moves: list[str]
    load_ns: float
    check_ns: float


@dataclass
class Build:
    seconds: float
    megabytes: float
    code_bytes: int


@dataclass
class Row:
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
    runs_to_pay_off: float


def build_programs(build: Path) -> None:
    subprocess.run(["cmake", "-S", ROOT, "-B", build, "-DPRECEPT_BENCHMARKS=ON", "--log-level=WARNING"], check=True)
    targets = ["--target", "checking_bench", "checking_size_bench"]
    subprocess.run(["cmake", "--build", build, "--parallel", str(os.cpu_count()), *targets], check=True)


def time_at_run_time(build: Path) -> list[Game]:
    command = [str(build / "bench/checking_bench"), "--benchmark_format=json", str(ROOT / "bench/chess-300-plies.txt")]
    results = {run["name"]: run for run in json.loads(subprocess.check_output(command))["benchmarks"]}
    games = []
    for title, run in results.items():
        kind, name = title.split("/")[:2]
        if kind == "check":
            games.append(Game(name, run["label"].split(), results[f"load/{name}"]["cpu_time"], run["cpu_time"]))
    return games


def code_size(path: Path) -> int:
    """The bytes of code and constants in an object file or a program."""
    text, data = subprocess.check_output(["size", path], text=True).splitlines()[1].split()[:2]
    return int(text) + int(data)


def source_for(name: str, moves: list[str] | None) -> str:
    """A file that checks these moves, each with a `play` of its own; with None, one that only includes the game."""
    text = f"#include <precept/games/{name}.hpp>\n"
    if moves is not None:
        text += f"constexpr auto game = precept::start<precept::games::{name}::game>\n"
        text += "".join(f'    | precept::play<"{move}">\n' for move in moves)
        text += f";\nstatic_assert(game.plies == {len(moves)});\n"
    return text


def compile_source(compiler: str, source: str, include: Path, repeats: int) -> Build:
    """The best of several compilations, with the compiler's default limits."""
    with tempfile.TemporaryDirectory() as folder:
        file, output = Path(folder, "game.cpp"), Path(folder, "game.o")
        file.write_text(source)
        command = [compiler, "-std=c++20", "-O2", f"-I{include}", "-c", str(file), "-o", str(output)]
        usages = []
        for _ in range(repeats):
            _, status, usage = os.wait4(os.posix_spawnp(compiler, command, os.environ), 0)
            if status != 0:
                raise SystemExit(f"{compiler} could not compile the game")
            usages.append(usage)
        seconds = min(usage.ru_utime + usage.ru_stime for usage in usages)
        return Build(seconds, max(usage.ru_maxrss for usage in usages) / 1024, code_size(output))


def measure(games: list[Game], compiler: str, include: Path, repeats: int) -> list[Row]:
    """Rows for games of one name. A ply's cost is what it adds to `start`; the pay-off counts `start` too."""
    header = compile_source(compiler, source_for(games[0].name, None), include, repeats)
    start = compile_source(compiler, source_for(games[0].name, []), include, repeats)
    rows = []
    for game in games:
        whole = compile_source(compiler, source_for(game.name, game.moves), include, repeats)
        plies = len(game.moves)
        added = whole.seconds - start.seconds
        rows.append(Row(
            game.name, plies, compiler, whole.seconds, whole.megabytes,
            ms_per_ply=added * 1000 / plies if added > NOISE * start.seconds else None,
            kb_per_ply=(whole.megabytes - start.megabytes) * 1024 / plies,
            code_bytes=whole.code_bytes,
            runtime_ns_per_move=game.check_ns / plies,
            runtime_load_us=game.load_ns / 1000,
            runs_to_pay_off=(whole.seconds - header.seconds) * 1e9 / (game.load_ns + game.check_ns),
        ))
    return rows


def chart(rows: list[Row]) -> str:
    series: dict[str, list[report.Point]] = {}
    for row in rows:
        series.setdefault(f"{row.game}, {row.compiler}", []).append((row.plies, row.seconds))
    return report.line_chart("Checking a game at compile time", series, "plies", "compiler seconds, headers included")


def print_tables(rows: list[Row], program_bytes: int) -> None:
    headings = ["game", "plies", "compiler", "seconds", "MB", "ms a ply", "KB a ply", "code bytes",
                "run time: ns a move", "µs to load", "runs to pay off"]
    print(report.table(headings, [list(asdict(row).values()) for row in rows]))
    print(f"\nThe least program that checks Frog at run time has {program_bytes:,} bytes of code and data.")
    print("Chesskell, by its own report: {plies} plies of chess, {seconds} s and {megabytes:,} MB.".format(**CHESSKELL))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the CMake build folder")
    parser.add_argument("--out", type=Path, help="where the JSON and the chart go; by default BUILD/bench")
    parser.add_argument("--compilers", nargs="+", default=["g++", "clang++-19"])
    parser.add_argument("--repeats", type=int, default=3, help="compilations of each file; the fastest counts")
    given = parser.parse_args()

    build_programs(given.build)
    games = time_at_run_time(given.build)
    rows = []
    for name in dict.fromkeys(game.name for game in games):
        named = [game for game in games if game.name == name]
        for compiler in given.compilers:
            rows += measure(named, compiler, given.build / "include", given.repeats)
    program_bytes = code_size(given.build / "bench/checking_size_bench")
    print_tables(rows, program_bytes)

    out = given.out or given.build / "bench"
    report.write(out / "checking.svg", chart(rows))
    report.write_json(out / "checking.json", {
        "compilers": {compiler: report.version_of(compiler) for compiler in given.compilers},
        "rows": [asdict(row) for row in rows],
        "runtime_program_bytes": program_bytes,
        "chesskell": CHESSKELL,
    })


if __name__ == "__main__":
    main()
