"""Every notebook, top to bottom, in a fresh kernel."""

import json
import re
from pathlib import Path

import nbformat
import psutil
import pytest
from nbclient import NotebookClient

import boardkit as bk
from boardkit.teaching.marking.notebooks import handout
from tests.helpers import ROOT

LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
EXERCISES = sorted(ROOT.glob("exercises/*.ipynb"))
SOLUTIONS = sorted(ROOT.glob("exercises/solutions/*.ipynb"))
# Figures that a lesson's prose leans on, as its own cells print them.
PRINTED = {
    "01": ["8 ways to play 2 and 5, and 4 different", "and 5 different endings"],
    "02": ["DOG needs 10 moves", "CAT needs 6 moves"],
    "03": ["14 nodes and 39 edges", "from 5 to 4 by back", "from 5 to 4 by hide"],
    "04": ["b8 is 4 moves", "e7 is 2 moves", "g6 is 3 moves", "k = 2: 10 exactly, 12 within"],
    "06": ["11 of 36 throws", "21 rolls"],
    "07": ["From 0: 39.2 turns", f"11/36 is {11 / 36:.1%}"],
    "08": ["(18|19|20)% of them got 55", "55 of  100: .* 45.2%", "220 of  400: .* 50.1%"],
    "09": ["first player wins 56.50%"],
    "10": [
        "Bump: no mistakes found",
        "goal cannot be reached",
        r"Seat 0: best 1 +10 ",
        "MyGame: no mistakes found",
    ],
}
# The kernel refuses the network, so a notebook that needs it fails.
OFFLINE = """
import socket as _socket
def _refuse(*arguments): raise OSError("A notebook may not use the network.")
_socket.socket.connect = _refuse
"""


def run(path):
    """The text of all outputs, and the most memory that the kernel held after any cell."""
    notebook, memory = nbformat.read(path, 4), []
    notebook.cells.insert(0, nbformat.v4.new_code_cell(OFFLINE))
    client = NotebookClient(notebook, timeout=300)
    client.on_cell_executed = lambda **_: memory.append(
        psutil.Process(client.km.provisioner.pid).memory_info().rss
    )
    client.execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    for widget in notebook.metadata.get("widgets", {}).values():
        assert 'bk-error\\"' not in json.dumps(
            [w["state"].get("_view") for w in widget["state"].values()]
        )
    words = [output.get("text") or output.data.get("text/plain", "") for output in outputs]
    figures = [output.get("data", {}).get("application/vnd.plotly.v1+json") for output in outputs]
    words += [json.dumps(figure["layout"].get("title")) for figure in figures if figure]
    words += [output.get("data", {}).get("image/svg+xml", "") for output in outputs]
    return "\n".join(words), max(memory)


def checks_in(path):
    return re.findall(r'check\(\\"(\w+)\\"\)', path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_within_1_gb_and_prints_the_figures_in_its_prose(path):
    shown, memory = run(path)
    assert memory < 1e9
    for figure in PRINTED.get(path.name[:2], []):
        assert re.search(figure, shown), figure


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_every_worked_solution_passes(path):
    verdicts = re.findall(r"^. (\w+), .*: (.*)$", run(path)[0], re.MULTILINE)
    assert verdicts == [(name, "passed") for name in checks_in(path)] != []


@pytest.mark.parametrize("path", EXERCISES, ids=lambda path: path.stem)
def test_an_untouched_exercise_says_not_started_and_does_not_stop_run_all(path):
    verdicts = re.findall(r"^. (\w+), .*: (.*)$", run(path)[0], re.MULTILINE)
    assert verdicts == [(name, "not started") for name in checks_in(path)] != []


def test_the_notebooks_check_all_twenty():
    assert len({name for path in EXERCISES for name in checks_in(path)}) == 20


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_an_exercise_is_its_solution_with_the_answers_cut_out(path):
    """If this fails: boardkit handout exercises/solutions/NAME exercises/NAME --replace"""
    text = (ROOT / "exercises" / path.name).read_text(encoding="utf-8")
    assert text == handout(path)
    assert "SOLUTION" not in text and "Why it works" not in text


def test_a_solution_that_is_marked_only_in_part_is_not_handed_out():
    cell = nbformat.v4.new_code_cell("### BEGIN SOLUTION\nx = 1\n## END SOLUTION")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "mine.ipynb")
    with pytest.raises(bk.BoardkitError, match="not marked in full"):
        handout("mine.ipynb")


@pytest.mark.parametrize("path", [*LESSONS, *EXERCISES, *SOLUTIONS], ids=lambda p: p.stem)
def test_a_notebook_is_valid_has_no_outputs_and_links_to_what_exists(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    for cell in notebook.cells:
        assert not cell.get("outputs")
        for link in re.findall(r"\]\(([^)]+)\)", cell.source * (cell.cell_type == "markdown")):
            assert (path.parent / link).exists()


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_a_lesson_has_a_prediction_three_things_to_do_and_links_onward(path):
    text = Path(path).read_text(encoding="utf-8")
    for part in ("### Predict", "Try it 3", "What you found", "../exercises/", "**Next:**"):
        assert part in text


def test_the_welcome_says_how_to_keep_work():
    text = LESSONS[0].read_text(encoding="utf-8")
    assert "Download game" in text and "On Binder, everything vanishes" in text
