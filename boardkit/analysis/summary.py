"""Figures as a table: in a notebook and in a terminal."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

RANGE = re.compile(r"\([\d.%]+ to [\d.%]+\)")
UNBROKEN = r'<span style="white-space:nowrap">\g<0></span>'


@dataclass(frozen=True)
class Summary:
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[object]]
    notes: Sequence[str] = ()

    def table(self) -> str:
        """The rows as HTML."""

        def line(tag: str, cells: Sequence[object]) -> str:
            style = 'style="text-align:left;padding-right:1em"'
            texts = (RANGE.sub(UNBROKEN, escape(str(cell))) for cell in cells)
            return f"<tr>{''.join(f'<{tag} {style}>{text}</{tag}>' for text in texts)}</tr>"

        if not self.rows:
            return ""
        head, body = line("th", self.heads), "".join(line("td", row) for row in self.rows)
        return f'<table style="margin-left:0"><thead>{head}</thead><tbody>{body}</tbody></table>'


class Summarised:
    """Shows its summary as HTML in a notebook, and as text anywhere else."""

    def summary(self) -> Summary:
        raise NotImplementedError

    def __repr__(self) -> str:
        summary = self.summary()
        table = [list(map(str, row)) for row in (summary.heads, *summary.rows) if summary.rows]
        widths = [max(map(len, column)) for column in zip(*table)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        return "\n".join([summary.title, *lines, *summary.notes])

    def _repr_html_(self) -> str:
        summary = self.summary()
        notes = "<br>".join(escape(note).replace("\n", "<br>") for note in summary.notes)
        # The classes keep Jupyter from reading a $ in someone's name as mathematics.
        opening = '<div class="tex2jax_ignore mathjax_ignore">'
        return (
            f"{opening}<p><b>{escape(summary.title)}</b></p>{summary.table()}<p>{notes}</p></div>"
        )
