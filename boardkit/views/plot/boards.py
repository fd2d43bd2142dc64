"""Figures that are drawn on the board."""

from __future__ import annotations

import math
import numbers
from collections import defaultdict
from collections.abc import Mapping

import plotly.graph_objects as go

from ...analysis import explore
from ...board import Board, Rules, Space, exits, only, order, require_space
from ...engine.layout import spread
from ...engine.story import owned_name, piece_name
from ...errors import BoardkitError, brief, listing, plural
from ...game import Game, require_state
from ...scene import seat_names
from ...state import Move, State
from ..svg.picture import number_text
from ..widgets.overlays import soonest
from .base import COLOURS, DASHES, HEAT, INK, RED, SOFT, TEAL, Sheet, plain
from .trees import tree

RINGS = ("#ffd970", "#8fd3c7", "#a9c8f5", "#e3b8ea", "#f7b99b", "#cfe39a")
SHAPES = ("star-square", "circle", "square", "diamond", "hexagon", "pentagon")


def graph(game: Game | Board, rule: Rules = None, *, layout: str = "board") -> go.Figure:
    """The board as a graph. Click a rule in the legend to switch its edges on or off.

    With `layout="graph"` the spaces go where the edges pull them: the same graph in another shape.
    """
    if layout not in ("board", "graph"):
        raise BoardkitError(f'layout must be "board" or "graph", not {brief(layout)}.')
    sheet = Sheet(game)
    table = exits(sheet.game.board)
    shown = list(table if rule is None else [rule] if isinstance(rule, str) else rule)
    chosen = only(sheet.game.board, shown)
    if layout == "graph":
        sheet = Sheet(game, spread(chosen), room=560)
    placed = layout == "board" and any(
        at is not None for _, at in sheet.game.board.nodes(data="pos")
    )
    how = "laid out as the board" if placed else "laid out by their own pull"
    names = listing((f"“{name}”" for name in shown), "and") or "no"
    fig = sheet.figure(
        f"{sheet.game.title}: {plural(len(sheet.spaces), 'space')} and {names} edges, {how}"
    )
    crowded = False
    for number, name in enumerate(
        dict.fromkeys([*sheet.game.board.graph.get("rules", ()), *table])
    ):
        ends, colour = table.get(name, {}), COLOURS[number % 6]
        edges = [(source, end) for source in sheet.spaces for end in ends.get(source, ())]
        both = [(a, b) for a, b in edges if a != b and a in ends.get(b, ())] * (len(edges) > 150)
        dash = "solid" if both and len(shown) == 1 else DASHES[number % 4]
        one_way = sorted(set(edges) - set(both), key=order)
        traces = [sheet.edges(one_way, name, colour, dash, 1.6, arch=0.1 + 0.25 * (number > 1))]
        if both:
            crowded = True
            traces.insert(
                0, sheet.links((e for e in both if order(e[0]) < order(e[1])), name, colour, dash)
            )
        for trace in traces:
            fig.add_trace(
                trace.update(
                    name=plain(f"{name} ({len(edges)})"),
                    legendgroup=str(number),
                    showlegend=trace is traces[0],
                    visible=name in shown or "legendonly",
                )
            )
    key = "edges by rule" + "<br>(no arrow: both ways)" * crowded
    fig.update_layout(legend_title={"text": key, "font": {"size": 13}})
    return fig.add_trace(sheet.ground(size=0.9 if layout == "graph" else 0.5))


def changes(original: Game | Board, variant: Game | Board) -> go.Figure:
    """Two boards side by side: the removed edges on the left, and the added ones on the right."""
    sheets = [Sheet(game, room=360) for game in (original, variant)]
    added, removed = explore.board_changes(*(sheet.game.board for sheet in sheets))
    fig = max(sheets, key=lambda sheet: sheet.cell * (sheet.y[1] - sheet.y[0])).figure(
        f"What changed: {plural(len(removed), 'edge')} removed and {len(added):,} added"
    )
    sides = [
        ("original", removed, "removed", RED, "dash"),
        ("variant", added, "added", COLOURS[2], "solid"),
    ]
    for side, (sheet, (heading, edges, verb, colour, dash)) in enumerate(zip(sheets, sides)):
        suffix = "2" * side
        x, y = sheet.axes(f"x{suffix}")
        fig.update_layout(
            {
                f"xaxis{suffix}": {**x, "domain": [0.51 * side, 0.49 + 0.51 * side]},
                f"yaxis{suffix}": {**y, "anchor": f"x{suffix}"},
            }
        )
        changed = set(edges)
        kept = [edge for edge in sheet.game.board.edges(keys=True) if edge not in changed]
        traces = [
            sheet.edges(
                [e[:2] for e in part],
                name,
                tint,
                line,
                width,
                [f"{a} → {b} ({rule}), {name}" for a, b, rule in part],
            )
            for part, name, tint, line, width in (
                (kept, "unchanged", "#ddd5c6", "solid", 0.6),
                (edges, verb, colour, dash, 0.9 if len(edges) > 60 else 2.4),
            )
        ]
        traces[0].update(legendgroup="kept", showlegend=not side)
        for trace in (*traces, sheet.ground(size=0.6)):
            fig.add_trace(trace.update(xaxis=f"x{suffix}", yaxis=f"y{suffix}"))
        fig.add_annotation(
            text=heading,
            x=0.245 + 0.51 * side,
            y=1,
            xref="paper",
            yref="paper",
            xanchor="center",
            yanchor="bottom",
            showarrow=False,
        )
    margin = fig.layout.margin.t + 20
    return fig.update_layout(
        legend={"orientation": "h", "y": 0},
        margin={"t": margin, "b": 40},
        height=fig.layout.height + 44,
    )


