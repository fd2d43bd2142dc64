"""What lies on one space. Its label, pieces and figures share it out, so none covers another."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...engine.layout import Point
from ...engine.routing import Box
from ...scene import Look, Piece
from .canvas import is_sign
from .markup import Markup, safe, tag
from .shapes import PIT, SQUARE, Figure, Shape, at, box_round, fitted, picture_of, text, width_of

BURST = "M0-12l3 5 6-2-2 6 5 3-5 3 2 6-6-2-3 5-3-5-6 2 2-6-5-3 5-3-2-6 6 2z"
REACH = 26  # how far from its centre a space's contents may go
MARGIN = 5  # round words, so that the head of an arrow misses them too
ROOM = 47  # for a line of words


@dataclass
class Contents:
    """A space as it looks now. `draw` notes in `taken` where no arrow may go."""

    look: Look
    footer: str = ""
    pieces: list[tuple[Piece, Figure]] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    is_hit: bool = False
    taken: list[Box] = field(default_factory=list)

    @property
    def is_busy(self) -> bool:
        return bool(self.pieces or self.figures or self.is_hit or self.look.art)

    def draw(self, shape: Shape, ways: Mapping[Piece, str]) -> Markup:
        """`ways` has the offsets through which some pieces glide."""
        bottom, parts = float(REACH), []
        if self.footer:
            parts.append(self._write(self.footer, 12, (0, 18), "caption"))
            bottom = 11
        if not self.is_busy and shape is not PIT:  # there, a large number would pass for a count
            return safe([self._large_label(), parts])
        zones: list[Box] = [(-REACH, -REACH, REACH, bottom)]
        if self.look.label or is_sign(self.look.caption):
            parts.append(self._small_label(shape))
            right, under = (edge - MARGIN for edge in self.taken[-1][2:])
            zones = [(-REACH, under + 1, REACH, bottom), (right + 1, -REACH, REACH, bottom)]
        if self.figures:
            low = min(19 * len(self.figures), (bottom - zones[0][1]) * 0.55)
            top = bottom - low if self.pieces else zones[0][1]
            for figure, (x, y, scale) in zip(
                self.figures, packed(self.figures, [(-REACH, top, REACH, bottom)])
            ):
                parts.append(at(x, y, tag("g", figure.markup, css="figure"), scale=scale))
                self.taken.append(box_round((x, y), figure.width * scale, figure.height * scale))
            zones = [(*zone[:3], top) for zone in zones]
        elif self.look.art and not self.pieces:
            drawing = Figure(picture_of(self.look.art), 38, 36)
            ((x, y, scale),) = packed([drawing], zones)
            parts.append(at(x, y, drawing.markup, scale=scale))
            self.taken.append(box_round((x, y), 38 * scale, 36 * scale))
        if self.is_hit:
            parts.append(at(20, -20, tag("path", d=BURST, css="burst"), scale=0.85, css="hits"))
        spots = packed([figure for _, figure in self.pieces], zones)
        for (piece, figure), (x, y, scale) in zip(self.pieces, spots):
            drawn = at(x, y, figure.markup, scale=scale)
            if piece in ways:
                drawn = tag("g", drawn, css="glide", data_way=ways[piece])
            parts.insert(0, drawn)
        return safe(parts)

    def _large_label(self) -> list[Markup]:
        look, lines = self.look, [str(self.look.label)]
        if width_of(lines[0]) * 12 > ROOM and not self.footer:
            lines = lines[0].rsplit(" ", 1)
        is_bold = look.tone in ("goal", "letter") or not lines[0].isascii()
        is_large = is_bold and not self.footer and not lines[0].isdigit()
        size = 13 if lines[1:] else 30 if is_large else 21
        top = -5 if self.footer else -7 * (len(lines) - 1)
        parts = [
            self._write(line, size, (0, top + 14 * number), "label" if is_bold else "label soft")
            for number, line in enumerate(lines)
            if line
        ]
        if is_sign(look.caption):
            parts.append(self._write(look.caption, 12, (19, -18), "caption soft"))
        return parts

    def _small_label(self, shape: Shape) -> Markup:
        label = str(self.look.label) + (self.look.caption if is_sign(self.look.caption) else "")
        is_square = shape is SQUARE
        room = (
            ROOM
            if is_square and not self.is_hit
            else 32
            if is_square
            else 20
            if self.is_hit
            else 38
        )
        label, size = fitted(label, 16 if len(label) == 1 else 13.5, room)
        css = "label soft" if shape is PIT else "label"
        x = width_of(label) * size / 2 - 23 if is_square else 0
        return self._write(label, size, (x, -17 if is_square else -20), css)

    def _write(self, words: str, size: float, centre: Point, css: str) -> Markup:
        words, size = fitted(words, size, ROOM)
        self.taken.append(
            box_round(centre, width_of(words) * size + 2 * MARGIN, 0.9 * size + 2 * MARGIN)
        )
        return text(words, size, *centre, css)


def packed(figures: Sequence[Figure], zones: Sequence[Box]) -> list[tuple[float, float, float]]:
    """Each figure's place and scale: in rows, in the zone where they can be largest."""
    if not figures:
        return []
    count = len(figures)
    wide, high = max(f.width for f in figures), max(f.height for f in figures)

    def scale_in(zone: Box, columns: int) -> float:
        rows = math.ceil(count / columns)
        return min(1, (zone[2] - zone[0]) / columns / wide, (zone[3] - zone[1]) / rows / high)

    choices = [(zone, columns) for zone in zones for columns in range(1, count + 1)]
    zone, columns = max(choices, key=lambda choice: scale_in(*choice))
    scale, rows = scale_in(zone, columns), math.ceil(count / columns)
    x, y = (zone[0] + zone[2]) / 2, (zone[1] + zone[3]) / 2
    spots = []
    for number in range(count):
        row, column = divmod(number, columns)
        in_row = min(columns, count - row * columns)
        across, down = column - (in_row - 1) / 2, row - (rows - 1) / 2
        spots.append((x + across * wide * scale, y + down * high * scale, scale))
    return spots
