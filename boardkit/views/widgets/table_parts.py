"""The parts of the Table, as markup: the marks on the board, and all that stands round it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...analysis.explore import Option
from ...board import Space
from ...engine.story import faces, headline, owned_name, piece_name
from ...errors import plural
from ...formats.saving import MAX_BYTES
from ...match import Match
from ...scene import Chip, Piece, shifts
from ...state import Move
from ..svg.canvas import Canvas
from ..svg.markup import Markup, safe, shorten, tag
from ..svg.shapes import die, icon, token
from ..text import chips_of
from .overlays import Overlay
from .panel import button, menu, slider

LOG_TURNS = 30
MAX_LINES = 100


class Scene(NamedTuple):
    """The moves that are `lit`, the spaces whose pieces are `ready`, and the `chosen` one."""

    pieces: list[Piece]
    lit: list[Option]
    ready: list[Space]
    chosen: Space
    overlay: Overlay


def marks(canvas: Canvas, match: Match, scene: Scene, shown: int) -> list[object]:
    """All that is drawn over the ground. After one step on from `shown`, the pieces glide."""
    pieces, lit, ready, chosen, overlay = scene
    moment = match.history.here
    came_from: dict[Piece, Space] = {}
    if moment.parent == shown:
        for old, to in shifts(match.game.pieces(match.history.moments[shown].state), pieces):
            twins = (p for p in pieces if (p.kind, p.seat, p.space) == (old.kind, old.seat, to))
            came_from |= dict.fromkeys(twins, old.space)
    last = [moment.step] if isinstance(moment.step, Move) else []
    return [
        canvas.shades(overlay.tints, overlay.css),
        canvas.arrows([] if lit else last, "last"),
        canvas.frames([move.target for move in last], "latest"),
        canvas.frames(set(ready) - {chosen}, "ready"),
        canvas.frames([chosen], "chosen"),
        canvas.arrows([option.move for option in lit], "option"),
        canvas.targets(lit, overlay.values, canvas.pieces(pieces, came_from)),
        canvas.labels(overlay.labels),
    ]


def top(match: Match, prompt: str, can_roll: bool) -> list[object]:
    game, state = match.game, match.state
    seat = game.winner(state) if game.is_over(state) else state.player
    badge = tag("span", seat is not None and icon(token(Piece("", seat, None))))
    words = tag(
        "div",
        tag("b", headline(game, state, match.names)),
        tag("span", prompt),
        css="turn",
        role="status",
    )
    uses_dice = can_roll or match.history.here.rolls > 0
    roll = button(
        "Roll", "roll", on=can_roll, css="go", hidden=not uses_dice, aria_keyshortcuts="R"
    )
    return [badge, words, tag("div", _dice(match), css="dice"), roll]


def _dice(match: Match) -> list[Markup]:
    """The latest roll. A die that has been used is faded and struck through."""
    moment = match.history.here
    if not moment.rolls:
        return []
    fresh = not isinstance(moment.step, Move)
    while isinstance(moment.step, Move):
        moment = match.history.moments[moment.parent]
    left: Counter[object] = Counter(match.game.dice_left(match.state))
    shown = []
    for face in faces(moment.step):
        if fresh or left[face] > 0:
            left[face] -= 1
            shown.append(icon(die(face), f"die {face}"))
        else:
            struck = safe([die(face), tag("path", d="M-23 23 23-23", css="strike")])
            shown.append(icon(struck, f"die {face}, spent", "spent"))
    return shown


def _chip(chip: Chip) -> Markup:
    sign = {"reached": " ✓", "pending": " …"}.get(chip.status, "")
    spoken = (
        {}
        if chip.status == "plain"
        else {"role": "img", "aria_label": f"{chip.text} {chip.status}", "title": chip.status}
    )
    return tag("span", str(chip.text), sign, css=f"chip {chip.status}", **spoken)


def player(
    match: Match, seat: int, bots: Iterable[str], chosen: str, in_hand: str | None
) -> Markup:
    game, state, name = match.game, match.state, match.names[seat]
    acting = seat == state.player and not game.is_over(state)
    taken = [
        button(
            [icon(token(piece)), " put back" if acting else " taken"],
            "hand",
            f"{seat} {piece.kind}",
            on=acting,
            aria_label=f"Put back {name}'s {piece_name(game, piece.kind)}",
            aria_pressed=str(acting and piece.kind == in_hand).lower(),
        )
        for piece in game.pieces(state)
        if piece.seat == seat and piece.space is None
    ]
    choices = [("", "person"), *((bot, f"bot: {shorten(bot, 20)}") for bot in bots)]
    first = [
        icon(token(Piece("", seat, None))),
        tag("b", shorten(name, 40), " ★ wins" * (game.winner(state) == seat)),
        menu(f"Who plays {name}", "seat", choices, chosen, data_seat=seat),
    ]
    rest = tag("div", map(_chip, chips_of(game, state, seat)), taken, css="wrap")
    return tag(
        "div",
        tag("div", first, css="row"),
        rest,
        css=f"player seat{seat % 4}",
        aria_current=acting and "true",
    )


def choices(options: Sequence[Option], values: Mapping[Move, str]) -> list[Markup]:
    """Buttons for moves that no space stands for, or that one click could not tell apart."""
    return [
        button(
            f"{option.move} {values.get(option.move, '')}".strip(),
            "move",
            str(option.move),
            css="go",
        )
        for option in options
    ]


def spoken(match: Match, scene: Scene) -> dict[Space, str]:
    """All that the marks on each space say, in words for a screen reader."""
    pieces, lit, ready, _, overlay = scene
    said: dict[Space, list[str]] = defaultdict(list)
    for piece in pieces:
        said[piece.space] += [owned_name(match.game, piece, match.names), piece.star]
    for space in set(ready):
        said[space].append("can move")
    for option in lit:
        move = option.move
        hits = [f"hits {owned_name(match.game, piece, match.names)}" for piece in option.hits]
        die_used = "" if move.die is None else f" with the {move.die}"
        said[move.target] += [f"move here{die_used}", *hits, overlay.values.get(move, "")]
    for space, label in overlay.labels.items():
        said[space].append(f"marked {label}")
    return {space: ", ".join(filter(None, words)) for space, words in said.items()}


def timeline(match: Match) -> Markup:
    now, last = match.history.here.depth, len(match.history.line()) - 1
    return tag(
        "div",
        button(
            ["◂", tag("span", " Back", css="wide")],
            "undo",
            on=now > 0,
            aria_label="Step back",
            aria_keyshortcuts="Z",
        ),
        slider("Timeline", "goto", now, last),
        tag("span", f"{now} / {last}", css="small count"),
        button(
            [tag("span", "Next ", css="wide"), "▸"],
            "redo",
            on=now < last,
            aria_label="Step forward",
            aria_keyshortcuts="Y",
        ),
        css="row",
    )


def side_lines(match: Match) -> Markup:
    """A menu of every line, each named by the step where it leaves the older ones."""
    moments, ends = match.history.moments, match.history.ends()
    current = ends.index(match.history.line()[-1])
    named = []
    for line, end in enumerate(ends):
        if line == current or line >= len(ends) - MAX_LINES:
            fork = end
            while fork and moments[moments[fork].parent].children[0] == fork:
                fork = moments[fork].parent
            where = (
                f"{moments[fork].step} at step {moments[fork].depth}" if fork else "as first played"
            )
            named.append((line, f"Line {line + 1}: {where} ({plural(moments[end].depth, 'step')})"))
    return menu("Side lines", "line", named, current, hidden=len(ends) < 2)


def log(match: Match) -> Markup:
    """The latest turns, newest first."""
    turns = list(match.history.turns(match.names, most=10 * LOG_TURNS).items())[-LOG_TURNS:]
    items = [tag("li", said, value=turn) for turn, said in reversed(turns)]
    return tag("ol", items, css="log", tabindex=0, aria_label="Log of turns", hidden=not items)


def _box(label: str, name: str, value: object = "", **more: object) -> Markup:
    return tag(
        "label",
        label,
        tag("input", type="text", name=name, value=str(value), autocomplete="off", **more),
    )


def forms(match: Match, example: str, can_go_back: bool) -> list[Markup]:
    game = match.game
    counts = [tag("option", n, selected=n == game.players) for n in game.player_counts]
    options = [
        tag("label", "Players ", tag("select", counts, name=name))
        if name == "players"
        else _box(name.capitalize(), name, getattr(game, name))
        for name in game.options
        if type(getattr(game, name)) in (int, str)
    ]
    rolls = list(game.chances(match.state))
    example = " ".join(map(str, faces(rolls[len(rolls) // 2]))) if rolls else example
    typed = tag(
        "input",
        type="text",
        name="text",
        placeholder=example,
        aria_label="A move, or real dice",
        autocomplete="off",
    )
    files = [
        button("Download game", "download"),
        button("Open a saved game", "choose-file"),
        tag(
            "input",
            type="file",
            accept=".json,.txt",
            data_action="upload",
            data_limit=MAX_BYTES,
            hidden=True,
        ),
        button("Back to the previous game", "previous", hidden=not can_go_back),
    ]
    new = [
        *options,
        _box("Names, with commas between", "_names", placeholder="Ada, Ben"),
        tag("button", "Start", css="go"),
    ]
    keys = (
        "Keys: R rolls, Z and Y step back and forward, N finds the next lit space, Enter clicks it."
    )
    return [
        tag("div", files, css="wrap"),
        tag("details", tag("summary", "New game"), tag("form", new, data_action="new", css="form")),
        tag(
            "details",
            tag("summary", "Type a move, or real dice"),
            tag(
                "form", typed, tag("button", "Play"), data_action="type", data_clear=True, css="row"
            ),
            tag("p", f"{keys} The dice's seed is {match.seed}.", css="small"),
        ),
        tag("p", game.board is not None and str(game.board.graph.get("footnote", "")), css="small"),
    ]
