"""The moves that a board's edges offer to one piece, made once and then kept."""

from __future__ import annotations

import difflib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..board import Board, Space, Walk, exits, neighbours, walks
from ..errors import BoardError, listing
from ..state import Move
from .caches import structural


@structural
def walking_moves(
    board: Board, piece: str, source: Space, ways: tuple[str, ...], dice: tuple[int, ...]
) -> tuple[Move, ...]:
    """A move for every walk of exactly one die's count, along the edges of one of these rules."""
    return tuple(
        move
        for die in sorted(set(dice))
        for way in ways
        for move in moves_along(walks(board, source, way, die), piece, way, die)
    )


def moves_along(paths: list[Walk], piece: str, way: str | None, die: int | None) -> Iterator[Move]:
    """A move for each walk. Walks that end alike are told apart by the spaces on their way."""
    ends = Counter(path[-1] for path in paths)
    for path in paths:
        move = Move(piece=piece, source=path[0], target=path[-1], die=die, rule=way, path=path)
        if ends[move.target] > 1:
            move = replace(move, name=f"{move} via {' '.join(map(str, path[1:-1]))}")
        yield move


def edge_moves(board: Board, piece: str, source: Space) -> tuple[Move, ...]:
    """A move for every edge of the piece's own name. Its path goes through the edge's "via"."""
    vias = [edge.get("via") for edge in _edges(board, piece, source)]
    return _edge_moves(board, piece, source, *vias)


@structural
def _edges(board: Board, piece: str, source: Space) -> list[dict[str, Any]]:
    return [board.edges[source, target, piece] for target in neighbours(board, source, piece)]


@structural
def _edge_moves(board: Board, piece: str, source: Space, *vias: Space) -> tuple[Move, ...]:
    moves = []
    for target, via in zip(neighbours(board, source, piece), vias):
        path = (source, via, target) if via in board else (source, target)
        moves.append(Move(piece=piece, source=source, target=target, rule=piece, path=path))
    return tuple(moves)


@structural
def entering_move(board: Board, piece: str, target: Space) -> Move:
    """The move of a piece from off the board."""
    return Move(piece=piece, target=target)


@structural
def known_edges(board: Board, *rules: str) -> None:
    """Refuse an edge whose name is not among a game's `edge_rules`, if it lists any."""
    for rule, ends in exits(board).items():
        if rules and rule not in rules:
            source = next(iter(ends))
            guesses = difflib.get_close_matches(rule.lower(), rules) or rules
            raise BoardError(
                f'The edge from {source} to {ends[source][0]} is called "{rule}", and this game '
                f"has no such rule. Remove it and use {listing(map(repr, guesses))}."
            )
