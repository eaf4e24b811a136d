#!/usr/bin/env python3
"""Checks three things about C++ files that the compiler cannot. Run it in the project's root.

Includes run one way, in the order of .ci/include_order.txt.

Outside tests/, no switch over operations or gates has a `default`, so that a new one stops the build wherever it needs
a case.

No two files outside tests/ define types of one name in one namespace. The linker would silently mix their code up.
"""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ORDER = Path(".ci/include_order.txt")
ENUM_HEADERS = [Path("rules/model/operations.hpp"), Path("engine/compiler/circuit/gate.hpp")]

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)', re.MULTILINE)
NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?\*/
      | \bR"(?P<delimiter>[^(\s]*)\(.*?\)(?P=delimiter)"
      | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
      | \b\d[\w']*  # a number, whose separators must not be taken for quotes
    """,
    re.VERBOSE | re.DOTALL,
)
SWITCH_TOKEN = re.compile(r"[{}()]|\bswitch\b|\bdefault\s*:|\bcase\s+(?P<label>(?:::)?\w+(?:::\w+)*)")
ENUM_OR_STRUCT = re.compile(r"^struct (?P<struct>\w+)|^(?P<indent> *)enum (?:class )?(?P<enum>\w+)", re.MULTILINE)
NAMESPACE_OR_TYPE = re.compile(
    r"""^namespace\ ?(?P<namespace>[\w:]*)\ \{$ | ^(?P<end>\}\ \ //\ namespace)
      | ^(?:struct|class|enum\ class)\ (?:alignas\(\w+\)\ |\[\[\w+\]\]\ )?(?P<type>\w+)(?:\ final)?\ [:{]
    """,
    re.VERBOSE | re.MULTILINE,
)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def code_of(text: str) -> str:
    """The text without its comments and literals, with everything else on the same line as before."""
    return NOT_CODE.sub(lambda match: " " + "\n" * match[0].count("\n"), text)


def read_order() -> list[str]:
    lines = (line.partition("#")[0].strip() for line in ORDER.read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line]


def place_of(file: Path, order: list[str]) -> str | None:
    """The line of the order that describes a file most closely."""
    candidates = [str(file), str(file.parent), *(f"{folder}/**" for folder in file.parents)]
    return next((candidate for candidate in candidates if candidate in order), None)


def resolve(name: str, quoted: bool, includer: Path) -> Path | None:
    """The project's file that an include names, if there is one."""
    candidates = [folder / name for folder in includer.parents] if quoted else []
    if name.startswith("precept/"):
        candidates += [Path("include", name), Path(name.removeprefix("precept/"))]
    return next((Path(os.path.normpath(path)) for path in candidates if path.is_file()), None)


def include_faults(file: Path, text: str, order: list[str]) -> Iterator[str]:
    place = place_of(file, order)
    if place is None:
        yield f"{file}: the folder {file.parent} is not in {ORDER}"
        return
    for match in INCLUDE.finditer(text):
        header = resolve(match[2], match[1] == '"', file)
        if header is None:
            continue
        where = f"{file}:{line_at(text, match.start())}"
        header_place = place_of(header, order)
        if header_place is None:
            yield f"{where}: the folder of {header} is not in {ORDER}"
        elif order.index(header_place) > order.index(place):
            yield f"{where}: {place} may not include {header}, because {header_place} comes later in {ORDER}"


def enums_in(text: str) -> Iterator[str]:
    """The enums that a header declares. One in a struct is named with it, since `Kind` alone could be anyone's."""
    struct = ""
    for match in ENUM_OR_STRUCT.finditer(code_of(text)):
        if match["struct"]:
            struct = match["struct"]
        else:
            yield f"{struct}::{match['enum']}" if match["indent"] else match["enum"]


@dataclass
class Switch:
    depth: int  # how many brackets are open around it
    enum: str | None = None
    default_line: int | None = None


def default_faults(file: Path, text: str, enums: list[str]) -> Iterator[str]:
    code = code_of(text)

    def among_enums(name: str) -> str | None:
        return next((enum for enum in enums if f"::{name}".endswith(f"::{enum}")), None)

    # After `using enum`, a label does not name its enum.
    in_scope = next(filter(None, map(among_enums, re.findall(r"\busing\s+enum\s+([\w:]+)", code))), None)
    switches: list[Switch] = []
    depth = 0
    for match in SWITCH_TOKEN.finditer(code):
        token = match[0]
        if token == "switch":
            switches.append(Switch(depth))
        elif token in ("{", "("):
            depth += 1
        elif token in ("}", ")"):
            depth -= 1
            if token == "}" and switches and switches[-1].depth == depth:
                ended = switches.pop()
                if ended.enum and ended.default_line:
                    yield f"{file}:{ended.default_line}: a switch over {ended.enum} must list its cases, not `default`"
        elif switches and match["label"]:
            scope = match["label"].rpartition("::")[0]
            switches[-1].enum = switches[-1].enum or (among_enums(scope) if scope else in_scope)
        elif switches:
            switches[-1].default_line = line_at(code, match.start())


def twin_faults(file: Path, text: str, homes: dict[str, Path]) -> Iterator[str]:
    """`homes` has the file of each type seen so far. This relies on the layout that clang-format gives."""
    namespaces: list[str] = []
    for match in NAMESPACE_OR_TYPE.finditer(text):
        if match["namespace"] is not None:
            namespaces.append(match["namespace"])
        elif match["end"]:
            del namespaces[-1:]
        elif all(namespaces):
            name = "::".join([*namespaces, match["type"]])
            if homes.setdefault(name, file) != file:
                yield f"{file}:{line_at(text, match.start())}: {name} is also defined in {homes[name]}"


def faults_in(files: list[Path]) -> Iterator[str]:
    order = read_order()
    for place in order:
        if not Path(place.removesuffix("/**")).exists():
            yield f"{ORDER}: there is no {place}"
    enums: list[str] = []
    for header in ENUM_HEADERS:
        declared = list(enums_in(header.read_text(encoding="utf-8")))
        if not declared:
            yield f"{header}: it declares no enum, so switches cannot be checked"
        enums += declared
    homes: dict[str, Path] = {}
    for file in files:
        text = file.read_text(encoding="utf-8")
        yield from include_faults(file, text, order)
        if file.parts[0] != "tests":
            yield from default_faults(file, text, enums)
            yield from twin_faults(file, text, homes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="the files to check, by their paths from the root")
    try:
        faults = list(faults_in(parser.parse_args().files))
    except OSError as error:
        parser.error(f"cannot read {error.filename}: {error.strerror}")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