def options(
    game: Game, state: State | None = None, *, values: Mapping[Move, float] | None = None
) -> go.Figure:
    """The legal moves of a position, as the edges that they follow, with any `values` for them."""
    state = require_state(game, state)
    found = explore.options(game, state)
    if not game.board or (not found and not game.is_over(state)):
        return tree(game, state, 1)  # rolls, or actions with no board
    sheet, names = Sheet(game), seat_names(game.players)
    fig = sheet.figure(f"{names[state.player]} has {plural(len(found), 'legal move')}")
    groups: dict[str, list[Move]] = defaultdict(list)
    hover: dict[Space, list[str]] = defaultdict(list)
    worth: dict[Space, list[str]] = defaultdict(list)
    for option in found:
        move = option.move
        groups[
            piece_name(game, move.piece) + f" with the {move.die}" * (move.die is not None)
        ].append(move)
        hover[move.target] += [
            str(move),
            *(f"hits {owned_name(game, p, names)}" for p in option.hits),
        ]
        if values and move in values:
            worth[move.target].append(number_text(values[move]))
            hover[move.target].append(f"value {worth[move.target][-1]}")
    for number, (name, moves) in enumerate(groups.items()):
        if paths := [move for move in moves if len(move.path) > 1]:
            texts = list(map(str, paths))
            fig.add_trace(
                sheet.edges(
                    [m.path for m in paths],
                    name,
                    COLOURS[number % 6],
                    DASHES[number % 4],
                    2,
                    texts,
                    arch=0.1 if moves[0].die is None else 0.8 + 0.5 * (number % 2),
                )
            )
    targets = [space for space in hover if space in sheet.at]
    hits = [space for space in targets if any(o.hits for o in found if o.move.target == space)]
    words = {space: "; ".join(lines) for space, lines in hover.items()}
    fig.add_trace(sheet.ground(targets, 0.55))
    calm = [space for space in targets if space not in hits]
    fig.add_trace(
        sheet.marks(
            calm, "can stop here", words, 0.66, color="#bfe8e6", line={"color": TEAL, "width": 2}
        )
    )
    fig.add_trace(
        sheet.marks(
            hits,
            "takes or sends back",
            words,
            0.85,
            color="#ffc9c2",
            symbol="hexagram",
            line={"color": RED, "width": 2},
        )
    )
    for space in worth.keys() & sheet.at.keys():
        x, y = sheet.at[space]
        fig.add_annotation(
            x=x,
            y=y - 0.47,
            text=plain(" / ".join(worth[space])),
            showarrow=False,
            bgcolor="white",
            font_size=11,
        )
    return fig.add_traces(sheet.pieces(state))


def reach(
    game: Game | Board,
    start: Space,
    rule: Rules = None,
    steps: int = 2,
    *,
    within: bool = False,
    state: State | None = None,
    to: Space = None,
) -> go.Figure:
    """The spaces that exactly (or `within`) `steps` moves lead to, by distance, with a route.

    On the empty board a move is one edge of `rule`. With a `state`, the piece on `start` makes
    legal moves among the others. The route goes `to` a space: by default, one of the furthest.
    """
    sheet = Sheet(game)
    if state is None:
        layers = explore.edge_layers(sheet.game.board, start, rule, steps)
        unit = f"“{rule}” edge" if isinstance(rule, str) else "edge"
    else:
        kinds = [
            p
            for p in sheet.game.pieces(require_state(sheet.game, state))
            if (p.space, p.kind) == (start, rule)
        ]
        layers = explore.move_layers(sheet.game, state, kinds[0] if kinds else start, steps)
        unit = "legal move"
    start, far = next(iter(layers[0])), soonest(layers)
    reached = [space for space in sheet.spaces if space in (far if within else layers[-1])]
    how = "within" if within else "in exactly"
    fig = sheet.figure(
        f"From {start}, {how} {plural(steps, unit)}: {plural(len(reached), 'space')}"
    )
    if to is not None:
        require_space(sheet.game.board, to)
        if to not in far:
            raise BoardkitError(f"{to} cannot be reached in {steps} or fewer. Try more steps.")
    goal = max(reached, key=far.__getitem__, default=start) if to is None else to
    if far[goal]:
        fig.add_trace(
            sheet.edges([layers[far[goal]][goal]], f"a shortest route to {goal}", INK, width=2.4)
        )
    fig.add_trace(sheet.ground(reached).update(marker_color="white", textfont_color=SOFT))
    hover = {s: f"shortest: {' → '.join(map(str, layers[far[s]][s]))}" for s in reached}
    for distance in sorted({far[space] for space in reached}):
        ring = [space for space in reached if far[space] == distance]
        name = f"{distance} away" if distance else "the start"
        fig.add_trace(
            sheet.marks(
                ring, name, hover, 0.7, color=RINGS[distance % 6], symbol=SHAPES[distance % 6]
            )
        )
    if start not in reached and start in sheet.at:
        fig.add_trace(
            sheet.marks(
                [start], "the start (not counted)", color="white", line={"color": INK, "width": 3}
            )
        )
    return fig if state is None else fig.add_traces(sheet.pieces(state))


