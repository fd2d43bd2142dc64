"""The numbers behind the pictures, as plain data. All of them come from the game's own rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import networkx as nx

from ..board import Board, Edge, Rules, Space, exits, only, order, require_space
from ..engine.story import displaced
from ..errors import BoardkitError, TooLarge, brief, listing, whole
from ..game import Game, advance, require_state
from ..scene import Piece, shifts
from ..state import Move, State, Step

__all__ = [
    "board_changes",
    "danger",
    "edge_layers",
    "move_layers",
    "move_tree",
    "options",
    "stop_chances",
    "turn_choices",
]

Layers = list[dict[Space, list[Space]]]  # for each number of moves: a route to each space

MAX_NODES = 3000
MAX_MOVES = 100


@dataclass(frozen=True, kw_only=True)
class Option:
    """A legal `move`, the position `after` it, and the pieces that it takes or sends back."""

    move: Move
    after: State
    hits: tuple[Piece, ...]


def options(game: Game, state: State | None = None) -> list[Option]:
    """Each legal move, with what comes of it."""
    state = require_state(game, state)
    found = []
    for move in game.moves(state):
        after = advance(game, state, move)
        hits = tuple(p for p, _ in displaced(game, state, move, after) if p.space is not None)
        found.append(Option(move=move, after=after, hits=hits))
    return found


def move_tree(game: Game, state: State | None = None, depth: int = 2) -> nx.DiGraph:
    """Everything that can happen in `depth` steps.

    A node is the tuple of steps that leads to it, and has a "state". An edge has a "chance",
    which is None for a move.

    >>> import boardkit as bk
    >>> len(move_tree(bk.AlphaOmega(), depth=2))
    43
    """
    tree = nx.DiGraph()
    tree.add_node((), state=require_state(game, state))
    layer: list[tuple[Step, ...]] = [()]
    for _ in range(whole(depth, "depth", 0, MAX_MOVES)):
        for line in layer:
            here = tree.nodes[line]["state"]
            for step, chance in (_rolls(game, here) or dict.fromkeys(game.moves(here))).items():
                tree.add_node((*line, step), state=advance(game, here, step))
                tree.add_edge(line, (*line, step), chance=chance)
            if len(tree) > MAX_NODES:
                raise TooLarge(f"That tree has over {MAX_NODES:,} branches. Try a smaller depth.")
        layer = [longer for line in layer for longer in tree[line]]
    return tree


def _rolls(game: Game, state: State) -> dict[Step, float]:
    return {} if game.is_over(state) else game.chances(state)


def _turn(game: Game, start: State) -> Iterator[tuple[State, tuple[Move, ...], State, bool]]:
    """Every move from here until the dice or another player take over.

    Yields the position before it, the moves so far, the position after, and whether that is all.
    """
    todo: list[tuple[State, tuple[Move, ...]]] = [(start, ())]
    for state, line in todo:
        for move in game.moves(state):
            after = advance(game, state, move)
            last = game.is_over(after) or game.ends_turn(state, after) or bool(game.chances(after))
            yield state, (*line, move), after, last
            if not last:
                todo.append((after, (*line, move)))
        if len(todo) > MAX_NODES:
            raise TooLarge(f"This turn can go on in over {MAX_NODES:,} ways. Does it ever end?")


def turn_choices(game: Game, state: State | None = None) -> dict[State, list[tuple[Move, ...]]]:
    """Each position that the rest of this turn can end in, with all the ways to get there.

    >>> import boardkit as bk
    >>> game = bk.Alf()
    >>> choices = turn_choices(game, game.play(game.start(), (1, 2)))
    >>> len(choices), sum(map(len, choices.values()))
    (4, 8)
    """
    state = require_state(game, state)
    if rolls := _rolls(game, state):
        raise BoardkitError(f"Roll first, for example: game.play(state, {next(iter(rolls))!r})")
    ends = defaultdict(list)
    for _, line, after, last in _turn(game, state):
        if last:
            ends[after].append(line)
    return dict(ends)


def find_piece(game: Game, state: State, which: object) -> Piece:
    """A piece, given as itself, its kind or its space. The player to act has first pick."""
    pieces = sorted(game.pieces(state), key=lambda p: (p.seat != state.player, p.space is None))
    for piece in pieces:
        if which in (piece, piece.kind) or (which is not None and which == piece.space):
            return piece
    known = listing(repr(name) for p in pieces for name in (p.kind, p.space) if name is not None)
    advice = f"Name one by its kind or its space: {known}." if known else "This position has none."
    raise BoardkitError(f"There is no piece {brief(which)}. {advice}")


def _as_turn_of(game: Game, state: State, seat: int | None) -> State:
    """The position as it would be if it were this seat's turn."""
    if seat is None or seat == state.player or game.is_over(state):
        return state
    ended = game.end_turn(state)  # it spends the dice, but could also settle the game
    return (state if game.is_over(ended) else ended).replace(player=seat)


def _stops(game: Game, state: State, piece: Piece) -> Iterator[tuple[float, dict[Space, State]]]:
    """For each roll, its chance, and where the piece can stop in the turn that follows."""
    for roll, chance in (_rolls(game, state) or {None: 1.0}).items():
        rolled = state if roll is None else advance(game, state, roll)
        stops = {
            space: rolled
            for moved, space in shifts(game.pieces(state), game.pieces(rolled))
            if (moved.kind, moved.seat, moved.space) == (piece.kind, piece.seat, piece.space)
        }
        if roll is None or not game.ends_turn(state, rolled):
            for before, line, after, _ in _turn(game, rolled):
                move = line[-1]
                # The piece may have been sent somewhere else earlier in the turn.
                if move.piece == piece.kind and (move.source == piece.space or before != rolled):
                    stops.setdefault(move.target, after)
        yield chance, stops


