"""What holds in every random game, also on boards that were renamed or edited."""

from random import Random

import networkx as nx
import pytest

import boardkit as bk
from tests.helpers import next_steps, play, python, random_game, renamed, shaken

SEEDS = range(12)
NAMES = [lambda space: f"room {space}", lambda space: (str(space), 1)]


def alf(seed):
    game = bk.Alf(1 + seed % 4, ["house", "cottage"][seed // 4 % 2])
    if seed % 3 == 1:
        game = bk.Alf(game.players, renamed(game, NAMES[seed % 2]))
    return shaken(game, seed, ["forward", "back"]) if seed % 3 else game


def alphaomega(seed):
    game = bk.AlphaOmega("TOAST", 1 + seed % 4, ["classic", "pocket"][seed // 4 % 2])
    if seed % 3 == 1:
        game = bk.AlphaOmega("TOAST", game.players, renamed(game, NAMES[seed % 2]))
    return shaken(game, seed, "+o", 30) if seed % 3 else game


@pytest.mark.parametrize("seed", SEEDS)
def test_mrs_ochmonek_is_never_on_a_safe_space(seed):
    game = alf(seed)
    for *_, state in random_game(game, seed, 600):
        assert game.board.nodes[state.ochmonek]["role"] not in ("start", "family")


@pytest.mark.parametrize("seed", SEEDS)
def test_no_two_alphaomega_pieces_share_a_field(seed):
    for *_, state in random_game(alphaomega(seed), seed, 600):
        fields = [field for own in state.pieces for field in own if field is not None]
        assert len(fields) == len(set(fields))


@pytest.mark.parametrize("make", [alf, alphaomega])
@pytest.mark.parametrize("seed", SEEDS)
def test_moves_and_why_not_agree(make, seed):
    game, rng = make(seed), Random(seed)
    for state, *_ in random_game(game, seed, 50):
        if not (legal := game.moves(state)):
            continue
        for move in legal:
            assert game.why_not(state, move) is None
            assert game.play(state, str(move)) == game.play(state, move)
        for move in game.candidates(state):
            assert (game.why_not(state, move) is None) == (move in legal)
        piece = rng.choice(list(game.pieces(state)))
        for target in rng.sample(list(game.board), 8):
            tried = bk.Move(piece=piece.kind, source=piece.space, target=target)
            ways = [
                m
                for m in legal
                if (m.piece, m.source, m.target) == (piece.kind, piece.space, target)
            ]
            assert (game.why_not(state, tried) is None) == (len(ways) == 1 or tried in legal)


@pytest.mark.parametrize("make", [alf, alphaomega])
@pytest.mark.parametrize("seed", SEEDS)
def test_move_order_does_not_depend_on_the_order_that_edges_were_added(make, seed):
    game, other, board = make(seed), make(seed), nx.MultiDiGraph()
    board.add_nodes_from(reversed(list(game.board.nodes(data=True))))
    board.add_edges_from(reversed(list(game.board.edges(keys=True, data=True))))
    other.board = board
    for state, *_ in random_game(game, seed, 60):
        assert next_steps(other, state) == next_steps(game, state)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_quick_way_to_ruling_a6_agrees_with_the_long_way(seed):
    class Same(bk.Alf):
        pass

    game = shaken(bk.Alf(2, "cottage"), seed, ["forward", "back"], 8)
    long_way = Same(2, game.board)
    for state, *_ in random_game(game, seed, 300):
        assert game.moves(state) == long_way.moves(state)


def test_a_match_is_the_same_under_another_hash_seed():
    code = """
import boardkit as bk
from tests.games.test_properties import alf, alphaomega
from tests.helpers import random_match
for game in alf(1), alf(4), alphaomega(1), alphaomega(10), bk.examples.TicTacToe():
    for bot in bk.bots.random, bk.bots.greedy:
        print(ascii(random_match(game, 3, 40, bot).log()))
"""
    assert python(code, PYTHONHASHSEED="1") == python(code, PYTHONHASHSEED="2")


def alf_turns_by_arithmetic(state, safe, size, lucky):
    """How a turn can end, from the rules alone and with no graph."""
    seat = state.player

    def walk_alf(alfs, passed, her, die):
        for way in (1, -1) if passed else (1,):
            over = any((alfs[seat] + way * n) % size == lucky for n in range(1, die))
            yield bk.put_at(alfs, seat, (alfs[seat] + way * die) % size), passed or over, her

    def walk_her(alfs, passed, her, die):
        for stop in {(her + die) % size, (her - die) % size} - safe:
            shelter = max(space for space in safe if space < stop)
            yield tuple(shelter if alf == stop else alf for alf in alfs), passed, stop

    now, ends, alone = (state.alfs, state.passed[seat], state.ochmonek), set(), set()
    for first, second in (state.dice, state.dice[::-1]):
        for middle in walk_alf(*now, first):
            alone.add(middle)
            ends.update([middle] if middle[0][seat] == lucky else walk_her(*middle, second))
        for middle in walk_her(*now, first):
            ends.update(walk_alf(*middle, second))
    return ends if any(list(walk_her(*now, die)) for die in state.dice) else alone


@pytest.mark.parametrize("seed", range(20))
def test_alf_agrees_with_a_second_implementation(seed):
    board, *facts = [("house", {0, 7, 15, 22, 30}, 40, 36), ("cottage", {0, 4, 8}, 14, 12)][
        seed % 2
    ]
    game = bk.Alf(1 + seed // 2 % 4, board)
    for state, *_ in random_game(game, seed, 400):
        if len(state.dice) == 2:
            ends = bk.explore.turn_choices(game, state)
            found = {(end.alfs, end.passed[state.player], end.ochmonek) for end in ends}
            assert found == alf_turns_by_arithmetic(state, *facts)


@pytest.mark.parametrize("seed", range(16))
def test_alphaomega_letters_agree_with_the_printed_rule(seed):
    """The print: a letter counts unless the very next move takes the piece."""
    game = bk.AlphaOmega("TOASTED", 2 + seed % 3, "pocket")
    missing, last = [list(game.letters) for _ in range(game.players)], None
    for before, move, after in random_game(game, seed, 3000):
        if last and move.target != last[1]:
            missing[last[0]].remove(last[2])
        letter = game.board.nodes[move.target].get("letter")
        last = (before.player, move.target, letter) if letter in missing[before.player] else None
        for seat in range(game.players):
            if seat != before.player:
                assert list(after.missing[seat]) == missing[seat]
    assert game.is_over(after) and after.missing[after.winner] == ""


def test_a_refused_move_changes_nothing():
    game = bk.Alf()
    match = bk.Match(game, seed=1)
    match.play((2, 5))
    with pytest.raises(bk.IllegalMove, match="From 0 it can go to 2 or 5"):
        match.play("0-3")
    assert (match.state, match.lines) == (play(game, (2, 5)), [[(2, 5)]])
