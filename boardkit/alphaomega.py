"""AlphaOmega: a race to stop on every letter of a word.

A state has, for each seat, `pieces` (the fields of its +, + and o; None for one that is taken),
`missing` (the letters not yet written down, in the word's order) and `pending` (the field of a
letter that can still be denied, or None). Labels such as O1 are the rulings in
docs/alphaomega.md.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from .analysis.route import shortest_route
from .board import Board, Space, distances_to, memo, neighbours, spaces_where
from .errors import BoardError, plural
from .formats.alphaomega_board import KINDS, SEATING, alphabet_of, arranged, load_board
from .formats.files import FilePath
from .formats.words import letters_of
from .game import PRESENTATION, changes, methods_of, rule
from .looks.alphaomega import AlphaOmegaLooks
from .state import Move, State, put_at


@lru_cache(maxsize=256, typed=True)
def _put_back(kind: str, field: Space) -> Move:
    return Move(piece=kind, target=field)


class AlphaOmega(AlphaOmegaLooks):
    """AlphaOmega for 1 to 4 players. `board` is "classic", "pocket", a file or a graph.

    >>> game = AlphaOmega("Quiz")
    >>> game.letters
    'OUUIZ'
    >>> game.play(game.start(), "a9-b7").pieces[0]
    ('a8', 'b9', 'b7')
    """

    title = "AlphaOmega"
    board: Board = "classic"  # a game of this class has a graph of its own here
    options = ("players", "word")
    passes_when_stuck = True

    def __init__(
        self, word: str = "OMEGA", players: int | None = None, board: FilePath | Board = None
    ) -> None:
        super().__init__(players, load_board(self.board if board is None else board))
        self.word = word
        AlphaOmega.start(self)  # a board that cannot be played is refused now

    @property
    def word(self) -> str:
        """The word as it was typed. `letters` is what it needs on this board."""
        return self._word

    @word.setter
    def word(self, word: str) -> None:
        self.letters = letters_of(word, alphabet_of(self.board))
        self._word = word

    def start(self) -> State:
        self._check_edges()
        self.word = self._word  # the board's letters may have been edited
        pieces = []
        for seat in range(self.players):
            pluses, rings = self.start_fields(seat, "+"), self.start_fields(seat, "o")
            if (len(pluses), len(rings)) != (2, 1):
                raise BoardError(
                    f"Corner {SEATING[self.players][seat]} needs two + start fields and one o, and "
                    f"has {plural(len(pluses + rings), 'start field')}. Each one needs the "
                    'attributes "corner" (0 to 3) and "start" ("+" or "o").'
                )
            pieces.append(arranged(*pluses, *rings))
        return State(
            pieces=tuple(pieces),
            missing=(self.letters,) * self.players,
            pending=(None,) * self.players,
        )

    def candidates(self, state: State) -> Iterable[Move]:
        """A piece follows one edge of its own kind. A taken piece returns to a start field."""
        moves: list[Move] = []
        own = state.pieces[state.player]
        known = memo(self.board)
        for piece in zip(KINDS, own):
            entry = known.get(piece)
            # networkx does not report an edit to `via`, so the edges' attributes are compared too.
            if entry is None or entry[1] != entry[2]:
                entry = known[piece] = self._steps(*piece)
            moves += entry[0]
        if None in own:
            for kind in "+" * (None in own[:2]) + "o" * (own[2] is None):  # O5
                moves += [_put_back(kind, f) for f in self.start_fields(state.player, kind)]
        return moves

    @rule("A field holds one piece, so you may not stop on one of your own.")
    def avoids_own_pieces(self, state: State, move: Move) -> bool:
        return move.target not in state.pieces[state.player]

    def after_move(self, state: State, move: Move) -> State:
        seat, field = state.player, move.target
        if self.owner(state, field) is not None:
            state = self.take(state, field)
        own = state.pieces[seat]
        slot = own.index(move.source) if move.piece == "+" else 2
        pieces = put_at(state.pieces, seat, arranged(*put_at(own, slot, field)))
        state = state.replace(pieces=pieces)
        letter = self.board.nodes[field].get("letter")
        if letter and self.needs(state, seat, letter):
            state = state.replace(pending=put_at(state.pending, seat, field))
        return self.end_turn(state)

    def take(self, state: State, field: Space) -> State:
        """Take the piece on a field off the board, and its pending letter with it."""
        pieces = tuple(arranged(*(None if f == field else f for f in own)) for own in state.pieces)
        pending = tuple(None if f == field else f for f in state.pending)
        return state.replace(pieces=pieces, pending=pending)

    def needs(self, state: State, seat: int, letter: str) -> bool:
        """Whether stopping on this letter would count for a seat now."""
        return letter in state.missing[seat]

    def end_turn(self, state: State) -> State:
        """Hand the turn on, and write down the letters that are safe, oldest first (O2)."""
        mover = state.player
        state = state.replace(player=self.next_player(state))
        if state.pending.count(None) < self.players:
            for later in range(1, self.players + 1):
                seat = (mover + later) % self.players
                if state.pending[seat] is not None and self.letter_is_safe(state, seat, mover):
                    state = self.write_down(state, seat)
                    if self.is_over(state):
                        break
        return state

    def letter_is_safe(self, state: State, seat: int, mover: int) -> bool:
        """Whether a seat's pending letter counts, now that `mover` has handed the turn on."""
        if seat != mover:
            return True  # it has survived the reply
        return all(move.target != state.pending[seat] for move in self.moves(state))  # O1

    def write_down(self, state: State, seat: int) -> State:
        """A seat's pending letter is reached. The last one wins."""
        letter = self.board.nodes[state.pending[seat]].get("letter", "")
        left = state.missing[seat].replace(letter, "", 1)
        return state.replace(
            missing=put_at(state.missing, seat, left),
            pending=put_at(state.pending, seat, None),
            winner=None if left else seat,
        )

    def owner(self, state: State, field: Space) -> int | None:
        """The seat whose piece stands on a field, or None."""
        for seat, own in enumerate(state.pieces):
            if field in own:
                return seat
        return None

    def start_fields(self, seat: int, kind: str) -> list[Space]:
        """Where a seat's pieces of one kind begin, and return."""
        corner = spaces_where(self.board, "corner", SEATING[self.players][seat])
        return [field for field in corner if self.board.nodes[field].get("start") == kind]

    def progress(self, state: State, seat: int) -> float:
        """Letters count most; then being near the next ones, and having pieces to go there."""
        missing, own = state.missing[seat], state.pieces[seat]
        score = len(self.letters) - len(missing) + 0.1 * (3 - own.count(None))
        if state.pending[seat] is not None:
            score += 0.3
        wanted = [letter for letter in sorted(set(missing)) if self.needs(state, seat, letter)]
        near = [
            min((far[slot].get(field, 9) or 2 for slot, field in enumerate(own)), default=9)
            for far in map(self._distances, wanted)
        ]
        if near:
            score += 0.3 / min(near) + 0.2 * sum(1 / far for far in near) / len(near)
        return score / (len(self.letters) + 1)

    def shortest_route(self) -> list[Move]:
        """The fewest moves in which one player, alone, can reach the word: 10 letters at most.

        >>> len(AlphaOmega("CAT", players=1).shortest_route())
        6
        """
        # Distances on the board are a lower bound only while a variant does no more than forbid.
        rules = {test.__name__ for test in self._rules}
        plain = not changes(self, _AS_WRITTEN) - PRESENTATION - rules - {"needs"}
        return shortest_route(self.copy(players=1), use_distances=plain)

    def _distances(self, letter: str) -> list[dict[Space, int]]:
        """For each of a seat's three pieces, how far every field is from a letter."""
        known = memo(self.board)
        fields, tables = known.get(("letter", letter), ((), []))
        if not fields or self.board.nodes[fields[0]].get("letter") != letter:
            fields = spaces_where(self.board, "letter", letter)
            tables = [distances_to(self.board, fields, kind) for kind in KINDS]
            known["letter", letter] = fields, tables
        return tables

    def _steps(self, kind: str, field: Space) -> tuple[list[Move], list[Any], list[Any]]:
        """A piece's moves, the attributes of their edges, and a copy of those as they are now."""
        self._check_edges()
        targets = () if field is None else neighbours(self.board, field, kind)
        edges = [self.board.edges[field, target, kind] for target in targets]
        moves = []
        for target, edge in zip(targets, edges):
            path = (field, edge["via"], target) if edge.get("via") in self.board else ()
            moves.append(Move(piece=kind, source=field, target=target, rule=kind, path=path))
        return moves, edges, [dict(edge) for edge in edges]


_AS_WRITTEN = methods_of(AlphaOmega)
