"""Whole boards: copy one, compare two, and lock one against edits."""

from __future__ import annotations

import copy
from typing import NoReturn

import networkx as nx

from ..board import Board, exits
from ..errors import BoardError


def copy_board(board: Board) -> Board:
    """A copy that shares nothing with the original, and can be edited."""
    exits(board)
    twin = nx.MultiDiGraph()
    twin.graph.update(copy.deepcopy(board.graph))
    twin.add_nodes_from((space, copy.deepcopy(facts)) for space, facts in board.nodes.items())
    twin.add_edges_from((*edge, copy.deepcopy(facts)) for edge, facts in board.edges.items())
    return twin


def same_board(one: Board | None, other: Board | None) -> bool:
    """Whether two boards have the same spaces, edges and attributes."""
    if one is None or other is None:
        return one is other
    # Comparing networkx's public views takes fifty times as long, and bots ask at every move.
    parts = [(board.graph, board._node, board._adj) for board in (one, other)]
    try:
        return parts[0] == parts[1]
    except ValueError:  # an attribute is a numpy array, as networkx's own layouts give
        return repr(parts[0]) == repr(parts[1])


def _refuse_edit(*arguments: object, **keywords: object) -> NoReturn:
    raise BoardError(
        "This board belongs to a game in progress and cannot be edited. "
        "Edit your own game.board, then start a new match."
    )


def lock(board: Board | None) -> None:
    """Make every edit to this board's spaces and edges an error."""
    for name in dir(board):
        if name.startswith(("add_", "remove_", "clear")):
            setattr(board, name, _refuse_edit)
