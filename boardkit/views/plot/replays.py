"""A match as an animation."""

from __future__ import annotations

from typing import Any

import plotly.graph_objects as go

from ...engine.story import tell
from ...errors import BoardkitError, TooLarge, brief
from ...formats.files import FilePath, with_ending, write_text
from ...match import Match
from ...state import Move, State, Step
from ..svg.markup import shorten
from ..text import chip_text, chips_of
from .base import TEAL, Sheet, figure, wrapped

MAX_STEPS = 2000


def replay(match: Match, path: FilePath | None = None) -> go.Figure:
    """Play a match back, up to where it stands now.

    With a `path`, also write it as one HTML file that needs no kernel and no network.
    """
    if not isinstance(match, Match):
        raise BoardkitError(f"A replay needs a match, such as table.match, not {brief(match)}.")
    game, names, states, steps = match.game, match.names, match.states, match.steps
    if len(steps) > MAX_STEPS:
        raise TooLarge(
            f"A replay holds {MAX_STEPS:,} steps. Use match.goto({MAX_STEPS}) first, or a Table."
        )
    title = f"Replay of {game.title}: {', '.join(shorten(name, 20) for name in names)}"
    sheet = Sheet(game) if game.board else None
    fig = (
        sheet.figure(title)
        if sheet
        else figure(title, 80, xaxis_visible=False, yaxis_visible=False)
    )
    if sheet:
        painted = [edge[:2] for edge in game.shown_edges()]
        labels = {space: str(game.look(space).label) for space in sheet.spaces}
        fig.add_trace(sheet.edges(painted, "edges", "#cfc5b2", width=1).update(showlegend=False))
        fig.add_trace(sheet.ground(size=0.7, labels=labels))

    def frame(number: int, state: State, step: Step) -> dict[str, Any]:
        said = tell(game, states[number - 1], step, state, names) if number else "The start."
        facts = [
            f"{shorten(name, 20)}: {' '.join(map(chip_text, chips))}"
            for seat, name in enumerate(names)
            if (chips := chips_of(game, state, seat))
        ]
        words = f"<b>{wrapped(said, 80)}</b><br>{wrapped('  |  '.join(facts), 90)}"
        note = {
            "text": words,
            "x": 0,
            "y": 0,
            "xref": "paper",
            "yref": "paper",
            "xanchor": "left",
            "yanchor": "top",
            "align": "left",
            "showarrow": False,
        }
        data = []
        if sheet:
            way = [step.path] if isinstance(step, Move) else []
            data = [
                sheet.edges(way, "last move", TEAL, width=3),
                *sheet.pieces(state, names, beside=False),
            ]
        moving = list(range(2, 2 + len(data)))
        return {
            "name": str(number),
            "data": data,
            "traces": moving,
            "layout": {"annotations": [note]},
        }

    frames = [frame(number, *pair) for number, pair in enumerate(zip(states, [None, *steps]))]

    def go_to(frames: list[str | None] | None, pause: int = 0) -> list[object]:
        timing = {"frame": {"duration": pause, "redraw": True}, "transition": {"duration": 0}}
        return [frames, {"mode": "immediate", "fromcurrent": True, **timing}]

    buttons = [
        {"label": label, "method": "animate", "args": args}
        for label, args in (("Play", go_to(None, 800)), ("Pause", go_to([None])))
    ]
    stops = [{"label": f["name"], "method": "animate", "args": go_to([f["name"]])} for f in frames]
    fig.add_traces(frames[0]["data"]).update(frames=frames)
    fig.update_layout(
        frames[0]["layout"],
        height=fig.layout.height + 150,
        margin_b=166,
        updatemenus=[
            {
                "type": "buttons",
                "direction": "left",
                "buttons": buttons,
                "x": 0,
                "y": 0,
                "xanchor": "left",
                "yanchor": "top",
                "pad": {"t": 92},
            }
        ],
        sliders=[
            {
                "steps": stops,
                "x": 0,
                "y": 0,
                "pad": {"t": 92, "l": 140},
                "currentvalue": {"visible": False},
            }
        ],
    )
    if path is not None:
        write_text(
            with_ending(path, ".html", ".htm"),
            fig.to_html(include_plotlyjs=True, auto_play=False, config={"displaylogo": False}),
        )
    return fig
