"""What all the figures share: their look, and spaces, edges and pieces as traces."""

from __future__ import annotations

import math
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go

from ...board import Space, order
from ...engine.layout import Point, positions
from ...engine.story import owned_name, piece_name
from ...errors import BoardkitError
from ...game import Game
from ...scene import seat_names
from ...state import State
from ..svg.markup import NOT_IN_XML, shorten
from ..svg.picture import as_game
from ..svg.shapes import bend

INK, SOFT, PAPER, RED, TEAL = "#2b2620", "#8a8072", "#fffdf8", "#c2261c", "#0b6e78"
COLOURS = ("#1c66b8", "#c75300", "#16794f", "#8b3fa8", "#8c1d40", "#7a6a00")
DASHES = ("solid", "dash", "dot", "dashdot")
SYMBOLS = ("circle", "square", "diamond", "hexagon2")
TONES = {"start": "#cfe6f7", "safe": "#d3ecd0", "goal": "#ffd970", "shaded": "#e9e2d6"}
# Light enough all the way for dark labels, and in order in grey too.
HEAT = ((0, "#fff6d6"), (0.5, "#fdbf6f"), (1, "#ee6f57"))


def plain(text: object) -> str:
    """Text that plotly will not take for markup or mathematics."""
    return escape(NOT_IN_XML.sub("\ufffd", str(text)), quote=False).replace("$", "&#36;")


def wrapped(text: object, width: int = 72) -> str:
    return "<br>".join(map(plain, textwrap.wrap(str(text), width)))


def figure(title: str, height: float = 420, **layout: Any) -> go.Figure:
    heading = wrapped(title)
    return go.Figure(
        layout={
            "template": "none",
            "title": {
                "text": heading,
                "x": 0.02,
                "xanchor": "left",
                "y": 1,
                "yanchor": "top",
                "pad": {"t": 22 + 10 * heading.count("<br>")},
                "font": {"size": 16},
            },
            "font": {"family": "system-ui, sans-serif", "color": INK, "size": 13},
            "paper_bgcolor": PAPER,
            "plot_bgcolor": PAPER,
            "height": round(height),
            "margin": {"l": 60, "r": 20, "t": 52 + 20 * heading.count("<br>"), "b": 50},
            "showlegend": True,
            "legend": {"itemsizing": "constant", "traceorder": "normal"},
            "hovermode": "closest",
            "hoverlabel": {"bgcolor": "white", "font": {"color": INK}, "align": "left"},
            **layout,
        }
    )


