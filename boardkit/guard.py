"""Stop a learner's endless loop. It needs no threads or signals, so it works in a browser too."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from .errors import is_library


class Endless(BaseException):
    """Code ran past its budget. No `except Exception` in the loop can swallow this."""


@contextmanager
def budget(*, lines: float = math.inf, seconds: float = math.inf) -> Iterator[None]:
    """Raise Endless once the learner's own code has run this many lines, or this long.

    A budget of lines gives the same verdict on every machine. Library code is not counted.
    """
    deadline = time.monotonic() + seconds
    count = 0

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal count
        count += 1
        if count > lines:
            raise Endless(f"Stopped after {lines:,} lines. Is there a loop that never ends?")
        if time.monotonic() > deadline:
            raise Endless(f"Stopped after {seconds:g} seconds. Is there a loop that never ends?")
        return on_line

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        return None if is_library(frame.f_code.co_filename) else on_line

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)
