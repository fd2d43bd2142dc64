"""What came of many games, and whether two such runs really differ."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..board import Space, order
from ..errors import BoardkitError, listing, plural, whole
from ..formats.files import FilePath
from ..formats.sheets import write_csv
from ..game import Game
from ..match import Match
from ..state import Step
from .intervals import Z95, interval, share_cells
from .summary import Summarised, Summary


class Record(NamedTuple):
    """One game. `seating` is the number of the bot in each seat."""

    seed: int
    seating: tuple[int, ...]
    steps: tuple[Step, ...]
    turns: int
    finished: bool
    winner: int | None


class Results(Summarised):
    """The games of one `simulate` run. An unfinished game is nobody's win, and not a draw."""

    def __init__(self, game: Game, names: Sequence[str], seed: int, max_steps: int) -> None:
        self.game, self.seed = game, seed
        self.interrupted = False
        self._names, self._max_steps = list(names), max_steps
        self._records: list[Record] = []
        self._visits: Counter[Space] = Counter()

    @property
    def games(self) -> int:
        """How many games were played."""
        return len(self._records)

    @property
    def wins(self) -> list[int]:
        """The wins of each seat."""
        return [sum(r.winner == seat for r in self._records) for seat in range(self.game.players)]

    @property
    def wins_by_bot(self) -> dict[str, int]:
        """The wins of each bot, wherever it sat, in the order that the bots were given."""
        wins = Counter(r.seating[r.winner] for r in self._records if r.winner is not None)
        return {name: wins[number] for number, name in enumerate(self._names)}

    @property
    def draws(self) -> int:
        return sum(record.finished and record.winner is None for record in self._records)

    @property
    def unfinished(self) -> int:
        """How many games were stopped at `max_steps`."""
        return sum(not record.finished for record in self._records)

    @property
    def lengths(self) -> list[int]:
        """The turns of each finished game, all players' together."""
        return [record.turns for record in self._records if record.finished]

    @property
    def visits(self) -> dict[Space, int]:
        """How often a move ended on each space, the most visited first."""
        return dict(sorted(self._visits.items(), key=lambda item: (-item[1], order(item[0]))))

    def interval(self, who: int | str = 0) -> tuple[float, float]:
        """The 95% interval for the share of all games won by a seat, or by a bot's name."""
        if not isinstance(who, str):
            return interval(self.wins[whole(who, "The seat", 0, self.game.players - 1)], self.games)
        if who not in self._names:
            raise BoardkitError(f"No bot is called {who!r}. Try {listing(map(repr, self._names))}.")
        return interval(self.wins_by_bot[who], self.games)

    def match(self, number: int) -> Match:
        """One of the games, counted from 0, ready for `bk.Table`."""
        record = self._records[whole(number, "The game's number", 0, self.games - 1)]
        match = Match(self.game, record.seed, names=[self._names[bot] for bot in record.seating])
        for step in record.steps:
            match.play(step)
        return match

    def to_csv(self, path: FilePath) -> Path:
        """Write a row per game."""
        seats = [f"seat {seat}" for seat in range(self.game.players)]
        rows: list[list[object]] = [
            ["game", "result", "winning seat", "winning bot", "turns", *seats]
        ]
        for number, record in enumerate(self._records):
            names = [self._names[bot] for bot in record.seating]
            if record.winner is None:
                outcome: list[object] = ["draw" if record.finished else "unfinished", "", ""]
            else:
                outcome = ["win", record.winner, names[record.winner]]
            rows.append([number, *outcome, record.turns, *names])
        return write_csv(path, rows)

    @property
    def _swapped(self) -> bool:
        return len({record.seating for record in self._records}) > 1

    def _shares(self) -> dict[str, int]:
        """Every count that the table and the chart show."""
        sitting = [""] * self.game.players if self._swapped else [f": {n}" for n in self._names]
        shares = {f"Seat {seat}{sitting[seat]}": wins for seat, wins in enumerate(self.wins)}
        if self._swapped:
            shares |= {f"Bot {name}": wins for name, wins in self.wins_by_bot.items()}
        return (
            shares | ({"Draws": self.draws} if self.draws else {}) | {"Unfinished": self.unfinished}
        )

    def summary(self) -> Summary:
        notes = [
            "The bots took turns in each seat." if self._swapped else "The bots kept their seats."
        ]
        if lengths := self.lengths:
            notes.append(
                f"A finished game took {statistics.fmean(lengths):.1f} turns on average "
                f"(median {statistics.median(lengths):g}, from {min(lengths)} to {max(lengths)})."
            )
        if self.unfinished:
            notes.append(f"An unfinished game was stopped after {plural(self._max_steps, 'step')}.")
        if self._visits:
            notes.append(f"Most visited: {listing(list(self.visits)[:5], 'and')}.")
        if self.interrupted:
            notes.append("The run was interrupted. These are the games that it had completed.")
        return Summary(
            f"{self.game.title}: {plural(self.games, 'game')}, seed {self.seed}",
            ["", "games", "share", "95% interval"],
            [[name, *share_cells(count, self.games)] for name, count in self._shares().items()],
            notes,
        )


