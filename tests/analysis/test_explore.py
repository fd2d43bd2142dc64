"""The numbers behind the pictures, against networkx or a count by hand."""

import networkx as nx
import pytest

import boardkit as bk
from boardkit import explore
from boardkit.examples import ChutesAndLadders, Pig
from tests.games import invented
from tests.helpers import rolled
from tests.variants import SOLVED

ALF, WORDS = bk.Alf(), bk.AlphaOmega()


def in_36ths(chances):
    return {space: round(36 * chance, 9) for space, chance in chances.items()}


def test_options_say_which_pieces_are_hit():
    found = explore.options(ALF, rolled(ALF, (2, 5), alfs=(0, 24)))
    assert {o.move.target: [p.seat for p in o.hits] for o in found if o.hits} == {24: [1]}
    assert len(found) == 6


def test_the_tree_has_a_branch_for_each_sequence_and_a_chance_for_each_roll():
    tree = explore.move_tree(ALF, depth=3)
    assert [len(layer) for layer in nx.bfs_layers(tree, [()])] == [1, 21, 96, 120]
    assert tree.edges[(), ((4, 6),)]["chance"] == 1 / 18
    with pytest.raises(bk.TooLarge, match="smaller depth"):
        explore.move_tree(WORDS, depth=6)


def test_choices_that_end_alike_are_merged():
    choices = explore.turn_choices(ALF, rolled(ALF, (2, 5), alfs=(14, 17)))
    assert {(end.alfs, end.ochmonek): len(ways) for end, ways in choices.items()} == {
        ((16, 17), 24): 2,
        ((16, 17), 14): 1,
        ((9, 17), 14): 1,
        ((19, 17), 21): 2,
        ((19, 15), 17): 2,
    }
    with pytest.raises(bk.BoardkitError, match="Roll first"):
        explore.turn_choices(ALF)


def test_the_chance_of_a_stop_counts_both_dice_and_no_safe_space():
    spaces = set(range(13, 26)) - {15, 19, 22}
    assert in_36ths(explore.stop_chances(ALF, None, "ochmonek")) == dict.fromkeys(spaces, 11)


def test_the_chance_of_a_stop_follows_a6():
    chances = in_36ths(explore.stop_chances(bk.Alf(board="cottage"), None, "alf"))
    assert chances == {1: 9, 2: 11, 3: 9, 4: 9, 5: 9, 6: 9}  # with a 2, the other die is hers


def test_the_chance_of_a_stop_in_a_game_with_no_choices():
    chances = explore.stop_chances(ChutesAndLadders(), None, "pawn")
    assert in_36ths(chances) == dict.fromkeys([2, 3, 5, 6, 14, 38], 6)


@pytest.mark.parametrize("rule", ["+", "o", None])
def test_edge_layers_hold_real_routes_to_what_reach_finds(rule):
    for steps, layer in enumerate(explore.edge_layers(WORDS.board, "b2", rule, 4)):
        assert set(layer) == bk.reach(WORDS.board, "b2", rule, steps)
        for end, route in layer.items():
            assert (route[0], route[-1], len(route)) == ("b2", end, steps + 1)
            assert all(WORDS.board.has_edge(*pair, rule) for pair in nx.utils.pairwise(route))


def test_in_a_position_own_pieces_block():
    free = nx.restricted_view(bk.grid(9, 9), ["a9", "b9"], [])
    layers = explore.move_layers(WORDS, None, "a8", 3)
    assert set().union(*layers) == set(nx.single_source_shortest_path(free, "a8", 3))


def test_danger_in_alf():
    spaces = set(range(13, 26)) - {15, 19, 22}
    assert in_36ths(explore.danger(ALF)) == dict.fromkeys(spaces, 11)


def test_danger_follows_a_variant():
    chances = in_36ths(explore.danger(SOLVED["Watchful"]()))
    assert (chances[20], chances[23], chances[25]) == (
        35,
        27,
        11,
    )  # with 3 and 3 she cannot go that way


def test_danger_in_alphaomega_is_wherever_that_seat_can_move():
    assert explore.danger(WORDS, by=1) == dict.fromkeys(["g1", "g2", "h2", "h3", "i3"], 1)


def test_a_game_with_no_board_has_no_danger_and_no_piece():
    assert explore.danger(Pig()) == {}
    with pytest.raises(bk.BoardkitError, match="no piece"):
        explore.stop_chances(Pig(), None, "pawn")


def test_board_changes():
    game = bk.Alf()
    game.board.add_edge(3, 11, "forward")
    game.board.remove_edge(5, 0, "hide")
    assert explore.board_changes(ALF.board, game.board) == ([(3, 11, "forward")], [(5, 0, "hide")])


def test_a_last_letter_that_is_pending_does_not_hide_the_danger():
    game = bk.AlphaOmega("L")
    state = game.play(
        game.start().replace(pieces=(("a8", "c8", "a9"), ("c6", "i2", "i1"))), "c8-c7"
    )
    assert explore.danger(game, state, by=0)["c6"] == 1


class FarSighted(bk.Alf):
    def move_ochmonek(self, state, move):
        (ahead,) = bk.neighbours(self.board, move.target, "forward")
        return self.send_back(super().move_ochmonek(state, move), ahead)


def test_danger_reaches_spaces_that_no_move_touches_whether_or_not_a_piece_is_there():
    game = FarSighted()
    occupied = explore.danger(game, game.start().replace(alfs=(0, 26)))
    assert explore.danger(game)[26] == occupied[26] == pytest.approx(11 / 36)


def test_danger_is_that_of_the_rival_who_has_most_to_fear():
    class Favourite(bk.Alf):
        def send_back(self, state, space):
            sent = super().send_back(state, space)
            return sent.replace(alfs=bk.put_at(sent.alfs, 1, state.alfs[1]))

    assert explore.danger(Favourite(2, "cottage")) == {}
    assert explore.danger(Favourite(3, "cottage")) == explore.danger(bk.Alf(3, "cottage")) != {}


def test_a_partner_is_no_rival():
    class Partners(bk.Alf):
        teams = [(0, 1)]

    assert explore.danger(Partners(2, "cottage")) == {}


def test_a_piece_stops_at_the_top_of_a_ladder_and_goes_on_from_there():
    game = invented.chutes_and_ladders()
    assert list(explore.stop_chances(game, None, "pawn")) == [2, 3, 5, 6, 14, 38]
    assert explore.move_layers(game, None, "pawn", 2)[2][40] == [0, 38, 40]


def test_a_piece_that_waits_off_the_board_has_its_stops_and_its_dangers():
    game = invented.ludo()
    assert explore.stop_chances(game, None, "pawn") == dict.fromkeys(range(4), 0.25)
    assert explore.danger(game) == dict.fromkeys(range(4), 0.25)
