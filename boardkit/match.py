"""A game being played: its dice, its history and its side lines."""

from __future__ import annotations

import hashlib
import secrets
import weakref
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .board import lock, order
from .engine import referee, story
from .errors import BoardkitError, IllegalMove, SaveError, whole
from .formats import saving
from .formats.files import FilePath, read_bytes, write_text
from .game import Game, require_game
from .scene import seat_names
from .state import Move, Roll, Shown, State, Step


def choose_seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else whole(seed, "seed", -(2**128), 2**128)


def nth_roll(seed: int, number: int, chances: Mapping[Roll, float]) -> Roll:
    """A roll that depends on the seed and its number alone, on any machine and any Python."""
    digest = hashlib.sha256(f"{seed}:{number}".encode()).digest()
    left = int.from_bytes(digest[:6], "big") / 2**48
    try:
        rolls = sorted(chances)
    except TypeError:
        rolls = sorted(chances, key=order)
    for roll in rolls:
        left -= chances[roll]
        if left < 0:
            return roll
    if left > 1e-9:
        raise BoardkitError(
            f"The chances add up to {sum(chances.values())}. They must add up to 1."
        )
    return rolls[-1]


@dataclass(eq=False, slots=True, repr=False)
class Moment:
    """One position in the tree of what has been played. Moments refer to each other by number."""

    state: State
    step: Step = None
    parent: int = -1
    depth: int = 0
    rolls: int = 0
    turn: int = 1  # the turn that the next step belongs to
    children: list[int] = field(default_factory=list)
    onward: int | None = None  # the child that redo goes to


class Match(Shown):
    """A game in progress, on its own copy of the game. Nothing that was played is ever lost.

    >>> import boardkit as bk
    >>> match = bk.Match(bk.Alf(), seed=1)
    >>> first = match.roll()
    >>> match.undo()
    >>> match.roll() == first
    True
    """

    def __init__(
        self, game: Game, seed: int | None = None, *, names: Sequence[str] | None = None
    ) -> None:
        self._game = require_game(game).copy()
        lock(self._game.board)
        self._seed = choose_seed(seed)
        self._names = seat_names(game.players, names)
        self._moments = [Moment(self._game.start())]
        self._now = 0
        self._watchers: list[weakref.WeakMethod[Callable[[], None]]] = []

    @property
    def game(self) -> Game:
        """The game as it was when the match began."""
        return self._game

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def names(self) -> tuple[str, ...]:
        """A name for each seat. They can be set."""
        return self._names

    @names.setter
    def names(self, names: Sequence[str]) -> None:
        self._names = seat_names(self._game.players, names)

    @property
    def state(self) -> State:
        """The position now."""
        return self._moments[self._now].state

    @property
    def steps(self) -> list[Step]:
        """The rolls and moves that led here."""
        return [self._moments[number].step for number in self._past()[1:]]

    @property
    def states(self) -> list[State]:
        """Every position from the start to now."""
        return [self._moments[number].state for number in self._past()]

    @property
    def lines(self) -> list[list[Step]]:
        """Every line of play that has been tried, each from the start, oldest first."""
        return [[self._moments[n].step for n in self._past(end)[1:]] for end in self._ends()]

    def roll(self) -> Roll:
        """Roll the dice, and return the roll. After undo, the same roll comes back."""
        over = self.game.is_over(self.state)
        if over or not (chances := self.game.chances(self.state)):
            why = "The game is over." if over else self.game.prompt(self.state)
            raise IllegalMove(f"No dice are due. {why}")
        roll = nth_roll(self.seed, self._moments[self._now].rolls, chances)
        self.play(roll)
        return roll

    def play(self, step: Step) -> None:
        """Play a move, a move's text, or a roll of real dice. After undo, it opens a side line."""
        here = self._moments[self._now]
        step = referee.resolve(self.game, here.state, step)
        number = next((n for n in here.children if self._moments[n].step == step), None)
        if number is None:
            after = self.game._after(here.state, step)
            hash(after)  # refuses a state that could change later
            rolls = here.rolls + (not isinstance(step, Move))
            turn = here.turn + bool(self.game.ends_turn(here.state, after))
            number = len(self._moments)
            self._moments.append(Moment(after, step, self._now, here.depth + 1, rolls, turn))
            here.children.append(number)
        here.onward = number
        self._show(number)

    def undo(self) -> None:
        """Go back one step, if there is one."""
        self._show(max(self._moments[self._now].parent, 0))

    def redo(self) -> None:
        """Go forward one step on the line last visited, if there is one."""
        self._show(self._moments[self._now].onward or self._now)

    def goto(self, step: int) -> None:
        """Go to the position after this many steps of the current line. 0 is the start."""
        line = self._line()
        self._show(line[whole(step, "The step", 0, len(line) - 1)])

    def switch(self, line: int) -> None:
        """Go to the end of one of `lines`, counted from 0."""
        ends = self._ends()
        self._visit(ends[whole(line, "The line", 0, len(ends) - 1)])

    def log(self) -> list[str]:
        """What has happened so far, as a few sentences per turn."""
        turns: dict[int, list[str]] = {}
        for number in self._past()[1:]:
            turn = self._moments[self._moments[number].parent].turn
            turns.setdefault(turn, []).append(self._tell(number))
        return [" ".join(sentences) for sentences in turns.values()]

    def save(self, path: FilePath) -> Path:
        """Write the match, with all its side lines, as JSON."""
        return write_text(path, saving.dumps(self), SaveError)

    @classmethod
    def load(cls, path: FilePath, game: Game | None = None) -> Match:
        """Open a saved match. For a variant or a game of your own, pass that `game` too."""
        return saving.loads(cls, read_bytes(path, saving.MAX_BYTES, SaveError), game)

    def _past(self, number: int | None = None) -> list[int]:
        numbers = [self._now if number is None else number]
        while numbers[-1]:
            numbers.append(self._moments[numbers[-1]].parent)
        return numbers[::-1]

    def _line(self) -> list[int]:
        numbers = self._past()
        while onward := self._moments[numbers[-1]].onward:
            numbers.append(onward)
        return numbers

    def _ends(self) -> list[int]:
        return [number for number, moment in enumerate(self._moments) if not moment.children]

    def _tell(self, number: int) -> str:
        moment = self._moments[number]
        before = self._moments[moment.parent].state
        return story.tell(self.game, before, moment.step, moment.state, self.names)

    def _visit(self, number: int) -> None:
        """Go to any moment, and make the way there the line that redo follows."""
        for later in self._past(number)[1:]:
            self._moments[self._moments[later].parent].onward = later
        self._show(number)

    def _show(self, number: int) -> None:
        self._now = number
        for watcher in self._watchers:
            if tell := watcher():
                tell()

    def _watch(self, method: Callable[[], None]) -> None:
        """Call a Table's method after every change, for as long as that Table exists."""
        self._watchers.append(weakref.WeakMethod(method))

    def _unwatch(self, method: Callable[[], None]) -> None:
        self._watchers = [watcher for watcher in self._watchers if watcher() not in (None, method)]

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_watchers": []}

    def __repr__(self) -> str:
        return (
            f"<Match of {self.game!r}, seed {self.seed}, at step {self._moments[self._now].depth}>"
        )
