"""Boards. A board is a networkx MultiDiGraph: nodes are spaces, and an edge's key is its rule."""

from __future__ import annotations

import copy
import difflib
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any, NoReturn, TypeAlias

import networkx as nx

from .errors import BoardError, TooLarge, brief, listing, several, whole

Board: TypeAlias = nx.MultiDiGraph
Space: TypeAlias = Any  # anything that networkx accepts as a node
Edge = tuple[Space, Space, str]
Walk = tuple[Space, ...]
Rules = str | Iterable[str] | None  # one rule, several, or None for all of them

MAX_SPACES = 2000
MAX_WALKS = 5000


def order(thing: object) -> tuple[Any, ...]:
    """A sort key for any mix of spaces, the same in every run: 2 before 10, "a2" before "a10"."""
    if isinstance(thing, int | float):
        return (0, thing)
    if isinstance(thing, tuple):
        return (2, *map(order, thing))
    if isinstance(thing, frozenset):
        return (3, *sorted(map(order, thing)))
    return (1, re.sub(r"\d+", lambda digits: digits[0].zfill(9), str(thing)), str(thing))


def memo(board: Board) -> dict[Any, Any]:
    """A place for facts about the board's structure. networkx empties it at every edit."""
    if "_graph" in board.__dict__:  # a view, which is not told when the graph under it changes
        return {}
    return board.__networkx_cache__


def exits(board: Board) -> dict[str, dict[Space, tuple[Space, ...]]]:
    """For each rule and space, where one edge leads, in a stable order."""
    if not isinstance(board, nx.MultiDiGraph):
        raise BoardError(
            f"A board must be a networkx MultiDiGraph, such as game.board, not {brief(board)}."
        )
    known = memo(board)
    if "exits" not in known:
        for space in board:
            if type(space) is int and str(space) in board:
                raise BoardError(
                    f"The board has both {space} and '{space}', which Python takes for two spaces. "
                    "Make it afresh, and write each space's number without quotes."
                )
        found: dict[str, dict[Space, list[Space]]] = {}
        for source, target, rule in board.edges(keys=True):
            if not isinstance(rule, str):
                named = (key for *_, key in board.edges if isinstance(key, str))
                names = [*board.graph.get("rules", ()), *sorted(named)]
                raise BoardError(
                    f"The edge from {source} to {target} has no rule name. In add_edge, put one "
                    f"third{f': {listing(map(repr, names))}' if names else ', in quotes'}. Then "
                    f"make the board afresh, or call remove_edge({source!r}, {target!r}, {rule!r})."
                )
            found.setdefault(rule, {}).setdefault(source, []).append(target)
        known["exits"] = {
            rule: {space: tuple(sorted(ends, key=order)) for space, ends in found[rule].items()}
            for rule in sorted(found)
        }
    return known["exits"]


def require_space(board: Board, space: Space) -> None:
    if space not in board:
        some = listing(map(repr, sorted(board, key=order)), "and", most=6)
        raise BoardError(f"The board has no space {brief(space)}. Its spaces are {some}.")


def _edges_of(board: Board, rule: str) -> dict[Space, tuple[Space, ...]]:
    """One rule's exits. A rule may have no edges left, but a slip of the pen is pointed out."""
    table = exits(board)
    if isinstance(rule, str) and rule in table:
        return table[rule]
    if not isinstance(rule, str) or (
        rule not in board.graph.get("rules", ())
        and difflib.get_close_matches(rule.lower(), table, 1, 0.85)
    ):
        raise _no_rule(board, rule)
    return {}


def _no_rule(board: Board, rule: object) -> BoardError:
    known = listing((f'"{name}"' for name in exits(board)), "and") or "none"
    return BoardError(f"The board has no rule {brief(rule)}. Its rules are: {known}.")


def neighbours(board: Board, space: Space, rule: str) -> tuple[Space, ...]:
    """The spaces that one edge of this rule leads to, always in the same order.

    >>> import boardkit as bk
    >>> bk.neighbours(bk.AlphaOmega("CAT").board, "a9", "o")
    ('b7', 'c8')
    """
    ends = _edges_of(board, rule)
    require_space(board, space)
    return ends.get(space, ())


