#!/usr/bin/env python3
"""Runs check_structure.py on small projects."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().with_name("check_structure.py")
ORDER = "rules/model # first\n\nengine/early.hpp\nengine/compiler/circuit\nengine\ninclude/**\ntests/**\n"
PROJECT = {
    ".ci/include_order.txt": ORDER,
    "rules/model/operations.hpp": "enum class Op {};\nstruct Operation {\n    enum class Kind {};\n};\n",
    "engine/compiler/circuit/gate.hpp": "#include <precept/rules/model/operations.hpp>\nenum class Gate {};\n",
    "engine/early.hpp": "",
    "engine/late.hpp": "#include <vector>\n#include <precept/engine/compiler/circuit/gate.hpp>\n",
    "include/precept/game.hpp": "#include <precept/engine/late.hpp>\n",
    "tests/main.cpp": "#include <precept/game.hpp>\n",
}


class StructureTest(unittest.TestCase):
    def check(self, additions: dict[str, str], *faults: str) -> None:
        """With these files added to the project, the script prints one line that begins with each fault."""
        files = PROJECT | additions
        with tempfile.TemporaryDirectory() as root:
            for name, text in files.items():
                Path(root, name).parent.mkdir(parents=True, exist_ok=True)
                Path(root, name).write_text(text)
            sources = [name for name in files if name.endswith("pp")]
            run = subprocess.run([sys.executable, SCRIPT, *sources], cwd=root, capture_output=True, text=True)
        lines = run.stderr.splitlines()
        self.assertEqual((run.returncode, len(lines)), (1 if faults else 0, len(faults)), run.stderr)
        for line, fault in zip(lines, faults):
            self.assertEqual(line[:len(fault)], fault)

    def test_includes_in_order_pass(self) -> None:
        self.check({})

    def test_a_later_header_is_refused_however_it_is_named(self) -> None:
        for name in ["<precept/engine/late.hpp>", '"precept/engine/late.hpp"', '"../../engine/late.hpp"']:
            self.check({"rules/model/a.hpp": f"\n#include {name}\n"},
                       "rules/model/a.hpp:2: rules/model may not include engine/late.hpp")

    def test_the_engine_may_not_include_the_public_headers(self) -> None:
        self.check({"engine/a.cpp": "#include <precept/game.hpp>\n"},
                   "engine/a.cpp:1: engine may not include include/precept/game.hpp")

    def test_a_file_can_stand_before_its_folder_and_is_then_held_to_its_place(self) -> None:
        self.check({"engine/compiler/circuit/a.cpp": "#include <precept/engine/early.hpp>\n"})
        self.check({"engine/early.hpp": '#include "late.hpp"\n'}, "engine/early.hpp:1: engine/early.hpp may not")

    def test_an_unknown_folder_is_refused(self) -> None:
        self.check({"engine/new/a.hpp": ""}, "engine/new/a.hpp: the folder engine/new is not in")

    def test_a_folder_that_has_gone_is_refused(self) -> None:
        self.check({".ci/include_order.txt": ORDER + "old\n"}, ".ci/include_order.txt: there is no old")

    def test_a_default_is_refused_over_each_enum(self) -> None:
        for label in ["Op::add", "detail::Op::add", "Operation::Kind::term", "Gate::copy"]:
            self.check({"engine/a.cpp": f"switch (f(T{{}})) {{\ncase {label}: {{ break; }}\ndefault: break;\n}}"},
                       "engine/a.cpp:3: a switch over")
        self.check({"engine/a.cpp": "using enum Op;\nswitch (x) { default: case add: break; }"}, "engine/a.cpp:2:")

    def test_a_default_is_allowed_over_other_enums_and_in_tests(self) -> None:
        for label in ["Refusal::Kind::claim", "NoOp::add", "'a'"]:
            self.check({"engine/a.cpp": f"switch (x) {{ case {label}: default: break; }}"})
        self.check({"tests/a.cpp": "switch (x) { case Op::add: default: break; }"})

    def test_a_default_belongs_to_the_innermost_switch(self) -> None:
        self.check({"engine/a.cpp": "switch (x) { case Op::add: switch (y) { case 1: default: break; } }"})
        self.check({"engine/a.cpp": "switch (y) { case 1: switch (x) { case Op::add: break; } default: break; }"})
        self.check({"engine/a.cpp": "switch (x) { case Op::add: switch (y) {}\ndefault: break; }"}, "engine/a.cpp:2:")

    def test_comments_and_literals_are_not_code(self) -> None:
        self.check({"engine/a.cpp": 'switch (x) { case Op::add: f("default:", R"(" default:)"); // default:\n}'})
        self.check({"engine/a.cpp": "switch (x) { case Op::add: /* }\n*/ f(1'000, '}'); default: break; }"},
                   "engine/a.cpp:2:")

    def test_two_types_of_one_name_are_refused_unless_namespaces_part_them(self) -> None:
        def inside(namespace: str, head: str) -> str:
            return f"namespace {namespace}{{\n{head} {{\n}};\n}}  // namespace\n"

        first = {"engine/a.hpp": inside("precept ", "struct Bounds")}
        self.check(first | {"engine/b.hpp": inside("precept ", "class alignas(16) Bounds")},
                   "engine/b.hpp:2: precept::Bounds is also defined in engine/a.hpp")
        self.check(first | {"engine/b.hpp": inside("precept::detail ", "struct Bounds")})
        self.check({"engine/a.cpp": inside("", "struct Bounds"), "engine/b.cpp": inside("", "struct Bounds")})

    def test_a_header_without_enums_is_refused(self) -> None:
        self.check({"rules/model/operations.hpp": ""}, "rules/model/operations.hpp: it declares no enum")


if __name__ == "__main__":
    unittest.main()
