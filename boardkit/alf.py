"""The ALF Game: a race round the house to LUCKY, keeping out of Mrs. Ochmonek's sight.

A state has `alfs` (a space per seat), `passed` (per seat: has he walked past LUCKY?),
`ochmonek` (her space), `dice` (those not yet spent) and `moved` (the pawn that has had its
move this turn, or None). Labels such as A6 are the rulings in docs/alf.md.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from .board import Board, Space, Walk, distances_to, exits, memo, neighbours, spaces_where, walks
from .errors import BoardError, listing
from .formats.alf_board import ALF, LUCKY, OCHMONEK, SAFE, START, load_board
from .formats.files import FilePath
from .game import PRESENTATION, SolvedTurns, changes, methods_of, rule
from .looks.alf import AlfLooks
from .state import Move, Roll, State, dice, put_at

TWO_DICE = dice(2)


class Alf(AlfLooks):
    """The ALF Game for 1 to 4 players. `board` is "house", "cottage", a file or a graph.

    >>> game = Alf(board="cottage")
    >>> state = game.play(game.start(), (1, 3))
    >>> game.play(state, "alf 0-3").alfs
    (3, 0)
    """

    title = "The ALF Game"
    board: Board = "house"  # a game of this class has a graph of its own here
    passes_when_stuck = True
    edge_rules = {
        "forward": "one space clockwise",
        "back": "one space counter-clockwise",
        "hide": "where a seen ALF runs",
    }

    def __init__(self, players: int | None = None, board: FilePath | Board = None) -> None:
        super().__init__(players, load_board(self.board if board is None else board))
        Alf.start(self)  # a board that cannot be played is refused now, not at the first move

    def start(self) -> State:
        self._check_edges()
        self._space_of(LUCKY)
        return State(
            alfs=(self._space_of(START),) * self.players,
            passed=(False,) * self.players,
            ochmonek=self._space_of(OCHMONEK),
            dice=(),
            moved=None,
        )

    def chances(self, state: State) -> dict[Roll, float]:
        return {} if state.dice or self.is_over(state) else TWO_DICE.copy()

    def after_roll(self, state: State, roll: Roll) -> State:
        return state.replace(dice=roll)

    def candidates(self, state: State) -> Iterable[Move]:
        """Each pawn that has not moved can walk the full count of each die that is left."""
        moved, dice = state.moved, state.dice
        his = () if moved == ALF else self._walks(ALF, state.alfs[state.player], dice)
        hers = () if moved == OCHMONEK else self._walks(OCHMONEK, state.ochmonek, dice)
        return his + hers

    @rule("ALF walks clockwise until he has walked past LUCKY.")
    def walks_clockwise(self, state: State, move: Move) -> bool:
        return move.piece != ALF or move.rule != "back" or state.passed[state.player]

    @rule("Mrs. Ochmonek may not stop on START or on a family member.")
    def keeps_out_of_hiding_places(self, state: State, move: Move) -> bool:
        return move.piece != OCHMONEK or not self.is_safe(move.target)

    @rule("Both pawns must move if they can, so the first must leave the other a legal move.")
    def lets_both_pawns_move(self, state: State, move: Move) -> bool:
        if state.moved or (type(self) is Alf and self._leaves_a_move(state, move)):
            return True
        after = self.after_move(state, move)
        if after.moved or self.is_over(after):  # A6
            return True
        others = self._legal(state, without=type(self).lets_both_pawns_move)
        return not any(self.after_move(state, other).moved for other in others)

    def after_move(self, state: State, move: Move) -> State:
        first = state.moved is None
        if move.piece == ALF:
            state = self.move_alf(state, move)
        else:
            state = self.move_ochmonek(state, move)
        if self.is_over(state):  # A7
            return state.replace(dice=(), moved=None)
        if first:
            state = state.replace(dice=_without(state.dice, move.die), moved=move.piece)
            if self._can_move(state):
                return state
        return self.end_turn(state)

    def move_alf(self, state: State, move: Move) -> State:
        """Walk the player's ALF. He wins by stopping on LUCKY."""
        seat, spaces, passed = state.player, self.board.nodes, state.passed
        winner = seat if spaces[move.target].get("role") == LUCKY else None
        if not passed[seat]:
            for space in move.path[1:-1]:
                if spaces[space].get("role") == LUCKY:
                    passed = put_at(passed, seat, True)
        alfs = put_at(state.alfs, seat, move.target)
        return state.replace(alfs=alfs, passed=passed, winner=winner)

    def move_ochmonek(self, state: State, move: Move) -> State:
        """Walk Mrs. Ochmonek. She sees whoever is on the space where she stops."""
        return self.send_back(state.replace(ochmonek=move.target), move.target)

    def send_back(self, state: State, space: Space) -> State:
        """Every ALF on a space runs along its "hide" edge. If it has none, he stays."""
        if space in state.alfs:
            for shelter in neighbours(self.board, space, "hide"):
                return state.replace(alfs=tuple(shelter if a == space else a for a in state.alfs))
        return state

    def end_turn(self, state: State) -> State:
        return state.replace(player=self.next_player(state), dice=(), moved=None)

    def ends_turn(self, before: State, after: State) -> bool:
        return not after.dice

    def is_safe(self, space: Space) -> bool:
        """Whether a space is START or a family member."""
        return self.board.nodes[space].get("role") in SAFE

    def progress(self, state: State, seat: int) -> float:
        rules = ("forward", "back") if state.passed[seat] else ("forward",)
        far = distances_to(self.board, spaces_where(self.board, "role", LUCKY), *rules)
        size = len(self.board)
        return max(0, 1 - far.get(state.alfs[seat], size) / size)

    def _leaves_a_move(self, state: State, move: Move) -> bool:
        """A quick yes for A6. It holds only under the printed rules, so variants skip it."""
        left, alf = _without(state.dice, move.die), state.alfs[state.player]
        if move.piece == ALF:
            for other in self._walks(OCHMONEK, state.ochmonek, left):
                if not self.is_safe(other.target):
                    return True
        elif move.target != alf:  # he is not sent back, so his walks are the ones that he has now
            for other in self._walks(ALF, alf, left):
                if self.walks_clockwise(state, other):
                    return True
        return False

    def _walks(self, pawn: str, source: Space, dice: tuple[int, ...]) -> tuple[Move, ...]:
        known = memo(self.board)
        moves = known.get((pawn, source, dice))
        if moves is None:
            if "edges checked" not in known:
                self._check_edges()
                known["edges checked"] = True
            moves = known[pawn, source, dice] = tuple(
                move
                for die in sorted(set(dice))
                for way in ("forward", "back")
                for move in _moves_along(walks(self.board, source, way, die), pawn, way)
            )
        return moves

    def _space_of(self, role: str) -> Space:
        spaces = spaces_where(self.board, "role", role)
        if len(spaces) != 1:
            raise BoardError(
                f'Exactly one space must have the role "{role}", and this board has '
                f'{listing(spaces, "and") or "none"}. Set it with board.nodes[space]["role"].'
            )
        return spaces[0]

    def _check_edges(self) -> None:
        super()._check_edges()
        for space, shelters in exits(self.board).get("hide", {}).items():
            if len(shelters) > 1:
                raise BoardError(
                    f'Space {space} has "hide" edges to {listing(shelters, "and")}, and a seen ALF '
                    f"can run to only one. Remove the old one: "
                    f'board.remove_edge({space!r}, ..., "hide")'
                )

    def _solved_turns(self) -> SolvedTurns | None:
        if self.players != 2 or changes(self, _AS_WRITTEN) - PRESENTATION:
            return None
        from .analysis.solver.alf_arrays import (
            solve_turns,  # it needs numpy, which is slow to import
        )

        return solve_turns(self)


@lru_cache(maxsize=1000)
def _without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    at = dice.index(die)
    return dice[:at] + dice[at + 1 :]


def _moves_along(paths: list[Walk], pawn: str, way: str) -> Iterator[Move]:
    """A move for each walk. Walks that end alike are told apart by the spaces on their way."""
    ends = Counter(path[-1] for path in paths)
    for path in paths:
        die = len(path) - 1
        move = Move(piece=pawn, source=path[0], target=path[-1], die=die, rule=way, path=path)
        if ends[move.target] > 1:
            move = replace(move, name=f"{move} via {' '.join(map(str, path[1:-1]))}")
        yield move


_AS_WRITTEN = methods_of(Alf)