def walks(board: Board, start: Space, rule: str, steps: int) -> list[Walk]:
    """Every walk of exactly this many edges of one rule, with its start and its end.

    >>> import boardkit as bk
    >>> bk.walks(bk.Alf().board, 1, "back", 3)
    [(1, 0, 39, 38)]
    """
    ends = _edges_of(board, rule)
    require_space(board, start)
    found: list[Walk] = [(start,)]
    for _ in range(whole(steps, "steps")):
        found = [(*walk, end) for walk in found for end in ends.get(walk[-1], ())]
        if len(found) > MAX_WALKS:
            raise TooLarge(
                f'There are over {MAX_WALKS:,} ways to walk {steps} "{rule}" edges from {start}. '
                "Remove some of those edges."
            )
    return found


def only(board: Board, rules: Rules = None, blocked: Collection[Space] = ()) -> nx.DiGraph:
    """The board with just the edges of some rules, and none that ends on a blocked space."""
    table = exits(board)
    one = isinstance(rules, str) or not isinstance(rules, Iterable)
    names: list[Any] = list(table) if rules is None else [rules] if one else list(rules)
    for name in names:
        if name not in [*table, *board.graph.get("rules", ())]:
            raise _no_rule(board, name)
    blocked = set(several(blocked, "blocked="))
    graph = nx.DiGraph()
    graph.add_nodes_from(sorted(board, key=order))
    for name in names:
        for source, targets in table.get(name, {}).items():
            graph.add_edges_from((source, end) for end in targets if end not in blocked)
    return graph


def reach(
    board: Board,
    start: Space,
    rule: Rules = None,
    steps: int = 1,
    *,
    within: bool = False,
    blocked: Collection[Space] = (),
) -> set[Space]:
    """The spaces that exactly `steps` edges lead to; with `within`, that many or fewer.

    >>> import boardkit as bk
    >>> sorted(bk.reach(bk.Alf().board, 0, "forward", steps=3, within=True))
    [0, 1, 2, 3]
    """
    graph = only(board, rule, blocked)
    require_space(board, start)
    steps = whole(steps, "steps", most=10_000)
    if within:
        return set(nx.single_source_shortest_path_length(graph, start, cutoff=steps))
    spaces = {start}
    for _ in range(steps):
        spaces = {end for space in spaces for end in graph[space]}
    return spaces


def routes(
    board: Board, start: Space, rule: Rules = None, *, blocked: Collection[Space] = ()
) -> dict[Space, list[Space]]:
    """A shortest route to every space that can be reached from `start`.

    >>> import boardkit as bk
    >>> bk.routes(bk.AlphaOmega("CAT").board, "a9", "o")["d8"]
    ['a9', 'b7', 'd8']
    """
    graph = only(board, rule, blocked)
    require_space(board, start)
    return dict(nx.single_source_shortest_path(graph, start))


def distances_to(board: Board, goals: tuple[Space, ...], *rules: str) -> dict[Space, int]:
    """The fewest edges from each space to the nearest goal. Bots ask often, so it is kept."""
    known, key = memo(board), ("distances", goals, rules)
    if key not in known:
        backwards = only(board, [rule for rule in rules if rule in exits(board)]).reverse()
        layers = nx.bfs_layers(backwards, list(goals))
        known[key] = {space: far for far, layer in enumerate(layers) for space in layer}
    return known[key]


def spaces_where(board: Board, attribute: str, value: object) -> tuple[Space, ...]:
    """The spaces that have this value now: networkx does not report edits to attributes."""
    known = memo(board)
    if "spaces" not in known:
        spaces = sorted(board, key=order)
        known["spaces"] = spaces, [board.nodes[space] for space in spaces]
    spaces, facts = known["spaces"]
    then, found = known.get(("where", attribute, value), (None, ()))
    with suppress(ValueError):  # comparing is quick, but numpy arrays may refuse it
        if facts == then:
            return found
    found = tuple(space for space, fact in zip(spaces, facts) if fact.get(attribute) == value)
    known["where", attribute, value] = [dict(fact) for fact in facts], found
    return found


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
