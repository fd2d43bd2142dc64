"""Judges for the small tasks inside the lessons. They give no marks."""
