"""The checks of the course's exercises, and of the small tasks in its lessons.

`boardkit.teaching` imports every file in this folder. Learners do not get it with their copy of
the course. docs/exercises.md shows how a check is written.
"""
