"""The shape of the package: which way imports run, and what is public."""

import ast
import importlib.util
import re

import pytest

import boardkit as bk
from tests.helpers import ROOT, python

LAYERS = [
    "errors guard files sheets",
    "board layout",
    "state scene game referee story",
    "games saving match",
    "analysis",
    "views",
    "teaching",
    "cli __main__",
]
LAYER = {name: number for number, names in enumerate(LAYERS) for name in names.split()}
MODULES = [
    path
    for path in sorted((ROOT / "boardkit").rglob("*.py"))
    if path.relative_to(ROOT).parts[1] not in ("__init__.py", "examples")
]


def part_of(path):
    return path.relative_to(ROOT).with_suffix("").parts[1]


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_run_one_way():
    backwards = [
        (path.name, name)
        for path in MODULES
        for name in imports(path)
        if name.startswith("boardkit.") and LAYER.get(name.split(".")[1], 0) > LAYER[part_of(path)]
    ]
    assert backwards == []


def test_only_the_games_and_the_checks_know_the_two_games():
    for path in MODULES:
        if part_of(path) != "games" and not path.name.startswith(("checks_", "lockstep")):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            for node in ast.walk(tree):  # docstrings may give examples
                if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                    node.value.value = ""
            assert not re.findall(r"(?i)\balfs?\b|alphaomega|ochmonek", ast.unparse(tree)), path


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
