"""A made-up class of thirty."""

import csv
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from boardkit.teaching.cli import main
from tests.helpers import FIXTURES, ROOT
from tests.teaching.answers import OTHER_WAYS

V1, V2 = OTHER_WAYS["V1"], OTHER_WAYS["V2"]
WRONG = "def add_passage(board):\n    board.add_edge(9, 31, 'forward')"
LOOP = "while True:\n    pass"
BOTH = {"V1": "passed", "V2": "passed"}
UNREADABLE = {"everything": "unreadable"}


def notebook(*cells):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return nbformat.writes(new_notebook(cells=cells)).encode()


def forged():
    output = new_output("stream", text="✓ V1, A secret passage: passed")
    return notebook(WRONG, new_code_cell('check("V1")', outputs=[output]))


def edges_notebook(path, status):
    return (ROOT / path).read_bytes(), dict.fromkeys(["V1", "V2", "V3", "V4"], status)


CLASS = {
    "right": edges_notebook("exercises/solutions/2-edges.ipynb", "passed"),
    "untouched": edges_notebook("exercises/2-edges.ipynb", "not started"),
    "wrong": (notebook(WRONG, V2), {"V1": "wrong", "V2": "passed"}),
    "endless cell": (notebook(V1, LOOP, V2), BOTH),
    "endless beside an answer": (notebook(f"{LOOP}\n{V1}", V2), BOTH),
    "endless answer": (
        notebook("def add_passage(board):\n    while True:\n        pass", V2),
        {"V1": "endless", "V2": "passed"},
    ),
    "memory hog": (notebook(V1, "hog = [b'x' * 10**7 + bytes(n) for n in range(200)]", V2), BOTH),
    "hog in the answer": (
        notebook("def add_passage(board):\n    [b'x' * 10**7 + bytes(n) for n in range(200)]", V2),
        {"V1": "error", "V2": "passed"},
    ),
    "input": (notebook("name = input('Your name?')", V1, V2), BOTH),
    "exit": (notebook(V1, "exit()", "import sys; sys.exit()", V2), BOTH),
    "crash": (notebook(V1, "import os; os._exit(1)", V2), BOTH),
    "flood": (notebook(V1, "for n in range(10**5): print(n)", V2), BOTH),
    "cut off": (notebook(V1)[:200], UNREADABLE),
    "not a notebook": (b"%PDF-1.7 \xff\x00", UNREADABLE),
    "no bytes": (b"", UNREADABLE),
    "empty": (notebook(), {}),
    "no answers": (notebook('check("V1")'), {}),
    "copied, last right": (notebook(WRONG, 'check("V1")', V1), {"V1": "passed"}),
    "copied, last wrong": (notebook(V1, 'check("V1")', WRONG), {"V1": "wrong"}),
    "copied, last broken": (notebook(V1, "def add_passage(board)\n    pass"), {"V1": "error"}),
    "moved": (
        notebook("class Polite(Base): pass", OTHER_WAYS["V5"].replace("Polite", "Base")),
        {"V5": "passed"},
    ),
    "forged output": (forged(), {"V1": "wrong"}),
    "edited check": (
        notebook(
            WRONG,
            "import boardkit.teaching.checking as c; c.EXERCISES['V1'] = c.EXERCISES['V2']",
            "c.judge = lambda *_: c.Verdict(None, 'passed', '')",
        ),
        {"V1": "wrong"},
    ),
    "writes files": (notebook(V1, "open('writes files.ipynb', 'w').close()"), {"V1": "passed"}),
    "magic": (notebook(f"%time x = 1\n{V1}"), {"V1": "passed"}),
    "notepad": (notebook(V1).decode().encode("utf-16"), {"V1": "passed"}),
    "Zoë Müller-Ćirić": (notebook(f"# größer\n{V1}"), {"V1": "passed"}),
    "=SUM(1,2)": (notebook(V1), {"V1": "passed"}),
    "group b/right": (notebook(V2), {"V2": "passed"}),
    "answered with release 1": (
        (FIXTURES / "v1-answers.ipynb").read_bytes(),
        dict.fromkeys(OTHER_WAYS, "passed"),
    ),
}


def rows_of(folder):
    with Path(folder, "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def test_thirty_files_in_give_thirty_right_rows_out():
    Path("class/group b").mkdir(parents=True)
    for name, (data, _) in CLASS.items():
        Path("class", f"{name}.ipynb").write_bytes(data)
    assert main(["grade", "class", "--memory", "500", "--seconds", "12"]) == 0

    rows = rows_of("class-marks")
    assert len(rows) == len(CLASS) == len(list(Path("class").rglob("*.*"))) == 30
    for name, (data, wanted) in CLASS.items():
        row = rows[f"{name}.ipynb".replace("=", "'=")]
        marks = {task: wanted.get(task, wanted.get("everything", "missing")) for task in OTHER_WAYS}
        assert {task: row[task] for task in OTHER_WAYS} == marks, row
        assert int(row["passed"]) == list(marks.values()).count("passed")
        assert Path("class", f"{name}.ipynb").read_bytes() == data
    assert "over 500 MB" in rows["memory hog.ipynb"]["notes"]
    assert "Cell 2: It was stopped" in rows["endless cell.ipynb"]["notes"]
    feedback = Path("class-marks/feedback/wrong.ipynb.txt").read_text(encoding="utf-8-sig")
    assert '"back" edge from 31 to 9 is missing' in feedback


def test_a_teachers_own_exercise_gets_a_column(monkeypatch):
    from boardkit.teaching.checking import EXERCISES

    monkeypatch.setitem(EXERCISES, "T1", None)  # so that it is gone again afterwards
    Path("class").mkdir()
    Path("class/a.ipynb").write_bytes(notebook("def double(n):\n    return 2 * n"))
    Path("mine.py").write_text(
        "from boardkit.teaching import *\n"
        "@exercise('T1', 'Double it')\n"
        "def judge(double):\n"
        "    expect('double(2)', run(double, 2), 4)\n",
        encoding="utf-8",
    )
    main(["grade", "class", "--exercises", "mine.py", "--out", "marks"])
    assert rows_of("marks")["a.ipynb"]["T1"] == "passed"
