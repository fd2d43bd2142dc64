"""The README's and the manual's examples run, and their links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.teaching import checking
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_examples_run_with_their_assertions(page, monkeypatch):
    monkeypatch.setattr(checking, "EXERCISES", {})
    names = {}
    for code in blocks(page, "python"):
        exec(compile(code, page.name, "exec"), names)


def test_the_readme_shows_what_really_happens():
    outcome = doctest.testfile(str(PAGES[0]), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_sample_boards_load():
    ring, grid = blocks(ROOT / "docs/formats.md", "csv")
    Path("ring.csv").write_text(ring, encoding="utf-8")
    Path("grid.csv").write_text(grid, encoding="utf-8")
    assert len(bk.Alf(board="ring.csv").board) == 7
    assert len(bk.AlphaOmega("BOAT", board="grid.csv").board) == 23


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        if anchor:
            heads = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", head).replace(" ", "-") for head in heads]


def test_ci_runs_the_readmes_test_command():
    command = blocks(PAGES[0], "sh")[0].splitlines()[1].partition("#")[0].strip()
    assert command in (ROOT / ".ci/run").read_text("utf-8").splitlines()
