"""What an ALF game's own dice, rules and effects do in every position, as tables.

Step by step, `house` has twelve million positions, because the look-ahead in ruling A6 and in
`after_move` ties every field to every other. Each rule and effect reads only a few, so they are
traced apart from those two. A game that has its own version of either is traced through that
version, which is slower.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import chain, zip_longest
from typing import Any

from ...alf import Alf
from ...engine.steps import winning_seat
from ...formats.alf_board import ALF, OCHMONEK
from ...game import Game, advance
from ...rules import rules_of
from ...state import PASS, Move, Roll, State
from .bounds import (
    DRAW,
    LOSS,
    NO_MOVE,
    UNKNOWN,
    WIN,
    Array,
    Table,
    Unsuited,
)
from .grid import Answer, Grid, Turn
from .positions import checked_chances
from .probes import Box, Probe

Tables = tuple[list[Any], list[Table]]  # labels, and for each seat a table that leads to them

# Labels, besides (pawn, die) for a pawn that has just been moved.
READY = "ready"  # a real position, with dice or a move to come
ENDED = "ended"  # over, but with `moved` still set, which A6 takes for a turn that goes on

WHOLE = 210  # units of work for each cell, to follow the look-ahead as well
MAX_CALLS = 3_000_000
PATIENCE = 120_000  # calls that one hook may take for a whole grid. Some can be saved up.


def is_printed(method: Any, name: str) -> bool:
    """No sample of play could prove that other code does the same, so a shortcut needs this."""
    code = getattr(method, "__code__", None)
    files = (inspect.getfile(Alf), inspect.getfile(Game))
    return code is not None and code.co_qualname == name and code.co_filename in files


class Hooks:
    def __init__(self, game: Alf, grid: Grid) -> None:
        self.game, self.grid = game, grid
        self.apart = all(
            is_printed(getattr(game, name), f"Alf.{name}") for name in ("after_move", "candidates")
        )
        a6 = type(game).lets_both_pawns_move
        self.has_a6 = is_printed(a6, "Alf.lets_both_pawns_move")
        self.rules = [test for test in rules_of(game) if not (self.has_a6 and test is a6)]
        self.traced: dict[Hashable, list[tuple[Turn, Any]]] = {}
        self.patience = 0.0
        if not self.apart:
            grid.work.spend(WHOLE * grid.size)  # paid ahead, so that a limit on work is met at once
        self.calls_left = min(MAX_CALLS, 200_000 + 60 * grid.size)  # or listing would be quicker

    def _once(self, key: Hashable, turn: Turn, work_out: Callable[[set[str]], Any]) -> Any:
        """An answer serves every moment that agrees on those of the turn's fields that it read."""
        for read, answer in self.traced.setdefault(key, []):
            if read.items() <= turn.items():
                return answer
        names: set[str] = set()
        answer = work_out(names)
        self.traced[key].append(({name: turn[name] for name in names}, answer))
        return answer

    def _trace(
        self, hook: Callable[[Any], Any], turn: Turn, read: set[str], box: Box | None = None
    ) -> tuple[Answer, ...]:
        """A hook's answers, unless there are too many to wait for."""
        grid, answers = self.grid, []
        free = 2 * len(grid.seat) + 2  # the printed rules need no more, so no board is refused here
        self.patience = min(self.patience, 20_000) + PATIENCE * grid.part(box)
        for answer in grid.trace(hook, turn, read, box):
            answers.append(answer)
            if len(answers) > free:
                self.patience -= 1
                self.calls_left -= 1
                if min(self.patience, self.calls_left) < 0:
                    raise Unsuited("its rules look at too much of a position at once")
        grid.work.show("Asking the rules", 1 - 0.5 ** (len(self.traced) / 8))
        return tuple(answers)

    def _ask(self, key: str, hook: Callable[[State], Any], turn: Turn) -> tuple[list[Any], Array]:
        """A hook's answers, and for each cell the number of its own."""

        def work_out(read: set[str]) -> tuple[list[Any], Array]:
            answers = self._trace(hook, turn, read)
            return [a for _, a in answers], self.grid.spread([box for box, _ in answers]) - 1

        return self._once(key, turn, work_out)

    def _outcome(self, before: Probe, after: State, label: Hashable = READY) -> Any:
        if not isinstance(after, State):
            raise TypeError("An effect gave no state. Is a `return` missing?")
        if self.game.is_over(after):
            if label != READY:
                return self._outcome(before, after.replace(dice=(), moved=None))
            winner = winning_seat(self.game, after)
            end = DRAW if winner is None else WIN if winner == before.player else LOSS
            return self.grid.effect(before, before, (ENDED, end)) if after.moved else end
        return self.grid.effect(before, after, label)

    def _after_roll(self, roll: Roll, state: Probe) -> Any:
        if not self.game.chances(state).get(roll):
            return NO_MOVE
        return self._outcome(state, advance(self.game, state, roll))

    def _after_move(self, move: Move, state: Probe) -> Any:
        game = self.game
        for test in self.rules:
            if not (answer := test(game, state, move)):
                return UNKNOWN if answer is None else NO_MOVE
        if not self.apart:
            return UNKNOWN if move == PASS else self._outcome(state, game.after_move(state, move))
        effect = game.move_alf if move.piece == ALF else game.move_ochmonek
        return self._outcome(state, effect(state, move), (move.piece, move.die))

    def _after_turn(self, state: Probe) -> Any:
        return self._outcome(state, self.game.end_turn(state))

    def options(self, turn: Turn) -> Iterator[Tables]:
        """Tables for the first move in each position, for the next that differs, and so on."""
        parts: list[Turn] = [{}]
        if self.apart:  # a pawn's walks for one die are the candidates when only they are left
            waiting = [(ALF, OCHMONEK), (OCHMONEK, ALF)]
            others = [other for pawn, other in waiting if pawn != turn["moved"]]
            dice = dict.fromkeys(turn["dice"])
            parts = [{"dice": (die,), "moved": other} for die in dice for other in others]

        def work_out(part: Turn, read: set[str]) -> list[Any]:
            def candidates(state: State) -> tuple[Move, ...]:
                return tuple(self.game.candidates(state.replace(**part)))

            columns: list[list[tuple[Answer, ...]]] = []
            for box, moves in self._trace(candidates, turn, read):
                if moves is UNKNOWN:
                    columns.append([((box, UNKNOWN),)])
                    continue
                hooks = [partial(self._after_move, move) for move in moves]
                ways = dict.fromkeys(self._trace(hook, turn, read, box) for hook in hooks)
                columns.append([way for way in ways if way != ((box, NO_MOVE),)])
            rows = zip_longest(*columns, fillvalue=())
            return [self.grid.tables([*chain(*row)], NO_MOVE) for row in rows]

        for part in parts:
            yield from self._once(tuple(part.values()), turn, partial(work_out, part))

    def roll(self, roll: Roll, turn: Turn) -> Tables:
        return self._step(("roll", roll), partial(self._after_roll, roll), turn)

    def end_turn(self, turn: Turn) -> Tables:
        return self._step("end_turn", self._after_turn, turn)

    def _step(self, key: Hashable, hook: Callable[[Any], Any], turn: Turn) -> Tables:
        def work_out(read: set[str]) -> Tables:
            return self.grid.tables(self._trace(hook, turn, read), NO_MOVE)

        return self._once(key, turn, work_out)

    def dice(self, turn: Turn) -> tuple[list[Any], Array]:
        """The chances at a moment. Where the game is over or `chances` fails, they are UNKNOWN."""

        def chances(state: State) -> Any:
            return UNKNOWN if self.game.is_over(state) else checked_chances(self.game, state)

        return self._ask("chances", chances, turn)
