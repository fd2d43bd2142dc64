"""The one renderer of boards. `draw` shows its SVG still, and the widgets show it live."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from ...analysis.explore import Option
from ...board import Space, Walk, order
from ...engine.layout import Point, positions
from ...game import Game
from ...scene import Piece
from ...state import Move
from .markup import Markup, art, safe, tag
from .shapes import BURST, CELL, arrow, aside, at, bend, die, head, pill, square, text, token

ROOMS = ("bedroom", "bathroom", "lounge", "kitchen")


class Canvas:
    """A game's board on the page. `ground` never changes; the other layers go on top of it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        places = positions(game.board) if game.board else {}
        self.spaces = sorted(places, key=order)
        self.at = {
            space: (places[space][0] * CELL, -places[space][1] * CELL) for space in self.spaces
        }
        self.looks = {space: game.look(space) for space in self.spaces}
        xs, ys = zip(*self.at.values()) if self.at else ((0,), (0,))
        edge = CELL / 2 + 8
        self.left, self.top = min(xs) - edge, min(ys) - edge
        self.width, self.height = max(xs) + edge - self.left, max(ys) + edge - self.top
        named = all(re.fullmatch("[a-z][0-9]+", str(space)) for space in self.spaces)
        self.axes = 20 if named and game.backdrop == "grid" else 0
        self.roof = min(64, self.width / 7) if game.backdrop == "house" else 0
        side = 12 if self.roof else 4
        self.box = (
            self.left - side - self.axes,
            self.top - self.roof - 4,
            self.width + 2 * side + self.axes,
            self.height + self.roof + self.axes + 8,
        )

    @property
    def view_box(self) -> str:
        return " ".join(f"{number:.0f}" for number in self.box)

    def name(self, space: Space) -> str:
        """A space in words, for a screen reader and for the tooltip."""
        look = self.looks[space]
        caption = "inferred" if look.caption == "?" else look.caption
        parts = [str(space), look.label, caption, "safe" * (look.tone == "safe"), look.note]
        return ", ".join(dict.fromkeys(str(part) for part in parts if part))

    def ground(self, *, live: bool = False, notes: bool = False) -> Markup:
        felt = tag(
            "rect", x=self.left, y=self.top, width=self.width, height=self.height, rx=12, css="felt"
        )
        tiles = [
            at(
                *self.at[space],
                live and tag("title", self.name(space)),
                self._tile(space, notes),
                data_space=number if live else None,
            )
            for number, space in enumerate(self.spaces)
        ]
        house = bool(self.roof)
        before = tag("g", felt, house and self._house(), self._axes(), aria_hidden="true")
        return safe([before, tiles, tag("g", self._edges(), css="overlay", aria_hidden="true")])

    def _tile(self, space: Space, notes: bool) -> list[object]:
        look = self.looks[space]
        parts: list[object] = [square(54, f"tile {look.tone}".removesuffix(" plain"))]
        if look.seat is not None:
            parts.append(square(54, f"home seat{look.seat % 4}"))
        caption = look.caption or (look.note if notes else "")
        if look.art:
            parts += [
                at(2, -6, art(look.art), scale=0.92),
                text(look.label, 10, -19, -20, "soft", 16),
            ]
        elif look.label:
            big = look.tone in ("goal", "letter")
            parts.append(text(look.label, 30 if big else 19, css="" if big else "soft", room=48))
        if caption == "?":
            parts.append(text("?", 13, 19, -17, "soft"))
        elif caption:
            parts.append(text(caption, 13 if look.caption else 8, 0, 19, room=50))
        if notes and look.caption and look.note:
            parts.append(text(look.note, 8, 0, -19, room=50))
        return parts

    def _axes(self) -> list[Markup]:
        if not self.axes:
            return []
        columns = {x: str(space)[0] for space, (x, _) in self.at.items()}
        rows = {y: str(space)[1:] for space, (_, y) in self.at.items()}
        bottom = self.top + self.height
        return [text(name, 16, x, bottom + 11, "soft") for x, name in columns.items()] + [
            text(name, 16, self.left - 12, y, "soft") for y, name in rows.items()
        ]

    def _house(self) -> list[object]:
        left, top, wide, high = self.left, self.top, self.width, self.roof
        chimney = (
            f"M{left + wide * 0.76:.0f} {top - high:.0f}h{high / 2:.0f}v{high:.0f}h{-high / 2:.0f}z"
        )
        inset = high * 1.3
        slope = f"M{left - 12:.0f} {top + 4:.0f}l{inset:.0f} {-high * 0.8:.0f}"
        slope += f"H{left + wide + 12 - inset:.0f}L{left + wide + 12:.0f} {top + 4:.0f}z"
        parts: list[object] = [
            tag("path", d=chimney, fill="var(--wall)"),
            tag("path", d=slope, css="roof"),
            text(
                self.game.title, high * 0.4, left + wide / 2, top - high * 0.33, "white", wide * 0.6
            ),
        ]
        inset = CELL + 12
        x0, y0, w, h = (
            left + inset,
            top + inset,
            (wide - 2 * inset) / 2,
            (self.height - 2 * inset) / 2,
        )
        hollow = not any(x0 < x < x0 + 2 * w and y0 < y < y0 + 2 * h for x, y in self.at.values())
        if hollow and min(w, h) > 20:
            for number, room in enumerate(ROOMS):
                x, y = x0 + number % 2 * w, y0 + number // 2 * h
                floor = f"var(--room{number})"
                parts.append(tag("rect", x=x, y=y, width=w, height=h, css="wall", fill=floor))
                parts.append(
                    at(x + w / 2, y + h / 2, art(room), scale=min(w, h) / 112, css="furniture")
                )
        return parts

    def _edges(self) -> list[Markup]:
        if not self.at:
            return []
        edges = sorted(self.game.shown_edges(), key=order)
        pairs = {edge[:2] for edge in edges}
        long = [edge for edge in edges if not 0 < self._length(edge[:2]) < 1.25 * CELL]
        rules = sorted({rule for *_, rule in long})
        drawn = []
        for source, target, rule in long:
            ends = [self.at[source], self.at[target]]
            curve = 0 if (target, source) in pairs and self._length((source, target)) < 150 else 28
            drawn.append(arrow(ends, f"rule{rules.index(rule) % 3}", curve))
        links = []
        for source, target in sorted(pairs - {edge[:2] for edge in long}, key=order):
            start, end = self.at[source], self.at[target]
            x, y = bend(start, end, 0)
            if (target, source) not in pairs:
                links.append(head((x + (end[0] - x) / 15, y + (end[1] - y) / 15), start, 0.7))
            elif order(source) < order(target):
                links.append(tag("circle", cx=x, cy=y, r=4, css="head"))
        return [tag("g", links, css="arrow"), *drawn]

    def _length(self, ends: tuple[Space, Space]) -> float:
        return math.dist(self.at[ends[0]], self.at[ends[1]])

    def pieces(self, pieces: Iterable[Piece], came_from: Mapping[Piece, Space] = {}) -> Markup:
        """The pieces, side by side where they share a space. Some may slide in from elsewhere."""
        stacks: dict[Space, list[Piece]] = defaultdict(list)
        for piece in pieces:
            if piece.space in self.at:
                stacks[piece.space].append(piece)
        drawn = []
        for space, stack in stacks.items():
            x, y = self.at[space]
            across = math.ceil(math.sqrt(len(stack)))
            size = (1, 0.7, 0.6, 0.6)[len(stack) - 1] if across < 3 else 1.35 / across
            for number, piece in enumerate(stack):
                row, column = (number, number) if len(stack) == 2 else divmod(number, across)
                gap = 56 / across - 4 * (len(stack) == 2)
                dx, dy = ((n - (across - 1) / 2) * gap for n in (column, row))
                figure = at(x + dx, y + dy, token(piece), scale=size)
                if (origin := self.at.get(came_from.get(piece))) is not None:
                    slide = f"--dx:{origin[0] - x:.0f}px;--dy:{origin[1] - y:.0f}px"
                    figure = tag("g", figure, css="arrive", style=slide)
                drawn.append(figure)
            look = self.looks[space]
            if len(stack) < 3 and look.label and look.seat is None:  # keep its name in sight
                drawn.append(pill(x + (-19, 17)[len(stack) - 1], y - 20, str(look.label)[:5], 12))
        return safe(drawn)

    def frames(self, spaces: Iterable[Space], css: str) -> Markup:
        return safe(at(*self.at[space], square(56, css)) for space in spaces if space in self.at)

    def route(self, path: Walk | list[Space], css: str, hops: bool = False) -> Markup:
        """An arrow along some spaces. One that `hops` keeps to their side, clear of their names."""
        points = self._points(path)
        return arrow(aside(points, 17), css, 20, gap=0) if hops else arrow(points, css)

    def _points(self, path: Iterable[Space]) -> list[Point]:
        return [self.at[space] for space in path if space in self.at]

    def arrows(self, moves: Iterable[Move], css: str) -> Markup:
        """Moves as the edges that they follow: a walk hops from space to space."""
        return safe(dict.fromkeys(self.route(m.path, css, m.die is not None) for m in moves))

    def targets(
        self, options: Iterable[Option], values: Mapping[Move, str], pieces: Markup
    ) -> Markup:
        """A light under the `pieces` on each move's end, and over them its die, hit and value."""
        by_target: dict[Space, list[Option]] = defaultdict(list)
        for option in options:
            if option.move.target in self.at:
                by_target[option.move.target].append(option)
        lights, drawn = [], []
        for target, group in by_target.items():
            hits = any(option.hits for option in group)
            dice = sorted({option.move.die for option in group if option.move.die is not None})
            words = dict.fromkeys(values[o.move] for o in group if o.move in values)
            burst = [tag("path", d=BURST, css="head burst"), text("!", 14, css="reverse")]
            parts = [
                [at(19 - 22 * n, -19, die(face), scale=0.52) for n, face in enumerate(dice)],
                hits and at(-21, 3 if words else 20, burst, scale=1.15),
                [pill(0, 21 - 17 * n, value) for n, value in enumerate(list(words)[:3])],
            ]
            css = "hits" if hits else "option"
            lights.append(at(*self.at[target], square(54, "ring"), css=css))
            drawn.append(at(*self.at[target], parts, css=css))
        return safe([lights, pieces, drawn])

    def shades(self, strengths: Mapping[Space, float], css: str = "") -> Markup:
        """A tint on some spaces, each with a strength from 0 to 1."""
        return safe(
            at(*self.at[space], square(54, f"shade {css}", fill_opacity=0.14 + 0.4 * strength))
            for space, strength in strengths.items()
            if space in self.at
        )

    def labels(self, words: Mapping[Space, str]) -> Markup:
        spots = ((self.at[space], said) for space, said in words.items() if space in self.at)
        return safe(pill(x, y + 21, said) for (x, y), said in spots)
