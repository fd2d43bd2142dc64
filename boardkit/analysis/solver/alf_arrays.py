"""Best play in two-player ALF, with all positions between turns held in one array.

Listed step by step, `house` has millions of positions. Between turns it has only
(her space) x (the mover's ALF) x (the other ALF), where an ALF is a space and whether he has
passed LUCKY. What each die lets each pawn do is asked of the game itself. This file knows only
the shape of a turn, so it is used only for a game that has changed none of Alf's methods.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ...alf import Alf
from ...board import Space
from ...errors import TooLarge
from ...formats.alf_board import ALF, OCHMONEK
from ...rules import allowed, rules_of
from ...state import State

SolvedTurns = Callable[[State], tuple[float, float, float] | None]

Array = NDArray[Any]
Runner = tuple[Space, bool]

FACES = range(1, 7)
MAX_CELLS = 1_200_000  # about 65 spaces, and 250 MB
MAX_SWEEPS = 3000
STRIDE = 15  # sweeps that follow one strategy, which is far quicker than choosing
ONE = 2**25  # a sure win. Values are scaled so that 36 of them fit a 32-bit whole number.
GAP = 4e-7  # the most error in a value, which is twice the error in a chance
NO_MOVE = -9 * ONE  # worse than any value, so that `maximum` passes over it
WON = "won"


class Turns:
    """The tables of a game, and one turn of best play on an array [her, mover, other]."""

    def __init__(self, game: Alf) -> None:
        start = game.start()
        self._arrays: dict[object, Array] = {}
        self.rolls = game.chances(start)

        def position(runner: Runner, her: Space, **turn: Any) -> State:
            return start.replace(alfs=runner[:1] * 2, passed=runner[1:] * 2, ochmonek=her, **turn)

        def runner_of(state: State) -> Any:
            return WON if game.is_over(state) else (state.alfs[0], state.passed[0])

        def walks(runner: Runner, die: int) -> list[Any]:
            state = position(runner, start.ochmonek, dice=(die,), moved=OCHMONEK)
            return [runner_of(game.move_alf(state, move)) for move in allowed(game, state)]

        def stops(her: Space, die: int) -> list[Space]:
            state = position(runner_of(start), her, dice=(die,), moved=ALF)
            return [move.target for move in allowed(game, state)]

        def seen(runner: Runner) -> Runner:
            return runner_of(game.send_back(position(runner, runner[0]), runner[0]))

        def hops(runner: Runner) -> list[Any]:
            return [seen(runner), *(end for die in FACES for end in walks(runner, die))]

        her_graph = _explore(start.ochmonek, lambda her: [s for d in FACES for s in stops(her, d)])
        graph = _explore(runner_of(start), lambda runner: [] if runner == WON else hops(runner))
        hopeful = nx.ancestors(graph, WON) if WON in graph else set()
        self.spaces = {space: number for number, space in enumerate(her_graph)}
        self.runners = {r: number for number, r in enumerate(r for r in graph if r != WON)}
        self.shape = (len(self.spaces), len(self.runners), len(self.runners))
        if np.prod(self.shape) > MAX_CELLS:
            raise TooLarge(
                f"This board has {np.prod(self.shape):,} positions between turns, and the limit "
                f"is {MAX_CELLS:,} (about 65 spaces). Try a shorter board, or use bk.simulate."
            )
        hopeless = np.array([runner not in hopeful for runner in self.runners])
        self.stalled = np.outer(hopeless, hopeless)  # neither ALF can ever win
        # Two extra rows after the last runner, and one after her last space, stand for "he has
        # won" and "there is no such move".
        numbers = self.runners | {WON: len(self.runners)}
        self.walks = {
            die: _table([[numbers[e] for e in walks(r, die)] for r in self.runners], len(numbers))
            for die in FACES
        }
        self.stops = {
            die: _table(
                [[self.spaces[s] for s in stops(h, die)] for h in self.spaces], self.shape[0]
            )
            for die in FACES
        }
        # Who is where once she has stopped: (her space, a runner on it, that runner in hiding).
        sightings = [
            (self.spaces[runner[0]], number, self.runners[seen(runner)])
            for runner, number in self.runners.items()
            if runner[0] in self.spaces
        ]
        self.sightings = np.array(sightings, dtype=np.intp).reshape(-1, 3).T

    def _array(self, name: object, like: Array, spaces: int = 0, runners: int = 0) -> Array:
        """A work array that is made once: fetching fresh memory costs more than the sums do."""
        if (name, like.dtype) not in self._arrays:
            shape = np.add(self.shape, (spaces, runners, 0))
            self._arrays[name, like.dtype] = np.empty(shape, like.dtype)
        return self._arrays[name, like.dtype]

    def _best(self, *choices: tuple[Array, Array, int]) -> Array:
        """For every position, the best over some (values, table of options, axis)."""
        best, taken = (self._array(name, choices[0][0]) for name in ("best", "taken"))
        options = [(values, row, axis) for values, table, axis in choices for row in table]
        for number, (values, row, axis) in enumerate(options):
            values.take(row, axis, taken if number else best, "clip")
            if number:
                np.maximum(best, taken, out=best)
        return best

    def _before_alf(self, after: Array, name: object) -> Array:
        """Values by where ALF's walk ends, with the rows for a win and for no move."""
        padded = self._array(("alf", name), after, runners=2)
        padded[:, :-2], padded[:, -2], padded[:, -1] = after, ONE, NO_MOVE
        return padded

    def _before_her(self, after: Array, name: object) -> Array:
        """Values by where she stops, before the ALFs there have run."""
        padded = self._array(("her", name), after, spaces=1)
        padded[:-1], padded[-1] = after, NO_MOVE
        her, runner, hiding = self.sightings
        padded[her, runner] = padded[her, hiding]
        padded[her, :, runner] = padded[her, :, hiding]
        return padded

    def best_for_each_roll(self, ended: Array) -> Iterator[tuple[float, Array]]:
        """Each roll's chance, and the best that the mover can get of the values in `ended`."""
        alf_ends, her_ends = self._before_alf(ended, "last"), self._before_her(ended, "last")
        alf_alone = {die: (alf_ends, self.walks[die], 1) for die in FACES}
        her_alone = {die: (her_ends, self.stops[die], 0) for die in FACES}
        then_alf = {die: self._before_her(self._best(alf_alone[die]), die) for die in FACES}
        then_her = {die: self._before_alf(self._best(her_alone[die]), die) for die in FACES}
        for roll, chance in self.rolls.items():
            splits = {roll, roll[::-1]}
            best = self._best(
                *((then_her[hers], self.walks[his], 1) for his, hers in splits),
                *((then_alf[his], self.stops[hers], 0) for his, hers in splits),
            )
            if best.min() < -ONE * 2:  # A6: where both cannot move, one does, or nobody
                both = self._array("both", best)
                both[:] = best
                best = self._best(
                    *(one[die] for one in (alf_alone, her_alone) for die in set(roll))
                )
                np.copyto(best, ended, where=best < -ONE * 2)
                np.copyto(best, both, where=both > -ONE * 2)
            yield chance, best

    def sweep(self, value: Array) -> Array:
        """The mover's value with one more turn of best play in front of it."""
        total = np.zeros_like(value)
        for chance, best in self.best_for_each_roll(-_swapped(value)):
            for _ in range(round(36 * chance)):
                total += best
        total[:, self.stalled] = 0
        return (total + 18) // 36 if total.dtype.kind == "i" else total / 36


