"""Figures as a table: in a notebook, in a terminal and in a spreadsheet."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from ..errors import whole
from ..formats.files import FilePath, write_text

Z95 = 1.959963984540054


def interval(wins: int, games: int, *, z: float = Z95) -> tuple[float, float]:
    """The 95% interval for a true share of wins (Wilson's, which is right near 0 and 1 too).

    >>> [round(end, 3) for end in interval(55, 100)]
    [0.452, 0.644]
    """
    if not whole(games, "games"):
        return 0.0, 1.0
    share, widen = whole(wins, "wins", 0, games) / games, z * z / games
    middle = (share + widen / 2) / (1 + widen)
    half = z * math.sqrt(share * (1 - share) / games + widen / (4 * games)) / (1 + widen)
    return (middle - half if wins else 0.0), (middle + half if wins < games else 1.0)


def share_cells(wins: int, games: int) -> list[str]:
    low, high = interval(wins, games)
    return [f"{wins:,}", f"{wins / games:.1%}" if games else "-", f"{low:.1%} to {high:.1%}"]


def write_csv(path: FilePath, rows: Iterable[Sequence[object]]) -> Path:
    """Write rows so that Excel shows accents, and takes no text for a formula."""

    def safe(cell: object) -> object:
        risky = isinstance(cell, str) and (
            cell.lstrip().startswith(tuple("=+-@＝＋－＠")) or cell.startswith(("\t", "\r", "\n"))
        )
        return f"'{cell}" if risky else cell

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(safe, row) for row in rows)
    return write_text(path, text.getvalue(), encoding="utf-8-sig")


@dataclass(frozen=True)
class Summary:
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[object]]
    notes: Sequence[str] = ()


class Summarised:
    """Shows its summary as HTML in a notebook, and as text anywhere else."""

    def _summary(self) -> Summary:
        raise NotImplementedError

    def __repr__(self) -> str:
        summary = self._summary()
        table = [list(map(str, row)) for row in (summary.heads, *summary.rows)] * bool(summary.rows)
        widths = [max(map(len, column)) for column in zip(*table)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        return "\n".join([summary.title, *lines, *summary.notes])

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Sequence[object]) -> str:
            style = 'style="text-align:left"'
            return f"<tr>{''.join(f'<{tag} {style}>{escape(str(c))}</{tag}>' for c in cells)}</tr>"

        summary = self._summary()
        body = "".join(line("td", row) for row in summary.rows)
        table = f'<table style="margin-left:0"><thead>{line("th", summary.heads)}</thead>'
        table = f"{table}<tbody>{body}</tbody></table>" * bool(summary.rows)
        notes = "<br>".join(escape(note).replace("\n", "<br>") for note in summary.notes)
        # The classes keep Jupyter from reading a $ in someone's name as mathematics.
        opening = '<div class="tex2jax_ignore mathjax_ignore">'
        return f"{opening}<p><b>{escape(summary.title)}</b></p>{table}<p>{notes}</p></div>"
