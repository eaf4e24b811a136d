import copy
import pickle
import re
from fractions import Fraction
from pathlib import Path
from xml.dom import minidom

import pytest

import precept
from precept import Game, Match, _core

ROOT = Path(__file__).resolve().parents[2]


def test_a_game_comes_from_a_name_a_path_or_text():
    path = ROOT / "games" / "hex.pddl"
    assert Game("hex", size=3) == Game(path, size=3) == Game.parse(path.read_text(), size=3) != Game("hex")
    assert Game("connect4").with_settings(width=5).settings == {"width": 5, "height": 6}
    assert Game("kuhn", players=3).players == ["first", "second", "third"]


def test_the_version_is_the_one_that_the_wheel_is_made_with():
    assert f'\nversion = "{precept.__version__}"\n' in (ROOT / "pyproject.toml").read_text()


def test_bad_input_raises_an_error_that_names_the_cause():
    with pytest.raises(precept.InputError, match="connect4"):
        Game("conect4")
    with pytest.raises(ValueError, match="rules:1:"):
        Game.parse("(define (game g) (:players a) (:end (nothing) (draw)))")
    with pytest.raises(precept.InputError, match="width"):
        Game("connect4", widht=5)
    with pytest.raises(precept.InputError, match="cannot be 10000000000"):
        Game("connect4", width=10**10)
    with pytest.raises(precept.RulesError):
        Game(ROOT / "tests/native/troubled.pddl").start().play("up up up up")


def test_a_position_has_facts_and_moves():
    position = Game("tictactoe").start().play("b2 a1")
    assert position.holds("mark", "x", "b2")
    assert position.facts() == [("mark", "x", "b2"), ("mark", "o", "a1")]
    assert len(position.legal_moves()) == 7
    assert position.check("c3").apply() == position.play("c3")
    assert Game("nim").start().values()["size", "2"] == 3
    assert Game("ur").start().check("2").odds == Fraction(3, 8)
    won = position.play("b1 a2 b3")
    assert (won.finished, won.winner, won.payoffs) == (True, 0, [1, -1])


def test_a_refusal_says_why():
    with pytest.raises(precept.Refused) as caught:
        Game("chess").start().play("1. e4 e5 2. Bh6")
    refusal = pickle.loads(pickle.dumps(caught.value))
    assert refusal.reason == "the path is blocked: d2 is taken by white"
    assert (refusal.kind, refusal.move, refusal.number) == ("precondition", "Bh6", 3)


def test_a_match_has_match_rules_and_views():
    match = Match(Game("chess"))
    match.play("f3 e5 g4 Qh4#")
    assert match.winner == 1 and match.history[-1].written == "Qh4#"
    assert match.undo() and not match.finished
    assert Match.from_fen(Game("chess"), match.to_fen()).position == match.position

    poker = Match(Game("kuhn"))
    poker.play("3 1 check")
    assert poker.view(1).history == ["?", "1", "check"]
    assert poker.view(1).values() == {("card", "second"): 1}


@pytest.mark.parametrize("name", Game.bundled())
def test_positions_are_pickled_and_drawn(name):
    move = Game(name).start().legal_moves()[0]
    position = move.apply()
    assert pickle.loads(pickle.dumps((position, move))) == (position, move)
    assert {copy.deepcopy(position): 1}[position] == 1
    assert minidom.parseString(f"<div>{position._repr_html_()}</div>").firstChild.childNodes


def test_a_pickle_holds_its_rules_and_settings(tmp_path):
    (tmp_path / "base.pddl").write_text((ROOT / "docs/tutorial/domineering.pddl").read_text())
    (tmp_path / "small.pddl").write_text('(define (game small) (:extends "base.pddl"))')
    position = Game(tmp_path / "small.pddl", size=3).start().play("a1a2")
    pickled = pickle.dumps(position)
    (tmp_path / "base.pddl").unlink()
    assert pickle.loads(pickled) == position


def test_a_drawing_shows_the_pieces_and_escapes_their_text():
    assert Game("tictactoe").start().play("b2")._repr_html_().count("<circle") == 1
    assert "<i>" not in Game(ROOT / "tests/browser/markup.pddl").start().legal_moves()[0].apply()._repr_html_()


def test_the_stubs_declare_all_that_the_engine_defines():
    stubs = (ROOT / "python/precept/_core.pyi").read_text()
    declared = {(found[1], name) for found in re.finditer(r"^class (\w+):((?:\n    .*)+)", stubs, re.MULTILINE)
                for name in re.findall(r"def ([a-z]\w*)", found[2])}
    defined = {(name, member) for name, value in vars(_core).items() if isinstance(value, type)
               for member in vars(value) if not member.startswith("_")}
    assert declared == defined
    assert set(re.findall(r"^def (\w+)", stubs, re.MULTILINE)) == {name for name in vars(_core) if name[0].islower()}
