"""The check on the manual must be able to fail."""

import tempfile
import unittest
from pathlib import Path

from check_docs import check_page


def faults(page):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "page.md")
        path.write_text(page, encoding="utf-8")
        return "\n".join(check_page(path, Path(folder)))


def console(text):
    return faults(f"```console\n{text}\n```\n")


def excerpt(text, marker="<!-- from games/frog.hpp -->"):
    return faults(f"Prose.\n\n{marker}\n```cpp\n{text}\n```\n")


class Commands(unittest.TestCase):
    def test_output_must_match_in_full(self):
        self.assertEqual(console("$ seq 2\n1\n2"), "")
        self.assertIn("page.md:1: `seq 2` prints something else", console("$ seq 2\n1\n3"))
        self.assertIn("prints something else", console("$ seq 3\n1\n2"))

    def test_dots_leave_out_lines_or_text(self):
        self.assertEqual(console("$ seq 9\n1\n...\n9\n$ echo in 2 s\nin ... s"), "")
        self.assertIn("prints something else", console("$ seq 9\n1\n...\n8"))
        self.assertIn("prints something else", console("$ echo ..X.\n...."))

    def test_a_silent_command_must_succeed(self):
        self.assertIn("exits with 1", console("$ false"))

    def test_commands_share_a_folder_and_may_be_continued(self):
        self.assertEqual(console("$ echo a \\\n  b > f\n$ cat f\na b"), "")

    def test_a_block_without_a_prompt_is_refused(self):
        self.assertIn("starts with", console("seq 2"))

    def test_a_block_can_be_exempt(self):
        self.assertEqual(faults("<!-- not run: it fails -->\n```console\n$ false\n```\n"), "")


class Excerpts(unittest.TestCase):
    def test_lines_must_be_consecutive_unless_a_gap_is_marked(self):
        self.assertEqual(excerpt("hop,\ncapture,"), "")
        self.assertEqual(excerpt("#pragma once\n// ...\ncapture,"), "")
        self.assertIn("not an excerpt", excerpt("#pragma once\ncapture,"))
        self.assertIn("not an excerpt", excerpt("capture,\n// ...\nhop,"))

    def test_the_source_must_be_named_and_exist(self):
        self.assertIn("needs `<!-- from PATH -->`", excerpt("hop,", marker=""))
        self.assertIn("there is no file", excerpt("hop,", marker="<!-- from games/toad.hpp -->"))


class Links(unittest.TestCase):
    def test_a_link_to_a_file_must_lead_to_one(self):
        self.assertEqual(faults("# Top\n[a](page.md#top) [b](https://example.org/x) `[c](d)`"), "")
        self.assertIn("other.md leads nowhere", faults("[a](other.md)"))

    def test_a_link_to_a_heading_must_lead_to_one(self):
        self.assertEqual(faults("## In C++\n[a](#in-c)"), "")
        self.assertIn("no heading for #on-c", faults("## In C++\n[a](#on-c)"))


if __name__ == "__main__":
    unittest.main()
