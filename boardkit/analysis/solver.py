"""Exact chances under best play: the most wins minus losses, and then the quickest finish."""

from __future__ import annotations

import math
from random import Random

from ..board import same_board
from ..errors import BoardkitError, plural, whole
from ..game import Game, SolvedTurns, require_game, require_state
from ..state import Move, State
from .positions import Positions, key_of

MAX_STATES = 750_000


class _Listed:
    """Answers from a list of every position."""

    def __init__(self, game: Game, max_states: int) -> None:
        positions = Positions(game, max_states)
        from .strategy import best_play  # it needs numpy, which is slow to import

        play = best_play(positions, game.players)
        self.game, self.numbers = game, positions.numbers
        self.wins, self.choice = play.wins, play.choice
        self.length = (play.length, play.endless) if game.players == 1 else None

    def chances(self, state: State) -> tuple[float, float]:
        number = self.numbers[key_of(state)]
        return float(self.wins[0][number]), float(self.wins[1][number])

    def move(self, state: State) -> Move:
        return self.game.moves(state)[self.choice[self.numbers[key_of(state)]]]


class _BetweenTurns:
    """Answers from a game's own table of the positions between turns."""

    length = None

    def __init__(self, game: Game, turns: SolvedTurns) -> None:
        self.game, self.turns = game, turns

    def outlook(self, state: State) -> tuple[float, float, float]:
        if self.game.is_over(state):
            return (-1.0 if self.game.winner(state) else 1.0), 1.0, -1.0
        return self.turns(state) or self._best(state)[1]

    def _best(self, state: State) -> tuple[Move, tuple[float, float, float]]:
        sign = -1 if state.player else 1
        ways = {m: self.outlook(self.game._after(state, m)) for m in self.game.moves(state)}
        top = max(sign * value for value, *_ in ways.values())
        move = min((m for m in ways if sign * ways[m][0] > top - 1e-12), key=lambda m: ways[m][2])
        value, ends, wait = ways[move]
        return move, (value, ends, wait + 0.01)

    def chances(self, state: State) -> tuple[float, float]:
        value, ends, _ = self.outlook(state)
        return (ends + value) / 2, (ends - value) / 2

    def move(self, state: State) -> Move:
        return self._best(state)[0]


class Solution:
    """Best play in one game. Leave out the state to ask about the start."""

    def __init__(self, game: Game, max_states: int) -> None:
        self._original, self._game = game, game.copy()
        turns = self._game._solved_turns()
        self._answers = (
            _BetweenTurns(self._game, turns) if turns else _Listed(self._game, max_states)
        )

    def win_chance(self, state: State | None = None, player: int = 0) -> float:
        """The chance that a seat wins from here."""
        return self._chances(state)[self._seat(player)]

    def loss_chance(self, state: State | None = None, player: int = 0) -> float:
        """The chance that the other seat wins from here."""
        return self._chances(state)[1 - self._seat(player)]

    def draw_chance(self, state: State | None = None) -> float:
        """The chance that nobody wins: a draw, or play that never ends."""
        return max(0.0, 1 - sum(self._chances(state)))

    def expected_turns(self, state: State | None = None) -> float:
        """For one player, the mean number of turns left. It is infinite if play may never end."""
        self._chances(state)
        if not isinstance(self._answers, _Listed) or self._answers.length is None:
            raise BoardkitError("Expected turns are for one player. Solve the game with players=1.")
        number = self._answers.numbers[key_of(require_state(self._game, state))]
        length, endless = self._answers.length
        return math.inf if endless[number] > 1e-12 else float(length[number])

    def move_chances(self, state: State | None = None) -> dict[Move, float]:
        """The mover's chance of winning after each legal move."""
        self._chances(state)
        state = require_state(self._game, state)
        afters = {move: self._game._after(state, move) for move in self._game.moves(state)}
        return {move: self.win_chance(after, state.player) for move, after in afters.items()}

    def bot(self, game: Game, state: State, rng: Random | None = None) -> Move:
        """A bot that plays best."""
        self._require_same(require_game(game))
        self._look_up(state)
        if not game.moves(state):
            raise BoardkitError(
                "There is no move to choose: the dice are due, or the game is over."
            )
        return self._answers.move(state)

    def _seat(self, player: int) -> int:
        return whole(player, "player", 0, self._game.players - 1)

    def _chances(self, state: State | None) -> tuple[float, float]:
        self._require_same(self._original)
        return self._look_up(require_state(self._game, state))

    def _look_up(self, state: State) -> tuple[float, float]:
        drawn_by = getattr(state, "_game", None)
        if drawn_by is not None and not self._same_rules(drawn_by):
            raise BoardkitError(
                f"That position is from {drawn_by!r}. Solve that game to ask about it."
            )
        try:
            first, second = self._answers.chances(state)
        except (KeyError, IndexError, AttributeError):
            raise BoardkitError(
                "That position cannot come about in the game that was solved. "
                "Ask about one that is played from game.start()."
            ) from None
        return min(1.0, max(0.0, first)), min(1.0, max(0.0, second))

    def _same_rules(self, game: Game) -> bool:
        return type(game) is type(self._game) and repr(game) == repr(self._game)

    def _require_same(self, game: Game) -> None:
        if not self._same_rules(game):
            raise BoardkitError(
                f"This solution is for {self._game!r} with the rules it had then. "
                "Solve this game: bk.solve(game)"
            )
        if not same_board(game.board, self._game.board):
            raise BoardkitError(
                "The board has been edited since it was solved. Solve it again: bk.solve(game)"
            )

    def __repr__(self) -> str:
        wins = self._look_up(self._game.start())
        seats = ", ".join(f"seat {s} wins {wins[s]:.2%}" for s in range(self._game.players))
        return f"<Best play in {self._game!r}: {seats}, nobody {max(0, 1 - sum(wins)):.2%}>"


def solve(game: Game, *, max_states: int = MAX_STATES) -> Solution:
    """Work out best play for one or two players, with every chance right to 0.000001.

    >>> import boardkit as bk
    >>> round(solve(bk.Alf(board="cottage")).win_chance(), 6)
    0.563666
    """
    if require_game(game).players > 2:
        raise BoardkitError(
            f"With {plural(game.players, 'player')} there is no one best way to play: it depends "
            "on who helps whom. Solve it for 1 or 2, or use bk.simulate."
        )
    return Solution(game, whole(max_states, "max_states", 1))
