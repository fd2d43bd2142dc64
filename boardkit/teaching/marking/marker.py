"""The part of grading that runs inside a learner's kernel."""

from __future__ import annotations

import importlib
import json
import os
import runpy
import sys
from pathlib import Path
from typing import Any


def _ignore(*arguments: object, **keywords: object) -> None:
    """Stands in for whatever only shows something, since nobody is looking."""


def prepare(shell: Any) -> None:
    """Silence the kernel, and make the imports that a learner may have moved or deleted."""
    import networkx as nx

    import boardkit as bk

    from ... import teaching

    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    shell.ast_node_interactivity = "none"
    shell.display_pub.publish = shell.ask_exit = _ignore
    vars(teaching)["check"] = _ignore  # the marks come afterwards, and not from these calls
    shell.user_ns.update(bk=bk, nx=nx, check=_ignore, hint=_ignore, progress=_ignore)


def mark(name: str, namespace: dict[str, Any], extra: list[str], path: str) -> None:
    """Judge one exercise with newly loaded checks, whatever the notebook did to the old ones."""
    for module in [module for module in sys.modules if module.startswith("boardkit.teaching")]:
        del sys.modules[module]
    checking = importlib.import_module("boardkit.teaching.checking")
    for file in extra:
        load_exercises(file)
    verdict = checking.judge(checking.find(name), namespace)
    Path(path).write_text(json.dumps([verdict.status, verdict.message[:2000]]), encoding="utf-8")


def load_exercises(file: str) -> None:
    runpy.run_path(file)
