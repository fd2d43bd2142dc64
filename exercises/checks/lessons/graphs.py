"""Lessons 3 and 4: edges, dictionaries, sets and breadth-first search."""

from __future__ import annotations

from typing import Any

import networkx as nx

import boardkit as bk
from boardkit.teaching import Wrong, expect, run

from .common import expect_dict, expect_edges, task, tries

SEARCHES = [bk.reach, bk.routes, nx.algorithms]


@task(
    "3.1",
    "Count the edges",
    "Inside the loop, `rule` is the rule of one edge. Compare it with `wanted`, using ==.",
    "Write `if rule == wanted:` and under it, further in, `count = count + 1`.",
)
def counting(count_edges: Any) -> None:
    if run(count_edges, bk.Alf(board="cottage").board, "hide") == 0:
        raise Wrong(
            'The cottage has "hide" edges, and your count stayed at 0. Is `wanted` written with no '
            "quotes? And is the new count kept, with `count = ...`?"
        )
    for name in ["cottage", "house"]:
        board = bk.Alf(board=name).board
        rules = [rule for _, _, rule in board.edges(keys=True)]
        for rule in ["hide", "forward", "fly"]:
            got = run(count_edges, board, rule)
            expect(f'count_edges({name}, "{rule}")', got, rules.count(rule))


@task(
    "3.2",
    "Degrees",
    "`degree[field] = 5` would give every field the value 5. What goes in place of the 5?",
    "`degree[field] = len(bk.neighbours(board, field, rule))`",
)
def counting_neighbours(degrees: Any) -> None:
    pocket, cottage = bk.AlphaOmega("TEA", board="pocket"), bk.Alf(board="cottage")
    for game, rule in [(pocket, "o"), (pocket, "+"), (cottage, "hide")]:
        wanted = {space: len(bk.neighbours(game.board, space, rule)) for space in game.board}
        expect_dict(f'degrees(board, "{rule}")', run(degrees, game.board, rule), wanted, game)


@task(
    "3.3",
    "Join the dots",
    "Loop over the places in the list: 0, 1, 2... The space after `spaces[i]` is `spaces[i + 1]`.",
    "The last space has no next one, so use `for i in range(len(spaces) - 1):`",
    "Inside that loop: `board.add_edge(spaces[i], spaces[i + 1], rule)`",
)
def joining(join_up: Any) -> None:
    cases: list[tuple[list[Any], str]] = [
        (["a", "b", "c"], "walk"),
        ([7, 2, 9, 7, 4], "swim"),
        (["a"], "walk"),
    ]
    for spaces, rule in cases:
        board = nx.MultiDiGraph()
        run(join_up, board, list(spaces), rule)
        wanted = {(here, there, rule) for here, there in zip(spaces, spaces[1:])}
        expect_edges(f"join_up(board, {spaces}, {rule!r})", board, wanted)


@task(
    "4.1",
    "Spread",
    "The set is called `found`. A set has `.add` where a list has `.append`.",
    "`found.add(neighbour)`",
)
def spreading(spread: Any) -> None:
    board = bk.AlphaOmega().board
    for fields, rule in [(["a9"], "o"), (["b7", "c8"], "o"), (["a1", "a2"], "+"), ([], "o")]:
        wanted = {end for field in fields for end in bk.neighbours(board, field, rule)}
        got = run(spread, board, set(fields), rule, without=SEARCHES)
        expect(f"spread(board, {fields}, {rule!r})", got, wanted)


@task(
    "4.2",
    "Only the new ones",
    "Begin with `new = set()`, and end with `return new`. In between, loop over `fields`.",
    "In `for field in fields:`, write `if field not in distance:` and under it `new.add(field)`.",
)
def sifting(only_new: Any) -> None:
    tries(only_new, {"d8"}, {"a9", "d8"}, {"a9": 0, "b7": 1})
    tries(only_new, {1, 2, 4}, {1, 2, 3, 4}, {3: 1})
    tries(only_new, set(), {"b7"}, {"a9": 0, "b7": 1})


@task(
    "4.3",
    "Breadth-first search",
    "First `further = spread(board, ripple, rule)`. Then hand `further` to `only_new`.",
    "`ripple = only_new(further, distance)`. Do tasks 4.1 and 4.2 pass?",
)
def searching(distances: Any) -> None:
    pocket, cottage = bk.AlphaOmega("TEA", board="pocket"), bk.Alf(board="cottage")
    for game, start, rule in [(pocket, "a5", "o"), (pocket, "c3", "+"), (cottage, 7, "hide")]:
        routes = bk.routes(game.board, start, rule)
        wanted = {space: len(route) - 1 for space, route in routes.items()}
        got = run(distances, game.board, start, rule, without=SEARCHES)
        expect_dict(f"distances(board, {start!r}, {rule!r})", got, wanted, game)
