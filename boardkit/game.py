"""What every game has in common: candidate moves, rules that filter them, and effects."""

from __future__ import annotations

import copy
import difflib
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar, cast

from .board import Board, Edge, Space, copy_board, exits
from .engine import referee
from .errors import BoardError, BoardkitError, IllegalMove, brief, listing, whole
from .scene import Chip, Look, Piece
from .state import PASS, Move, Roll, Shown, State, Step, set_game

Test = Callable[[Any, State, Move], Any]
Method = TypeVar("Method", bound=Test)
# For a position between turns: seat 0's wins minus losses, the chance that anyone wins, and a
# number that is smaller if the end is nearer. For any other position, None.
SolvedTurns = Callable[[State], tuple[float, float, float] | None]
# The methods that cannot change who wins.
PRESENTATION = {
    *("pieces", "put", "look", "shown_edges", "chips", "dice_left", "prompt", "news"),
    *("why_no_move", "progress"),
}


def rule(words: str) -> Callable[[Method], Method]:
    """Mark a method as a rule. It returns True to allow a move; `words` explain a refusal.

    >>> import boardkit as bk
    >>> class NoSixes(bk.Alf):
    ...     @bk.rule("ALF is too tired to walk six spaces.")
    ...     def no_sixes(self, state, move):
    ...         return move.piece != "alf" or move.die != 6
    >>> game = NoSixes()
    >>> "too tired" in game.why_not(game.play(game.start(), (1, 6)), "0-6")
    True
    """
    if not isinstance(words, str):
        raise BoardkitError('A rule needs its words, like this: @bk.rule("You may not ...")')

    def mark(method: Method) -> Method:
        vars(method)["rule_words"] = words
        return method

    return mark


