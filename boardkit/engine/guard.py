"""Run a learner's code: stop its endless loops, and keep what it prints.

This needs no threads or signals, so it works in a browser too.
"""

from __future__ import annotations

import dis
import io
import math
import sys
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from ..errors import is_library


class Endless(BaseException):
    """Code ran past its budget. No `except Exception` in the loop can swallow this."""


class Printed(io.TextIOBase):
    """Keeps the beginning of what is printed, which a rule may repeat thousands of times."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: max(0, 1000 - len(self.text))]
        return len(text)

    def __str__(self) -> str:
        lines = self.text.splitlines()
        more = ["..."] * (len(lines) > 10 or len(self.text) == 1000)
        return "\n".join(["Your code printed:", *lines[:10], *more]) if lines else ""


@contextmanager
def budget(*, lines: float = math.inf, seconds: float = math.inf) -> Iterator[None]:
    """Raise Endless once the learner's own code has run this many lines, or this long.

    A budget of lines gives the same verdict on every machine. Library code is not counted.
    """
    deadline = time.monotonic() + seconds
    count, watching = 0, True

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal count
        count += 1
        if count > lines:
            raise stop(f"{lines:,} lines", frame)
        if time.monotonic() > deadline:
            raise stop(f"{seconds:g} seconds", frame)
        return on_line

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        if is_library(frame.f_code.co_filename):
            return None
        if _jumps_to_itself(frame.f_code):
            frame.f_trace_opcodes = True
        return on_line

    def stop(spent: str, frame: FrameType) -> Endless:
        # Raising ends the tracing, so it starts again if a bare `except:` throws the error away.
        error = Endless(f"Stopped after {spent}. Is there a loop that never ends?")
        weakref.finalize(error, resume, frame)
        return error

    def resume(frame: FrameType | None) -> None:
        if watching:
            while frame and frame is not outside:
                frame.f_trace, frame = on_call(frame, "call", None), frame.f_back
            sys.settrace(on_call)

    before, outside = sys.gettrace(), sys._getframe(2)
    sys.settrace(on_call)
    try:
        yield
    finally:
        watching = False
        sys.settrace(before)


@lru_cache(maxsize=1000)
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` on one line is a single instruction, and Python 3.11 reports no line."""
    steps = dis.get_instructions(code)
    return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in steps)
