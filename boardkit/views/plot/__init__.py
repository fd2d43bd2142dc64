"""Plotly figures of any game. The numbers behind them are in `bk.explore` and the results."""

from .boards import changes, danger, graph, heatmap, options, reach, stop_chances
from .charts import lengths, review, visits, wins
from .replays import replay
from .trees import tree, turn

__all__ = [
    "changes",
    "changes",
    "danger",
    "danger",
    "graph",
    "graph",
    "heatmap",
    "heatmap",
    "lengths",
    "lengths",
    "options",
    "options",
    "reach",
    "reach",
    "replay",
    "replay",
    "review",
    "review",
    "stop_chances",
    "stop_chances",
    "tree",
    "tree",
    "turn",
    "turn",
    "visits",
    "visits",
    "wins",
    "wins",
]
