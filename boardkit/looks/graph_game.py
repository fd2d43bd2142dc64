"""What a game made from a graph shows and says. The game takes these functions as its methods."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..board import Edge, Space
from ..engine.builders import is_grid
from ..engine.movement import carrying_rules
from ..engine.settings import GraphGame, arranged
from ..errors import plural
from ..scene import Look, Piece
from ..state import Move, State


def pieces(self: GraphGame, state: State) -> Iterable[Piece]:
    return [Piece(*piece, art=self.roles[piece[:2]].art) for piece in state.pieces]


def put(self: GraphGame, state: State, piece: Piece, space: Space) -> State | None:
    others = list(state.pieces)
    others.remove((piece.kind, piece.seat, piece.space))
    if self.landing != "share" and space != piece.space and any(p[2] == space for p in others):
        return None
    return state.replace(pieces=arranged([*others, (piece.kind, piece.seat, space)]))


def look(self: GraphGame, space: Space) -> Look:
    facts = self.board.nodes[space]
    label = str(facts.get("label", "" if is_grid(self.board) else space))
    caption, art = str(facts.get("name", "")), str(facts.get("art", ""))
    if seats := {seat for (_, seat), role in self.roles.items() if space in role.goal}:
        seat = seats.pop() if len(seats) == 1 < self.players else None
        return Look(label=label, caption=caption, art=art, tone="goal", seat=seat)
    is_entry = any(role.enter == (space,) for role in self.roles.values())
    return Look(label=label, caption=caption, art=art, tone="start" if is_entry else "plain")


def shown_edges(self: GraphGame) -> Iterable[Edge]:
    """Ladders, and the edges for moving along, except those that a grid's own lines stand for."""
    followed = {rule for role in self.roles.values() for rule in role.follows}
    if is_grid(self.board):
        followed -= set(self.board.graph["rules"])
    shown = {*followed, *carrying_rules(self)}
    places = self.board.nodes(data="pos")
    return [
        (source, target, rule)
        for source, target, rule in self.board.edges(keys=True)
        if rule in shown
        or (rule != "back" and not _is_usual(self, rule, places[source], places[target]))
    ]


def _is_usual(self: GraphGame, rule: str, source: Sequence[int], target: Sequence[int]) -> bool:
    """Whether an edge of a grid is one of its builder's, which go no further than a knight."""
    if not is_grid(self.board) or rule not in self.board.graph["rules"]:
        return False
    return max(abs(here - there) for here, there in zip(source, target)) <= 2


def dice_left(self: GraphGame, state: State) -> Sequence[int]:
    return () if state.die is None else (state.die,)


def prompt(self: GraphGame, state: State) -> str:
    if self.chances(state):
        return "Roll the dice."
    return "Move a piece." if state.die is None else f"Move a piece {plural(state.die, 'space')}."


def why_no_move(self: GraphGame, state: State, attempt: Move) -> str:
    own = [space for _, seat, space in state.pieces if seat in (state.player, None)]
    if attempt.source not in own:
        return "You have no piece waiting." if attempt.source is None else "That is not your piece."
    if state.die is None:
        return "That is not one of this piece's steps."
    return f"A piece walks the full count of the dice, which is {state.die}."
