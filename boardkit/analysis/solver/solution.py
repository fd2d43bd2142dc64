"""Exact chances under best play: the most wins minus losses, and then the quickest finish."""

from __future__ import annotations

import math
from collections.abc import Hashable
from numbers import Number
from random import Random
from typing import NamedTuple

from ...engine.copies import same_board
from ...engine.values import signer
from ...errors import BoardkitError, TooLarge, plural, whole
from ...game import Game, advance, require_game, require_state
from ...state import Move, State
from .positions import Positions, key_of

MAX_STATES = 750_000
MAX_EXTRA = 30_000  # positions that one question may work out beyond those that were solved


class Outlook(NamedTuple):
    """The chances that seat 0 wins, that seat 1 does and that play never ends; and the wait."""

    first: float
    second: float
    endless: float
    length: float


class _Answers:
    """Looks a position up, or else works forwards from it to positions that can be looked up."""

    def __init__(self, game: Game, max_states: int) -> None:
        self.game = game
        self.extra: dict[State, Outlook | None] = {}
        from .alf_arrays import as_printed, solve_turns  # it needs numpy, which is slow to import

        self.turns = solve_turns(game) if as_printed(game) else None
        self.numbers: dict[Hashable, int] = {}
        if self.turns is None:
            positions = Positions(game, max_states)
            from .strategy import best_play  # it needs numpy, which is slow to import

            play = best_play(positions, game.players)
            self.numbers, self.choice = positions.numbers, play.choice
            self.columns = play.wins + ([play.endless, play.length] if game.players == 1 else [])

    def look_up(self, state: State) -> Outlook | None:
        if self.game.is_over(state):
            winner = self.game.winner(state)
            return Outlook(winner == 0, winner == 1, 0, 0)
        if self.turns and (found := self.turns(state)):
            value, ends, wait = found
            return Outlook((ends + value) / 2, (ends - value) / 2, 0, 1 + wait)
        if (number := self.numbers.get(key_of(state))) is not None:
            return Outlook(*[*(float(column[number]) for column in self.columns), 0.0, 1.0][:4])
        return None

    def outlook(self, state: State) -> Outlook:
        if found := self.look_up(state) or self.extra.get(state):
            return found
        if state in self.extra or len(self.extra) > MAX_EXTRA:
            raise LookupError  # it has come round again without meeting a solved position
        self.extra[state] = None
        if rolls := self.game.chances(state):
            parts = [[p * part for part in self.after(state, roll)] for roll, p in rolls.items()]
            found = Outlook(*map(sum, zip(*parts)))
        else:
            found = self.after(state, self.move(state))
        self.extra[state] = found
        return found

    def after(self, state: State, step: object) -> Outlook:
        game = self.game
        after = advance(game, state, step)
        wait = game.players > 1 or game.is_over(after) or game.ends_turn(state, after)
        found = self.outlook(after)
        return found._replace(length=found.length + wait)

    def move(self, state: State) -> Move:
        moves = self.game.moves(state)
        if (number := self.numbers.get(key_of(state))) is not None:
            return moves[self.choice[number]]
        ways = {move: self.after(state, move) for move in moves}
        gain = {m: (way.first - way.second) * (-1) ** state.player for m, way in ways.items()}
        best = [move for move in moves if gain[move] > max(gain.values()) - 1e-12]
        return min(best, key=lambda move: (round(ways[move].endless, 10), ways[move].length))


class _BestBot:
    def __init__(self, solution: Solution) -> None:
        self._solution, self.__name__ = solution, "best"

    def __call__(self, game: Game, state: State, rng: Random | None = None) -> Move:
        self._solution._require_same(require_game(game))
        self._solution._outlook(state)
        if not game.moves(state):
            raise BoardkitError(
                "There is no move to choose: the dice are due, or the game is over."
            )
        return self._solution._answers.move(state)

    def __repr__(self) -> str:
        return "<bot best>"


