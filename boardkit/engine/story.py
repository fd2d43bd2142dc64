"""Tell what happened in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence

from ..board import Space
from ..game import Game, winning_seat
from ..scene import Piece, shifts
from ..state import PASS, Move, State, Step


def piece_name(game: Game, kind: str | None) -> str:
    return str(game.piece_names.get(kind, kind)) if kind else "a piece"


def owned_name(game: Game, piece: Piece, names: Sequence[str]) -> str:
    name = piece_name(game, piece.kind)
    return name if piece.seat is None else f"{names[piece.seat]}'s {name}"


def faces(roll: Step) -> tuple[object, ...]:
    """The single dice of a roll."""
    return roll if isinstance(roll, tuple) else (roll,)


def displaced(game: Game, before: State, step: Step, after: State) -> list[tuple[Piece, Space]]:
    """The pieces that a step takes or sends elsewhere, apart from the one that it moves."""
    moved = shifts(game.pieces(before), game.pieces(after))
    if isinstance(step, Move):
        for piece, space in moved:
            own = piece.seat in (before.player, None) and step.piece in (piece.kind, None)
            if own and piece.space == step.source and space == step.target:
                moved.remove((piece, space))
                break
    return moved


def tell(game: Game, before: State, step: Step, after: State, names: Sequence[str]) -> str:
    """One step, and all that came of it."""
    who = names[before.player]
    if not isinstance(step, Move):
        said = [f"{who} rolls {' and '.join(map(str, faces(step)))}."]
    elif step.target is None:
        said = [f"{who} passes." if step == PASS else f"{who} chooses to {step}."]
    elif step.source is None:
        said = [f"{who} puts {piece_name(game, step.piece)} on {step.target}."]
    else:
        said = [f"{who} moves {piece_name(game, step.piece)} from {step.source} to {step.target}."]
    for piece, space in displaced(game, before, step, after):
        name = owned_name(game, piece, names)
        if space is None:
            said.append(f"{name} on {piece.space} is taken.")
        elif piece.space is None:
            said.append(f"{name} comes in on {space}.")
        else:
            verb = "is sent" if isinstance(step, Move) else "goes"
            said.append(f"{name} {verb} from {piece.space} to {space}.")
    said += game.news(before, after, names)
    if game.is_over(after):
        said.append(headline(game, after, names))
    return " ".join(said)


def headline(game: Game, state: State, names: Sequence[str]) -> str:
    """Who has won, or whose turn it is."""
    if not game.is_over(state):
        return f"{names[state.player]}'s turn"
    winner = winning_seat(game, state)
    return "It is a draw." if winner is None else f"{names[winner]} wins!"
