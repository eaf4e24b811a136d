#!/usr/bin/env python3
"""Builds the C++ reference with Doxygen. Run it in the project's root.

It fails if it lacks a name that docs/reference.md lists under a header, or if a public name has no comment. Each class,
function, concept, constant, enumeration and alias of a namespace needs one, which serves all the overloads of a name.
These need none, since most explain themselves: members, operators, the structs that hold a function's options, and the
tags in `precept::mistake` and `precept::sorts`.
"""

import argparse
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
INCLUDE = re.compile(r"^#include <precept/((?:rules|engine)/.*)>", re.MULTILINE)
EXPLAINS_ITSELF = re.compile(r"::operator\W|Options$|^precept::(mistake|sorts|detail)::")

# clang-format ends a namespace with a comment, unless it holds only one line.
DETAILS = re.compile(r"^(namespace (?:precept::)?detail.* \{)\n(.*\n(?=\}$)|(?s:.*?)^(?=\}  // namespace)).*",
                     re.MULTILINE)
# The details from which public classes inherit, and those of their members that are for users.
BASE = re.compile(r"^(template <.*\nstruct (?:Callable|Letters|Symbol))\b.*\{$((?s:.*?))^\};", re.MULTILINE)
INHERITED = re.compile(r"^ *(?:static )?constexpr \S+ (?:text|operator\(\))\(.*?\)(?: const)?", re.MULTILINE)
# Doxygen 1.9.4 takes `std::hash` for a class that is missing, and cannot read a constraint that follows `&&`.
UNREADABLE = re.compile(r"^struct std::hash<(?s:.*?)^\};|(?<=\) &&\n) *requires[^;\n]*", re.MULTILINE)
# Nor can it find a base's members if one of the base's template arguments has a default.
BASE_ARGUMENTS = re.compile(r"(?<=: detail::spell::Symbol)<[^{]*>")
TRAILING_COMMENT = re.compile(r"([;,]) +// (?!.*NOLINT)")


@dataclass
class Declaration:
    name: str
    place: str
    has_comment: bool


def public_headers() -> list[Path]:
    """The headers in include/precept, and all that they lead to."""
    headers = sorted(Path("include/precept").rglob("*.hpp"))
    for header in headers:
        included = map(Path, INCLUDE.findall(header.read_text(encoding="utf-8")))
        headers.extend(path for path in included if path.exists() and path not in headers)
    return headers


def blanked(text: str) -> str:
    return "\n" * text.count("\n")


def only_bases(namespace: re.Match[str]) -> str:
    """A namespace of details with nothing but what public classes inherit, on its first line."""
    opening, body = namespace.groups()
    bases = "".join(f"{head} {{ {'; '.join(INHERITED.findall(members))}; }};" for head, members in BASE.findall(body))
    kept = f"{opening} {bases} }}".replace("\n", " ") if bases else ""
    return kept + blanked(namespace[0])


def for_doxygen(header: str) -> str:
    """A header without its details, some of whose templates confuse Doxygen. Every line keeps its number."""
    header = DETAILS.sub(only_bases, header)
    for unreadable in UNREADABLE, BASE_ARGUMENTS:
        header = unreadable.sub(lambda match: blanked(match[0]), header)
    return TRAILING_COMMENT.sub(r"\1 ///< ", header)


def run_doxygen(out: Path) -> bool:
    sources = out / "cpp-sources"
    shutil.rmtree(sources, ignore_errors=True)
    for header in public_headers():
        (sources / header).parent.mkdir(parents=True, exist_ok=True)
        (sources / header).write_text(for_doxygen(header.read_text(encoding="utf-8")), encoding="utf-8")
    shutil.copy(HERE / "front.md", sources)
    return subprocess.run(["doxygen", HERE / "Doxyfile"], cwd=sources).returncode == 0


def names_in_the_manual() -> set[str]:
    rows = re.findall(r"^\| `\S+\.hpp` \|(.*?)\|", Path("docs/reference.md").read_text(encoding="utf-8"), re.MULTILINE)
    return {f"precept::{name}" for row in rows for name in re.findall(r"`(\w+)`", row)}


def declaration(name: str, element: ElementTree.Element) -> Declaration:
    location = element.findall("location")[0]
    descriptions = element.findall("briefdescription") + element.findall("detaileddescription")
    return Declaration(name, f"{location.get('file')}:{location.get('line')}",
                       any(text.strip() for each in descriptions for text in each.itertext()))


def declarations(xml: Path) -> Iterator[Declaration]:
    """What the public namespaces declare, as Doxygen read it."""
    def definition(entry: ElementTree.Element) -> ElementTree.Element:
        return ElementTree.parse(xml / f"{entry.get('refid')}.xml").findall("compounddef")[0]

    index = ElementTree.parse(xml / "index.xml").findall("compound")
    namespaces = {entry.findtext("name") for entry in index if entry.get("kind") == "namespace"}
    for entry in index:
        # A specialisation counts as its template.
        name = entry.findtext("name", "").partition("<")[0]
        if name in namespaces:
            for member in definition(entry).iter("memberdef"):
                yield declaration(f"{name}::{member.findtext('name')}", member)
        elif name.rpartition("::")[0] in namespaces:
            yield declaration(name, definition(entry))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path, help="the folder to write to; the first page is cpp/index.html in it")
    out = parser.parse_args().out
    is_clean = run_doxygen(out)
    found = list(declarations(out / "cpp-xml"))
    commented = {each.name for each in found if each.has_comment}
    bare = [each for each in found if each.name not in commented and not EXPLAINS_ITSELF.search(each.name)]
    for each in bare:
        print(f"{each.place}: {each.name} needs a comment that starts with ///", file=sys.stderr)
    missing = names_in_the_manual() - {each.name for each in found}
    for name in sorted(missing):
        print(f"docs/reference.md lists {name}, which the reference lacks", file=sys.stderr)
    return 0 if is_clean and not bare and not missing else 1


if __name__ == "__main__":
    sys.exit(main())
