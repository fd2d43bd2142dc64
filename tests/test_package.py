"""The shape of the package: which way imports run, and what is public."""

import ast
import importlib.util
import re

import pytest

import boardkit as bk
from tests.helpers import ROOT, python

MODULES = [
    path
    for path in sorted((ROOT / "boardkit").rglob("*.py"))
    if path.relative_to(ROOT).parts[1] not in ("__init__.py", "examples")
]


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_playing_loads_no_heavy_library():
    code = """
import sys, boardkit as bk
bk.simulate(bk.Alf(), bk.bots.greedy, 1, progress=False).match(0)._repr_svg_()
print(sorted({"plotly", "numpy", "anywidget", "scipy", "pandas"} & set(sys.modules)))
"""
    assert python(code).strip() == "[]"


def test_nothing_needs_a_posix_system():
    used = {name.split(".")[0] for path in MODULES for name in imports(path)}
    assert not used & {"signal", "resource", "fcntl", "pwd", "multiprocessing"}


@pytest.mark.parametrize("module", ["", "bots", "explore", "plot", "examples", "teaching"])
def test_every_public_name_is_on_the_api_page(module):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    found = (
        importlib.import_module("boardkit.teaching")
        if module == "teaching"
        else getattr(bk, module, bk)
    )
    assert len(found.__all__) == len(set(found.__all__))
    for name in found.__all__:
        assert getattr(found, name) and re.search(rf"[`.]{name}\b", page), name