class Solution:
    """Best play in one game; `bot` plays it. Leave out the state to ask about the start."""

    def __init__(self, game: Game, max_states: int) -> None:
        self._original, self._game = game, game.copy()
        self._settings = _settings(game)
        self._answers = _Answers(self._game, max_states)
        self.bot = _BestBot(self)

    def win_chance(self, state: State | None = None, player: int = 0) -> float:
        """The chance that a seat wins from here."""
        return self._ask(state)[self._seat(player)]

    def loss_chance(self, state: State | None = None, player: int = 0) -> float:
        """The chance that the other seat wins from here."""
        return self._ask(state)[1 - self._seat(player)]

    def draw_chance(self, state: State | None = None) -> float:
        """The chance that nobody wins: a draw, or play that never ends."""
        found = self._ask(state)
        return round(max(0.0, 1 - found.first - found.second), 12)

    def expected_turns(self, state: State | None = None) -> float:
        """For one player, the mean number of turns left. It is infinite if play may never end."""
        if self._game.players != 1:
            raise BoardkitError("Expected turns are for one player. Solve the game with players=1.")
        found = self._ask(state)
        return math.inf if found.endless > 1e-12 else float(found.length)

    def move_chances(self, state: State | None = None) -> dict[Move, float]:
        """The mover's chance of winning after each legal move."""
        self._ask(state)
        state = require_state(self._game, state)
        afters = {move: advance(self._game, state, move) for move in self._game.moves(state)}
        return {move: self.win_chance(after, state.player) for move, after in afters.items()}

    # For the coach and the fairness report. These do not look at the original game again.

    def shares(self, state: State | None = None) -> tuple[float, ...]:
        """Each seat's chance of winning. What is left over is nobody's."""
        return self._outlook(require_state(self._game, state))[: self._game.players]

    def score(self, state: State, seat: int) -> float:
        """A seat's chance of winning. Against a rival, a draw counts as half a win."""
        wins = self.shares(state)
        return wins[0] if len(wins) == 1 else (1 + wins[seat] - wins[1 - seat]) / 2

    def turns_after(self, state: State, move: Move) -> float:
        """For one player, the mean number of turns left if this move is made, with its own."""
        return self._answers.after(state, move).length

    def require_same(self, game: Game) -> None:
        """Refuse a game whose rules or board are not those that were solved."""
        self._require_same(game)

    def _seat(self, player: int) -> int:
        return whole(player, "player", 0, self._game.players - 1)

    def _ask(self, state: State | None) -> Outlook:
        self._require_same(self._original)
        return self._outlook(require_state(self._game, state))

    def _outlook(self, state: State) -> Outlook:
        source = signer(require_state(self._game, state))
        if source not in (None, self._game) and not (
            self._same_rules(source) and same_board(source.board, self._game.board)
        ):
            raise BoardkitError(
                f"That position is from {source!r}, with other rules or another board. "
                "Solve that game to ask about it."
            )
        extra = self._answers.extra
        if len(extra) > MAX_EXTRA / 2:
            extra.clear()
        try:
            found = self._answers.outlook(state)
        except (LookupError, AttributeError, RecursionError, ValueError):
            extra.clear()
            raise BoardkitError(
                "That position is too far from any that can come about in the solved game. "
                "Ask about one that is played from game.start()."
            ) from None
        first, second = (round(min(1.0, max(0.0, float(chance))), 13) for chance in found[:2])
        return found._replace(first=first, second=second)

    def _same_rules(self, game: Game) -> bool:
        return type(game) is type(self._game) and _settings(game) == self._settings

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
        wins = self._outlook(self._game.start())[:2]
        seats = ", ".join(f"seat {s} wins {wins[s]:.2%}" for s in range(self._game.players))
        return f"<Best play in {self._game!r}: {seats}, nobody {max(0, 1 - sum(wins)):.2%}>"


def _settings(game: Game) -> dict[str, object]:
    """All that a game and a learner's classes hold besides the board, such as players or a goal."""
    own = [
        kind for kind in type(game).__mro__[-2::-1] if not kind.__module__.startswith("boardkit.")
    ]
    held = {name: value for thing in (*own, game) for name, value in vars(thing).items()}
    return {
        name: _plain(held[name])
        for name in held
        if name not in ("board", "_rules") and name[:2] != "__"
    }


def _plain(value: object) -> object:
    """A copy that can be compared later. Of any other object, only its kind is kept."""
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(value)
    return value if isinstance(value, Number | str | None) else type(value)


def solve(game: Game, *, max_states: int = MAX_STATES) -> Solution:
    """Work out best play for one or two players, with every chance right to 0.000001.

    >>> import boardkit as bk
    >>> round(solve(bk.Alf(board="cottage")).win_chance(), 5)
    0.56367
    """
    if require_game(game).players > 2:
        raise BoardkitError(
            f"With {plural(game.players, 'player')} there is no one best way to play: it depends "
            "on who helps whom. Solve it for 1 or 2, or use bk.simulate."
        )
    return Solution(game, whole(max_states, "max_states", 1))


def solve_within(game: Game, seconds: float, progress: bool = False) -> Solution | None:
    """The solution, or None if there is none to be had for about this many seconds' work."""
    try:
        return solve(game, max_states=int(seconds * 20_000)) if game.players <= 2 else None
    except TooLarge:
        return None
