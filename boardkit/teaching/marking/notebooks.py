"""Read a notebook, and make the learner's copy of one that has solutions in it."""

from __future__ import annotations

import json
import re
from typing import Any

from ...errors import BoardkitError
from ...formats.files import FilePath, decode, read_bytes

MAX_BYTES = 100_000_000
# Between these two lines is the solution. After the colon is the line that learners get instead.
SOLUTION = re.compile(
    r"^([ \t]*)### BEGIN SOLUTION[ \t]*\n.*?^[ \t]*### END SOLUTION(?:: *([^\n]*))?[ \t]*$",
    re.DOTALL | re.MULTILINE,
)


def read_notebook(path: FilePath) -> dict[str, Any]:
    """A notebook's JSON, with each cell's source as one text."""
    try:
        notebook = json.loads(decode(read_bytes(path, MAX_BYTES, BoardkitError)))
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell.get("source", "")).replace("\r\n", "\n")
            cell["cell_type"] = str(cell.get("cell_type"))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BoardkitError(
            "This is not a whole notebook. Save or download it again from Jupyter, as .ipynb."
        ) from None
    return notebook


def handout(path: FilePath) -> str:
    """A solutions notebook without its solutions, its outputs and its cells tagged "solution"."""
    notebook = read_notebook(path)
    cells = [
        c for c in notebook["cells"] if "solution" not in c.get("metadata", {}).get("tags", ())
    ]
    for cell in cells:
        source = SOLUTION.sub(lambda found: found[1] + (found[2] or "pass"), cell["source"])
        if re.search("(BEGIN|END) SOLUTION", source):
            raise BoardkitError(
                "A solution is not marked in full, and would be handed out. Put ### BEGIN SOLUTION "
                f"and ### END SOLUTION on lines of their own round it:\n{source[:200]}"
            )
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        else:  # a solutions folder lies one deeper than its exercises
            source = source.replace("](../../", "](../")
        cell["source"] = source.splitlines(keepends=True)
    notebook.get("metadata", {}).pop("widgets", None)
    return (
        json.dumps({**notebook, "cells": cells}, indent=1, ensure_ascii=False, sort_keys=True)
        + "\n"
    )
