import pytest

import boardkit as bk
from boardkit.examples import TicTacToe
from tests.helpers import played, random_match

COTTAGE = bk.Alf(board="cottage")


@pytest.mark.parametrize("seat", [0, 1])
def test_luck_and_mistakes_add_up_to_the_result(seat):
    match = random_match(COTTAGE, 4, 500)
    review = bk.review(match, seat)
    total = review.start + review.luck + review.own_mistakes + review.others_mistakes
    assert review.exact and total == pytest.approx(int(match.state.winner == seat), abs=1e-5)
    assert review.own_mistakes < 0 < review.others_mistakes


def test_best_play_makes_no_mistake():
    solution = bk.solve(COTTAGE)
    review = bk.review(random_match(COTTAGE, 4, 500, solution.bot), solution=solution)
    assert {swing.mistake for swing in review.swings} == {0}


def test_with_no_dice_there_is_no_luck_and_the_losing_move_is_found():
    review = bk.review(played(TicTacToe(), "b2", "b1", "a1", "c3", "a3", "a2", "c1"))
    assert review.luck == 0
    assert [(swing.number, swing.mistake) for swing in review.swings if swing.mistake] == [(2, 0.5)]
    assert "A draw counts as half a win" in repr(review)
    assert "Step 2: Player 2 played O@b1" in repr(review)


def test_with_no_exact_solution_it_says_that_it_estimates():
    review = bk.review(random_match(bk.AlphaOmega("CAT", 3), 1, 6))
    assert not review.exact and "an estimate" in repr(review)
    assert "estimate" in bk.plot.review(review).layout.title.text


def test_throwing_a_draw_away_is_a_mistake():
    match = played(TicTacToe(), "b2", "b1", "a1", "c3", "a3", "a2", "c1")
    assert bk.review(match, seat=1).own_mistakes == -0.5


def test_a_player_alone_is_coached_in_turns():
    table = bk.Table(played(bk.Alf(1, "cottage"), (3, 6), "6-9", "0-6", (3, 6)), overlay="coach")
    assert "turns to expect" in table._view["regions"]["side"]
    assert "with the 6, 1.0" in table._view["spoken"]["12"]
