"""A position as plain text, for a terminal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from ..engine.layout import positions
from ..engine.story import headline, piece_name
from ..engine.values import signer
from ..errors import listing
from ..game import Game
from ..match import Match
from ..scene import Chip, Piece, seat_names
from ..state import State


def chips_of(game: Game, state: State, seat: int) -> list[Chip]:
    return [chip if isinstance(chip, Chip) else Chip(str(chip)) for chip in game.chips(state, seat)]


def chip_text(chip: Chip) -> str:
    return {"reached": "[{}]", "pending": "({}...)"}.get(chip.status, "{}").format(chip.text)


def _mark(game: Game, piece: Piece) -> str:
    return piece_name(game, piece.kind)[0] + ("" if piece.seat is None else str(piece.seat + 1))


def _map(game: Game, pieces: list[Piece]) -> list[str]:
    """The board in rows and columns, if it fits a terminal."""
    places = {space: (round(x), round(y)) for space, (x, y) in positions(game.board).items()}
    xs, ys = (sorted({place[axis] for place in places.values()}) for axis in (0, 1))
    if len(xs) > 30 or len(set(places.values())) < len(places):
        return []
    cells: dict[tuple[int, int], str] = defaultdict(str)
    for space, place in places.items():
        look, here = game.look(space), "".join(_mark(game, p) for p in pieces if p.space == space)
        cells[place] = f"<{here}>" if here else str(look.art and look.caption or look.label or ".")
    widths = [max(3, *(len(cells[x, y]) for y in ys)) for x in xs]
    rows = [" ".join(cells[x, y].center(w) for x, w in zip(xs, widths)).rstrip() for y in ys[::-1]]
    if game.backdrop != "grid":
        return rows
    column = {x: str(space)[0] for space, (x, _) in places.items()}
    row = {y: str(space)[1:] for space, (_, y) in places.items()}
    letters = " ".join(column[x].center(width) for x, width in zip(xs, widths)).rstrip()
    return [f"{row[y]:>2} {line}" for y, line in zip(ys[::-1], rows)] + [f"   {letters}"]


def position_text(game: Game, state: State, names: Sequence[str]) -> str:
    pieces = list(game.pieces(state))
    lines = [f"{game.title}: {headline(game, state, names)}"]
    lines += _map(game, pieces) if game.board else []
    for seat in (*range(game.players), None):
        own = [
            f"{piece_name(game, p.kind)} " + ("taken" if p.space is None else f"on {p.space}")
            for p in pieces
            if p.seat == seat
        ]
        if seat is None:
            lines += own
        else:
            new = (
                c
                for c in chips_of(game, state, seat)
                if c.status != "plain" or c.text not in "".join(own)
            )
            chips = "  ".join(map(chip_text, new))
            facts = "; ".join(filter(None, [listing(own, "and"), chips]))
            lines.append(f"{names[seat]}: {facts}".removesuffix(": "))
    if dice := game.dice_left(state):
        lines.append(f"Dice: {' and '.join(map(str, dice))}")
    if not game.is_over(state):
        lines.append(game.prompt(state))
    return "\n".join(lines)


def text_of(thing: Game | State | Match) -> str:
    """What `print` shows for a game, a state or a match."""
    if isinstance(thing, Match):
        return position_text(thing.game, thing.state, thing.names)
    game, state = (signer(thing), thing) if isinstance(thing, State) else (thing, thing.start())
    return repr(thing) if game is None else position_text(game, state, seat_names(game.players))