def stop_chances(game: Game, state: State | None, piece: object) -> dict[Space, float]:
    """The chance that a piece can stop on each space in its owner's next turn.

    >>> import boardkit as bk
    >>> round(stop_chances(bk.Alf(), None, "ochmonek")[20] * 36)
    11
    """
    state = require_state(game, state)
    found = find_piece(game, state, piece)
    chances: dict[Space, float] = defaultdict(float)
    for chance, stops in _stops(game, _as_turn_of(game, state, found.seat), found):
        for space in stops:
            chances[space] += chance
    return {space: chances[space] for space in sorted(chances, key=order)}


def edge_layers(board: Board, start: Space, rule: Rules = None, steps: int = 2) -> Layers:
    """On the empty board: for 0 to `steps` edges, a route to each space that so many lead to."""
    graph = only(board, rule)
    require_space(board, start)
    layers = [{start: [start]}]
    for _ in range(whole(steps, "steps", 0, MAX_MOVES)):
        ways = reversed(layers[-1].items())  # so that the first route found is the one kept
        layers.append({end: [*route, end] for space, route in ways for end in graph[space]})
    return layers


def move_layers(game: Game, state: State | None, piece: object, steps: int = 2) -> Layers:
    """Like `edge_layers`, by legal moves: one piece moves again and again, and the rest wait."""
    state = require_state(game, state)
    first = find_piece(game, state, piece)
    seat = state.player if first.seat is None else first.seat
    frontier = [(_as_turn_of(game, state, seat), [first.space])]
    layers = [{first.space: [first.space]}]
    for _ in range(whole(steps, "steps", 0, MAX_MOVES)):
        reached: dict[object, tuple[State, list[Space]]] = {}
        for here, route in frontier:
            for space, after in _hops(game, here, Piece(first.kind, first.seat, route[-1])):
                reached.setdefault((space, *game.pieces(after)), (after, [*route, space]))
            if len(reached) > MAX_NODES:
                raise TooLarge(f"That leads to over {MAX_NODES:,} positions. Try fewer steps.")
        layers.append({route[-1]: route for _, route in reversed(reached.values())})
        frontier = [(after.replace(player=seat), route) for after, route in reached.values()]
    return layers


def _hops(game: Game, state: State, piece: Piece) -> Iterator[tuple[Space, State]]:
    """Where one move or roll can bring a piece, with nothing else moved and the turn ended."""
    for roll in _rolls(game, state) or [None]:
        rolled = state if roll is None else advance(game, state, roll)
        for moved, space in shifts(game.pieces(state), game.pieces(rolled)):
            if (moved.kind, moved.seat, moved.space) == (piece.kind, piece.seat, piece.space):
                yield space, rolled
        if roll is None or not game.ends_turn(state, rolled):
            for move in game.moves(rolled):
                if (move.piece, move.source) == (piece.kind, piece.space):
                    after = advance(game, rolled, move)
                    ended = game.is_over(after) or game.ends_turn(rolled, after)
                    yield move.target, after if ended else game.end_turn(after)


def danger(game: Game, state: State | None = None, by: int | None = None) -> dict[Space, float]:
    """The chance that a rival's piece on each space could be taken or sent back in one turn.

    The threat comes from the seat `by`; by default, from the player who is about to act.

    >>> import boardkit as bk
    >>> sorted(danger(bk.AlphaOmega()))
    ['a7', 'b7', 'b8', 'c8', 'c9']
    """
    state = require_state(game, state)
    state = _as_turn_of(game, state, by if by is None else whole(by, "by", 0, game.players - 1))
    rivals = [p for p in game.pieces(state) if p.seat not in (None, state.player)]
    if game.board is None or game.is_over(state):
        return {}
    # Only a space on some move's way can be hit, which spares trying every space of a long board.
    openings = [advance(game, state, roll) for roll in _rolls(game, state)] or [state]
    near = {s for rolled in openings for _, line, *_ in _turn(game, rolled) for s in line[-1].path}
    found = {}
    for space in sorted(near & set(game.board) | {p.space for p in rivals} - {None}, key=order):
        standing = [p for p in rivals if p.space == space]
        trial = state if standing else game.put(state, rivals[0], space) if rivals else None
        if trial is not None and (chance := _hit_chance(game, trial, space)):
            found[space] = chance
    return found


def _hit_chance(game: Game, state: State, space: Space) -> float:
    def rivals_there(position: State) -> int:
        return sum(
            p.space == space and p.seat not in (None, state.player) for p in game.pieces(position)
        )

    total, there = 0.0, rivals_there(state)
    for roll, chance in (_rolls(game, state) or {None: 1.0}).items():
        rolled = state if roll is None else advance(game, state, roll)
        goes_on = roll is None or not game.ends_turn(state, rolled)
        later = (after for *_, after, _ in _turn(game, rolled)) if goes_on else ()
        if rivals_there(rolled) < there or any(rivals_there(after) < there for after in later):
            total += chance
    return total


def board_changes(before: Board, after: Board) -> tuple[list[Edge], list[Edge]]:
    """The edges that were added, and the edges that were removed."""
    exits(before), exits(after)
    old, new = set(before.edges(keys=True)), set(after.edges(keys=True))
    return sorted(new - old, key=order), sorted(old - new, key=order)
