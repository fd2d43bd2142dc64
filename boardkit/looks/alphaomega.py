"""What AlphaOmega shows and says. Nothing here decides a move."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..board import Edge, Space
from ..formats.alphaomega_board import KINDS, SEATING, arranged
from ..game import Game
from ..scene import Chip, Look, Piece
from ..state import Move, State, put_at


class AlphaOmegaLooks(Game):
    letters: str
    backdrop = "grid"
    edge_rules = {
        "+": "one field horizontally or vertically",
        "o": "one field straight and then one diagonally onward",
    }

    def pieces(self, state: State) -> Iterable[Piece]:
        return [
            Piece(
                kind, seat, field, star="is on a pending letter" * self._waits(state, seat, field)
            )
            for seat, own in enumerate(state.pieces)
            for kind, field in zip(KINDS, own)
        ]

    def put(self, state: State, piece: Piece, space: Space) -> State | None:
        if space == piece.space:
            return state
        if piece.seat is None or any(space in own for own in state.pieces):
            return None
        own = state.pieces[piece.seat]
        slot = own.index(piece.space) if piece.kind == "+" else 2
        pieces = put_at(state.pieces, piece.seat, arranged(*put_at(own, slot, space)))
        return state.replace(pieces=pieces)

    def look(self, space: Space) -> Look:
        facts = self.board.nodes[space]
        if letter := facts.get("letter"):
            caption = "?" if facts.get("inferred") else ""
            wanted = str(letter) in self.letters
            return Look(label=str(letter), caption=caption, tone="goal" if wanted else "letter")
        if facts.get("start"):
            seating = SEATING[self.players]
            seat = seating.index(facts["corner"]) if facts.get("corner") in seating else None
            return Look(label=str(facts["start"]), tone="shaded", seat=seat)
        return Look()

    def shown_edges(self) -> Iterable[Edge]:
        return [edge for edge in self.board.edges(keys=True) if edge[2] not in KINDS]

    def chips(self, state: State, seat: int) -> Iterable[Chip | str]:
        missing, waiting = list(state.missing[seat]), self._pending_letter(state, seat)
        chips = []
        for letter in reversed(self.letters):  # a letter's copies are written from the left
            if letter not in missing:
                chips.append(Chip(letter, "reached"))
            else:
                missing.remove(letter)
                pending = letter == waiting and letter not in missing
                chips.append(Chip(letter, "pending" if pending else "missing"))
        return chips[::-1]

    def prompt(self, state: State) -> str:
        words = "Move a piece" + ", or put a taken one back" * (None in state.pieces[state.player])
        for seat, field in enumerate(state.pending):
            if field is not None and seat != state.player:
                return f"{words}. Take the piece on {field} to deny its letter."
        return f"{words}."

    def news(self, before: State, after: State, names: Sequence[str]) -> Iterable[str]:
        for seat, name in enumerate(names):
            was, now = before.missing[seat], after.missing[seat]
            if reached := [letter for letter in was if was.count(letter) > now.count(letter)]:
                yield f"{name} writes down {reached[0]}."
            elif before.pending[seat] is not None and after.pending[seat] is None:
                yield f"{name} is denied {self._pending_letter(before, seat)}."
            if after.pending[seat] not in (None, before.pending[seat]) and not self.is_over(after):
                yield f"{name}'s {self._pending_letter(after, seat)} is pending."

    def why_no_move(self, state: State, attempt: Move) -> str:
        own = set(zip(KINDS, state.pieces[state.player]))
        if attempt.source is None:
            return "Only a taken piece can be put back, and only on a start field of its own."
        if (attempt.piece, attempt.source) not in own:
            return "You move only your own pieces, and that is not one of them."
        words = self.edge_rules[str(attempt.piece)]
        return f'It follows one "{attempt.piece}" edge, which in the printed game is {words}.'

    def _waits(self, state: State, seat: int, field: Space) -> bool:
        return field is not None and field == state.pending[seat] and not self.is_over(state)

    def _pending_letter(self, state: State, seat: int) -> str | None:
        field = state.pending[seat]
        return None if field is None else self.board.nodes[field].get("letter")