def _swapped(values: Array) -> Array:
    """After a turn, the other player is the mover."""
    return values.transpose(0, 2, 1)


def _explore(start: Any, successors: Callable[[Any], list[Any]]) -> nx.DiGraph:
    graph, todo = nx.DiGraph(), [start]
    graph.add_node(start)
    for here in todo:
        for there in successors(here):
            if there not in graph:
                todo.append(there)
            graph.add_edge(here, there)
    return graph


def _table(options: list[list[int]], none: int) -> Array:
    """Lists of options as the columns of one array. A short list repeats itself."""
    rows = [sorted(set(row)) or [none] for row in options]
    return np.array([[row[at % len(row)] for row in rows] for at in range(max(map(len, rows)))])


def _settle(turns: Turns) -> Array | None:
    """Wins minus losses for the mover, or None if the bounds on them do not meet.

    Starting from "the mover loses everywhere", the sweeps are by turns too high and too low,
    so the difference between two of them is a true bound on the error.
    """
    value: Array = np.full(turns.shape, -ONE, np.int32)
    gaps = [np.inf] * 100
    for sweep in range(MAX_SWEEPS):
        if sweep == 100:  # whole numbers are much quicker, but any more rounding could add up
            value = value.astype(float)
            turns._arrays.clear()
        before, value = value, turns.sweep(value)
        gaps.append(float(np.abs(value - before).max()) / ONE)
        if gaps[-1] < 2 * GAP:
            return (value + before) / (2 * ONE)
        if gaps[-1] > 0.999 * gaps[-100]:
            break
    return None


