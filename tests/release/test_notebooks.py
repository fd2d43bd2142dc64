"""Learners have copies of release 1's lessons, exercises and examples. They still run."""

import re

import nbformat
import pytest

from tests.helpers import FIXTURES, python
from tests.kernels import Client

RELEASE = FIXTURES / "release-1"


def run(path):
    """The text that a notebook shows. A cell that fails, or that warns, fails the test."""
    notebook = nbformat.read(path, 4)
    Client(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    return "\n".join(output.get("text") or output.data.get("text/plain", "") for output in outputs)


@pytest.mark.parametrize("path", sorted(RELEASE.glob("notebooks/*")), ids=lambda path: path.stem)
def test_a_copied_lesson_runs(path):
    assert run(path).strip()


@pytest.mark.parametrize("path", sorted(RELEASE.glob("solutions/*")), ids=lambda path: path.stem)
def test_a_solved_exercise_still_passes(path):
    checked = re.findall(r'check\(\\"(\w+)\\"\)', path.read_text("utf-8"))
    verdicts = re.findall(r"^. (\w+), .*: (passed|.*started)", run(path), re.MULTILINE)
    assert verdicts == [(name, "passed") for name in checked] != []


@pytest.mark.parametrize("page", ["variants.md", "exercises.md"])
def test_the_manuals_examples_run_with_their_assertions(page):
    text = (RELEASE / "docs" / page).read_text("utf-8")
    code = "\n".join(re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
    assert python(f"exec(compile({code!r}, 'cell', 'exec'))\nprint('done')").endswith("done\n")
