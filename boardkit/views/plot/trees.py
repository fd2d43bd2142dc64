"""Figures of what can happen next."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence

import networkx as nx
import plotly.graph_objects as go

from ...analysis import explore
from ...engine.layout import Point
from ...engine.story import faces, headline, piece_name, tell
from ...errors import plural
from ...game import Game, require_state
from ...scene import seat_names, shifts
from ...state import Move, State
from ..svg.markup import shorten
from .base import COLOURS, INK, PAPER, SOFT, SYMBOLS, figure, plain, wrapped

MOST_LABELS = 40  # in one column


def _canvas(
    title: str, rows: int, columns: Sequence[str], edges: list[tuple[Point, Point]]
) -> go.Figure:
    fig = figure(
        title,
        max(280, min(900, 150 + 26 * rows)),
        xaxis={
            "tickvals": list(range(len(columns))),
            "ticktext": list(columns),
            "showgrid": False,
            "zeroline": False,
            "range": [-0.25, len(columns) - 0.2],
        },
        yaxis={"visible": False, "autorange": "reversed"},
    )
    xs = [x for start, end in edges for x in (start[0], end[0], None)]
    ys = [y for start, end in edges for y in (start[1], end[1], None)]
    lines = go.Scatter(
        x=xs,
        y=ys,
        mode="lines",
        line={"color": "#cfc5b2", "width": 1},
        hoverinfo="skip",
        showlegend=False,
    )
    return fig.add_trace(lines).update_layout(margin_l=16)


def _nodes(
    fig: go.Figure,
    name: str,
    spots: Mapping[Hashable, tuple[Point, str, str]],
    colour: str,
    symbol: str,
    side: int = 1,
) -> None:
    """Markers, each with its place, its label and its hover text."""
    if not spots:
        return
    places, labels, hover = zip(*spots.values())
    marker = {"color": colour, "symbol": symbol, "size": 11 if len(spots) < 80 else 5}
    fig.add_scatter(
        x=[x for x, _ in places],
        y=[y for _, y in places],
        name=plain(name),
        mode="markers",
        marker=marker,
        hovertext=hover,
        hoverinfo="text",
    )
    notes = [
        {
            "x": x,
            "y": y,
            "text": plain(label),
            "showarrow": False,
            "xanchor": "left" if side > 0 else "right",
            "xshift": 7 * side,
            "bgcolor": PAPER,
            "borderpad": 0,
            "font": {"size": 12},
        }
        for (x, y), label in zip(places, labels)
        if label
    ]
    fig.layout.annotations = [*fig.layout.annotations, *notes]


def tree(game: Game, state: State | None = None, depth: int = 2) -> go.Figure:
    """Every step that can come next, and every step after that, `depth` steps deep."""
    found = explore.move_tree(game, state, depth)
    names = seat_names(game.players)
    layers = list(nx.bfs_layers(found, [()]))
    at: dict[tuple[object, ...], Point] = {}
    leaves = 0
    for line in nx.dfs_postorder_nodes(found, ()):
        heights = [at[child][1] for child in found[line]]
        at[line] = (len(line), (heights[0] + heights[-1]) / 2 if heights else leaves)
        leaves += not heights
    columns = [
        "now",
        *(f"step {n}: {plural(len(layer), 'way')}" for n, layer in enumerate(layers) if n),
    ]
    title = f"{game.title}: everything that can happen in {plural(depth, 'step')}"
    fig = _canvas(title, leaves, columns, [(at[a], at[b]) for a, b in found.edges])
    groups: dict[int | None, dict[Hashable, tuple[Point, str, str]]] = {
        s: {} for s in (*range(game.players), None)
    }
    for parent, line, chance in found.edges(data="chance"):
        before, after, step = found.nodes[parent]["state"], found.nodes[line]["state"], line[-1]
        label = (
            str(step)
            if isinstance(step, Move)
            else f"{' '.join(map(str, faces(step)))} ({chance:.1%})"
        )
        hover = wrapped(tell(game, before, step, after, names), 50) + (
            f"<br>chance {chance:.2%}" if chance else ""
        )
        if game.is_over(after):
            label += f": {headline(game, after, names)}"
        shown = shorten(label, 30) * (len(layers[len(line)]) <= MOST_LABELS)
        groups[before.player if chance is None else None][line] = (at[line], shown, hover)
    _nodes(
        fig,
        "now",
        {(): (at[()], "", plain(headline(game, found.nodes[()]["state"], names)))},
        INK,
        "star",
    )
    for seat, spots in groups.items():
        if seat is None:
            _nodes(fig, "a roll", spots, SOFT, "square-open-dot")
        else:
            _nodes(fig, f"{names[seat]} moves", spots, COLOURS[seat % 4], SYMBOLS[seat % 4])
    return fig


def turn(game: Game, state: State | None = None) -> go.Figure:
    """Every way to play the rest of a turn, with the ways that end alike merged."""
    state = require_state(game, state)
    choices, names = explore.turn_choices(game, state), seat_names(game.players)
    ways = [line for lines in choices.values() for line in lines]
    longest = max(map(len, ways), default=1)
    middles = list(dict.fromkeys(line[:cut] for line in ways for cut in range(1, len(line))))
    middles.sort(key=lambda line: game.moves(state).index(line[0]))
    at: dict[Hashable, Point] = {(): (0, 0.5)}
    for cut in range(1, longest):
        column = [line for line in middles if len(line) == cut]
        at |= {line: (cut, (row + 0.5) / len(column)) for row, line in enumerate(column)}
    at |= {end: (longest, (row + 0.5) / len(choices)) for row, end in enumerate(choices)}
    edges = [(at[line[:-1]], at[line]) for line in middles]
    edges += [(at[line[:-1]], at[end]) for end, lines in choices.items() for line in lines]
    dice = " and ".join(map(str, game.dice_left(state)))
    title = f"{plural(len(ways), 'way')} to play {dice or 'this turn'}, "
    title += f"and {plural(len(choices), 'different ending')}"
    columns = ["now", *(f"move {cut}" for cut in range(1, longest)), "how the turn ends"]
    fig = _canvas(title, 2 * max(len(choices), len(middles)), columns, edges)

    def ending(end: State) -> str:
        moved = shifts(game.pieces(state), game.pieces(end))
        parts = [
            piece_name(game, p.kind)
            + (f" {p.seat + 1}" if p.seat is not None and p.seat != state.player else "")
            + (" taken" if to is None else f" → {to}")
            for p, to in moved
        ]
        return ", ".join(parts) or str(choices[end][0][-1])

    _nodes(fig, "now", {(): (at[()], "", plain(headline(game, state, names)))}, INK, "star")
    _nodes(
        fig,
        "part of the turn",
        {line: (at[line], str(line[-1]), plain(line[-1])) for line in middles},
        SOFT,
        "circle",
        side=-1,
    )
    for name, merged, colour, symbol in (
        ("one way to get here", False, COLOURS[1], "diamond"),
        ("several ways, merged", True, COLOURS[0], "square"),
    ):
        spots: dict[Hashable, tuple[Point, str, str]] = {
            end: (
                at[end],
                shorten(ending(end), 48),
                "<br>".join(plain(", then ".join(map(str, line))) for line in lines),
            )
            for end, lines in choices.items()
            if (len(lines) > 1) == merged
        }
        _nodes(fig, name, spots, colour, symbol)
    return fig.update_layout(
        xaxis_range=[-0.1, longest * 1.8], legend={"orientation": "h", "y": -0.12}, margin_b=70
    )
