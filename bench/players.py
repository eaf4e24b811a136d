#!/usr/bin/env python3
"""The computer player against an earlier release's, at equal time, and against Stockfish.

    bench/players.py --old PROGRAM [--games 100] [--time SECONDS] [GAME...]
    bench/players.py --stockfish 1350 [--games 20] [--time 1]

Each player has one thread, and two games are played at once, one with each colour.
"""

import argparse
import atexit
import json
import math
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Protocol

from report import hardware

# Each game's arguments, its players, and the seconds for a move. A game with few moves gets longer ones.
GAMES = {
    "connect4": (["connect4"], ["red", "yellow"], 0.04),
    "breakthrough": (["breakthrough"], ["white", "black"], 0.02),
    "reversi": (["reversi"], ["black", "white"], 0.02),
    "hex": (["hex"], ["black", "white"], 0.02),
    "amazons": (["amazons"], ["white", "black"], 0.02),
    "gomoku": (["mnk", "--set", "width=15", "--set", "height=15", "--set", "k=5"], ["x", "o"], 0.08),
    "chess": (["chess"], ["white", "black"], 0.02),
}
PROMPT = re.compile(r"(to move> |\(y/n\) )$")


class Player(Protocol):
    def reply(self, move: str | None) -> str | None:
        """Its answer to the other's move, or its first move. None if it has no move to make."""

    def restart(self) -> None:
        """Leaves the game that has ended for a new one."""


class Process:
    def __init__(self, *command: str) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        atexit.register(self.process.kill)
        assert self.process.stdin and self.process.stdout
        self.input: IO[bytes] = self.process.stdin
        self.output: IO[bytes] = self.process.stdout

    def send(self, line: str) -> None:
        self.input.write(line.encode() + b"\n")

    def read_until(self, end: re.Pattern[str]) -> str:
        text = ""
        while not end.search(text):
            if not (more := self.output.read(65536)):
                raise RuntimeError(f"{self.process.args!r} ended after: {text}")
            text += more.decode()
        return text


class Terminal(Process):
    """`precept play`, with the computer in one seat."""

    def __init__(self, program: str, game: str, seat: int, seconds: float) -> None:
        arguments, players, _ = GAMES[game]
        super().__init__(program, "play", *arguments, "--computer", players[seat], "--time", str(seconds),
                         "--threads", "1", "--seed", str(seat + 1))
        self.said = self.read_until(PROMPT)

    def reply(self, move: str | None) -> str | None:
        if move is not None:
            self.send(move)
            self.said = self.read_until(PROMPT)
            if "is refused" in self.said:
                raise RuntimeError(self.said)
        found = re.search(r"^\S+ plays (\S+)$", self.said, re.MULTILINE)
        return found[1] if found else None

    def result(self) -> str | None:
        found = re.search(r"Game over: ([^.,]*)", self.said)
        return found[1] if found else None

    def restart(self) -> None:
        self.send("y" if self.result() else "new")
        self.said = self.read_until(PROMPT)


class Stockfish(Process):
    def __init__(self, program: str, elo: int, seconds: float) -> None:
        super().__init__("/usr/games/stockfish")
        self.send(f"setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {elo}")
        self.program, self.seconds = program, seconds
        self.moves: list[str] = []

    def reply(self, move: str | None) -> str | None:
        self.moves += [] if move is None else [move]
        command = [self.program, "show", "chess", "--moves", " ".join(self.moves), "--json"]
        shown = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        if shown["status"] != "playing":
            return None
        self.send(f"position startpos moves {' '.join(shown['history']['moves'])}")
        self.send(f"go movetime {round(1000 * self.seconds)}")
        self.moves.append(self.read_until(re.compile(r"bestmove .*\n")).rpartition("bestmove ")[2].split()[0])
        return self.moves[-1]

    def restart(self) -> None:
        self.moves = []
        self.send("ucinewgame")


def play(ours: Terminal, other: Player, game: str, seat: int, games: int) -> list[float]:
    """Our points in each game."""
    points: list[float] = []
    while len(points) < games:
        if points:
            ours.restart()
            other.restart()
        move = ours.reply(None) if seat == 0 else None
        while (result := ours.result()) is None:
            move = ours.reply(other.reply(move))
        if move is not None:
            other.reply(move)
        points.append(0.5 if result == "draw" else float(result == f"{GAMES[game][1][seat]} wins"))
    return points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    against = parser.add_mutually_exclusive_group(required=True)
    against.add_argument("--old", metavar="PROGRAM", help="the earlier release's program")
    against.add_argument("--stockfish", metavar="ELO", type=int)
    parser.add_argument("--program", default="build/precept")
    parser.add_argument("--games", type=int)
    parser.add_argument("--time", type=float, help="seconds a move")
    parser.add_argument("names", metavar="GAME", nargs="*", help=", ".join(GAMES))
    options = parser.parse_args()
    games = options.games or (100 if options.old else 20)

    def half(game: str, seat: int, seconds: float) -> list[float]:
        other: Player
        if options.old:
            other = Terminal(options.old, game, 1 - seat, seconds)
        else:
            other = Stockfish(options.program, options.stockfish, seconds)
        return play(Terminal(options.program, game, seat, seconds), other, game, seat, games // 2)

    print(hardware()["processor"])
    print("\n| game | seconds a move | won | drawn | lost | score |\n| --- |" + " ---: |" * 5)
    for game in options.names or (GAMES if options.old else ["chess"]):
        seconds = options.time or (GAMES[game][2] if options.old else 1)
        with ThreadPoolExecutor(2) as pool:
            points = [point for each in pool.map(half, [game] * 2, [0, 1], [seconds] * 2) for point in each]
        mean = sum(points) / len(points)
        error = 1.96 * math.sqrt(sum((point - mean) ** 2 for point in points)) / len(points)
        counts = " | ".join(str(points.count(point)) for point in (1, 0.5, 0))
        print(f"| {game} | {seconds} | {counts} | {mean:.0%} ± {error:.0%} |", flush=True)


if __name__ == "__main__":
    main()
