"""Judges for the exercises on graphs. Each tries the smallest cases first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

import networkx as nx

from boardkit.alf import Alf
from boardkit.alphaomega import AlphaOmega
from boardkit.board import Board, Edge, Space, exits, order, reach, routes
from boardkit.engine.builders import grid
from boardkit.errors import brief, plural
from boardkit.game import Game
from boardkit.state import Move
from boardkit.teaching.checking import exercise
from boardkit.teaching.judging import NotStarted, Wrong, expect, require_start, run
from boardkit.views.svg.picture import draw


def same_edges(where: str, game: Game | Board, got: set[Edge], wanted: set[Edge]) -> None:
    """Raise Wrong for the first edge that is lacking or should not be there."""
    for edge in sorted(got ^ wanted, key=order):
        source, target, rule = edge
        fault = "is missing" if edge in wanted else "should not be there"
        words = f'{where}, the "{rule}" edge from {source!r} to {target!r} {fault}.'
        words += " It is there the other way round." * (
            edge in wanted and (target, source, rule) in got
        )
        words += f" Edges missing: {len(wanted - got)}. Edges too many: {len(got - wanted)}."
        arrows = [Move(source=source, target=target)]
        raise Wrong(words, draw(game, moves=arrows, caption=f"This edge {fault}."))


def _games() -> Iterator[tuple[str, Game, str, list[Space]]]:
    """A name, a game, a rule and some spaces to start from."""
    yield "cottage", Alf(board="cottage"), "forward", [0, 12]
    yield "pocket", AlphaOmega("CAT", board="pocket"), "+", ["a1", "c3"]
    yield "cottage", Alf(board="cottage"), "hide", [6, 4]
    yield "classic", AlphaOmega(), "o", ["a9", "e5", "b2"]


@exercise(
    "G1",
    "Build the edges",
    [
        "Two loops, over x and over y, visit every field. Inside them, loop over the steps.",
        "A step is (right, up). A + has four. An o has eight: 2 one way and 1 the other.",
        "Add an edge only if the new x and the new y are both from 0 to size - 1.",
    ],
)
def _g1(build_board: Any) -> None:
    boards = {size: run(build_board, size) for size in (2, 3, 4, 9)}
    if all(
        board is None or (isinstance(board, nx.Graph) and not board.edges)
        for board in boards.values()
    ):
        raise NotStarted("Your board has no edges yet.")
    for size, board in boards.items():
        if not isinstance(board, nx.MultiDiGraph):
            raise Wrong(
                f"build_board({size}) should return a MultiDiGraph, and gave {brief(board)}."
            )
        exits(board)
        plain = grid(size, size)
        wanted = {e for e in AlphaOmega().board.edges(keys=True) if e[0] in plain and e[1] in plain}
        same_edges(f"With size {size}", grid(size, size, {}), set(board.edges(keys=True)), wanted)


@exercise(
    "G2",
    "Exactly, and within",
    [
        "After 0 moves the piece is on its start. Keep a set of where it can be, and move k times.",
        "One move turns that set into a new one: all the neighbours of everything in it.",
        "Within k moves means exactly 0, or exactly 1, and so on up to exactly k.",
    ],
)
def _g2(exactly: Any, within: Any) -> None:
    first = (Alf().board, 0, "forward", 1)
    require_start(run(exactly, *first), run(within, *first))
    for k in range(5):
        for name, game, rule, starts in _games():
            for start in starts:
                for word, answer in (("exactly", exactly), ("within", within)):
                    wanted = reach(game.board, start, rule, k, within=word == "within")
                    got = run(answer, game.copy().board, start, rule, k)
                    picture = partial(draw, game, spaces=wanted, caption="The expected spaces.")
                    expect(f'{word}({name}, {start!r}, "{rule}", {k})', got, wanted, picture)


@exercise(
    "G3",
    "A shortest route",
    [
        "Keep a queue of routes, and begin with [start]. Always take the oldest one out.",
        "If that route ends on the goal, you are done. If not, add a longer one per neighbour.",
        "Keep a set of the spaces you have seen. Add none twice, or you will go in circles.",
    ],
)
def _g3(shortest_route: Any) -> None:
    require_start(*(run(shortest_route, Alf().board, 0, goal, "forward") for goal in (0, 1, 2)))
    cases = []
    cut = Alf(board="cottage")
    cut.board.remove_edge(2, 3, "forward")
    cut.board.add_edge(2, 0, "forward")
    games = [*_games(), ("cottage with a loop from 2 to 0 and no way on", cut, "forward", [0])]
    for name, game, rule, starts in games:
        for start in starts:
            best = routes(game.board, start, rule)
            cases += [(best.get(goal), name, game.board, start, goal, rule) for goal in game.board]
    for wanted, name, board, start, goal, rule in sorted(cases, key=lambda c: len(c[0] or "four")):
        got = run(shortest_route, board, start, goal, rule)
        route = list(got) if isinstance(got, list | tuple) or hasattr(got, "popleft") else None
        if wanted is None:
            fault = "" if got is None else "There is no such route, so None was expected"
        elif not route:
            fault = f"Expected a list of {plural(len(wanted), 'space')}"
        elif route[0] != start or route[-1] != goal:
            fault = f"A route begins with {start!r} and ends with {goal!r}"
        elif gaps := [p for p in zip(route, route[1:]) if not board.has_edge(*p, rule)]:
            fault = f'No "{rule}" edge leads from {gaps[0][0]!r} to {gaps[0][1]!r}'
        else:
            fault = f"There is a route of only {plural(len(wanted) - 1, 'move')}" * (
                len(route) > len(wanted)
            )
        if fault:
            question = f'shortest_route({name}, {start!r}, {goal!r}, "{rule}") gave {brief(got)}'
            game = next(game for board_name, game, *_ in games if board_name == name)
            raise Wrong(f"{question}. {fault}.", draw(game, spaces={start: "start", goal: "goal"}))


@exercise(
    "G4",
    "Colour the board",
    [
        'board.nodes[field]["pos"] is (x, y). What does one move do to x + y?',
        "A number % 2 is 0 if the number is even, and 1 if it is odd.",
        "Every move changes the colour. So which colour are you on after two moves? After four?",
    ],
)
def _g4(colour: Any, even_fields: Any) -> None:
    classic = AlphaOmega()
    require_start(run(colour, classic.board, "a1"), run(even_fields, classic.board, "a1"))
    for name, game in (("pocket", AlphaOmega("CAT", board="pocket")), ("classic", classic)):
        board = game.board
        colours = {field: run(colour, board, field) for field in board}
        picture = partial(draw, game, spaces=colours, caption="Your colours.")
        for one, other, rule in sorted(board.edges(keys=True)):
            if colours[one] == colours[other]:
                both = f"{one} and {other} both have the colour {brief(colours[one])}"
                raise Wrong(f'On {name}, {both}, yet a "{rule}" edge joins them.', picture())
        if (count := len(set(map(str, colours.values())))) != 2:
            raise Wrong(f"On {name} you use {count} colours. Two are enough.", picture())
        for start in ("a1", "a2", "c3", "d5"):
            wanted = reach(board, start, "+", 16)
            picture = partial(draw, game, spaces=wanted, caption="The expected fields.")
            expect(
                f'even_fields({name}, "{start}")', run(even_fields, board, start), wanted, picture
            )