class Game(Shown):
    """The rules of a game. It holds no position: every method is given one, as a State.

    A new game writes `start`, `candidates`, `after_move` and `winner`; with dice, also
    `chances` and `after_roll`. Everything else has a default.
    """

    board: Board = None
    players: int = 2
    player_counts: ClassVar[Sequence[int]] = (1, 2, 3, 4)
    options: ClassVar[Sequence[str]] = ("players",)  # attributes that a new match may set
    edge_rules: ClassVar[Mapping[str, str]] = {}  # if given, the only edge keys, with their words
    passes_when_stuck: ClassVar[bool] = False
    title: ClassVar[str] = "Game"
    piece_names: ClassVar[Mapping[str, str]] = {}
    backdrop: ClassVar[str] = ""
    _rules: ClassVar[dict[Test, str]] = {}

    def __init__(self, players: int | None = None, board: Board | None = None) -> None:
        self.players = self._allowed_count(self.players if players is None else players)
        board = self.board if board is None else board
        self.board = None if board is None else copy_board(board)

    def __init_subclass__(cls) -> None:
        words = {
            name: method.rule_words
            for parent in reversed(cls.__mro__)
            for name, method in vars(parent).items()
            if hasattr(method, "rule_words")
        }
        cls._rules = {getattr(cls, name): text for name, text in words.items()}
        if "title" not in vars(cls):
            cls.title = cls.__name__
        if "start" in vars(cls):
            cls.start = _signed(cls.start)  # type: ignore[assignment, method-assign]

    # What a game writes.

    def start(self) -> State:
        """The position before anything has happened."""
        raise self._unwritten("start(self)", "a bk.State")

    def candidates(self, state: State) -> Iterable[Move]:
        """The moves that the board offers, before any rule is asked."""
        raise self._unwritten("candidates(self, state)", "a list of bk.Move")

    def after_move(self, state: State, move: Move) -> State:
        """The position after a legal move."""
        raise self._unwritten("after_move(self, state, move)", "the next state")

    def chances(self, state: State) -> dict[Roll, float]:
        """The chance of each roll, when dice are due. Otherwise nothing."""
        return {}

    def after_roll(self, state: State, roll: Roll) -> State:
        """The position after a roll."""
        raise self._unwritten("after_roll(self, state, roll)", "the next state")

    def winner(self, state: State) -> int | None:
        """The seat that has won, or None."""
        return state.winner

    def is_over(self, state: State) -> bool:
        """Whether the game has ended. An end with no winner is a draw."""
        return self.winner(state) is not None

    def next_player(self, state: State) -> int:
        """The seat whose turn comes next."""
        return (state.player + 1) % self.players

    def end_turn(self, state: State) -> State:
        """Hand the turn on."""
        return state.replace(player=self.next_player(state))

    def ends_turn(self, before: State, after: State) -> bool:
        """Whether the step between two positions ended a turn. Lengths are counted in turns."""
        if self.players > 1:
            return after.player != before.player
        return not self.chances(before) or bool(self.chances(after))

    def progress(self, state: State, seat: int) -> float:
        """A guess for the bots: how near a seat is to winning, from 0 to 1."""
        return 0.0

    # What every game gets.

    def moves(self, state: State) -> list[Move]:
        """The legal moves, in a stable order. There are none when dice are due or it is over."""
        if type(state) is not State or state._game is not self:
            self._require_own(state)
        if self.is_over(state) or self.chances(state):
            return []
        return self._legal(state) or [PASS] * self.passes_when_stuck

    def play(self, state: State, step: Step) -> State:
        """The position after a roll, a move or a move's text. Raises IllegalMove if forbidden."""
        return self._after(state, referee.resolve(self, state, step))

    def why_not(self, state: State, step: Step) -> str | None:
        """The rule that forbids a step and what is possible instead, or None if it is legal."""
        try:
            referee.resolve(self, state, step)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def copy(self, **options: Any) -> Self:
        """The same game with a board of its own, and perhaps other `options`, such as players."""
        board = None if self.board is None else copy_board(self.board)
        twin = copy.deepcopy(self, {id(self.board): board})
        twin.board = board
        for name, value in options.items():
            if name not in (*self.options, "players"):
                known = listing(self.options, "and")
                raise BoardkitError(f"{self.title} has no option {brief(name)}. It has {known}.")
            setattr(twin, name, self._allowed_count(value) if name == "players" else value)
        return twin

    # What a game may tell the views.

    def pieces(self, state: State) -> Iterable[Piece]:
        """Every piece, and where it stands."""
        return []

    def put(self, state: State, piece: Piece, space: Space) -> State | None:
        """The position with one piece lifted onto a space, or None if it cannot stand there."""
        return state if space == piece.space else None

    def look(self, space: Space) -> Look:
        """How a space is drawn."""
        return Look(label=str(self.board.nodes[space].get("label", space)))

    def shown_edges(self) -> Iterable[Edge]:
        """The edges that are painted on the board."""
        return self.board.edges(keys=True)

    def chips(self, state: State, seat: int) -> Iterable[Chip | str]:
        """Short facts to show beside a player's name."""
        return []

    def dice_left(self, state: State) -> Sequence[int]:
        """The dice that are rolled and not yet spent."""
        return ()

    def prompt(self, state: State) -> str:
        """What the player must do now."""
        return "Roll the dice." if self.chances(state) else "Choose a move."

    def news(self, before: State, after: State, names: Sequence[str]) -> Iterable[str]:
        """Sentences for the log, about what a step did besides moving pieces."""
        return []

    def why_no_move(self, state: State, attempt: Move) -> str:
        """Why an attempted move is not even among the candidates."""
        return "The board offers no such move."

    # The machinery.

    def _require_own(self, state: object) -> None:
        """Refuse what is no position, or is one of a game that has other fields."""
        if not isinstance(state, State):
            raise BoardkitError(
                f"Expected a position, such as game.start() or match.state, not {brief(state)}."
            )
        source = state._game
        foreign = source is not None and type(source) is not type(self)
        if foreign and not vars(self.start()).keys() <= vars(state).keys():
            raise BoardkitError(
                f"That position is from {source.title}, and this game is {self.title}. "
                "Begin from this game's own start()."
            )

    def _winning_seat(self, state: State) -> int | None:
        winner = self.winner(state)
        if winner is not None and (isinstance(winner, bool) or winner not in range(self.players)):
            raise BoardkitError(
                f"The winner is {brief(winner)}. It must be a seat's number, from 0, or None."
            )
        return winner

    def _legal(self, state: State, without: Test | None = None) -> list[Move]:
        moves = self.candidates(state)
        if moves is None:
            raise self._unwritten("candidates(self, state)", "a list of bk.Move")
        tests = self._rules if without is None else [t for t in self._rules if t is not without]
        legal = []
        for move in moves:
            for test in tests:
                if not (answer := test(self, state, move)):
                    if answer is None:
                        raise _no_answer(test)
                    break
            else:
                legal.append(move)
        return legal

    def _can_move(self, state: State) -> bool:
        for move in self.candidates(state):  # noqa: SIM110 (a loop is twice as fast as any())
            if not self._broken_rule(state, move):
                return True
        return False

    def _broken_rule(self, state: State, move: Move) -> str | None:
        for test, words in self._rules.items():
            if not (answer := test(self, state, move)):
                if answer is None:
                    raise _no_answer(test)
                return words
        return None

    def _after(self, state: State, step: Step) -> State:
        """Like `play`, for a step that is known to be legal."""
        if type(step) is not Move:
            after = self.after_roll(state, step)
        elif step.name == "pass" and self.passes_when_stuck and step == PASS:
            after = self.end_turn(state)
        else:
            after = self.after_move(state, step)
        if type(after) is not State:
            raise BoardkitError(
                f"After {step}, {self.title} gave {brief(after)} in place of a state. "
                "Does every method that you wrote end with `return`?"
            )
        set_game(after, self)
        return after

    def _check_edges(self) -> None:
        for key, ends in exits(self.board).items():
            if self.edge_rules and key not in self.edge_rules:
                source = next(iter(ends))
                guesses = difflib.get_close_matches(key.lower(), self.edge_rules) or self.edge_rules
                raise BoardError(
                    f'The edge from {source} to {ends[source][0]} is called "{key}", and '
                    f"{self.title} has no such rule. Remove it and use "
                    f"{listing(map(repr, guesses))}."
                )

    def _solved_turns(self) -> SolvedTurns | None:
        """A game's own quick way to best play, if it has one."""
        return None

    def _allowed_count(self, players: object) -> int:
        count = whole(players, "players", min(self.player_counts), max(self.player_counts))
        if count not in self.player_counts:
            raise BoardkitError(f"{self.title} is for {listing(self.player_counts)} players.")
        return count

    def _unwritten(self, method: str, result: str) -> BoardkitError:
        return BoardkitError(f"{self.title} needs a method {method} that returns {result}.")

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.options)
        return f"{type(self).__name__}({options})"


