"""Compiles one mistake of a source file, and checks the compiler's answer. See harness.cmake."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path


def comments_of(source: str, mistake: str) -> list[str]:
    """The comments in a mistake's blocks, which say what is expected of its error."""
    blocks = re.findall(rf"^#ifdef WRONG_{mistake}\b(.*?)^#(?:else|endif)", source, re.DOTALL | re.MULTILINE)
    return [text.strip() for block in blocks for text in re.findall(r"// (.*)", block)]


def message_of(output: str) -> str:
    """The compiler's own words, without the source that it quotes, and with a message in pieces joined up."""
    words = "\n".join(line for line in output.splitlines() if not re.match(r" *\d* \|", line))
    return re.sub(r'"\}, (?:precept::)?Literal<\d+>\{"', " ", words).replace("\\'", "'")


def faults(status: int, output: str, comments: list[str], max_lines: int) -> list[str]:
    """What is wrong with the answer to a mistake."""
    if status == 0:
        return ["it compiled"]
    message = message_of(output)
    expected = [comment.removeprefix("says: ") for comment in comments if comment.startswith("says: ")]
    found = [f"it does not say: {text}" for text in expected if text not in message]
    if not expected:
        found.append("the mistake has no `// says:` line")
    # g++ gives its reason why a concept is false as an error of its own.
    errors = len(re.findall(r"\berror: ", message)) - len(re.findall(r"(?:note:|•) constraints not satisfied", message))
    if errors not in ((1, 2) if "may be said twice" in comments else (1,)):
        found.append(f"there are {errors} errors, not one")
    if (lines := len(output.splitlines())) > max_lines:
        found.append(f"it has {lines} lines, more than {max_lines}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, required=True, help="how long the error may be")
    parser.add_argument("source", type=Path)
    parser.add_argument("mistake", help="its name, or `twins` for none")
    parser.add_argument("compiler", nargs="+", help="the compiler and its options")
    given = parser.parse_args()

    is_twin = given.mistake == "twins"
    option = "-Werror" if is_twin else f"-DWRONG_{given.mistake}"
    command = [*given.compiler, "-fsyntax-only", option, str(given.source)]
    run = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"}, check=False)
    print(run.stderr, end="")
    if is_twin:
        return run.returncode
    found = faults(run.returncode, run.stderr, comments_of(given.source.read_text(), given.mistake), given.lines)
    for fault in found:
        print(f"FAILED: {fault}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
