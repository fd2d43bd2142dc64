"""A match as JSON, and back. docs/formats.md describes the file."""

from __future__ import annotations

import json
import math
import numbers
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

import networkx as nx

from ..alf import Alf
from ..alphaomega import AlphaOmega
from ..board import MAX_SPACES, Board, order
from ..engine.history import History
from ..engine.layout import positions
from ..errors import BoardkitError, SaveError, brief, explain
from ..game import Game, require_game
from ..state import Move, State, Step
from .files import decode

FORMAT, VERSION = "boardkit match", 1
MAX_BYTES = 10_000_000
MAX_STEPS = 100_000
MAX_EDGES = 50_000
MAX_DEPTH = 20
# The games that a saved file may name. Any other game has to be passed in.
BUILT_IN = {"Alf": Alf, "AlphaOmega": AlphaOmega}


class Match(Protocol):
    """What is saved of a match."""

    history: History

    @property
    def seed(self) -> int: ...
    @property
    def names(self) -> tuple[str, ...]: ...
    def play(self, step: Step) -> None: ...


Loaded = TypeVar("Loaded", bound=Match)


def _pack(value: Any, depth: int = 0) -> Any:
    """A value as JSON. A tuple is an array; the other containers carry their kind."""
    if depth > MAX_DEPTH:
        raise SaveError(f"A value is nested over {MAX_DEPTH} deep, and cannot be saved.")
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else {"float": str(float(value))}
    if hasattr(value, "tolist"):  # numpy's arrays and truth values
        plain = value.tolist()
        return _pack(tuple(plain) if isinstance(plain, list) else plain, depth + 1)
    if isinstance(value, tuple):
        return [_pack(item, depth + 1) for item in value]
    if isinstance(value, list | dict):
        kind, items = ("list", value) if isinstance(value, list) else ("dict", value.items())
        return {kind: _pack(tuple(items), depth + 1)}
    if isinstance(value, set | frozenset):
        kind = "set" if isinstance(value, set) else "frozenset"
        return {kind: _pack(tuple(sorted(value, key=order)), depth + 1)}
    raise SaveError(
        f"{brief(value)} cannot be saved. Keep only numbers, text, tuples, lists, sets and dicts "
        "on the board and in the game's options."
    )


def _unpack(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, list):
        return tuple(_unpack(item, depth + 1) for item in value)
    if isinstance(value, dict):
        ((kind, items),) = value.items()
        make: Any = {"list": list, "set": set, "frozenset": frozenset, "dict": dict, "float": float}
        return make[kind](_unpack(items, depth + 1))
    return value


def _pack_all(facts: dict[str, Any]) -> dict[str, Any]:
    if not all(isinstance(name, str) for name in facts):
        raise SaveError(f"An attribute's name must be text to be saved: see {brief(facts)}.")
    return {name: _pack(value) for name, value in facts.items()}


def _unpack_all(facts: dict[str, Any]) -> dict[str, Any]:
    return {name: _unpack(value) for name, value in facts.items()}


def _position(state: State) -> dict[str, Any]:
    """A position as it is written down. It is only ever compared, never read back."""

    def written(value: Any) -> Any:
        try:
            return _pack(value)
        except SaveError:
            return str(value) if isinstance(value, Move) else type(value).__name__

    return {name: written(value) for name, value in vars(state).items()}


def _name(game: Game) -> tuple[str, bool]:
    return type(game).__name__, type(game) in BUILT_IN.values()


def dumps(match: Match) -> str:
    game, board, moments = match.history.game, match.history.game.board, match.history.moments
    if len(moments) - 1 > MAX_STEPS:
        raise SaveError(f"A saved match can hold {MAX_STEPS:,} steps, and this one has more.")
    steps: list[list[Any]] = []
    for moment in moments[1:]:
        text = str(moment.step)
        if isinstance(moment.step, Move):
            legal = game.moves(moments[moment.parent].state)
            twins = [move for move in legal if str(move) == text]
            which = [twins.index(moment.step)] if twins[1:] and moment.step in twins else []
            steps.append([moment.parent, text, *which])
        else:
            steps.append([moment.parent, text])
    name, built_in = _name(game)
    parts = {
        "format": FORMAT,
        "version": VERSION,
        "game": name,
        "built_in": built_in,
        "options": _pack_all(
            {option: getattr(game, option) for option in ("players", *game.options)}
        ),
        "names": match.names,
        "seed": match.seed,
        "now": match.history.now,
        "line": match.history.line()[-1],
        "steps": steps,
        "positions": [
            [n, _position(moments[n].state)]
            for n in sorted({*match.history.ends(), match.history.now})
        ],
        "board": None if board is None else _pack_all(board.graph),
        "spaces": [[_pack(s), _pack_all(board.nodes[s])] for s in board or ()],
        "edges": [[*_pack(e), _pack_all(board.edges[e])] for e in (board.edges if board else ())],
    }
    if len(parts["spaces"]) > MAX_SPACES or len(parts["edges"]) > MAX_EDGES:  # type: ignore[arg-type]
        raise SaveError(f"A saved board can have {MAX_SPACES:,} spaces and {MAX_EDGES:,} edges.")

    def lines(value: Any) -> str:  # one step, space or edge to a line
        if not isinstance(value, list) or not value:
            return json.dumps(value, ensure_ascii=False)
        return "[\n  " + ",\n  ".join(json.dumps(row, ensure_ascii=False) for row in value) + "\n ]"

    text = "{\n" + ",\n".join(f' "{key}": {lines(value)}' for key, value in parts.items()) + "\n}\n"
    # Half the limit, so that it still opens once an editor has saved it as UTF-16.
    if len(text.encode(errors="backslashreplace")) > MAX_BYTES * 0.45:
        raise SaveError(
            f"This match is too large to save: the limit is {MAX_BYTES * 0.45 / 1e6} MB."
        )
    try:
        loads(type(match), text.encode(errors="backslashreplace"), game)
    except SaveError as error:
        raise SaveError(
            f"This match would not open again, so nothing was written. If match.game was changed "
            f"during play, change it back. Opening it said: {error}"
        ) from None
    return text


