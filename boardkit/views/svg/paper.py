"""A board and its pieces, laid out for a printer."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import product
from pathlib import Path

from ...analysis.explore import board_changes
from ...board import Board
from ...errors import BoardkitError, brief
from ...formats.files import FilePath, with_ending, write_text
from ...game import Game
from ...rules import rules_of
from ...scene import Piece
from .canvas import Canvas
from .markup import Markup, style, tag
from .picture import as_game
from .shapes import CELL, icon, token

PAPERS = {"a4": "A4", "letter": "letter", "us letter": "letter"}
WIDTH, HEIGHT = 186, 228  # millimetres of board that fit on either paper
SMALLEST, LARGEST = 15, 32  # millimetres for one space
OVERLAP = 10  # millimetres that neighbouring sheets share, for the glue


def _sheets(canvas: Canvas, title: str) -> list[Markup]:
    left, top, wide, high = canvas.box
    fitting = min(WIDTH / wide, HEIGHT / high, LARGEST / CELL)
    scale = max(fitting, SMALLEST / CELL)  # millimetres for one unit of the picture
    w, h = min(wide, WIDTH / scale), min(high, HEIGHT / scale)
    dx, dy = w - OVERLAP / scale, h - OVERLAP / scale
    columns, rows = (
        1 + math.ceil(round(extra / step, 6)) for extra, step in ((wide - w, dx), (high - h, dy))
    )
    if rows * columns > 200:
        raise BoardkitError('This board would take over 200 sheets. Bring each "pos" closer in.')
    footnote = canvas.game.board.graph.get("footnote")
    sheets: list[Markup] = []
    for row, column in product(range(rows), range(columns)):
        where = f": row {row + 1} of {rows}, column {column + 1} of {columns}" * (
            rows * columns > 1
        )
        part = tag(
            "svg",
            tag("use", href="#board")
            if sheets
            else tag("g", canvas.ground(notes=True), id="board"),
            viewBox=f"{left + column * dx:.1f} {top + row * dy:.1f} {w:.1f} {h:.1f}",
            width=f"{w * scale:.1f}mm",
            height=f"{h * scale:.1f}mm",
        )
        glue = bool(where) and f" Sheets overlap by {OVERLAP} mm."
        sheets.append(
            tag(
                "section",
                tag("h1", title + where),
                part,
                tag("p", footnote and str(footnote), glue),
            )
        )
    return sheets


def _pieces(game: Game) -> list[Piece]:
    """The pieces of the start, and enough of those that come from off the board."""
    start = game.start()
    pieces = [replace(piece, star="") for piece in game.pieces(start)]
    for seat in range(game.players if not pieces and game.board else 0):
        kinds = dict.fromkeys(move.piece or "" for move in game.moves(start.replace(player=seat)))
        count = min(30, math.ceil(len(game.board) / game.players))
        pieces += [Piece(kind, seat, None) for kind in kinds or [""]] * (count if kinds else 1)
    return pieces


def printable(
    game: Game | Board, path: FilePath, paper: str = "A4", *, original: Game | Board | None = None
) -> Path:
    """Write a web page that prints the board and its pieces on "A4" or "Letter" paper.

    A large board takes several sheets. Give a variant's `original` to list the edges that differ.
    """
    game = as_game(game)
    if str(paper).casefold() not in PAPERS:
        raise BoardkitError(f'The paper must be "A4" or "Letter", not {brief(paper)}.')
    if not game.board:
        raise BoardkitError(f"{game.title} has no board to print. Pencil and dice will do.")
    pieces = _pieces(game)
    homes = [
        f"{'Shared' if seat is None else f'Player {seat + 1}'}: start on {', '.join(spaces)}."
        for seat in (*range(game.players), None)
        if (spaces := [str(p.space) for p in pieces if p.seat == seat and p.space is not None])
    ]
    changes = (
        board_changes(as_game(original).board, game.board) if original is not None else ([], [])
    )
    last = tag(
        "section",
        tag("h1", "Pieces to cut out"),
        [tag("span", icon(token(piece)), css="cut") for piece in pieces],
        [tag("p", line) for line in [*homes, *rules_of(game).values()]],
        [
            tag("p", tag("b", heading), ", ".join(f"{a} → {b} ({rule})" for a, b, rule in edges))
            for heading, edges in zip(("New edges: ", "Edges that are gone: "), changes)
            if edges
        ],
    )
    page = Markup(f"@page{{size:{PAPERS[paper.casefold()]};margin:12mm}}")
    top = [
        tag("meta", charset="utf-8"),
        tag("title", game.title),
        tag("style", style("board.css", "paper.css"), page),
    ]
    body = tag("body", _sheets(Canvas(game), game.title), last, **{"class": "bk"})
    html = tag("html", tag("head", top), body, lang="en")
    return write_text(with_ending(path, ".html", ".htm"), f"<!doctype html>{html}")
