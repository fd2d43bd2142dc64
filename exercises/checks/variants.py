"""Judges for the rule variants.

The models here say what must happen by correcting the original game from outside. That is not
how to write a variant: the exercises and docs/variants.md show the short way.
"""

from __future__ import annotations

from typing import Any, TypeVar

import networkx as nx

from boardkit.alf import Alf
from boardkit.alphaomega import AlphaOmega
from boardkit.board import Edge, Space, neighbours, order, reach
from boardkit.engine.copies import same_board
from boardkit.engine.movement import known_edges
from boardkit.errors import brief
from boardkit.game import Game
from boardkit.state import Move, State, put_at
from boardkit.teaching.checking import exercise
from boardkit.teaching.judging import NotStarted, Wrong, run
from boardkit.views.svg.picture import draw

from .graphs import same_edges
from .lockstep import plays_like

Played = TypeVar("Played", bound=Game)

HOUSES = [
    {"board": board, "players": n}
    for board, n in (("cottage", 2), ("house", 3), ("cottage", 1), ("cottage", 4))
]
GRIDS = [
    {"word": word, "board": board, "players": players}
    for word, board, players in (
        ("TOOT", "pocket", 2),
        ("CARTED", "pocket", 3),
        ("LICE", "classic", 2),
        ("SEATS", "pocket", 4),
        ("TEA", "pocket", 1),
    )
]


def edited(change: Any, game: Played) -> Played:
    """The game after the learner's function has edited its board, or returned an edited one."""
    returned = run(change, game.board)
    if isinstance(returned, nx.MultiDiGraph):
        game.board = returned
    return game


def _edges_after(change: Any, game: Game) -> tuple[Game, set[Edge], set[Edge]]:
    variant = edited(change, game.copy())
    if same_board(variant.board, game.board):
        raise NotStarted("Your function does not change the board yet.")
    for space in sorted(set(variant.board) - set(game.board), key=order):
        example = f"Its spaces are written like this: {next(iter(game.board))!r}"
        raise Wrong(
            f"An edge of yours names {space!r}, which is not on the board. {example}", draw(game)
        )
    return variant, set(game.board.edges(keys=True)), set(variant.board.edges(keys=True))


def _offset(game: Game, source: Space, target: Space) -> tuple[int, int]:
    """How far right and up, by the short way if a board of nine wraps round."""
    (x0, y0), (x1, y1) = (game.board.nodes[field]["pos"] for field in (source, target))
    return (x1 - x0 + 4) % 9 - 4, (y1 - y0 + 4) % 9 - 4


@exercise(
    "V1",
    "A secret passage",
    [
        "board.add_edge takes three things: where from, where to, and the name of the rule.",
        "An edge goes one way only. You need one for going in, and one for coming back.",
    ],
)
def _v1(add_passage: Any) -> None:
    variant, old, new = _edges_after(add_passage, Alf())
    known_edges(variant.board, *variant.edge_rules)
    same_edges("On house", Alf(), new, old | {(9, 31, "forward"), (31, 9, "back")})


@exercise(
    "V2",
    "All the way to START",
    [
        "list(board.edges(keys=True)) gives every edge as (source, target, rule).",
        'A space can have only one "hide" edge, so remove the old one before you add the new one.',
    ],
)
def _v2(run_to_start: Any) -> None:
    for name in ("house", "cottage"):
        game = Alf(board=name)
        _, old, new = _edges_after(run_to_start, game)
        wanted = {(source, 0 if rule == "hide" else target, rule) for source, target, rule in old}
        # She never stops on a safe space, so a "hide" edge from one changes nothing.
        idle = {(space, 0, "hide") for space in game.board if game.is_safe(space)}
        same_edges(f"On {name}", game, new - idle, wanted)


@exercise(
    "V3",
    "Diagonals for +",
    [
        "Go through every pair of fields, and compare their positions.",
        "Two fields touch at a corner when x differs by exactly 1 and y does too. abs() helps.",
    ],
)
def _v3(add_diagonals: Any) -> None:
    game = AlphaOmega()
    variant, old, new = _edges_after(add_diagonals, game)
    known_edges(variant.board, *variant.edge_rules)
    corners = {
        (a, b, "+")
        for a in game.board
        for b in reach(game.board, a, "+", 2)
        if all(_offset(game, a, b))
    }
    same_edges("On classic", game, new, old | corners)


@exercise(
    "V4",
    "A board that wraps round",
    [
        "9 % 9 is 0 and -1 % 9 is 8, so % brings a piece back in on the other side.",
        "Adding an edge that is there already does no harm. You can simply add them all again.",
        "For an o, the first field is one straight step away, in the direction in which it goes 2.",
    ],
)
def _v4(wrap_round: Any) -> None:
    game = AlphaOmega()
    variant, _, new = _edges_after(wrap_round, game)
    known_edges(variant.board, *variant.edge_rules)
    offsets = {(a, b): _offset(game, a, b) for a in game.board for b in game.board}
    kinds = {1: "+", 5: "o"}  # by the square of the distance
    wanted = {
        (*ends, kinds[x * x + y * y]) for ends, (x, y) in offsets.items() if x * x + y * y in kinds
    }
    same_edges("On classic", game, new, wanted)
    for source, target, rule in sorted(wanted):
        via = variant.board.edges[source, target, rule].get("via")
        first = tuple(int(part / 2) for part in offsets[source, target])
        if rule == "o" and offsets.get((source, str(via))) != first:
            right = next(field for field in game.board if offsets[source, field] == first)
            words = f'The "o" edge from {source} to {target} should have via="{right}", '
            words += f"and has {brief(via)}."
            raise Wrong(words, draw(game, spaces={source: "from", right: "via", target: "to"}))


