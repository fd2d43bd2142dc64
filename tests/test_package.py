"""The shape of the package: which way imports run, and what is public."""

import ast
import importlib.util
import re

import networkx as nx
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


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def trees():
    return [(path, ast.parse(path.read_text(encoding="utf-8"))) for path in MODULES]


def import_graph():
    """From each file to those that it imports, also inside a function or only for its types."""
    graph = nx.DiGraph()
    graph.add_nodes_from(map(name_of, MODULES))
    for path in MODULES:
        for name in imports(path):
            found = name if name in graph else name.rpartition(".")[0]
            if found in graph and found != name_of(path):
                graph.add_edge(name_of(path), found)
    return graph


def test_no_files_import_each_other():
    assert list(nx.simple_cycles(import_graph())) == []


def test_the_rules_import_no_views_and_nothing_imports_the_course():
    for one, other in import_graph().edges:
        source, target = one.split(".")[1], other.split(".")[1]
        assert target != "views" or source in ("views", "teaching"), (one, other)
        assert target != "teaching" or source in ("teaching", "__main__"), (one, other)


def test_only_their_own_files_know_the_two_games():
    theirs = {"alf", "alphaomega", "alf_board", "alphaomega_board", "route", "saving", "doctor"}
    for path, tree in trees():
        if path.stem not in theirs and not path.stem.startswith("alf_"):
            for node in ast.walk(tree):  # docstrings and messages may give examples
                if isinstance(node, ast.Constant) and " " in str(node.value):
                    node.value = ""
            assert not re.findall(r"(?i)\balfs?\b|alphaomega|ochmonek", ast.unparse(tree)), path


def test_no_file_uses_the_private_names_of_another():
    # Python's, networkx's and IPython's own, for which there is no public way.
    outside = {"_replace", "_asdict", "_getframe", "_exit", "_node", "_adj", "_repr_svg_"}
    found = []
    for path, tree in trees():
        own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
        uses = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
        on_self = [n for n in uses if re.fullmatch(r"self|cls|super\(\)", ast.unparse(n.value))]
        own |= {node.attr for node in on_self}
        names = [n.attr for n in uses] + [name.rpartition(".")[2] for name in imports(path)]
        found += [(path.name, n) for n in names if re.match("_[a-z]", n) and n not in own | outside]
    assert found == []
