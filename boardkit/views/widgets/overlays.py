"""Help that is drawn over a live board: reach, danger, chances, and a review's chart."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ...analysis.bots import Bot, name_of
from ...analysis.coach import Coach, Review
from ...analysis.explore import Layers, danger, move_layers
from ...board import Space
from ...errors import BoardkitError, brief, listing
from ...game import Game
from ...match import Match
from ...scene import Piece
from ...state import Move, State
from ..svg.markup import Markup, tag
from ..svg.shapes import text

REACH = 3
HELP = {
    "": "Help: none",
    "reach": "Reach: where can it get to?",
    "danger": "Danger: where can I be hit?",
    "coach": "Coach: chance of winning",
    "reasons": "Reasons: what a bot thinks",
}


@dataclass
class Overlay:
    """`tints` and `labels` go on spaces and `values` on moves. `words` say what they mean."""

    words: str = ""
    tints: dict[Space, float] = field(default_factory=dict)
    labels: dict[Space, str] = field(default_factory=dict)
    values: dict[Move, str] = field(default_factory=dict)
    css: str = ""


def soonest(layers: Layers) -> dict[Space, int]:
    """The fewest moves to each space."""
    return {space: far for far in reversed(range(len(layers))) for space in layers[far]}


def by_distance(words: str, distances: dict[Space, int], steps: int) -> Overlay:
    tints = {space: 1 - far / max(steps, 1) for space, far in distances.items()}
    return Overlay(words, tints, {space: str(far) for space, far in distances.items() if far})


def by_chance(words: str, chances: dict[Space, float], css: str = "") -> Overlay:
    return Overlay(words, chances, {space: f"{p:.0%}" for space, p in chances.items()}, css=css)


def reach_overlay(game: Game, state: State, piece: Piece | None) -> Overlay:
    if piece is None:
        return Overlay("Click a piece to see where it can get to.")
    words = f"The fewest moves from {piece.space}, up to {REACH}, if the others stand still."
    return by_distance(words, soonest(move_layers(game, state, piece, REACH)), REACH)


def danger_overlay(game: Game, state: State, names: tuple[str, ...]) -> Overlay:
    by = game.next_player(state)
    if by == state.player and game.players > 1:  # an extra turn comes first
        by = (by + 1) % game.players
    words = f"The chance that {names[by]} could hit a piece there next, as things stand."
    return by_chance(words, danger(game, state, by), "danger")


def coach_overlay(coach: Coach, state: State, names: tuple[str, ...]) -> Overlay:
    if turns := coach.turns_left(state):
        words = "The turns to expect with each move, this one included. Fewer is better."
        return Overlay(words, values={move: f"{wait:.1f}" for move, wait in turns.items()})
    how = (
        "if everyone plays best from there" if coach.exact else "as an estimate from a short search"
    )
    form = "{:.1%}" if coach.exact else "≈{:.0%}"
    values = {move: form.format(chance) for move, chance in coach.move_chances(state).items()}
    return Overlay(
        f"{names[state.player]}'s chance of winning after each move, {how}. {coach.note}".strip(),
        values=values,
    )


def reasons_overlay(bot: Any, game: Game, state: State) -> Overlay:
    values = bot.values(game, state) if game.moves(state) else {}
    words = f"What the bot {name_of(bot)} makes of each move, from -1 (lost) to +1 (won)."
    return Overlay(words, values={move: f"{value:+.2f}" for move, value in values.items()})


class Help:
    """The `kind` of overlay that a Table shows, and the `coach` once one has been needed."""

    def __init__(self, kind: str | None) -> None:
        if (kind or "") not in list(HELP):
            kinds = listing(map(repr, filter(None, HELP)))
            raise BoardkitError(f"overlay must be {kinds}, not {brief(kind)}.")
        self.kind = kind or ""
        self.coach: Coach | None = None
        self._latest: tuple[object, Overlay] = (None, Overlay())

    def coaching(self, game: Game) -> Coach:
        self.coach = self.coach or Coach(game)
        return self.coach

    def overlay(self, match: Match, piece: Piece | None, adviser: Bot) -> Overlay:
        game, state = match.game, match.state
        if not self.kind or game.is_over(state):
            return Overlay()
        if self.kind == "reach":
            return reach_overlay(game, state, piece)
        question = (self.kind, match, state, adviser)
        if question != self._latest[0]:  # these are slow, and the same whichever piece is picked
            if self.kind == "danger":
                found = danger_overlay(game, state, match.names)
            elif self.kind == "coach":
                found = coach_overlay(self.coaching(game), state, match.names)
            else:
                found = reasons_overlay(adviser, game, state)
            self._latest = question, found
        return self._latest[1]


def review_chart(review: Review) -> Markup:
    """The chance of winning over time: thin lines for the dice, thick ones for mistakes."""
    chances = [review.start, *(swing.chance for swing in review.swings)]
    points = [
        f"{36 + 360 * n / max(1, len(chances) - 1):.1f} {108 - 100 * p:.1f}"
        for n, p in enumerate(chances)
    ]
    strokes = {"level": "", "luck": "", "mistake": ""}
    for swing, start, end in zip(review.swings, points, points[1:]):
        kind = (
            "mistake" if abs(swing.mistake) >= 0.005 else "luck" if swing.best is None else "level"
        )
        strokes[kind] += f"M{start}L{end}"
    summary = review.summary()
    chart = tag(
        "svg",
        tag("path", d="M36 8h360M36 58h360M36 108h360"),
        [text(f"{share}%", 11, 17, 108 - share, "soft") for share in (0, 50, 100)],
        [tag("path", d=path, css=kind) for kind, path in strokes.items() if path],
        viewBox="0 0 400 116",
        role="img",
        aria_label=summary.title,
        css="chart",
    )
    parts = " ".join(f"{name}: {value}." for name, value in summary.rows)
    key = "Thin lines are the dice. Thick lines are mistakes."
    lines = [tag("p", line, css="small") for line in (key, parts, *summary.notes)]
    return tag(
        "div", tag("b", summary.title, "" if review.exact else " (an estimate)"), chart, lines
    )
