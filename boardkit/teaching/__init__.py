"""Exercises that check themselves. docs/exercises.md shows how to add one of your own."""

from . import checks_chance, checks_graphs, checks_search, checks_variants  # noqa: F401
from .checking import check, exercise, hint, progress
from .judging import NotStarted, Wrong, expect, run

__all__ = ["NotStarted", "Wrong", "check", "exercise", "expect", "hint", "progress", "run"]