@dataclass(frozen=True, kw_only=True)
class Difference:
    """One measure in two runs. The true change is likely to lie between `low` and `high`."""

    original: float
    variant: float
    low: float
    high: float

    @property
    def could_be_luck(self) -> bool:
        return self.low <= 0 <= self.high


class Comparison(Summarised):
    """`differences` has a Difference for "seat 0 wins" and the like, "unfinished" and "turns"."""

    def __init__(self, original: Results, variant: Results) -> None:
        self.original, self.variant = original, variant
        counts = {
            f"seat {seat} wins": pair for seat, pair in enumerate(zip(original.wins, variant.wins))
        }
        if original.draws or variant.draws:
            counts["draws"] = (original.draws, variant.draws)
        if original.unfinished or variant.unfinished:
            counts["unfinished"] = (original.unfinished, variant.unfinished)
        # Each further measure is a further chance of a fluke, so every interval is widened
        # (Bonferroni). Two shares that add up to 1 are one measure.
        measures = 1 + (1 if len(counts) == 2 else len(counts))
        z = max(Z95, statistics.NormalDist().inv_cdf(1 - 0.025 / measures))
        self.differences = {name: self._of_shares(*pair, z) for name, pair in counts.items()}
        old, new = original.lengths, variant.lengths
        if min(len(old), len(new)) >= 30:  # fewer, and a mean is too far from a bell curve
            error = z * math.sqrt(sum(statistics.variance(run) / len(run) for run in (old, new)))
            was, now = statistics.fmean(old), statistics.fmean(new)
            self.differences["turns"] = Difference(
                original=was, variant=now, low=now - was - error, high=now - was + error
            )

    def _of_shares(self, old: int, new: int, z: float) -> Difference:
        """Newcombe's interval for the difference between two shares."""
        was, now = old / self.original.games, new / self.variant.games
        was_low, was_high = interval(old, self.original.games, z=z)
        now_low, now_high = interval(new, self.variant.games, z=z)
        low = now - was - math.hypot(now - now_low, was_high - was)
        high = now - was + math.hypot(now_high - now, was - was_low)
        return Difference(original=was, variant=now, low=low, high=high)

    @property
    def could_be_luck(self) -> bool:
        """Whether luck alone could explain every difference."""
        return all(difference.could_be_luck for difference in self.differences.values())

    def summary(self) -> Summary:
        rows = []
        for name, found in self.differences.items():
            form = ".1f" if name == "turns" else ".1%"
            change = f"{found.low:+{form}} to {found.high:+{form}}"
            verdict = "could be luck" if found.could_be_luck else "more than luck"
            rows.append(
                [name, f"{found.original:{form}}", f"{found.variant:{form}}", change, verdict]
            )
        runs = (self.original, self.variant)
        seats = ["swapped" if run._swapped else "kept" for run in runs]
        notes = [
            "Luck could explain all of this. More games might still show a change."
            if self.could_be_luck
            else "Luck is an unlikely explanation for the rows marked 'more than luck'.",
            f"Unfinished games: {runs[0].unfinished} and {runs[1].unfinished}. "
            f"The bots {listing(seats, 'and')} their seats. With 95% confidence, every true "
            "change lies in its range.",
        ]
        if "turns" not in self.differences:
            notes.append("Lengths are compared once both runs have 30 finished games.")
        title = f"Original ({plural(runs[0].games, 'game')}) and variant ({runs[1].games:,})"
        return Summary(title, ["", "original", "variant", "the true change", ""], rows, notes)


def compare(original: Results, variant: Results) -> Comparison:
    """Set the results of a variant beside the original's, and say what could be luck."""
    if not all(isinstance(run, Results) and run.games for run in (original, variant)):
        raise BoardkitError("compare needs two runs: compare(bk.simulate(...), bk.simulate(...))")
    if original.game.players != variant.game.players:
        raise BoardkitError("The two runs have different numbers of players. Use the same in both.")
    return Comparison(original, variant)
