"""Plotly figures of any game. The numbers behind them are in `bk.explore` and the results."""

from .boards import danger, heatmap, options, reach, stop_chances
from .charts import lengths, review, visits, wins
from .graphs import changes, graph
from .replays import replay
from .trees import tree, turn

__all__ = [
    "changes",
    "danger",
    "graph",
    "heatmap",
    "lengths",
    "options",
    "reach",
    "replay",
    "review",
    "stop_chances",
    "tree",
    "turn",
    "visits",
    "wins",
]
