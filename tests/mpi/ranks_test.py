"""Runs the program under mpirun on this machine, over shared memory and loopback only."""

import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PRECEPT = os.environ["PRECEPT"]


def mpirun(ranks, *command):
    return [os.environ["MPIRUN"], "--allow-run-as-root", "--oversubscribe", "--bind-to", "none",
            "--mca", "plm", "isolated", "--mca", "pml", "ob1", "--mca", "btl", "self,vader",
            "--mca", "oob_tcp_if_include", "lo", "--mca", "mpi_yield_when_idle", "1", "-n", str(ranks), *command]


def run(command):
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)


def answer(finished):
    return {key: value for key, value in json.loads(finished.stdout).items() if key != "seconds"}


def resident_megabytes(process):
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


class Ranks(unittest.TestCase):
    def test_answers_are_those_of_one_process(self):
        for job in ("perft frog 14 --divide", "playouts connect4 50000 --seed 7", "states tictactoe --symmetry",
                    "states connect4 --set width=4 --set height=4", "states chess --depth 4"):
            command = [PRECEPT, *job.split(), "--json"]
            expected = answer(run(command))
            for ranks in (1, 2, 3):
                with self.subTest(job=job, ranks=ranks):
                    finished = run(mpirun(ranks, *command))
                    self.assertEqual(finished.returncode, 0, finished.stderr)
                    self.assertEqual(answer(finished), expected)

    def test_ranks_share_a_search(self):
        command = [PRECEPT, *"solve connect4 --set width=5 --set height=5 --json".split()]
        expected = answer(run(command))
        shared = answer(run(mpirun(2, *command)))
        for key in ("winner", "plies", "best", "complete"):
            self.assertEqual(shared[key], expected[key])

    def test_ranks_hold_together_what_one_cannot(self):
        command = [PRECEPT, *"states connect4 --depth 12 --memory 120M --threads 1 --json".split()]
        self.assertEqual(run(command).returncode, 3)
        self.assertEqual(answer(run(mpirun(3, *command)))["plies"][12], 12_236_101)

    def test_the_thread_level_that_mpi_provides_is_respected(self) -> None:
        for level, caller, expected in (("single", "main", "threads: 1"), ("funneled", "main", "threads: 2"),
                                        ("funneled", "other", "only the thread that started MPI may call it"),
                                        ("serialized", "other", "threads: 2")):
            with self.subTest(level=level, caller=caller):
                finished = run(mpirun(2, os.environ["THREAD_LEVEL"], level, caller))
                self.assertEqual(finished.returncode, 0, finished.stderr)
                self.assertEqual(finished.stdout.count(expected), 2, finished.stdout)

    def test_a_limit_gives_an_incomplete_answer(self):
        finished = run(mpirun(2, PRECEPT, "states", "connect4", "--time", "2", "--json"))
        self.assertEqual(finished.returncode, 3)
        self.assertEqual(answer(finished)["stopped"], "time")

    def test_a_rank_that_dies_fails_the_job_and_no_count_is_printed(self):
        with tempfile.TemporaryDirectory() as folder:
            script = 'echo $$ > "$1/$OMPI_COMM_WORLD_RANK"; exec "$0" states connect4 --time 60 --json'
            job = subprocess.Popen(mpirun(3, "sh", "-c", script, PRECEPT, folder), text=True,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            noted = Path(folder, "1")
            while not (noted.exists() and noted.read_text() and resident_megabytes(int(noted.read_text())) > 50):
                self.assertIsNone(job.poll())
                time.sleep(0.05)
            os.kill(int(noted.read_text()), signal.SIGKILL)
            out, _ = job.communicate(timeout=60)
        self.assertNotEqual(job.returncode, 0)
        self.assertNotIn("positions", out)

    def test_an_error_in_the_rules_ends_every_rank(self):
        with tempfile.TemporaryDirectory() as folder:
            rules = Path(folder, "overflow.pddl")
            rules.write_text("(define (game overflow) (:players p) (:functions (n) - (range 0 9))"
                             " (:action tick :effect (increase (n) 1)))")
            finished = run(mpirun(3, PRECEPT, "states", str(rules), "--json"))
        self.assertEqual(finished.returncode, 2)
        self.assertIn("range", finished.stderr)
        self.assertNotIn("positions", finished.stdout)


if __name__ == "__main__":
    unittest.main()
