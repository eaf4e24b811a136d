#!/usr/bin/env python3
"""Builds the C++ reference with Doxygen, and fails if a public name has no comment. Run it in the project's root.

Each class, function, concept, constant, enumeration and alias of a namespace needs a comment. One comment serves all
the overloads of a name. These need none, since most explain themselves: members, operators, the structs that hold a
function's options, and the tags in `precept::mistake` and `precept::sorts`.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).parent
INCLUDE = re.compile(r"^#include <precept/((?:rules|engine)/.*)>", re.MULTILINE)
EXPLAINS_ITSELF = re.compile(r"::operator\W|Options$|^precept::(mistake::|sorts::)")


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


def run_doxygen(out: Path) -> bool:
    out.mkdir(parents=True, exist_ok=True)
    inputs = " ".join(f'"{path}"' for path in [HERE / "front.md", *public_headers()])
    settings = f'@INCLUDE = "{HERE / "Doxyfile"}"\nINPUT = {inputs}\nOUTPUT_DIRECTORY = "{out}"\n'
    return subprocess.run(["doxygen", "-"], input=settings, text=True).returncode == 0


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
    return 0 if is_clean and commented and not bare else 1


if __name__ == "__main__":
    sys.exit(main())