def loads(
    kind: Callable[..., Loaded], data: bytes, game: Game | None, variant: Game | None = None
) -> Loaded:
    """Play a file's steps on `game`. If the file needs one and there is none, try `variant`."""
    if game is not None:
        require_game(game)
    if len(data) > MAX_BYTES:
        raise SaveError(f"That file is too large: the limit is {MAX_BYTES / 1e6:g} MB.")
    try:
        saved = json.loads(decode(data))
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise SaveError("That file is not a saved boardkit game. Choose another.")
        if _part(saved, "version", int) != VERSION:
            raise SaveError(
                f"That game was saved in format {brief(saved['version'])}, and this boardkit reads "
                f"format {VERSION}. Install a newer boardkit to open it."
            )
        if (
            game is None
            and saved.get("game") == type(variant).__name__
            and not saved.get("built_in")
        ):
            game = variant
        match = kind(
            _game(saved, game), _part(saved, "seed", int), names=_part(saved, "names", list)
        )
        _replay(match, saved)
    except json.JSONDecodeError as error:
        raise SaveError(
            f"That file is cut off, damaged or not a saved game: reading stopped at line "
            f"{error.lineno}. Download or save the game again."
        ) from None
    except RecursionError:
        raise SaveError("That file is nested too deeply to be a saved game.") from None
    except SaveError:
        raise
    except BoardkitError as error:
        raise SaveError(f"That saved game cannot be opened. {error}") from None
    except Exception as error:  # whatever a damaged file trips over, in our code or a variant's
        raise SaveError(
            f"That saved game is damaged, or belongs to another game. Try an earlier copy.\n"
            f"{explain(error)}"
        ) from error
    return match


def _part(saved: dict[str, Any], key: str, kind: type, most: int = MAX_STEPS + 1) -> Any:
    value = saved.get(key)
    if type(value) is not kind:
        raise SaveError(f'That saved game is damaged: "{key}" is missing or of the wrong kind.')
    if isinstance(value, list) and len(value) > most:
        raise SaveError(f'That saved game is too large: it has over {most:,} "{key}".')
    return value


def _board(saved: dict[str, Any]) -> Board | None:
    if saved["board"] is None:
        return None
    board = nx.MultiDiGraph()
    board.graph.update(_unpack_all(_part(saved, "board", dict)))
    spaces, edges = _part(saved, "spaces", list, MAX_SPACES), _part(saved, "edges", list, MAX_EDGES)
    board.add_nodes_from((_unpack(space), _unpack_all(facts)) for space, facts in spaces)
    board.add_edges_from((_unpack(a), _unpack(b), rule, _unpack_all(f)) for a, b, rule, f in edges)
    if len(board) != len(spaces):
        raise SaveError("That saved game is damaged: its spaces and its edges do not agree.")
    if any(at is not None for _, at in board.nodes(data="pos")):
        positions(board)  # refuses a place that could not be drawn
    return board


def _game(saved: dict[str, Any], game: Game | None) -> Game:
    name = _part(saved, "game", str)
    if game is None:
        if not _part(saved, "built_in", bool) or name not in BUILT_IN:
            raise SaveError(
                f"That match was played with {brief(name)}, whose code is not in the file. Run the "
                "cell that defines it, then pass it in: bk.Match.load(path, game=your_game), "
                "or open the file from a Table of that game."
            )
        game = BUILT_IN[name]()
    game = game.copy()
    game.board = _board(saved)
    return game.copy(**_unpack_all(_part(saved, "options", dict)))


def _replay(match: Match, saved: dict[str, Any]) -> None:
    def moment(number: Any) -> int:
        if type(number) is not int or not 0 <= number < len(match.history.moments):
            raise SaveError(f"That saved game is damaged: it has no step {brief(number)}.")
        return number

    advice = f"Was it saved with other rules? It says that its game is {brief(saved['game'])}."
    for number, (parent, text, *which) in enumerate(_part(saved, "steps", list, MAX_STEPS), 1):
        match.history.show(moment(parent))
        step = text
        if which:
            step = [
                move
                for move in match.history.game.moves(match.history.here.state)
                if str(move) == text
            ][which[0]]
        try:
            match.play(step)
        except BoardkitError as error:
            raise SaveError(
                f"Step {number} of that game cannot be played. {error} {advice}"
            ) from None
        if match.history.now != number:
            raise SaveError(f"That saved game is damaged: step {number} is there twice.")
    expected = {moment(number): fields for number, fields in _part(saved, "positions", list)}
    if not {*match.history.ends(), moment(saved["now"])} <= expected.keys():
        raise SaveError("That saved game is damaged: a line of play has no position to check.")
    for number, fields in expected.items():
        position = _position(match.history.moments[number].state)
        if not fields or any(position.get(name, ...) != value for name, value in fields.items()):
            raise SaveError(f"The steps do not lead to the position that was saved. {advice}")
    match.history.visit(moment(saved["line"]))
    match.history.visit(saved["now"])
