import json
import re
from pathlib import Path

import networkx as nx
import pytest

import boardkit as bk
from boardkit.teaching import check, exercise, expect, hint, progress, run
from boardkit.teaching.checking import EXERCISES
from tests.helpers import FIXTURES, NASTY
from tests.teaching.answers import OTHER_WAYS, SLIPS
from tests.variants import solution_cells

NAMES = [f"{kind}{n + 1}" for kind, count in zip("GPSV", (5, 2, 2, 11)) for n in range(count)]


def worked(name):
    first = EXERCISES[name].answers[0]
    return next(cell for cell in solution_cells() if re.search(rf"(def|class) {first}\(", cell))


def verdict(name, code):
    Path("answer.py").write_text(code, encoding="utf-8")
    answers = {"bk": bk, "nx": nx}
    exec(compile(code, str(Path("answer.py").resolve()), "exec"), answers)
    return check(name, answers)


def test_the_course_has_twenty_exercises_with_two_or_three_hints_each():
    assert set(EXERCISES) == set(NAMES) == set(SLIPS) == set(OTHER_WAYS)
    assert {len(task.hints) for task in EXERCISES.values()} == {2, 3}


@pytest.mark.parametrize("name", NAMES)
def test_a_right_answer_written_differently_passes(name):
    found = verdict(name, OTHER_WAYS[name])
    assert found.status == "passed", found


@pytest.mark.parametrize(("name", "slip"), [(name, slip) for name in NAMES for slip in SLIPS[name]])
def test_a_plausible_wrong_answer_gets_a_counterexample_and_a_picture(name, slip):
    right, wrong, words = slip
    assert right in worked(name)
    found = verdict(name, worked(name).replace(right, wrong))
    assert found.status == "wrong" and re.search(words, found.message), found
    assert found.picture.svg.startswith("<svg")
    assert right.strip() not in found.message


def test_an_exception_is_shown_with_the_learners_line():
    found = verdict("V1", "def add_passage(board):\n    board.add_egde(9, 31, 'forward')")
    assert found.status == "error"
    assert "At line 2, in add_passage:  board.add_egde(9, 31" in found.message


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("G3", "route = queue.pop(0)", "route = queue[0]"),
        ("V5", "on_lucky = ", "while True: pass\n        on_lucky = "),
        ("P2", "turns += 1", "distance = 1"),
    ],
)
def test_an_endless_loop_is_stopped_and_named(name, old, new):
    found = verdict(name, worked(name).replace(old, new))
    assert found.status == "endless" and re.search(r"never ends\?\nAt line \d+", found.message)


def test_the_verdict_is_the_same_every_time():
    code = "import random\ndef stop_chance(game, her, space):\n    return random.random()"
    assert verdict("P1", code).message == verdict("P1", code).message


def test_a_learners_text_stays_text():
    found = verdict("P1", f"def stop_chance(game, her, space):\n    return {NASTY!r}")
    assert "&lt;img src=x" in found._repr_html_() and "<img src=x" not in found._repr_html_()


def test_hints_come_one_at_a_time(capsys):
    hint("v1")
    assert capsys.readouterr().out.splitlines() == [f"Hint 1 of 2: {EXERCISES['V1'].hints[0]}"]
    hint("V1")
    assert capsys.readouterr().out.startswith("Hint 2 of 2")


def test_progress_is_kept_beside_what_format_1_stored():
    Path("progress.json").write_bytes((FIXTURES / "v1-progress.json").read_bytes())
    exec(f"{OTHER_WAYS['V1']}\ncheck('V1')\ncheck('V2')", {"check": check})
    passed = [name for name, status in progress().statuses.items() if status == "passed"]
    assert passed == ["G1", "V1"] and "2 of 20 passed" in repr(progress())


def test_someone_elses_progress_file_is_left_alone():
    Path("progress.json").write_text("[1]", encoding="utf-8")
    exec(f"{OTHER_WAYS['V1']}\ncheck('V1')", {"check": check})
    assert json.loads(Path("progress.json").read_text(encoding="utf-8")) == [1]


def test_a_teacher_can_add_an_exercise(monkeypatch):
    monkeypatch.setattr("boardkit.teaching.checking.EXERCISES", {})

    @exercise("T1", "Double it")
    def judge(double):
        expect("double(2)", run(double, 2), 4)

    statuses = [check("T1", a).status for a in ({}, {"double": abs}, {"double": lambda n: 2.0 * n})]
    assert statuses == ["missing", "wrong", "passed"]


def test_the_first_lines_that_an_answer_prints_are_shown():
    found = verdict(
        "V6", worked("V6").replace("return all(", "print('<b>', move)\n        return all(")
    )
    assert found and "Your code printed:\n&lt;b&gt; a4-a3" in found._repr_html_()
    assert len(repr(found).splitlines()) < 15


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("V1", "(9, 31,", "(9, 41,", "names 41, which is not on the board"),
        ("V1", "(9, 31,", "('9', '31',", "names '9', which is not"),
        ("V1", '31, "forward")', "31)", "put one third: 'forward', 'back' or 'hide'"),
        ("V2", "list(board.edges(keys=True))", "board.edges(keys=True)", "Loop over list"),
        ("V10", "super().move", "self.move", "where super() was meant"),
        ("G1", "0 <= x + right < size and", "", "Called from line"),
        ("G3", "if space not in seen", "if route[-2:-1] != [space] or True", "never ends"),
    ],
)
def test_a_beginners_slip_gets_advice(name, old, new, words):
    found = verdict(name, worked(name).replace(old, new))
    assert not found and words in found.message, found
