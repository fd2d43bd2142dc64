"""Builders for new boards, and places on the page for the spaces of any board."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from operator import index
from string import ascii_lowercase

import networkx as nx

from ..board import MAX_SPACES, Board, Space, memo, order
from ..errors import BoardError, brief, whole

Point = tuple[float, float]  # x to the right and y upwards; neighbours are about 1 apart

STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
LARGEST_RING = 80  # a longer ring leaves its spaces too small to see, so it is folded into rows


def track(spaces: int | Iterable[Space], *, ring: bool = False, columns: int = 10) -> Board:
    """Spaces in a line or a ring, joined by "forward" and "back" edges.

    >>> list(track(3).edges(keys=True))
    [(0, 1, 'forward'), (1, 2, 'forward'), (1, 0, 'back'), (2, 1, 'back')]
    """
    if not isinstance(spaces, Iterable):
        spaces = range(whole(spaces, "The number of spaces", 2, MAX_SPACES))
    names = list(spaces)
    if len(set(names)) < len(names):
        raise BoardError("Two spaces of this track have the same name. Give each its own.")
    count = whole(len(names), "The number of spaces", 2, MAX_SPACES)
    columns = max(whole(columns, "columns", 1), math.isqrt(count) * (count > 150))
    places = _ring(count) if ring and 4 <= count <= LARGEST_RING else _rows(count, columns)
    board = nx.MultiDiGraph(rules=("forward", "back"))
    board.add_nodes_from((name, {"pos": place}) for name, place in zip(names, places))
    pairs = list(zip(names, names[1:] + names[:1] * ring))
    board.add_edges_from((here, ahead, "forward", {}) for here, ahead in pairs)
    board.add_edges_from((ahead, here, "back", {}) for here, ahead in pairs)
    return board


def _rows(count: int, columns: int) -> list[Point]:
    """To and fro from the bottom left, as on a ladders board."""
    cells = (divmod(number, columns) for number in range(count))
    return [(columns - 1 - x if y % 2 else x, y) for y, x in cells]


def _ring(count: int) -> list[Point]:
    """Clockwise round a rectangle, from its bottom left corner."""
    high = count // 4
    wide = (count + 1) // 2 - high
    bottom = count - 2 * high - wide  # one space fewer than the top, if the count is odd
    return [
        *((0, y) for y in range(high)),
        *((x, high) for x in range(wide)),
        *((wide, y) for y in range(high, 0, -1)),
        *((round(wide * x / bottom, 3), 0) for x in range(bottom, 0, -1)),
    ]


def field(x: int, y: int) -> str:
    """The name of a grid's field, counting from 0 at the bottom left: (0, 0) is "a1"."""
    return f"{ascii_lowercase[x]}{y + 1}"


def grid(
    columns: int, rows: int, steps: Mapping[str, Iterable[tuple[int, int]]] | None = None
) -> Board:
    """Fields "a1", "a2", ... with an edge for each rule's (right, up) steps.

    Without `steps`, "step" edges join the fields that share a side.

    >>> list(grid(2, 2, {"climb": [(1, 1)]}).edges(keys=True))
    [('a1', 'b2', 'climb')]
    """
    columns, rows = whole(columns, "columns", 1, 26), whole(rows, "rows", 1, 26)
    steps = {"step": STRAIGHT} if steps is None else steps
    try:
        steps = {rule: [(index(x), index(y)) for x, y in ways] for rule, ways in steps.items()}
    except (AttributeError, TypeError, ValueError):
        raise BoardError(
            f'steps must look like {{"jump": [(2, 0), (0, 2)]}}, not {brief(steps)}.'
        ) from None
    cells = [(x, y) for x in range(columns) for y in range(rows)]
    board = nx.MultiDiGraph(rules=tuple(steps))
    board.add_nodes_from((field(x, y), {"pos": (x, y)}) for x, y in cells)
    for rule, offsets in steps.items():
        for right, up in offsets:
            for x, y in cells:
                if 0 <= x + right < columns and 0 <= y + up < rows:
                    board.add_edge(field(x, y), field(x + right, y + up), rule)
    return board


def positions(board: Board) -> dict[Space, Point]:
    """Where to draw each space: at its "pos" attribute, or wherever the edges suggest."""
    placed = {space: _point(space, at) for space, at in board.nodes(data="pos") if at is not None}
    if not placed:
        known = memo(board)
        if "layout" not in known:
            known["layout"] = spread(board)
        return dict(known["layout"])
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
        return dict(zip(spaces, _rows(len(spaces), math.isqrt(len(spaces)))))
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
