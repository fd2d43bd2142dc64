"""Charts of experiments and of one game's luck."""

from __future__ import annotations

import statistics

import plotly.graph_objects as go

from ...analysis import coach
from ...analysis.intervals import interval
from ...analysis.results import Results
from ...analysis.tournament import Standings
from ...errors import BoardkitError, brief, plural
from ...match import Match
from ..svg.markup import shorten
from .base import COLOURS, INK, RED, SOFT, TEAL, figure, plain
from .boards import heatmap


def _require_run(results: object) -> None:
    if not isinstance(results, Results):
        raise BoardkitError(f"This chart needs what bk.simulate returns, not {brief(results)}.")


def wins(results: Results | Standings) -> go.Figure:
    """Each seat's and each bot's share of wins, with its 95% interval."""
    if isinstance(results, Standings):
        rows = [(name, results.wins[name], results.played[name]) for name in results.ranking]
        title = "Round-robin: each bot's share of wins, with seats swapped"
    else:
        _require_run(results)
        rows = [(name, count, results.games) for name, count in results._shares().items()]
        seats = "swapped" if results._swapped else "kept"
        title = (
            f"Who won, in {plural(results.games, 'game')} of {results.game.title} (seats {seats})"
        )
    shares = [count / max(games, 1) for _, count, games in rows]
    spans = [interval(count, games) for _, count, games in rows]
    places = list(range(len(rows)))
    hover = [
        plain(f"{name}: {count:,} of {games:,} ({low:.1%} to {high:.1%})")
        for (name, count, games), (low, high) in zip(rows, spans)
    ]
    fig = figure(
        title,
        170 + 40 * len(rows),
        xaxis={
            "range": [0, 1.02],
            "dtick": 0.25,
            "tickformat": ".0%",
            "title": {"text": "share of games", "standoff": 6},
        },
        yaxis={
            "tickvals": places,
            "ticktext": [plain(shorten(name, 28)) for name, *_ in rows],
            "autorange": "reversed",
            "automargin": True,
            "showgrid": False,
            "zeroline": False,
        },
    )
    fig.add_bar(
        x=shares,
        y=places,
        orientation="h",
        name="measured",
        marker_color="#a9c8f5",
        hovertext=hover,
        hoverinfo="text",
    )
    return fig.add_scatter(
        x=[x for span in spans for x in (*span, None)],
        y=[y for place in places for y in (place, place, None)],
        name="95% interval",
        mode="lines+markers",
        line={"color": INK, "width": 2},
        marker={"symbol": "line-ns-open", "size": 12, "color": INK},
        hovertext=[words for words in hover for _ in range(3)],
        hoverinfo="text",
    )


def lengths(results: Results, variant: Results | None = None) -> go.Figure:
    """How many turns the finished games took, perhaps beside a variant's."""
    runs = {"games": results} if variant is None else {"original": results, "variant": variant}
    for run in runs.values():
        _require_run(run)
    fig = figure(
        "How long a finished game takes",
        xaxis={"title": {"text": "turns, of all players together", "standoff": 6}},
        yaxis={"title": "% of finished games"},
        barmode="overlay",
        legend={"orientation": "h", "y": -0.2},
    )
    for number, (name, run) in enumerate(runs.items()):
        mean = f", mean {statistics.fmean(run.lengths):.1f}" if run.lengths else ""
        fig.add_histogram(
            x=run.lengths,
            name=f"{name}: {len(run.lengths):,} finished{mean}, {run.unfinished:,} unfinished",
            histnorm="percent",
            bingroup="turns",
            opacity=0.65,
            marker={"color": COLOURS[number], "pattern": {"shape": "/" * number}},
            hovertemplate="%{x} turns: %{y:.1f}%<extra></extra>",
        )
    return fig


def visits(results: Results) -> go.Figure:
    """How often a move ended on each space."""
    _require_run(results)
    title = f"Where moves ended, in {plural(results.games, 'game')}"
    return heatmap(results.game, results.visits, title, unit="visits")


def review(match: Match | coach.Review, seat: int = 0) -> go.Figure:
    """A player's chance of winning through a match, with luck and mistakes told apart."""
    found = match if isinstance(match, coach.Review) else coach.review(match, seat)
    how = (
        "with best play from each position" if found.exact else "as an estimate from a short search"
    )
    fig = figure(
        f"{found.names[found.seat]}'s chance of winning, {how}. {found._note}".rstrip(". "),
        xaxis={"title": {"text": "step", "standoff": 6}, "zeroline": False},
        yaxis={"tickformat": ".0%", "range": [-0.03, 1.03]},
        legend={"orientation": "h", "y": -0.2},
    )
    chances = [found.start, *(swing.chance for swing in found.swings)]
    hover = ["the start", *(plain(f"{found.names[s.seat]}: {s.step}") for s in found.swings)]
    hover = [f"{words}<br>{chance:.1%}" for words, chance in zip(hover, chances)]
    fig.add_scatter(
        y=chances,
        name="chance",
        mode="lines",
        line={"color": SOFT, "width": 1},
        hovertext=hover,
        hoverinfo="text",
    )
    slips = [swing for swing in found.swings if abs(swing.mistake) > 1e-6]
    for name, total, swings, colour, width, symbol in (
        (
            "luck of the dice",
            found.luck,
            [s for s in found.swings if s.best is None],
            TEAL,
            2,
            "circle-open",
        ),
        (
            "own mistakes",
            found.own_mistakes,
            [s for s in slips if s.seat == found.seat],
            RED,
            4,
            "triangle-down",
        ),
        (
            "others' mistakes",
            found.others_mistakes,
            [s for s in slips if s.seat != found.seat],
            COLOURS[3],
            4,
            "triangle-up",
        ),
    ):
        told = [
            hover[s.number] + (plain(f", but {s.best} was better") if s.best else "")
            for s in swings
        ]
        fig.add_scatter(
            x=[x for s in swings for x in (s.number - 1, s.number, None)] or [None],
            y=[y for s in swings for y in (chances[s.number - 1], s.chance, None)] or [None],
            name=f"{name} ({total:+.0%})",
            mode="lines+markers",
            line={"color": colour, "width": width},
            marker={
                "symbol": symbol,
                "size": [0, 3 + 2 * width, 0] * len(swings),
                "opacity": 1,
                "line": {"width": 1, "color": colour},
            },
            hovertext=[text for words in told for text in ("", words, "")],
            hoverinfo="text",
        )
    return fig
