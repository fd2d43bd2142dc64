"""Check an exercise, give hints, and keep track of progress."""

from __future__ import annotations

import base64
import importlib.util
import json
import pkgutil
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar

from ..analysis.summary import Summarised, Summary
from ..board import order
from ..engine.guard import Endless, Printed
from ..errors import BoardkitError, brief, explain, listing
from ..formats.files import write_text
from ..views.svg.markup import Markup, tag
from ..views.svg.picture import Picture
from .judging import NotStarted, Wrong

Judge = TypeVar("Judge", bound=Callable[..., Any])

PROGRESS_FILE = "progress.json"
SIGNS = {"passed": "✓", "not started": "○", "missing": "○"}
KINDLY = {"wrong": "not yet", "endless": "it never ends"}
COLOURS = {"passed": "#16794f", "not started": "#8a8072", "missing": "#8a8072"}


@dataclass(frozen=True)
class Exercise:
    name: str
    title: str
    hints: Sequence[str]
    judge: Callable[..., Any]

    @property
    def answers(self) -> list[str]:
        """The names that the learner defines."""
        return list(signature(self.judge).parameters)


EXERCISES: dict[str, Exercise] = {}
_hints_given: dict[str, int] = {}


def exercise(name: str, title: str, hints: Sequence[str] = ()) -> Callable[[Judge], Judge]:
    """Make a function the judge of an exercise. Its parameters name what the learner defines.

    A judge raises Wrong or NotStarted. Otherwise the answer passes, with any text it returns.
    """

    def register(judge: Judge) -> Judge:
        EXERCISES[name.upper()] = Exercise(name.upper(), title, list(hints), judge)
        return judge

    return register


def load_checks() -> None:
    """Import the course's checks, from inside an installed package or beside it in a clone."""
    package, name = Path(__file__).parents[1], f"{__package__}.checks"
    for course in (package / "course", package.parent):
        front = course / "exercises/checks/__init__.py"
        if front.exists() and (spec := importlib.util.spec_from_file_location(name, front)):
            sys.modules[name] = importlib.util.module_from_spec(spec)
            for module in pkgutil.walk_packages([str(front.parent)], f"{name}."):
                importlib.import_module(module.name)
            return


def find(name: object) -> Exercise:
    if str(name).upper() not in EXERCISES:
        known = listing(sorted(EXERCISES, key=order), most=40)
        raise BoardkitError(f"There is no exercise {brief(name)}. Use {known}, in quotes.")
    return EXERCISES[str(name).upper()]


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is "passed", "wrong", "error", "endless", "not started" or "missing"."""

    _exercise: Exercise
    status: str
    message: str
    picture: Picture | None = None
    _printed: str = ""

    def __bool__(self) -> bool:
        return self.status == "passed"

    def _heading(self) -> str:
        words = KINDLY.get(self.status, self.status)
        return (
            f"{SIGNS.get(self.status, '✗')} {self._exercise.name}, {self._exercise.title}: {words}"
        )

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self._heading(), self.message, self._printed]))

    def _repr_html_(self) -> str:
        hints = Markup()
        for number, words in reversed(list(enumerate(() if self else self._exercise.hints, 1))):
            label = tag("summary", f"Show hint {number}", style="cursor:pointer")
            hints = tag("details", label, tag("p", words), hints)
        image = None
        if self.picture:
            data = base64.b64encode(self.picture.svg.encode()).decode()
            image = tag(
                "div",
                tag("img", src=f"data:image/svg+xml;base64,{data}", alt="The case described above"),
            )
        box = f"border-left:6px solid {COLOURS.get(self.status, '#c75300')};padding:4px 12px"
        message = tag("p", self.message, style="white-space:pre-wrap")
        parts = [
            tag("b", self._heading()),
            message,
            bool(self._printed) and tag("pre", self._printed),
            hints,
            image,
        ]
        return str(tag("div", parts, style=box, **{"class": "tex2jax_ignore mathjax_ignore"}))


def judge(task: Exercise, namespace: Mapping[str, Any]) -> Verdict:
    if lacking := [name for name in task.answers if name not in namespace]:
        words = f"Nothing is called {listing(lacking)} yet. Run the cell that defines it."
        return Verdict(task, "missing", words)
    luck = random.getstate()
    random.seed(0)  # the verdict is the same every time, even for code that uses `random` itself
    try:
        praise = task.judge(*(namespace[name] for name in task.answers))
    except NotStarted as state:
        return Verdict(task, "not started", str(state))
    except Wrong as wrong:
        return Verdict(task, "wrong", str(wrong), wrong.picture)
    except Endless as endless:
        return Verdict(task, "endless", explain(endless).removeprefix("Endless: "))
    except (Exception, SystemExit) as error:
        return Verdict(task, "error", explain(error))
    finally:
        random.setstate(luck)
    return Verdict(task, "passed", str(praise or "Right in every case that was tried."))


def check(name: str, answers: Mapping[str, Any] | None = None) -> Verdict:
    """Check one exercise. It finds your answer by its name in the notebook, or in `answers`."""
    task = find(name)
    with redirect_stdout(printed := Printed()):
        verdict = judge(task, sys._getframe(1).f_globals if answers is None else answers)
    verdict = replace(verdict, _printed=str(printed))
    if answers is None and verdict.status != "missing":
        record = {"version": 1, "exercises": _recorded() | {task.name: verdict.status}}
        if not Path(PROGRESS_FILE).exists() or _recorded():  # never over someone else's file
            with suppress(BoardkitError):  # a folder that cannot be written to is no reason to stop
                write_text(PROGRESS_FILE, json.dumps(record, indent=1))
    return verdict


def _recorded() -> dict[str, str]:
    try:
        saved = json.loads(Path(PROGRESS_FILE).read_text(encoding="utf-8-sig"))
        return {str(name): str(status) for name, status in saved["exercises"].items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}


def hint(name: str) -> None:
    """Print the next hint for an exercise."""
    task = find(name)
    given = _hints_given[task.name] = min(_hints_given.get(task.name, 0) + 1, len(task.hints))
    print(
        f"Hint {given} of {len(task.hints)}: {task.hints[given - 1]}"
        if given
        else "It has no hints."
    )


class Progress(Summarised):
    """`statuses` has the latest verdict of each exercise that was checked in this folder."""

    def __init__(self) -> None:
        recorded = _recorded()
        self.statuses = {
            name: recorded.get(name, "not started") for name in sorted(EXERCISES, key=order)
        }

    def summary(self) -> Summary:
        done = [status == "passed" for status in self.statuses.values()]
        rows = [
            [SIGNS.get(status, "✗"), name, EXERCISES[name].title, KINDLY.get(status, status)]
            for name, status in self.statuses.items()
        ]
        bar = "".join("■" if passed else "□" for passed in done)
        return Summary(
            f"{sum(done)} of {len(done)} passed  {bar}", ["", "", "exercise", "last check"], rows
        )


def progress() -> Progress:
    """How far you have got, in all the exercise notebooks of this folder."""
    return Progress()
