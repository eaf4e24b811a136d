import signal
import threading
from pathlib import Path

import pytest

import precept
from precept import Game, Limits

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"


def test_trees_are_walked_and_counted():
    start = precept.Game("tictactoe").start()
    assert precept.count_tree(start).games == 255_168
    assert precept.count_states(start).positions == 5_478
    assert precept.prove(start, "(not (and (line x) (line o)))").holds
    assert precept.solve(start.play("a1")).best == ["b2"]
    assert precept.prove_reachable(start, "(mark x b2)").moves == ["b2"]
    assert len(precept.prove_never_stuck(start).moves) == 9
    assert sum(1 for _ in precept.tree(start, depth=2)) == 1 + 9 + 72
    assert precept.perft(start, 3).leaves == 504
    assert precept.playouts(start, 100).games == 100
    assert precept.count_tree(Game("frog", width=3, height=3).start(), depth=80).nodes > 2**64


def test_a_solve_gives_the_result_alone_or_the_margin_and_is_saved(tmp_path):
    start = Game("reversi", size=4).start()
    found = precept.solve(start, result_only=True, checkpoint=tmp_path / "job")
    assert (found.winner, found.plies, len(found.best)) == (1, None, 1)
    assert precept.margin(start).most == 8
    with pytest.raises(precept.InputError, match="another command"):
        precept.count_states(start, checkpoint=tmp_path / "job")


def test_games_with_chance_and_secrets_are_solved():
    assert precept.expectation(Game("pig", target=20).start()).value == pytest.approx(0.231118, abs=2e-6)
    found = precept.equilibrium(Game("kuhn"))
    assert found.value == pytest.approx(-1 / 18, abs=1e-3)
    assert precept.exploit(precept.Strategy.from_json(Game("kuhn"), found.strategy.to_json())).nash_conv < 1e-3
    match = precept.Match(Game("monty-hall"))
    match.play("hide1 1 open3")
    assert precept.advise(match.view(0)) == "switch"
    with pytest.raises(precept.InputError, match="chance"):
        precept.solve(Game("pig").start())


def test_plans_are_found_and_validated():
    task = precept.Task(EXAMPLES / "ferry.pddl", EXAMPLES / "crossing.pddl")
    steps = precept.find_plan(task, optimal=True).steps
    assert precept.validate(task, steps).valid
    assert "goal" in precept.validate(task, steps[:-1]).flaw
    puzzle = Game("puzzle8").start()
    assert puzzle.play(" ".join(precept.find_plan(puzzle).steps)).winner == 0


def test_a_numeric_plan_is_improved_and_an_obstacle_is_named():
    task = precept.Task(EXAMPLES / "rover.pddl", EXAMPLES / "survey.pddl")
    best = precept.find_plan(task, improve=True)
    assert best.optimal and best.cost == precept.validate(task, best.steps).cost == 6.2
    stuck = precept.Task.parse("(define (domain d) (:predicates (p)))", "(define (problem q) (:domain d) (:goal (p)))")
    assert "no action can add (p)" in precept.find_plan(stuck).reason


def test_a_limit_stops_a_job():
    stopped = precept.perft(Game("chess").start(), 12, Limits(seconds=0.05))
    assert stopped.stop == "time" and not stopped.complete
    with pytest.raises(precept.InputError, match="negative"):
        Limits(threads=-1)


def test_other_threads_run_during_a_job_and_ctrl_c_stops_it():
    # The timer needs the interpreter's lock, and nothing else would end the job.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        precept.perft(Game("chess").start(), 12)
    signal.signal(signal.SIGINT, previous)