def _no_answer(test: Test) -> BoardkitError:
    """A rule that forgot to answer must not quietly forbid everything."""
    return BoardkitError(
        f"The rule {test.__name__} gave no answer. It must return True to allow a move "
        "and False to forbid it, on every path through its code."
    )


def _signed(start: Callable[[Any], State]) -> Callable[[Any], State]:
    """Wrap `start`, so that its state knows which game can draw it."""

    @functools.wraps(start)
    def signed_start(game: Game) -> State:
        state = start(game)
        if not isinstance(state, State):
            raise game._unwritten("start(self)", "a bk.State")
        state = state.replace()
        set_game(state, game)
        return state

    return signed_start


def require_game(game: object) -> Game:
    if isinstance(game, Game):
        return game
    if isinstance(game, type) and issubclass(game, Game):
        raise BoardkitError(f"Add brackets to make a game from that class: {game.__name__}(...)")
    raise BoardkitError(f"Expected a game, such as match.game, not {brief(game)}.")


def require_state(game: Game, state: object) -> State:
    """The state that a caller gave, or the start if they gave none."""
    require_game(game)
    if state is None:
        return game.start()
    game._require_own(state)
    return cast(State, state)


def methods_of(kind: type[Game]) -> dict[str, Any]:
    """A class's methods as they are now, for `changes` to compare with later."""
    names = (name for name in dir(kind) if not name.startswith("__"))
    return {name: getattr(kind, name) for name in names if callable(getattr(kind, name))}


def changes(game: Game, original: Mapping[str, Any]) -> set[str]:
    """The names of the methods that a game has replaced, and of the rules that it has added."""
    replaced = {
        name
        for name, method in original.items()
        if name in vars(game) or getattr(type(game), name) is not method
    }
    return replaced | {test.__name__ for test in game._rules if test not in original.values()}
