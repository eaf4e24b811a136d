import pytest

import precept


def test_an_effort_gives_the_same_move_for_a_position_or_its_match():
    match = precept.Match(precept.Game("connect4"))
    for move in "17171":
        match.play(move)
    assert precept.advise(match, effort=300) == precept.advise(match.position, effort=300) == "1"


def test_a_series_scores_its_entrants_and_keeps_its_games():
    series = precept.play_series(precept.Game("connect4"), ["computer:100", "random"], 4, keep=True)
    assert series.complete and series.wins == [4, 0]
    assert series.scores[0].low < series.scores[0].mean == 1
    assert len(series.matches) == 4
    with pytest.raises(precept.InputError, match="computer:EFFORT"):
        precept.play_series(precept.Game("connect4"), ["person", "random"], 1)


def test_a_study_finds_tic_tac_toe_drawn():
    found = precept.study(precept.Game("tictactoe"), effort=1000, games=12)
    assert (found.games, found.draws.mean, found.length) == (8, 1, 9)
    assert found.endings[0].name == "the board is full"
    assert found.cells[0].chosen == 8