def _heat(
    sheet: Sheet, values: Mapping[Space, float], title: str, unit: str, chances: bool = False
) -> go.Figure:
    fig = sheet.figure(title)
    spaces = [space for space in sheet.spaces if space in values]
    labels = {
        space: f"{values[space]:.0%}" if chances else number_text(values[space]) for space in spaces
    }
    hover = {s: f"{unit}: {float(values[s]):{'.1%' if chances else 'g'}}" for s in spaces}
    shades = [
        round(float(values[space]), 12) if math.isfinite(values[space]) else None
        for space in spaces
    ]
    bar = {
        "title": {"text": plain(unit), "side": "right"},
        "thickness": 14,
        "len": 0.55,
        "y": 0,
        "yanchor": "bottom",
        "tickformat": ".0%" if chances else "",
    }
    rest = sheet.ground(spaces, 0.84, {space: sheet.name(space) for space in sheet.spaces}).update(
        marker={"symbol": "square", "color": "white"}, textfont_color=SOFT
    )
    rest.textfont.size = [sheet.font_size(len(words), 0.84) for words in rest.text]
    heat = sheet.marks(
        spaces,
        unit,
        hover,
        0.84,
        labels,
        symbol="square",
        color=[math.nan if s is None else s for s in shades],
        colorscale=HEAT,
        colorbar=bar,
        cmin=0 if chances else None,
        cmax=max([0.5, *values.values()]) if chances else None,
    )
    names = go.Scatter(
        x=[sheet.at[space][0] for space in spaces],
        y=[sheet.at[space][1] + 0.28 for space in spaces],
        text=[plain(sheet.name(space)[:8]) for space in spaces],
        mode="text",
        textfont={"size": max(7, sheet.cell / 5), "color": INK},
        hoverinfo="skip",
        showlegend=False,
        visible=sheet.cell > 30,
        opacity=0.75,
    )
    far = [
        e[:2] for e in sheet.game.shown_edges() if math.dist(sheet.at[e[0]], sheet.at[e[1]]) > 1.5
    ]
    if 0 < len(far) <= 30:
        fig.add_trace(sheet.edges(far, "shortcuts", SOFT, "dash"))
    return fig.add_traces([rest, heat, names])


def heatmap(
    game: Game | Board,
    values: Mapping[Space, float],
    title: str = "A number for each space",
    *,
    unit: str = "value",
) -> go.Figure:
    """Any numbers per space, as colours on the board."""
    sheet = Sheet(game)
    if not isinstance(values, Mapping):
        raise BoardkitError(
            f"A heat map needs a dict from each space to a number, not {brief(values)}."
        )
    for space, value in values.items():
        require_space(sheet.game.board, space)
        if not isinstance(value, numbers.Real) and not hasattr(value, "dtype"):
            raise BoardkitError(
                f"The value for {space} is {brief(value)}. A heat map needs numbers."
            )
    return _heat(sheet, values, title, unit)


def stop_chances(game: Game, state: State | None, piece: object) -> go.Figure:
    """The chance that a piece, named by its kind or its space, can stop on each space in a turn."""
    state, sheet = require_state(game, state), Sheet(game)
    found = explore.find_piece(game, state, piece)
    title = f"Where {owned_name(game, found, seat_names(game.players))} can stop in one turn"
    fig = _heat(sheet, explore.stop_chances(game, state, found), title, "chance", True)
    return fig.add_traces(sheet.pieces(state))


def danger(game: Game, state: State | None = None, by: int | None = None) -> go.Figure:
    """Where the player about to act (or the seat `by`) could take or send back a piece."""
    state, sheet = require_state(game, state), Sheet(game)
    chances = explore.danger(game, state, by)
    name = seat_names(game.players)[state.player if by is None else by]
    fig = _heat(
        sheet,
        chances,
        f"Danger: where {name} could take or send back a piece in one turn",
        "chance",
        True,
    )
    return fig.add_traces(sheet.pieces(state))