def _forbidding(original: type[Played], unwanted: Any) -> type[Played]:
    def candidates(game: Any, state: State) -> list[Move]:
        return [
            move for move in original.candidates(game, state) if not unwanted(game, state, move)
        ]

    return type(original.__name__, (original,), {"candidates": candidates, "title": original.title})


def _occupied(state: State) -> set[Space]:
    return {field for own in state.pieces for field in own} - {None}


@exercise(
    "V5",
    "Leave Lucky in peace",
    [
        "A rule is asked about every move, ALF's too. It returns True for a move that it allows.",
        'move.piece says who moves. self.board.nodes[move.target]["role"] says what is there.',
    ],
)
def _v5(Polite: Any) -> None:
    model = _forbidding(
        Alf, lambda g, s, m: (m.piece, g.look(m.target).tone) == ("ochmonek", "goal")
    )
    plays_like(Polite, model, Alf, HOUSES)


@exercise(
    "V6",
    "No jumping",
    [
        "Print move.path for a few moves of o, and for a +, and for a piece that is put back.",
        "move.path[1:-1] is everything between the two ends. It may be empty.",
        "self.owner gives None for an empty field. Take care: seat 0 is an owner too.",
    ],
)
def _v6(NoJumping: Any) -> None:
    model = _forbidding(
        AlphaOmega, lambda g, s, m: _occupied(s) & (set(m.path) - {m.source, m.target})
    )
    plays_like(NoJumping, model, AlphaOmega, GRIDS)


@exercise(
    "V7",
    "Safe at home",
    [
        'self.board.nodes[field].get("start") is "+" or "o" on a start field, and None elsewhere.',
        "Stopping on an empty start field is still allowed. Only taking a piece there is not.",
    ],
)
def _v7(SafeAtHome: Any) -> None:
    model = _forbidding(
        AlphaOmega, lambda g, s, m: g.look(m.target).tone == "shaded" and m.target in _occupied(s)
    )
    plays_like(SafeAtHome, model, AlphaOmega, GRIDS)


class _Spelling(AlphaOmega):
    def end_turn(self, state: State) -> State:
        seat, field = state.player, state.pending[state.player]
        if field is not None and self.look(field).label != state.missing[seat][0]:
            state = state.replace(pending=put_at(state.pending, seat, None))
        return super().end_turn(state)


@exercise(
    "V8",
    "In spelling order",
    [
        "state.missing[seat] is the rest of the word, in order. Print it as you play.",
        "Only one of those letters counts now. Which one?",
    ],
)
def _v8(InOrder: Any) -> None:
    plays_like(InOrder, _Spelling, AlphaOmega, GRIDS)


class _Again(Alf):
    def after_roll(self, state: State, roll: Any) -> State:
        return super().after_roll(state, roll).remember(extra=len(set(roll)) == 1)

    def next_player(self, state: State) -> int:
        return state.player if state.extra else super().next_player(state)


@exercise(
    "V9",
    "Doubles go again",
    [
        "When the turn ends the dice are spent, so the state has to remember what was rolled.",
        "after_roll sees every roll. Set the memory there each time, to True or to False.",
        "next_player can look at the memory, and answer state.player.",
    ],
)
def _v9(Doubles: Any) -> None:
    plays_like(Doubles, _Again, Alf, HOUSES)


class _Watchful(Alf):
    def after_move(self, state: State, move: Move) -> State:
        passed = set(move.path[1:-1] if move.piece == "ochmonek" else ())
        alfs = [
            (neighbours(self.board, a, "hide") or [a])[0] if a in passed else a for a in state.alfs
        ]
        return super().after_move(state.replace(alfs=tuple(alfs)), move)


@exercise(
    "V10",
    "She sees them all",
    [
        "move.path has every space of her walk. The first, where she stood, does not count.",
        "self.send_back(state, space) gives a new state. Keep it: state = self.send_back(...)",
    ],
)
def _v10(Watchful: Any) -> None:
    plays_like(Watchful, _Watchful, Alf, HOUSES)


class _Round(AlphaOmega):
    def end_turn(self, state: State) -> State:
        state = Game.end_turn(self, state)
        return (
            state if state.pending[state.player] is None else self.write_down(state, state.player)
        )


@exercise(
    "V11",
    "Survive a whole round",
    [
        "The state already remembers each seat's waiting letter, in state.pending.",
        "letter_is_safe is asked after every move, when state.player is already the next seat.",
        "A whole round has gone by when the turn comes back to the letter's owner.",
    ],
)
def _v11(WholeRound: Any) -> None:
    plays_like(WholeRound, _Round, AlphaOmega, GRIDS)
