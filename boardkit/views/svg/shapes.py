"""The small things that pictures are made of: pieces, dice, arrows and labels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from ...engine.layout import Point
from ...scene import Piece
from .markup import Markup, art, safe, shorten, tag

CELL = 60
# Each seat has a shape and a number as well as a colour: circle, square, diamond, hexagon.
OUTLINES = (
    "M0-21a21 21 0 1 0 .01 0z",
    "M-13-19h26q6 0 6 6v26q0 6-6 6h-26q-6 0-6-6v-26q0-6 6-6z",
    "M-4-23q4-4 8 0l19 19q4 4 0 8L4 23q-4 4-8 0L-23 4q-4-4 0-8z",
    "M-11-20h22L23 0 11 20h-22L-23 0z",
)
SHARED_OUTLINE = "M0-22q22 0 22 22v21h-44V0q0-22 22-22z"
GLYPHS = {"+": "M-10 0h20M0-10v20", "o": "M0-9a9 9 0 1 0 .01 0z", "x": "M-8-8 8 8M8-8-8 8"}
STAR = "M0-10l3 6.5 7 .8-5.2 4.7 1.5 7L0 5.5-6.3 9l1.5-7L-10-2.7l7-.8z"
BURST = "M0-12l3 5 6-2-2 6 5 3-5 3 2 6-6-2-3 5-3-5-6 2 2-6-5-3 5-3-2-6 6 2z"
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 by 3 grid


def at(x: float, y: float, *children: object, scale: float = 1, **attributes: object) -> Markup:
    transform = f"translate({x:.1f} {y:.1f})" + f"scale({scale:.2f})" * (scale != 1)
    return tag(
        "g", *children, transform=transform.replace(".0 ", " ").replace(".0)", ")"), **attributes
    )


def text(
    words: object, size: float, x: float = 0, y: float = 0, css: str = "", room: float = 0
) -> Markup:
    """Words, made smaller if they would be wider than `room`."""
    if room:
        words = shorten(words, int(room / 3.6))
        size = min(size, room / (0.6 * max(1, len(str(words)))))
    return tag("text", str(words), x=x or None, y=y or None, font_size=size, css=css)


def square(side: float, css: str, **attributes: object) -> Markup:
    return tag(
        "rect",
        x=-side / 2,
        y=-side / 2,
        width=side,
        height=side,
        rx=side // 6,
        css=css,
        **attributes,
    )


def pill(x: float, y: float, words: str, size: float = 13) -> Markup:
    width = max(size + 4, 0.66 * size * len(words) + 7)
    box = tag("rect", x=-width / 2, y=-size / 2 - 2, width=width, height=size + 4, rx=8, css="pill")
    return at(x, y, box, text(words, size))


def token(piece: Piece) -> Markup:
    """A piece, centred on the origin."""
    seat = piece.seat
    outline = SHARED_OUTLINE if seat is None else OUTLINES[seat % 4]
    kind = str(piece.kind)
    face, numbered = art(piece.art), seat is not None
    if not face and kind.casefold() in GLYPHS:
        face = tag("path", d=GLYPHS[kind.casefold()], css="glyph")
    elif not face and seat is not None and (len(kind) > 2 or not kind):
        face, numbered = text(seat + 1, 22, css="white"), False
    elif not face:
        face = text(kind[:2], 20, css="white")
    return tag(
        "g",
        tag("path", d=outline, css="shadow", transform="translate(1 3)"),
        tag("path", d=outline, css="token"),
        face,
        numbered and pill(17, 16, str((seat or 0) + 1), 13),
        bool(piece.star) and at(17, -16, tag("path", d=STAR, css="star")),
        css="" if seat is None else f"seat{seat % 4}",
    )


def die(face: object) -> Markup:
    """A die 40 wide, centred on the origin."""
    if type(face) is not int or face not in PIPS:
        return safe([square(40, "face"), text(face, 22, css="dark", room=36)])
    pips = "".join(
        f"M{int(cell) % 3 * 11 - 11} {int(cell) // 3 * 11 - 11}v0" for cell in PIPS[face]
    )
    return safe([square(40, "face"), tag("path", d=pips, css="pips")])


def icon(drawing: Markup, label: str | None = None, css: str = "") -> Markup:
    """A piece or a die as a picture of its own, to stand in a line of HTML."""
    spoken = {"role": "img", "aria_label": label} if label else {"aria_hidden": "true"}
    return tag("svg", drawing, viewBox="-27 -27 54 54", css=f"icon {css}", **spoken)


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def bend(start: Point, end: Point, by: float) -> Point:
    """The point beside the middle of a line, `by` to one side."""
    (x0, y0), (x1, y1) = start, end
    share = by / (math.dist(start, end) or 1)
    return (x0 + x1) / 2 - (y1 - y0) * share, (y0 + y1) / 2 + (x1 - x0) * share


def head(tip: Point, origin: Point, size: float = 1) -> Markup:
    angle = math.degrees(math.atan2(tip[1] - origin[1], tip[0] - origin[0]))
    turn = f"translate({tip[0]:.0f} {tip[1]:.0f})rotate({angle:.0f})" + f"scale({size})" * (
        size != 1
    )
    return tag("path", d="M3 0-9 7V-7z", css="head", transform=turn)


def aside(points: Sequence[Point], by: float) -> list[Point]:
    """A line moved sideways, round its corners too."""
    moved = []
    for number, (x, y) in enumerate(points):
        ends = points[max(number - 1, 0)], points[min(number + 1, len(points) - 1)]
        (x0, y0), (x1, y1) = bend(*ends, 0), bend(*ends, by)
        moved.append((x + x1 - x0, y + y1 - y0))
    return moved


def arrow(points: Sequence[Point], css: str, curve: float = 0, gap: float = 16) -> Markup:
    """An arrow through some points, stopping `gap` short of both ends."""
    if len(points) < 2:
        return Markup()
    points = list(points)
    if points[0] == points[1] and len(points) == 2:  # an edge from a space to itself
        x, y = points[0]
        points, curve = [(x - 30, y - 20), (x + 30, y - 20)], -45
    # A short hop, as on the inside of a corner, bends less.
    bends = [bend(*ends, curve * min(1, math.dist(*ends) / CELL) ** 3) for ends in pairwise(points)]
    points[0], points[-1] = _towards(points[0], bends[0], gap), _towards(points[-1], bends[-1], gap)
    hops = "".join(
        f"Q{bx:.0f} {by:.0f} {x:.0f} {y:.0f}" for (bx, by), (x, y) in zip(bends, points[1:])
    )
    shaft = tag("path", d=f"M{points[0][0]:.0f} {points[0][1]:.0f}{hops}", css="shaft")
    return tag("g", shaft, head(points[-1], bends[-1]), css=f"arrow {css}")
