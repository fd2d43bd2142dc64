"""List every position of a game, as arrays for the solver."""

from __future__ import annotations

import sys
from array import array
from collections import deque
from collections.abc import Hashable

from ...errors import BoardkitError, TooLarge
from ...game import Game, advance, winning_seat
from ...state import State

CHANCE, WON, DRAWN = 2, 3, 5  # kinds of position. Below CHANCE: that seat chooses. WON + seat.
MAX_BYTES = 600_000_000
ADVICE = "Try a smaller board or goal, measure with bk.simulate, or play with bk.bots.search."


def key_of(state: State) -> Hashable:
    """A state in half the memory."""
    fields = state.__dict__
    return (*fields.values(), *fields)


def _weight(value: object) -> int:
    """The bytes of a value's containers. Numbers and short texts are mostly shared."""
    if isinstance(value, tuple | frozenset):
        return sys.getsizeof(value) + sum(map(_weight, value))
    return size if (size := sys.getsizeof(value)) > 80 else 0


class Positions:
    """Position n is of `kinds[n]`, and its steps are `firsts[n]` up to `firsts[n + 1]`.

    A step has a `targets` entry, one of `chances` (1 for a move), and in a one-player game one
    of `turns` (1 if it ends a turn).
    """

    def __init__(self, game: Game, max_states: int) -> None:
        start = game.start()
        self.numbers = numbers = {key_of(start): 0}
        self.kinds, self.firsts = array("b"), array("i", [0])
        self.targets, self.chances, self.turns = array("i"), array("d"), array("b")
        waiting = deque([start])
        add_target, alone = self.targets.append, game.players == 1
        while waiting:
            state = waiting.popleft()
            if game.is_over(state):
                winner = winning_seat(game, state)
                self.kinds.append(DRAWN if winner is None else WON + winner)
                self.firsts.append(len(self.targets))
                continue
            if rolls := game.chances(state):
                if abs(sum(rolls.values()) - 1) > 1e-9 or min(rolls.values()) < 0:
                    raise BoardkitError(
                        f"In {state!r} the chances do not add up to 1. Mend chances()."
                    )
                steps = [roll for roll in rolls if rolls[roll]]
                self.chances.extend([float(rolls[roll]) for roll in steps])
            elif steps := game.moves(state):
                self.chances.extend([1.0] * len(steps))
            else:
                raise BoardkitError(
                    f"Seat {state.player} has no move, yet the game is not over: {state!r}. "
                    "bk.check_game(game) explains such mistakes."
                )
            for step in steps:
                after = advance(game, state, step)
                fields, count = after.__dict__, len(numbers)
                try:
                    number = numbers.setdefault((*fields.values(), *fields), count)
                except TypeError:
                    hash(after)  # says which field is to blame
                    raise
                if number == count:
                    waiting.append(after)
                    if count >= max_states or count % 1000 == 0:
                        self._check_size(game, after, len(waiting), max_states)
                add_target(number)
                if alone:
                    self.turns.append(game.is_over(after) or game.ends_turn(state, after))
            self.kinds.append(CHANCE if rolls else state.player)
            self.firsts.append(len(self.targets))

    def _check_size(self, game: Game, sample: State, waiting: int, max_states: int) -> None:
        count = len(self.numbers)
        if count > max_states:
            limit = f"it has over {max_states:,} positions"
        elif (100 + _weight(key_of(sample))) * count + 350 * waiting + 50 * len(
            self.targets
        ) > MAX_BYTES:
            limit = f"its positions would take over {MAX_BYTES // 10**6} MB"
        else:
            return
        self.numbers.clear()  # a notebook keeps the error, and with it all that this holds
        extra = " For one player, try game.shortest_route()." * hasattr(game, "shortest_route")
        raise TooLarge(f"{game.title} is too large to solve: {limit}. {ADVICE}{extra}")
