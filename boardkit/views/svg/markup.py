"""Build HTML and SVG so that text is always escaped, unless it is markup made here."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Markup(str):
    """Text that is already safe to put in a page."""


def safe(thing: object) -> Markup:
    """Markup as it is, lists joined, None and False as nothing, and anything else as text."""
    if isinstance(thing, Markup):
        return thing
    if thing is None or thing is False:
        return Markup()
    if isinstance(thing, float):
        return Markup(f"{thing:.2f}".rstrip("0").rstrip("."))
    if isinstance(thing, str | int) or not isinstance(thing, Iterable):
        return _escaped(str(thing))
    return Markup("".join(map(safe, thing)))


@lru_cache(maxsize=4096)
def _escaped(text: str) -> Markup:
    return Markup(escape(NOT_IN_XML.sub("\ufffd", text)))


def tag(element: str, /, *children: object, **attributes: object) -> Markup:
    """An element. `css` gives its classes, each with "bk-" before it; `aria_label` is aria-label.

    >>> tag("b", "<Ada>", css="name big", hidden=False)
    '<b class="bk-name bk-big">&lt;Ada&gt;</b>'
    """
    if classes := str(attributes.pop("css", "")).split():
        attributes["class"] = " ".join(f"bk-{name}" for name in classes)
    written = "".join(
        f' {name.replace("_", "-")}="{"" if value is True else safe(value)}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    )
    if element in ("input", "img", "meta", "path", "rect", "circle", "use") and not children:
        return Markup(f"<{element}{written}/>")
    return Markup(f"<{element}{written}>{safe(children)}</{element}>")


@cache
def static(name: str) -> Markup:
    return Markup((STATIC / name).read_text(encoding="utf-8"))


@cache
def style(*names: str) -> Markup:
    """Style sheets without their comments and spare spaces."""
    text = re.sub(r"/\*.*?\*/", "", "".join(map(static, names)), flags=re.DOTALL)
    return Markup(re.sub(r"\s*([{};])\s*|(?<=[:,])\s+", r"\1", text))


@cache
def art(name: str) -> Markup:
    """One of the drawings in art.svg, or nothing if there is none of that name."""
    found = re.search(rf'<g id="{re.escape(name)}">(.*?)\n</g>', static("art.svg"), re.DOTALL)
    return Markup(re.sub(r"\n\s*", "", found[1]) if found else "")


def shorten(text: object, most: int) -> str:
    text = str(text)
    return text if len(text) <= most else text[: most - 1] + "…"
