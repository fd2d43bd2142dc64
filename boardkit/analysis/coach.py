"""What each move is worth, and which swings of a game were luck and which were mistakes.

A draw counts as half a win here. Otherwise, throwing one away would be no mistake.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from ..errors import BoardkitError, TooLarge, brief, whole
from ..game import Game, advance, require_game
from ..match import Match
from ..state import Move, State, Step
from .bots import Search
from .solver.solution import Solution, solve
from .summary import Summarised, Summary

DRAWS = "A draw counts as half a win."
QUICK_STATES = 120_000  # what the solver can list while a learner waits


@dataclass(frozen=True, kw_only=True)
class Swing:
    """Step `number`, made by `seat`, and the reviewed player's `chance` after it.

    `luck` is what a roll changed, and `mistake` what a move changed by not being the `best`.
    """

    number: int
    seat: int
    step: Step
    chance: float
    luck: float = 0.0
    mistake: float = 0.0
    best: Move | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Summarised):
    """One seat's chance of winning, from the `start` through all the `swings`."""

    seat: int
    names: tuple[str, ...]
    exact: bool
    start: float
    swings: list[Swing]
    _note: str = ""

    @property
    def luck(self) -> float:
        return sum(swing.luck for swing in self.swings)

    @property
    def own_mistakes(self) -> float:
        return sum(swing.mistake for swing in self.swings if swing.seat == self.seat)

    @property
    def others_mistakes(self) -> float:
        return sum(swing.mistake for swing in self.swings if swing.seat != self.seat)

    def summary(self) -> Summary:
        rows = [
            ["At the start", f"{self.start:.1%}"],
            ["Luck of the dice", f"{self.luck:+.1%}"],
            ["Own mistakes", f"{self.own_mistakes:+.1%}"],
            ["Others' mistakes", f"{self.others_mistakes:+.1%}"],
            ["At the end", f"{self.swings[-1].chance if self.swings else self.start:.1%}"],
        ]
        worst = sorted(self.swings, key=lambda swing: -abs(swing.mistake))[:3]
        notes = [
            f"Step {s.number}: {self.names[s.seat]} played {s.step}; {s.best} was better "
            f"({s.mistake:+.1%})."
            for s in worst
            if abs(s.mistake) >= 0.005
        ]
        notes += ["This is an estimate from a short search, so the parts need not add up."] * (
            not self.exact
        )
        notes += [self._note] * bool(self._note)
        return Summary(f"{self.names[self.seat]}'s chance of winning", ["", "chance"], rows, notes)


class Coach:
    """Chances of winning: `exact` if the game can be solved in a few seconds, or else estimated."""

    def __init__(self, game: Game, solution: Solution | None = None) -> None:
        self.game = require_game(game)
        if not isinstance(solution, Solution | None):
            raise BoardkitError(f"solution= takes what bk.solve returns, not {brief(solution)}.")
        if solution is not None:
            solution._require_same(game)
        elif game.players <= 2:
            with suppress(TooLarge):
                solution = solve(game, max_states=QUICK_STATES)
        self._solution = solution
        self.exact = solution is not None
        self.note = DRAWS * bool(
            solution and game.players == 2 and sum(solution._outlook(game.start())[:2]) < 0.9995
        )

    def turns_left(self, state: State) -> dict[Move, float]:
        """For a player alone who is sure to win, the turns to expect after each move."""
        if not (self._solution and self.game.players == 1 and self._score(state, 0) > 1 - 1e-9):
            return {}
        game, wait = self.game, self._solution._answers.after
        return {
            move: wait(state, move).length
            for move in game.moves(state)
            if self._score(advance(game, state, move), 0) > 1 - 1e-9
        }

    def move_chances(self, state: State) -> dict[Move, float]:
        """The mover's chance of winning after each legal move."""
        return self._chances(state, state.player, self.game.moves(state), 3000)

    def _score(self, state: State, seat: int) -> float:
        assert self._solution
        wins = self._solution._outlook(state)
        return wins[0] if self.game.players == 1 else (1 + wins[seat] - wins[1 - seat]) / 2

    def _chances(
        self, state: State, seat: int, steps: list[Step], effort: int
    ) -> dict[Step, float]:
        game = self.game
        afters = {step: advance(game, state, step) for step in steps}
        if self._solution:
            self._solution._require_same(game)
            return {step: self._score(after, seat) for step, after in afters.items()}
        values = Search(positions=effort)._values(game, state, seat, steps)
        even = 1 / max(2, game.players)  # the chance when the search sees no advantage
        return {
            step: {seat: 1.0, None: even * (game.players > 1)}.get(game.winner(afters[step]), 0.0)
            if game.is_over(afters[step])
            else even + value * (1 - even if value > 0 else even)
            for step, value in values.items()
        }

    def review(self, match: Match, seat: int = 0) -> Review:
        """Go through a match up to where it stands now, from one seat's point of view."""
        seat = whole(seat, "seat", 0, self.game.players - 1)
        states, steps = match.states, match.steps
        if self._solution:
            self._solution._require_same(match.game)
        effort = min(500, 60_000 // (len(steps) + 1) + 1)
        start = self._score(states[0], seat) if self._solution else None
        swings = []
        for number, (state, step) in enumerate(zip(states, steps), start=1):
            rolls = self.game.chances(state)
            chances = self._chances(state, seat, list(rolls) or self.game.moves(state), effort)
            if rolls:
                best, before = None, sum(rolls[roll] * chances[roll] for roll in rolls)
            else:
                if self._solution:
                    best = self._solution.bot(self.game, state)
                else:
                    best = (max if state.player == seat else min)(chances, key=chances.__getitem__)
                before = chances[best]
            start = before if start is None else start
            change = chances[step] - before
            luck, mistake = (change, 0.0) if rolls else (0.0, change)
            swings.append(
                Swing(
                    number=number,
                    seat=state.player,
                    step=step,
                    chance=chances[step],
                    luck=luck,
                    mistake=mistake,
                    best=best,
                )
            )
        start = 1 / max(2, self.game.players) if start is None else start
        return Review(
            seat=seat,
            names=match.names,
            exact=self.exact,
            start=start,
            swings=swings,
            _note=self.note,
        )


def review(match: Match, seat: int = 0, *, solution: Solution | None = None) -> Review:
    """Separate luck from mistakes in a match. Pass a `solution` that you have, to save time."""
    if not isinstance(match, Match):
        raise BoardkitError(f"A review needs a match, such as table.match, not {brief(match)}.")
    return Coach(match.game, solution).review(match, seat)
