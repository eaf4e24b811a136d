#!/usr/bin/env python3
"""Holds pages of the manual to the product.

A `console` block is run, and must print what it shows. In its output, `...` on a line of its own stands for any
lines, and elsewhere for any text. A command that shows no output must succeed. A page's commands run in order in one
scratch folder, which has links to the project's folders, with `precept` on the path.

A `cpp` or `lisp` block must be an excerpt of the file that the line above names, as `<!-- from PATH -->`, and any
other block may be. Indentation and blank lines are ignored, and a line `// ...` or `; ...` stands for any lines.

`<!-- not run: REASON -->` on the line above exempts a block. A link must lead to its file and its heading.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LINKED_FOLDERS = ("bench", "docs", "games", "tests")
SECONDS_FOR_A_COMMAND = 300
FENCE = re.compile(r"^(?:(<!--[^\n]*-->)\n+)? *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    line: int
    marker: str
    language: str
    lines: list[str]


def blocks(page: str) -> Iterator[Block]:
    for found in FENCE.finditer(page):
        yield Block(page.count("\n", 0, found.start(2)) + 1, found[1] or "", found[2], found[3].splitlines())


def fits(shown: list[str], actual: list[str], gaps: set[str], same: Callable[[str, str], bool]) -> bool:
    """Whether `shown` accounts for all of `actual`, where a line in `gaps` stands for any number of lines."""
    reached = {0}
    for line in shown:
        if line.strip() in gaps:
            reached = set(range(min(reached), len(actual) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(actual) and same(line, actual[at])}
        if not reached:
            return False
    return len(actual) in reached


def output_fits(shown: list[str], printed: str) -> bool:
    def same(line: str, actual: str) -> bool:
        # Only a run of exactly three dots stands for any text. A longer run may be a row of a board.
        pieces = re.split(r"(?<!\.)\.\.\.(?!\.)", line.rstrip())
        return re.fullmatch(".*".join(map(re.escape, pieces)), actual.rstrip()) is not None

    return fits("\n".join(shown).rstrip().splitlines(), printed.rstrip().splitlines(), {"..."}, same)


def is_excerpt(shown: list[str], source: str) -> bool:
    def bare(lines: list[str]) -> list[str]:
        return [line.strip() for line in lines if line.strip()]

    return fits(["; ...", *bare(shown), "; ..."], bare(source.splitlines()), {"// ...", "; ..."}, str.__eq__)


def commands(lines: list[str]) -> list[tuple[str, list[str]]]:
    """Each command of a console block, with the output shown under it."""
    found: list[tuple[str, list[str]]] = []
    for line in lines:
        if found and found[-1][0].endswith("\\"):
            found[-1] = (found[-1][0] + "\n" + line, [])
        elif line.startswith("$ "):
            found.append((line[2:], []))
        elif found:
            found[-1][1].append(line)
    return found


def check_console(block: Block, scratch: Path) -> Iterator[str]:
    if not block.lines or not block.lines[0].startswith("$ "):
        yield "a console block starts with `$ `"
    environment = {**os.environ, "PATH": f"{scratch / 'build'}{os.pathsep}{os.environ['PATH']}", "LC_ALL": "C.UTF-8"}
    for command, shown in commands(block.lines):
        done = subprocess.run(["bash", "-c", command], cwd=scratch, env=environment, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace",
                              timeout=SECONDS_FOR_A_COMMAND)
        if not any(shown):
            if done.returncode != 0:
                yield f"`{command}` exits with {done.returncode}:\n{done.stdout}"
        elif not output_fits(shown, done.stdout):
            yield f"`{command}` prints something else:\n{done.stdout}"


def check_excerpt(block: Block) -> Iterator[str]:
    named = re.fullmatch(r"<!-- from (\S+) -->", block.marker)
    if not named:
        yield f"a {block.language} block needs `<!-- from PATH -->` on the line above"
    elif not (ROOT / named[1]).is_file():
        yield f"there is no file {named[1]}"
    elif not is_excerpt(block.lines, (ROOT / named[1]).read_text(encoding="utf-8")):
        yield f"this is not an excerpt of {named[1]}"


def anchors_in(page: Path) -> set[str]:
    """What GitHub makes of each heading."""
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links(page: Path, text: str) -> Iterator[str]:
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", text))
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)", prose):
        target = page.parent / name if name else page
        if not target.exists():
            yield f"{page}: the link to {name} leads nowhere"
        elif anchor and anchor not in anchors_in(target):
            yield f"{page}: {target.name} has no heading for #{anchor}"


def check_page(page: Path, build: Path) -> Iterator[str]:
    text = page.read_text(encoding="utf-8")
    yield from check_links(page, text)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        (scratch / "build").symlink_to(build.resolve())
        for name in LINKED_FOLDERS:
            (scratch / name).symlink_to(ROOT / name)
        for block in blocks(text):
            is_checked = block.language in ("console", "cpp", "lisp") or block.marker.startswith("<!-- from ")
            if block.marker.startswith("<!-- not run: ") or not is_checked:
                continue
            faults = check_console(block, scratch) if block.language == "console" else check_excerpt(block)
            yield from (f"{page}:{block.line}: {fault}" for fault in faults)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder that holds the program")
    parser.add_argument("pages", type=Path, nargs="+", help="Markdown files")
    arguments = parser.parse_args()
    faults = [fault for page in arguments.pages for fault in check_page(page, arguments.build)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
