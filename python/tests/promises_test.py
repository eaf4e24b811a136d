"""The names that programs rely on, and what they stored. Names may be added here, but none may change or leave."""

import dataclasses
import inspect
import pickle
from fractions import Fraction
from operator import attrgetter
from pathlib import Path

import pytest

import precept
from precept import Game, Match

STORED = Path(__file__).parents[2] / "tests" / "promises"

# Those before `*` may be given by position, so their order stays too.
PARAMETERS = {
    "Batch": "game size seed max_plies",
    "Batch.final_position": "self game",
    "Batch.observe": "self position player",
    "Batch.position": "self game",
    "Batch.random_actions": "self",
    "Batch.reset": "self seed",
    "Batch.restart": "self which",
    "Batch.step": "self actions which",
    "Limits": "seconds threads memory",
    "advise": "situation seed limits * effort",
    "count_states": "position depth symmetry limits * checkpoint",
    "count_tree": "root depth limits",
    "equilibrium": "game accuracy limits",
    "expectation": "position accuracy limits",
    "exploit": "strategy limits",
    "find_plan": "task optimal limits * improve",
    "margin": "position limits * checkpoint",
    "perft": "position depth limits",
    "play_series": "start entrants games seed limits * max_plies keep",
    "playouts": "position count seed max_plies limits",
    "prove": "position condition depth limits",
    "prove_never_stuck": "position depth limits",
    "prove_reachable": "position condition depth limits",
    "solve": "position limits * result_only checkpoint",
    "study": "start seed limits * effort games",
    "tree": "root depth",
    "validate": "task plan limits",
}

MEMBERS = {
    "Actions": "name number numbers __len__",
    "Game": "parse bundled with_settings start name title about players settings has_chance has_secrets has_payoffs "
            "rules",
    "Match": "from_json from_fen position history finished winner play undo view to_json to_fen",
    "Move": "name written cells odds apply",
    "Node": "position moves children",
    "Position": "game turn finished is_chance winner payoffs facts values holds legal_moves check play to_json",
    "Strategy": "from_json odds to_json",
    "Task": "parse name",
    "View": "player turn history facts values holds legal_moves",
    "jobs.Equilibrium": "strategy value exploitability",
    "jobs.Expectation": "value bounds best moves",
    "jobs.Exploitation": "payoffs best_responses nash_conv",
    "jobs.Margin": "winner least most best",
    "jobs.Perft": "leaves",
    "jobs.PlanSearch": "steps cost expanded optimal reason",
    "jobs.Playouts": "games plies wins losses draws unfinished",
    "jobs.Proof": "holds moves positions",
    "jobs.Result": "stop complete",
    "jobs.Solution": "winner plies best line",
    "jobs.States": "positions moves finished plies",
    "jobs.TreeTotals": "infinite nodes games wins losses draws plies",
    "jobs.Validation": "valid flaw cost",
    "players.Group": "name games seats",
    "players.Series": "games draws unfinished scores wins payoffs matches",
    "players.Share": "mean low high",
    "players.Study": "effort games seats draws payoffs length lengths branching branching_by_ply openings endings "
                     "actions cells skill",
    "players.Use": "name offered chosen",
}


def assert_takes(function, promised):
    in_order, _, by_name = (part.split() for part in promised.partition("*"))
    parameters = inspect.signature(function).parameters
    positional = [name for name, each in parameters.items() if each.kind == each.POSITIONAL_OR_KEYWORD]
    assert positional[:len(in_order)] == in_order
    assert set(by_name) <= set(parameters)


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_function_keeps_its_parameters(name):
    assert_takes(attrgetter(name)(precept), PARAMETERS[name])


@pytest.mark.parametrize("module, name, promised", [
    ("gymnasium", "Env", "game seat opponent illegal_reward max_plies render_mode"),
    ("gymnasium", "VectorEnv", "game num_envs seat opponent illegal_reward max_plies"),
    ("pettingzoo", "Env", "game max_plies render_mode"),
])
def test_an_environment_keeps_its_parameters(module, name, promised):
    pytest.importorskip(module)
    assert_takes(getattr(pytest.importorskip(f"precept.{module}"), name).__init__, f"self {promised}")


@pytest.mark.parametrize("name", MEMBERS)
def test_a_class_keeps_its_members(name):
    kind = attrgetter(name)(precept)
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    assert set(MEMBERS[name].split()) <= {*dir(kind), *fields}


def test_compiled_methods_keep_their_keywords():
    kuhn = Game("kuhn")
    match = Match.from_json(game=kuhn, text=Match(start=kuhn).to_json(), unchecked=False)
    match.play(moves="1 2")
    saved = precept.Strategy.from_json(game=kuhn, text=(STORED / "release-1.1/kuhn-strategy.json").read_text())
    assert saved.odds(view=match.view(player=0)) == pytest.approx([0.186615, 0.813385])
    assert precept.Strategy(game=kuhn).odds(match.view(0)) == [0.5, 0.5]
    assert match.position.check(move="bet").apply() == match.position.play(moves="bet")
    assert Match.from_fen(game=Game("chess"), text="4k3/8/8/8/8/8/8/4K2R b K -").position.turn == 1

    actions = precept.Actions(game=kuhn)
    assert (actions.name(number=0), actions.number(name="bet")) == ("bet", 0)
    assert actions.numbers(position=match.position) == [[0], [3]]

    domain, problem = STORED / "release-1.0/ferry.pddl", STORED / "release-1.0/crossing.pddl"
    assert precept.Task(domain=domain, problem=problem).name == "crossing"
    assert precept.Task.parse(domain=domain.read_text(), problem=problem.read_text()).name == "crossing"


def test_a_batch_keeps_its_attributes():
    batch = precept.Batch("tictactoe", 2)
    arrays = batch.legal, batch.observations, batch.turn, batch.done, batch.truncated, batch.payoffs
    assert [array.dtype.name for array in arrays] == ["bool", "uint8", "int32", "bool", "bool", "float32"]
    assert (len(batch), batch.game.name, len(batch.actions)) == (2, "tictactoe", 9)
    assert batch.features == ["(mark me ?c)", "(mark me+1 ?c)", "seat"]


def test_errors_keep_their_bases_and_attributes():
    assert issubclass(precept.InputError, ValueError)
    assert all(issubclass(kind, precept.InputError)
               for kind in (precept.IllegalAction, precept.Refused, precept.RulesError))
    with pytest.raises(precept.Refused) as caught:
        Game("tictactoe").start().play("b2 b2")
    assert attrgetter("kind", "move", "number", "condition", "reason", "candidates")(caught.value) == (
        "precondition", "b2", 2, "(not (mark x b2))", "b2 is taken by x", [])
    with pytest.raises(precept.IllegalAction) as caught:
        precept.Batch("tictactoe", 2).step([0, 9])
    assert caught.value.game == 1


def test_a_pickle_of_release_1_1_loads():
    game, match, position, move = pickle.loads((STORED / "release-1.1/pig.pickle").read_bytes())
    assert (game.name, game.settings) == ("pig", {"target": 10})
    assert [each.name for each in match.history] == ["roll", "4", "roll"]
    assert position == match.position and position.values()[("total",)] == 4
    assert (move.name, move.odds) == ("6", Fraction(1, 6))