def _strategy(turns: Turns, value: Array, ends: Array) -> list[tuple[float, Array]]:
    """For each roll, the number of the position that best play leads to. The last is a win."""
    order = np.lexsort((ends, -value.ravel())).astype(np.int32)  # from the mover's worst to best
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order))
    numbers = np.append(order, np.int32(len(order)))
    bests = turns.best_for_each_roll(_swapped(ranks.reshape(turns.shape)))
    return [(chance, numbers.take(best.ravel(), mode="clip")) for chance, best in bests]


def _endings(turns: Turns, value: Array) -> Array | None:
    """The chance that anyone wins, on a board where both ALFs can get stuck for good.

    A tiny discount per turn makes the quicker of two equal ways the better.
    """
    turns._arrays.clear()
    keep = np.broadcast_to(~turns.stalled, turns.shape).ravel() * (1 - 1e-9)

    def follow(ends: Array) -> Array:
        for _ in range(STRIDE):
            later = np.append(ends, 1.0)
            ends = keep * sum(p * later.take(to, mode="clip") for p, to in strategy)
        return ends

    low, high = np.zeros(value.size), np.ones(value.size)
    for _ in range(MAX_SWEEPS // STRIDE):
        strategy = _strategy(turns, value, low)
        before, low = low, follow(low)
        if np.abs(low - before).max() < 1e-10:
            break
    for _ in range(MAX_SWEEPS // STRIDE):  # coming from above as well gives a true bound
        high = follow(high)
        if np.abs(high - low).max() < GAP:
            return low.reshape(turns.shape)
    return None


def solve_turns(game: Any) -> SolvedTurns | None:
    turns = Turns(game)
    value = _settle(turns)
    if value is None:
        return None
    ends = _endings(turns, value) if turns.stalled.any() else np.ones(turns.shape)
    if ends is None:
        return None
    spaces, runners = turns.spaces, turns.runners

    def look_up(state: State) -> tuple[float, float, float] | None:
        if state.dice:
            return None
        mover, other = ((state.alfs[s], state.passed[s]) for s in (state.player, 1 - state.player))
        if not (state.ochmonek in spaces and mover in runners and other in runners):
            return None
        at = (spaces[state.ochmonek], runners[mover], runners[other])
        sign = -1 if state.player else 1
        return sign * float(value[at]), float(ends[at]), (1 - float(ends[at])) * 1e9

    return look_up


def as_printed(game: Any) -> bool:
    """Whether a game is two-player ALF with none of the methods replaced that decide who wins."""
    shown = [
        "pieces",
        "put",
        "look",
        "shown_edges",
        "chips",
        "dice_left",
        "prompt",
        "news",
        "why_no_move",
        "progress",
    ]
    names = [n for n in dir(Alf) if callable(getattr(Alf, n)) and n[0] != "_" and n not in shown]
    return (
        isinstance(game, Alf)
        and game.players == 2
        and rules_of(game) == rules_of(Alf())
        and all(getattr(getattr(game, n), "__func__", None) is getattr(Alf, n) for n in names)
    )