class Sheet:
    """A board's places in a figure, and how large a space can be there."""

    def __init__(
        self, thing: Any, places: Mapping[Space, Point] | None = None, room: int = 480
    ) -> None:
        self.game: Game = as_game(thing)
        if not self.game.board:
            raise BoardkitError(f"{self.game.title} has no board to draw. Try bk.plot.tree(game).")
        self.at = dict(places or positions(self.game.board))
        self.spaces = sorted(self.game.board, key=order)
        xs, ys = zip(*self.at.values())
        self.x, self.y = [min(xs) - 0.7, max(xs) + 0.7], [min(ys) - 0.7, max(ys) + 0.7]
        self.cell = min(84, room / (self.x[1] - self.x[0]), 520 / (self.y[1] - self.y[0]))

    def axes(self, anchor: str = "x") -> tuple[dict[str, Any], dict[str, Any]]:
        hidden = {"visible": False, "constrain": "domain"}
        return {**hidden, "range": self.x}, {**hidden, "range": self.y, "scaleanchor": anchor}

    def figure(self, title: str) -> go.Figure:
        x, y = self.axes()
        fig = figure(title, xaxis=x, yaxis=y)
        height = max(240, self.cell * (self.y[1] - self.y[0])) + fig.layout.margin.t + 16
        return fig.update_layout(margin={"l": 10, "r": 10, "b": 16}, height=round(height))

    def describe(self, space: Space) -> str:
        look = self.game.look(space)
        return plain(
            ", ".join(dict.fromkeys(str(p) for p in (space, look.label, look.caption) if p))
        )

    def name(self, space: Space) -> str:
        """A space's name, with its letter; or its caption, where there is room."""
        look = self.game.look(space)
        if look.art and look.caption and self.cell > 30:
            return str(look.caption)
        return (
            f"{space} {look.label}"
            if look.tone in ("goal", "letter") and not look.art
            else str(space)
        )

    def font_size(self, letters: int, size: float) -> float:
        """What lets so many letters fit a mark that fills this share of its cell."""
        return max(7, min(13, self.cell * size * 1.45 / max(2.4, letters)))

    def marks(
        self,
        spaces: Iterable[Space],
        name: str,
        hover: Mapping[Space, str] = {},
        size: float = 0.62,
        labels: Mapping[Space, str] | None = None,
        **marker: Any,
    ) -> go.Scatter:
        """Some spaces as labelled discs."""
        spaces = list(spaces)
        words = [shorten(space if labels is None else labels[space], 7) for space in spaces]
        widest = max(map(len, words), default=1)
        return go.Scatter(
            x=[self.at[space][0] for space in spaces],
            y=[self.at[space][1] for space in spaces],
            name=plain(name),
            mode="markers+text" if self.cell > 16 else "markers",
            text=list(map(plain, words)),
            textfont={"size": self.font_size(widest, size), "color": INK},
            hovertext=[
                self.describe(s) + (f"<br>{plain(hover[s])}" if s in hover else "") for s in spaces
            ],
            hoverinfo="text",
            marker={
                "size": max(4, self.cell * size),
                "line": {"color": SOFT, "width": 1},
                **marker,
            },
        )

    def ground(
        self,
        without: Iterable[Space] = (),
        size: float = 0.62,
        labels: Mapping[Space, str] | None = None,
    ) -> go.Scatter:
        skipped = set(without)
        spaces = [space for space in self.spaces if space not in skipped]
        colours = [TONES.get(self.game.look(space).tone, "white") for space in spaces]
        return self.marks(spaces, "spaces", size=size, labels=labels, color=colours).update(
            showlegend=False
        )

    def edges(
        self,
        paths: Iterable[Sequence[Space]],
        name: str,
        colour: str,
        dash: str = "solid",
        width: float = 1.4,
        hover: Sequence[str] = (),
        arch: float = 0.1,
    ) -> go.Scatter:
        """Walks as curved lines, with an arrowhead on each edge, so that both directions show."""
        xs: list[float | None] = []
        ys: list[float | None] = []
        sizes, angles, texts = [], [], []
        for number, path in enumerate(paths):
            for source, target in zip(path, path[1:]):
                start, end = self.at[source], self.at[target]
                if start == end:
                    start, end = (start[0] - 0.25, start[1]), (start[0] + 0.25, start[1])
                length = math.dist(start, end)
                control = bend(start, end, 1.2 if source == target else arch + 0.2 * min(length, 3))
                shares = (0, 0.15, 0.3, 0.5, 0.62, 0.85, 1)
                tip = 3 if length < 1.5 else 4
                curve = [_on_curve(start, control, end, share) for share in shares]
                xs += [*(round(x, 2) for x, _ in curve), None]
                ys += [*(round(y, 2) for _, y in curve), None]
                (x0, y0), (x1, y1) = curve[tip - 1], curve[tip + 1]
                here = [at == tip for at in range(len(shares) + 1)]
                words = plain(hover[number] if hover else f"{source} → {target} ({name})")
                sizes += [min(7 + 1.5 * width, self.cell / 3) * flag for flag in here]
                angles += [
                    round(math.degrees(math.atan2(x1 - x0, y1 - y0))) * flag for flag in here
                ]
                texts += [words * flag for flag in here]
        return go.Scatter(
            x=xs or [None],
            y=ys or [None],
            name=plain(name),
            mode="lines+markers",
            line={"color": colour, "width": width, "dash": dash},
            marker={
                "symbol": "triangle-up",
                "size": sizes,
                "angle": angles,
                "color": colour,
                "opacity": 1,
                "line": {"width": 0},
            },
            hovertext=texts,
            hoverinfo="text",
        )

    def links(
        self, pairs: Iterable[tuple[Space, Space]], name: str, colour: str, dash: str
    ) -> go.Scatter:
        """Edges that go both ways as plain lines, where arrowheads would be a thicket."""
        ends = [(self.at[one], self.at[other]) for one, other in pairs]
        xs, ys = ([v for a, b in ends for v in (a[axis], b[axis], None)] for axis in (0, 1))
        line = {"color": colour, "width": 1, "dash": dash}
        return go.Scatter(
            x=xs, y=ys, name=plain(name), mode="lines", line=line, opacity=0.7, hoverinfo="skip"
        )

    def pieces(
        self, state: State, names: Sequence[str] | None = None, beside: bool = True
    ) -> list[go.Scatter]:
        """A trace per seat, and one for shared pieces. `beside` leaves the spaces' labels clear."""
        game, names = self.game, seat_names(self.game.players, names)
        stacks: dict[Space, int] = defaultdict(int)
        pieces = [piece for piece in game.pieces(state) if piece.space in self.at]
        traces = []
        for seat in (*range(game.players), None):
            own, spots = [piece for piece in pieces if piece.seat == seat], []
            for piece in own:
                sharing = sum(other.space == piece.space for other in pieces)
                alone = not beside and sharing == 1
                turn = math.pi / 4 + stacks[piece.space] * math.tau / max(2, sharing)
                stacks[piece.space] += 1
                x, y = self.at[piece.space]
                far = 0 if alone else 0.42 if beside else 0.27
                spots.append((x + far * math.cos(turn), y + far * math.sin(turn)))
            size = max(8, min(30, self.cell * (0.38 if beside else 0.52)))
            shared = piece_name(game, own[0].kind) if own else "shared"
            traces.append(
                go.Scatter(
                    x=[x for x, _ in spots],
                    y=[y for _, y in spots],
                    name=plain(shorten(shared if seat is None else names[seat], 24)),
                    mode="markers+text",
                    text=[plain(piece_name(game, piece.kind)[0]) for piece in own],
                    textfont={"color": "white", "size": size * 0.6},
                    marker={
                        "size": size,
                        "symbol": "pentagon" if seat is None else SYMBOLS[seat % 4],
                        "color": COLOURS[4 if seat is None else seat % 4],
                        "line": {"color": "white", "width": 1},
                    },
                    hovertext=[plain(f"{owned_name(game, p, names)} on {p.space}") for p in own],
                    hoverinfo="text",
                )
            )
        return traces


def _on_curve(start: Point, control: Point, end: Point, share: float) -> Point:
    x, y = (
        (1 - share) ** 2 * a + 2 * share * (1 - share) * b + share**2 * c
        for a, b, c in zip(start, control, end)
    )
    return x, y
