"""What a judge uses to try a learner's answer."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import Any

from ..board import order
from ..engine.guard import budget
from ..errors import brief, listing
from ..views.svg.picture import Picture

LINES = 300_000
SECONDS = 30  # only for a loop round something slow, where lines add up too slowly to stop it
MOST_ITEMS = 100_000


class Wrong(Exception):
    """The answer is wrong. Say what was expected and what happened, with a picture if you can."""

    def __init__(self, words: str, picture: Picture | None = None) -> None:
        super().__init__(words)
        self.picture = picture


class NotStarted(Exception):
    """The answer still does what the starting point did."""


def run(answer: Callable[..., Any], *arguments: object, lines: int = LINES) -> Any:
    """Call the learner's code, and stop it if it never ends. A generator comes back as a list."""
    with budget(lines=lines, seconds=SECONDS):
        result = answer(*arguments)
        return list(islice(result, MOST_ITEMS)) if isinstance(result, Iterator) else result


def is_number(value: object) -> bool:
    numpy_number = getattr(value, "shape", None) == ()
    return (isinstance(value, numbers.Number) or numpy_number) and not isinstance(value, bool)


def expect(
    question: str, got: Any, wanted: Any, picture: Callable[[], Picture] | None = None
) -> None:
    """Raise Wrong unless the learner `got` what is `wanted`.

    A wanted set may come as any collection in any order, and a number as any kind of number.
    """
    if isinstance(wanted, Set) and isinstance(got, Iterable) and not isinstance(got, str | Mapping):
        items = list(islice(got, MOST_ITEMS))
        extra = [item for item in items if not _is_in(item, wanted)]
        lacking = sorted(wanted - {item for item in items if _is_in(item, wanted)}, key=order)
        faults = [f"leaves out {listing(map(repr, lacking), 'and', 6)}"] * bool(lacking)
        faults += [f"should not have {listing(sorted(map(brief, extra)), 'or', 6)}"] * bool(extra)
        if not faults:
            return
        expected = listing(map(repr, sorted(wanted, key=order)), "and", 8) or "nothing"
        words = f"{question}: expected {expected}. Yours {', and '.join(faults)}."
    elif is_number(wanted) and is_number(got):
        if abs(float(got) - float(wanted)) <= 1e-4 * max(1, abs(float(wanted))):
            return
        words = f"{question}: expected {float(wanted):.5g}, and yours gave {float(got):.5g}."
    elif not is_number(wanted) and not isinstance(wanted, Set) and got == wanted:
        return
    else:
        kind = (
            "a set or list"
            if isinstance(wanted, Set)
            else "a number"
            if is_number(wanted)
            else brief(wanted)
        )
        words = f"{question}: expected {kind}, and yours gave {brief(got)}."
        words += " Is a `return` missing?" * (got is None)
    raise Wrong(words, picture() if picture else None)


def _is_in(item: object, wanted: Set[Any]) -> bool:
    try:
        return item in wanted
    except TypeError:
        return False


def require_start(*results: object) -> None:
    """The starting point of a function returns None, whatever it is asked."""
    if all(result is None for result in results):
        raise NotStarted("It still gives None. Write your answer, and run its cell again.")
