"""Places on the page for the spaces of any board."""

from __future__ import annotations

import math
from collections.abc import Iterable

import networkx as nx

from ..board import Board, Space, order
from ..errors import BoardError, brief
from .caches import structural

Point = tuple[float, float]  # x to the right and y upwards; neighbours are about 1 apart


def in_rows(count: int, columns: int) -> list[Point]:
    """To and fro from the bottom left, as on a ladders board."""
    cells = (divmod(number, columns) for number in range(count))
    return [(columns - 1 - x if y % 2 else x, y) for y, x in cells]


def positions(board: Board) -> dict[Space, Point]:
    """Where to draw each space: at its "pos" attribute, or wherever the edges suggest."""
    placed = {space: _point(space, at) for space, at in board.nodes(data="pos") if at is not None}
    if not placed:
        return dict(structural(spread)(board))
    placed = _unit_gaps(placed)
    # A space that was added later waits in a row under the board.
    left, bottom = (min(point[axis] for point in placed.values()) for axis in (0, 1))
    columns = max(8, round(max(x for x, _ in placed.values()) - left) + 1)
    for number, space in enumerate(sorted(set(board) - set(placed), key=order)):
        placed[space] = (left + number % columns, bottom - 1.5 - number // columns)
    return placed


def _point(space: Space, at: Iterable[float]) -> Point:
    try:
        x, y = map(float, at)
        if abs(x) < 1e9 and abs(y) < 1e9:
            return x, y
    except (TypeError, ValueError, OverflowError):
        pass
    raise BoardError(f'The "pos" of {space} must be two numbers, such as (3, 1), not {brief(at)}.')


def _unit_gaps(places: dict[Space, Point]) -> dict[Space, Point]:
    """The same picture, scaled until the closest two spaces are 1 apart."""
    points, gap = sorted(set(places.values())), math.inf
    for number, point in enumerate(points):
        for later in range(number + 1, len(points)):
            if points[later][0] - point[0] >= gap:
                break
            gap = min(gap, math.dist(point, points[later]))
    gap = 1 if gap == math.inf else max(gap, 1e-6)
    return {space: (x / gap, y / gap) for space, (x, y) in places.items()}


def spread(board: nx.Graph) -> dict[Space, Point]:
    """A layout from the edges alone, the same in every run, in which no two spaces overlap."""
    spaces = sorted(board, key=order)
    graph = nx.Graph()
    graph.add_nodes_from(spaces)
    graph.add_edges_from(board.edges())
    if len(spaces) >= 500:  # networkx needs scipy for springs from here on
        return dict(zip(spaces, in_rows(len(spaces), math.isqrt(len(spaces)))))
    if len(spaces) > 3 and nx.is_connected(graph):
        start = nx.spectral_layout(graph)
        shake = nx.random_layout(graph, seed=1)  # parts spaces that have the same neighbours
        start = {space: start[space] + shake[space] / 50 for space in spaces}
    else:
        start = nx.circular_layout(graph)
    springs = nx.spring_layout(graph, pos=start or None, seed=1, iterations=150)
    size = 1.1 * math.sqrt(len(spaces))
    places: dict[Space, Point] = {}
    for space in spaces:
        x, y = centre = [float(value) * size for value in springs[space]]
        turn = 0.0
        while any(math.dist((x, y), taken) < 1.3 for taken in places.values()):
            turn += 0.7  # spiral outwards to the nearest free spot
            x, y = centre[0] + turn / 20 * math.cos(turn), centre[1] + turn / 20 * math.sin(turn)
        places[space] = (round(x, 2), round(y, 2))
    return places
