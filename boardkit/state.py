"""The two values that every game is made of: a position, and a move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeAlias

from .board import Space, Walk
from .errors import BoardkitError, listing, whole

Roll: TypeAlias = Any  # one outcome of chance, such as (4, 6)
Step: TypeAlias = Any  # a Roll or a Move


class Shown:
    """Shows as a picture in a notebook, and as text when printed.

    The rules know nothing of drawing, so the package's front door plugs the two views in.
    """

    __slots__ = ()
    _as_svg: ClassVar[Callable[[Any], str | None]]
    _as_text: ClassVar[Callable[[Any], str]]

    def _repr_svg_(self) -> str | None:
        return Shown._as_svg(self)

    def __str__(self) -> str:
        return Shown._as_text(self)


class State(Shown):
    """A position: named values that never change. `player` is the seat to act, from 0.

    >>> state = State(stones=7)
    >>> state.replace(stones=5, player=1)
    State(player=1, stones=5, winner=None)
    >>> state.stones
    7
    """

    # `_game` is the game that can draw this state. It plays no part in equality.
    __slots__ = ("__dict__", "_game")
    player: int
    winner: int | None

    def __init__(self, *, player: int = 0, winner: int | None = None, **fields: Any) -> None:
        for name in fields:
            if hasattr(State, name):
                raise BoardkitError(f'A state cannot have a field called "{name}". Rename it.')
        _set_fields(self, dict(sorted({"player": player, "winner": winner, **fields}.items())))
        set_game(self, None)
        hash(self)

    def replace(self, **changes: Any) -> State:
        """A copy with some fields changed."""
        old = self.__dict__
        fields = old | changes
        if len(fields) > len(old):
            raise BoardkitError(self._lacks(min(fields.keys() - old.keys())))
        state = _new(State)
        _set_fields(state, fields)
        set_game(state, self._game)
        return state

    def remember(self, **memory: Any) -> State:
        """A copy with new fields, for a variant's own memory. Add them in `start`."""
        state = State(**self.__dict__ | memory)
        set_game(state, self._game)
        return state

    def _lacks(self, name: str) -> str:
        return (
            f'This state has no field "{name}". It has {listing(self.__dict__, "and")}. '
            f"To add one, use state.remember({name}=...) in start()."
        )

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise BoardkitError(
            f"A state never changes. Make a new one: state = state.replace({name}=...)"
        )

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        try:
            return hash(tuple(self.__dict__.values()))
        except TypeError:
            name = next(name for name, value in self.__dict__.items() if _can_change(value))
            raise BoardkitError(
                f'The state\'s field "{name}" holds a list, set or dict, which could change in '
                "place. Use a tuple or a frozenset."
            ) from None

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.__dict__,)

    def __repr__(self) -> str:
        return f"State({', '.join(f'{name}={value!r}' for name, value in self.__dict__.items())})"

    if TYPE_CHECKING:  # each game has fields of its own

        def __getattr__(self, name: str) -> Any: ...


_new = object.__new__
_set_fields = vars(State)["__dict__"].__set__
set_game = vars(State)["_game"].__set__


def _restore(fields: dict[str, Any]) -> State:
    return State(**fields)


def _can_change(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return True
    return False


@dataclass(frozen=True, kw_only=True, slots=True, repr=False)
class Move:
    """One piece going from one space to another, or an action that has only a `name`.

    `source` is None for a piece that comes from off the board. `path` is every space on the
    way, both ends included, and `rule` names the edges that it follows. `str(move)` is its text.

    >>> str(Move(piece="o", source="a9", target="b7")), str(Move(name="hold"))
    ('a9-b7', 'hold')
    """

    piece: str | None = None
    source: Space = None
    target: Space = None
    die: int | None = None
    rule: str | None = None
    path: Walk = ()
    name: str | None = None

    def __post_init__(self) -> None:
        ends = (space for space in (self.source, self.target) if space is not None)
        object.__setattr__(self, "path", tuple(self.path or ends))

    def __str__(self) -> str:
        if self.name is not None:
            return str(self.name)
        if self.source is None:
            return f"{self.piece or ''}@{self.target}".removeprefix("@")
        if self.die is None:
            return f"{self.source}-{self.target}"
        how = f"{self.rule or 'die'} {self.die}"
        return f"{self.piece or ''} {self.source}-{self.target} ({how})".lstrip()

    def __repr__(self) -> str:
        return f"<Move {self}>"


PASS = Move(name="pass")


def put_at(items: tuple[Any, ...], index: int, value: Any) -> tuple[Any, ...]:
    """A copy of a tuple with one item changed, such as one seat's score.

    >>> put_at((0, 0, 0), 1, 20)
    (0, 20, 0)
    """
    changed = list(items)
    changed[index] = value
    return tuple(changed)


def dice(count: int = 1, sides: int = 6) -> dict[tuple[int, ...], float]:
    """The chance of each roll of some dice, with the smaller numbers first.

    >>> dice(2, sides=2)
    {(1, 1): 0.25, (1, 2): 0.5, (2, 2): 0.25}
    """
    count, sides = whole(count, "The number of dice", 1, 6), whole(sides, "sides", 1, 100)
    throws = whole(sides**count, "The number of different throws", most=1_000_000)
    ways = Counter(tuple(sorted(roll)) for roll in product(range(1, sides + 1), repeat=count))
    return {roll: number / throws for roll, number in ways.items()}
