"""Exact chances under best play."""
