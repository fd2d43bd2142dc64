from random import Random

import pytest

import boardkit as bk
from boardkit.examples import ChutesAndLadders, Pig, TicTacToe
from tests.helpers import play, random_game, random_match, rolled
from tests.variants import SOLVED

bots = bk.bots
QUICK = [bots.greedy, bots.Search(positions=200), bots.TreeSearch(30)]
GAMES = [
    *(kind(players=n) for kind in (bk.Alf, bk.AlphaOmega) for n in (1, 2, 3, 4)),
    *(SOLVED["Doubles"](), Pig(players=3), TicTacToe(), ChutesAndLadders()),
]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_bot_plays_every_game_and_repeats_itself_for_a_seed(game):
    for bot in (bots.random, *QUICK):
        one, other = (random_match(game, 1, 9, bot) for _ in range(2))
        assert one.steps == other.steps and len(one.steps) > 4


@pytest.mark.parametrize("bot", [*QUICK, bots.Search(2)], ids=repr)
def test_a_bot_takes_the_quickest_win(bot):
    alf, noughts = bk.Alf(), TicTacToe()
    fork = play(noughts, "a1", "b1", "a2", "c2")  # b2 wins too, but later
    for seed in range(5):
        assert (
            str(bot(alf, rolled(alf, (3, 4), alfs=(33, 0)), Random(seed)))
            == "alf 33-36 (forward 3)"
        )
        assert bot(noughts, fork, Random(seed)).target == "a3"


def test_ties_are_broken_by_the_generator():
    game = TicTacToe()
    assert len({bots.greedy(game, game.start(), Random(seed)) for seed in range(30)}) > 5


def minimax(game, state, seat):
    if game.is_over(state):
        return {None: 0, seat: 1}.get(game.winner(state), -1)
    values = [minimax(game, game.play(state, move), seat) for move in game.moves(state)]
    return max(values) if state.player == seat else min(values)


@pytest.mark.parametrize("seed", range(5))
def test_alpha_beta_gives_the_values_of_plain_minimax(seed):
    game = TicTacToe()
    for state, *_ in list(random_game(game, seed))[3:]:
        values = bots.Search(9).values(game, state)
        wanted = {m: minimax(game, game.play(state, m), state.player) for m in game.moves(state)}
        assert values == pytest.approx(wanted, abs=0.002)


def test_search_averages_over_the_dice():
    class Bet(bk.Game):
        def start(self):
            return bk.State(faces=0)

        def candidates(self, state):
            return [bk.Move(name="2"), bk.Move(name="5")]

        def after_move(self, state, move):
            return state.replace(faces=int(move.name))

        def chances(self, state):
            return bk.dice(1) if state.faces else {}

        def after_roll(self, state, roll):
            return state.replace(winner=int(roll[0] > state.faces))

    assert list(bots.search.values(Bet(), Bet().start()).values()) == pytest.approx(
        [-1 / 3, 2 / 3], abs=0.001
    )
    assert bots.mcts(Bet(), Bet().start(), Random(0)).name == "5"


def test_tree_search_blocks_a_line():
    game = TicTacToe()
    assert bots.mcts(game, play(game, "a1", "b2", "a2"), Random(0)).target == "a3"


def test_greedy_wins_at_least_95_in_100_against_random():
    results = bk.simulate(bk.AlphaOmega(), [bots.greedy, bots.random], 100, swap_seats=True)
    assert results.wins_by_bot["greedy"] >= 95


def test_search_beats_greedy_by_more_than_luck():
    results = bk.simulate(bk.AlphaOmega(), [bots.search, bots.greedy], 8, swap_seats=True)
    assert results.interval("search")[0] > 0.5


def test_a_bots_reasons_are_drawn_on_the_board():
    game = TicTacToe()
    state = play(game, "a1", "b1", "a2", "c2")
    assert ">1.00<" in bk.draw(game, state, moves=bots.search.values(game, state)).svg
