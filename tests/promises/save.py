#!/usr/bin/env python3
"""Has a release's program save bundled games, for stored_test.cpp. Run it once a release, on the games that are new.

For each game it writes the rules, a finished match and a position from that match's second half. In answers.json it
notes the position's legal moves and the match's result.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path


def run(program: str, *arguments: str | Path) -> str:
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def short_match(program: str, game: str, options: list[str], players: int) -> str:
    """The shortest of some random games, but not one so short that little happens in it."""
    with tempfile.TemporaryDirectory() as folder:
        run(program, "match", game, "12", *options, *["--player", "random"] * players, "--out", folder)
        saved = sorted((path.read_text(encoding="utf-8") for path in sorted(Path(folder).iterdir())), key=len)
    return next((text for text in saved if len(json.loads(text)["history"]["moves"]) >= 12), saved[-1])


def save(program: str, game: str, options: list[str], match: str, folder: Path) -> dict[str, str]:
    middle, end = folder / f"{game}.json", folder / f"{game}-end.json"
    played = json.loads(match)["history"]["moves"]
    run(program, "export", game, "--out", folder / f"{game}.pddl")
    end.write_text(match, encoding="utf-8")
    begun = " ".join(played[:len(played) * 3 // 4])
    middle.write_text(run(program, "show", game, *options, "--moves", begun, "--json"), encoding="utf-8")
    moves = json.loads(run(program, "moves", game, "--position", middle, "--json"))["moves"]
    shown = json.loads(run(program, "show", game, "--position", end, "--json"))
    return {"moves": " ".join(moves), "result": f"{shown['status']} {shown['winner'] or ''}".strip()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", nargs="+", help="a name, with any settings after commas, as in go,size=4")
    given = parser.parse_args()
    bundled = json.loads(run(given.program, "games", "--json"))["games"]
    players = {game["name"]: len(game["players"]) for game in bundled}
    lines = []
    for game, *settings in (each.split(",") for each in given.games):
        options = [word for setting in settings for word in ("--set", setting)]
        match = short_match(given.program, game, options, players[game])
        answers = save(given.program, game, options, match, given.folder)
        lines.append(f'  "{game}": {json.dumps(answers)}')
    (given.folder / "answers.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
