"""Mark a folder of handed-in notebooks. It runs the learners' code, and is no sandbox."""

from __future__ import annotations

import ast
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from ...board import order
from ...errors import BoardkitError, explain
from ...formats.files import write_text
from ...formats.sheets import write_csv
from ..checking import EXERCISES
from .kernel import Failure, Kernel
from .marker import load_exercises
from .notebooks import read_notebook

MARKER = "__import__('boardkit.teaching.marking.marker', fromlist=['_'])"
PREPARE = MARKER + ".prepare(get_ipython())"
MARK = MARKER + ".mark({!r}, get_ipython().user_ns, {!r}, {!r})"
CHECK_TIMES = 6  # a check plays many games, so it gets this many times a cell's seconds
MOST_RESTARTS = 12


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: int
    extra: list[str]  # files of the teacher's own exercises


@dataclass
class Marks:
    """One file's status and message for each exercise, and what else went wrong in it."""

    file: str
    verdicts: dict[str, tuple[str, str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def passed(self) -> int:
        return sum(status == "passed" for status, _ in self.verdicts.values())


@dataclass
class Piece:
    """Part of a cell. `failure` is how it last failed."""

    cell: int
    code: str
    failure: Failure | None = None

    def defines(self, name: str) -> bool:
        return bool(
            re.search(rf"^((def|class)\s+{name}\b|{name}\s*=[^=])", self.code, re.MULTILINE)
        )


def _pieces(path: Path) -> Iterator[Piece]:
    """The cells, cut round each definition: a bad line beside an answer must not lose it."""
    for number, cell in enumerate(read_notebook(path)["cells"], start=1):
        if cell["cell_type"] != "code":
            continue
        code = cell["source"].encode(errors="replace").decode()
        try:
            body = ast.parse(code).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):  # or IPython's own syntax
            yield Piece(number, code)
            continue
        lines, cuts = code.split("\n"), {0}
        for statement in body:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                first = min(node.lineno for node in (statement, *statement.decorator_list))
                cuts |= {first - 1, statement.end_lineno or first}
        edges = sorted(cuts | {len(lines)})
        for start, end in zip(edges, edges[1:]):
            if "".join(lines[start:end]).strip():  # the padding keeps the cell's line numbers
                yield Piece(number, "\n" * start + "\n".join(lines[start:end]))


def _run_pieces(kernel: Kernel, pieces: list[Piece], seconds: float) -> bool:
    """Run all that has not killed a kernel before. Returns whether this one survived."""
    answers = [name for task in EXERCISES.values() for name in task.answers]
    for again in (False, True):
        for number, piece in enumerate(pieces):
            if piece.failure and piece.failure.fatal:
                continue
            # A cell that was moved above something that it needs gets a second try.
            own = [name for name in answers if piece.defines(name)]
            replaced = any(later.defines(name) for later in pieces[number + 1 :] for name in own)
            if again and (not piece.failure or piece.failure.kind != "NameError" or replaced):
                continue
            piece.failure = kernel.run(piece.code, seconds)
            if piece.failure and piece.failure.fatal:
                return False
    return True


def _verdict(
    kernel: Kernel, name: str, pieces: list[Piece], limits: Limits, result: Path
) -> tuple[str, str, bool]:
    """An exercise's status and message, and whether the kernel is still alive."""
    lasts = [
        next((p for p in reversed(pieces) if p.defines(answer)), None)
        for answer in EXERCISES[name].answers
    ]
    for last in lasts:
        if (
            last
            and last.failure
            and (last.failure.kind.endswith(("SyntaxError", "IndentationError", "TabError")))
        ):
            return "error", f"Cell {last.cell} cannot be run. {last.failure.words}", True
    result.unlink(missing_ok=True)
    failure = kernel.run(MARK.format(name, limits.extra, str(result)), CHECK_TIMES * limits.seconds)
    if failure:
        return "endless" if failure.kind == "time" else "error", failure.words, not failure.fatal
    status, message = json.loads(result.read_text(encoding="utf-8"))
    for last in lasts:
        if status == "missing" and last and last.failure:
            return "error", f"Cell {last.cell} failed. {last.failure.words}", True
    return status, message, True


def _mark(path: Path, marks: Marks, limits: Limits) -> None:
    pieces = list(_pieces(path))
    # A name that no cell mentions needs no kernel to be found missing.
    text = "\n".join(piece.code for piece in pieces)
    todo = [
        name for name, task in EXERCISES.items() if any(answer in text for answer in task.answers)
    ]
    for restarts in range(MOST_RESTARTS):
        if not todo:
            break
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for beside in path.parent.iterdir():  # copies, so that the originals are out of reach
                if (
                    beside.suffix in (".csv", ".tsv")
                    and beside.is_file()
                    and beside.stat().st_size < 1e6
                ):
                    shutil.copyfile(beside, Path(scratch, beside.name))
            with Kernel(Path(scratch), limits.megabytes) as kernel:
                if failure := kernel.run(PREPARE, 120):
                    raise BoardkitError(f"The kernel would not start. {failure.words}")
                alive = _run_pieces(kernel, pieces, limits.seconds)
                while alive and todo:
                    name = todo.pop(0)
                    status, message, alive = _verdict(
                        kernel, name, pieces, limits, Path(scratch, "verdict.json")
                    )
                    marks.verdicts[name] = (status, message)
        if restarts == 2:  # enough waiting: from here on, run only what defines something
            keep = re.compile(r"\A\s*(def|class|@|import|from)|^\w+ = [\"'\d]", re.MULTILINE)
            for piece in pieces:
                if not keep.search(piece.code) and not piece.failure:
                    piece.failure = Failure(
                        "skipped", "It was skipped, after three restarts.", True
                    )
    marks.verdicts |= dict.fromkeys(todo, ("error", "Python stopped too often to get this far."))
    marks.notes += [f"Cell {p.cell}: {p.failure.words}" for p in pieces if p.failure]
    marks.notes += ["The notebook has no code in it."] * (not pieces)


def mark_file(path: Path, name: str, limits: Limits) -> Marks:
    """Whatever is wrong with a file, it gets its marks."""
    marks, rest = Marks(name), ("missing", "No answer was found.")
    try:
        _mark(path, marks, limits)
    except Exception as error:
        marks.notes.append(str(error) if isinstance(error, BoardkitError) else explain(error))
        rest = ("unreadable", "The file could not be marked.")
    marks.verdicts = {task: marks.verdicts.get(task, rest) for task in sorted(EXERCISES, key=order)}
    return marks


def _feedback(marks: Marks) -> str:
    lines = [f"Feedback on {marks.file}", f"Passed: {marks.passed}", ""]
    absent = [
        name for name, (status, _) in marks.verdicts.items() if status in ("missing", "unreadable")
    ]
    for name, (status, message) in marks.verdicts.items():
        if name not in absent:
            lines += [
                f"{name}, {EXERCISES[name].title}: {status}",
                *(f"    {line}" for line in message.splitlines()),
                "",
            ]
    lines += [f"Missing from this file: {', '.join(absent)}", ""] * bool(absent)
    return "\n".join([*lines, *marks.notes, ""])


def grade(
    folder: Path, out: Path, seconds: float, megabytes: int, extra: Sequence[Path] = ()
) -> list[Marks]:
    """Write `out`/marks.csv, and a feedback file for each notebook in or under `folder`."""
    if not folder.is_dir():
        raise BoardkitError(f"There is no folder {folder}. Put the handed-in notebooks in one.")
    hidden = (".ipynb_checkpoints", "__MACOSX")
    names = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if re.search(r"\.ipynb(\.json|\.txt)?$", path.name, re.IGNORECASE)
        and not path.is_dir()
        and not path.name.startswith("._")
        and not set(hidden) & set(path.relative_to(folder).parts)
        and not path.resolve().is_relative_to((out / "feedback").resolve())
    }
    if not names:
        raise BoardkitError(
            f"There is no .ipynb file in {folder}. If they came as a zip, unpack it."
        )
    limits = Limits(seconds, megabytes, [str(file.resolve()) for file in extra])
    for file in limits.extra:
        try:
            load_exercises(file)
        except Exception as error:
            raise BoardkitError(
                f"The exercises in {file} cannot be loaded. {explain(error)}"
            ) from None
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    with (out / "marks.csv").open("a", encoding="utf-8"):  # fail now if Excel has it open
        done: list[Marks] = []
    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        for marks in pool.map(lambda name: mark_file(names[name], name, limits), names):
            done.append(marks)
            print(f"{len(done)}/{len(names)}  {marks.file}: {marks.passed} passed", flush=True)
            letter = out / "feedback" / f"{marks.file}.txt"
            letter.parent.mkdir(parents=True, exist_ok=True)
            write_text(letter, _feedback(marks), encoding="utf-8-sig")
    finally:  # an interrupted run keeps the rows that it has
        pool.shutdown(wait=False, cancel_futures=True)
        rows = [
            [
                m.file,
                m.passed,
                *(status for status, _ in m.verdicts.values()),
                " ".join(m.notes)[:1000],
            ]
            for m in done
        ]
        write_csv(
            out / "marks.csv", [["file", "passed", *sorted(EXERCISES, key=order), "notes"], *rows]
        )
    return done
