from random import Random

import pytest

import boardkit as bk
from boardkit.examples import ChutesAndLadders, Pig, TicTacToe


class Race(bk.Game):
    board = bk.track(6)

    def start(self):
        return bk.State(space=0)

    def candidates(self, state):
        ends = bk.neighbours(self.board, state.space, "forward")
        return [bk.Move(piece="pawn", source=state.space, target=end) for end in ends]

    def after_move(self, state, move):
        winner = state.player if move.target == 5 else None
        return self.end_turn(state.replace(space=move.target, winner=winner))


def race(**methods):
    return type("Race", (Race,), methods)()


def with_edges(add=(), remove=()):
    game = Race()
    game.board.add_edges_from(add)
    game.board.remove_edges_from(remove)
    return game


def assigns(self, state, move):
    state.space = move.target


def counts(self, state, move):
    self.moves_made = getattr(self, "moves_made", 0) + 1
    return Race.after_move(self, state, move)


def loops(self, state):
    while True:
        pass


@pytest.mark.parametrize(
    "game",
    [Race(), Pig(), TicTacToe(), ChutesAndLadders(), bk.Alf(3), bk.AlphaOmega("CAT")],
    ids=repr,
)
def test_a_sound_game_passes(game):
    report = bk.check_game(game, games=4)
    assert report and "no mistakes" in repr(report)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (with_edges(add=[(0, 3)]), "has no rule name"),
        (race(after_move=assigns), "A state never changes"),
        (race(start=lambda self: bk.State(space=0, seen=[])), "could change in place"),
        (race(after_move=counts), "changed the game itself"),
        (race(chances=lambda self, state: {1: 0.5, 2: 0.4}), "add up to 0.9"),
        (with_edges(remove=[(2, 3, "forward")]), "is stuck"),
        (with_edges([(2, 0, "forward", {})], [(2, 3, "forward")]), "goal cannot be reached"),
        (race(candidates=lambda self, state: [(0, 1)]), "must be a bk.Move"),
        (race(winner=lambda self, state: state.space == 5), "must be a seat's number"),
        (
            race(candidates=lambda self, state: 1 / 0),
            "ZeroDivisionError: division by zero\nAt line",
        ),
        (race(end_turn=lambda self, state: state), "Only seat 0 ever has a turn"),
        (with_edges(add=[(2, 20, "forward", {})]), "20, which was not on the board"),
        (with_edges(add=[("2", "4", "forward", {})]), "both 2 and '2'"),
        (race(candidates=loops), "never ends"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_usual_mistake_is_explained(game, words):
    report = bk.check_game(game, games=2, max_steps=30)
    assert not report and words in report.problems[0]


def test_a_turn_with_very_many_ways_is_no_mistake_and_does_not_hold_a_bot_up():
    class Marks(bk.Game):
        board = bk.grid(5, 5)

        def start(self):
            return bk.State(marks=())

        def candidates(self, state):
            return [bk.Move(target=field) for field in self.board if field not in state.marks]

        def after_move(self, state, move):
            marks = (*state.marks, move.target)
            winner = state.player if len(marks) == 20 else None
            return state.replace(marks=marks, player=len(marks) // 8 % 2, winner=winner)

    assert bk.check_game(Marks(), games=2)
    assert bk.bots.search(Marks(), Marks().start(), Random(0)).target in Marks.board
