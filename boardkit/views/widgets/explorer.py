"""The Explorer: ask "where can I get to?", change an edge, and see the answer change."""

from __future__ import annotations

from typing import Any

from ...analysis.explore import Layers, edge_layers, move_layers, stop_chances
from ...board import Board, Edge, Space, exits, require_space
from ...engine.story import owned_name
from ...errors import BoardkitError, IllegalMove, brief, listing, plural, whole
from ...game import Game, require_state
from ...scene import Piece, seat_names
from ...state import State
from ..svg.markup import Markup, tag
from ..svg.picture import Picture, as_game, draw
from .overlays import Overlay, by_chance, by_distance, soonest
from .panel import Panel, button, menu, patience, slider

Event = dict[str, Any]
MAX_STEPS = 12
TOOLS = {
    "start": ("Start here", "Click a space to start from there."),
    "route": ("Show a route", "Click a tinted space to see a way there."),
    "edge": ("Switch an edge", "Click the two ends of an edge to switch it on or off."),
}


class Explorer(Panel):
    """Reach under your hand. Switching an edge edits `game.board` itself.

    >>> import boardkit as bk
    >>> explorer = Explorer(bk.AlphaOmega(), start="a9", rule="o", steps=1)
    >>> sorted(explorer.reached)
    ['b7', 'c8']
    """

    def __init__(
        self,
        game: Game | Board,
        state: State | None = None,
        *,
        start: Space = None,
        rule: str | None = None,
        steps: int = 2,
        within: bool = False,
    ) -> None:
        game = as_game(game)
        if not game.board:
            raise BoardkitError(f"{game.title} has no board to explore. Try bk.plot.tree(game).")
        state = require_state(game, state)
        rules = list(dict.fromkeys([*game.board.graph.get("rules", ()), *exits(game.board)])) or [
            "step"
        ]
        if rule is not None and rule not in rules:
            raise BoardkitError(
                f"The board has no rule {brief(rule)}. Use {listing(map(repr, rules))}."
            )
        if start is not None:
            require_space(game.board, start)
        steps = whole(steps, "steps", 0, 100)
        super().__init__()
        self._game, self._state, self._rules = game, state, rules
        self._lay_out(game)
        self._pieces = [piece for piece in game.pieces(state) if piece.space is not None]
        self._piece: Piece | None = None  # if set, it moves by the game's rules, among the others
        self._start = self._canvas.spaces[0] if start is None else start
        self._rule, self._steps = rule or rules[0], steps
        self._count, self._tool = "within" if within else "exactly", "start"
        self._goal = self._first_end = None
        self._edits: dict[Edge, dict[str, Any] | None] = {}  # a removed edge keeps its attributes
        self._reached: set[Space] = set()
        self._refresh()

    @property
    def reached(self) -> set[Space]:
        """The spaces that are tinted now."""
        return set(self._reached)

    def _on_space(self, event: Event) -> None:
        space = self._space(event)
        if self._tool == "route":
            self._goal = space
        elif self._tool == "edge" and self._first_end is None:
            self._first_end = space
        elif self._tool == "edge":
            source, self._first_end = self._first_end, None
            if source != space:
                self._switch((source, space, self._rule))
        else:
            self._start_at(space)

    def _start_at(self, space: Space) -> None:
        if self._piece:
            state = self._game.put(self._state, self._piece, space)
            if state is None:
                raise IllegalMove(f"That piece cannot stand on {space}. Choose another space.")
            kind, seat, self._state = self._piece.kind, self._piece.seat, state
            self._pieces = [piece for piece in self._game.pieces(state) if piece.space is not None]
            self._piece = next(
                p for p in self._pieces if (p.kind, p.seat, p.space) == (kind, seat, space)
            )
        self._start, self._goal = space, None

    def _switch(self, edge: Edge) -> None:
        board, known = self._game.board, edge in self._edits
        facts = self._edits.pop(edge, None)
        if board.has_edge(*edge):
            facts = dict(board.edges[edge])
            board.remove_edge(*edge)
        else:
            board.add_edges_from([(*edge, facts or {})])
        if not known:
            self._edits[edge] = facts
        self._lay_out(self._game)

    def _on_reset(self, event: Event) -> None:
        for edge in list(self._edits):
            self._switch(edge)

    def _on_mover(self, event: Event) -> None:
        kind, number = event["value"].split()
        self._piece = self._pieces[int(number)] if kind == "piece" else None
        if self._piece is None:
            self._rule = self._rules[int(number)]
            self._count = self._count.replace("chance", "exactly")
        else:
            self._start = self._piece.space
            self._rule = self._piece.kind if self._piece.kind in self._rules else self._rule

    def _on_steps(self, event: Event) -> None:
        self._steps = int(event["value"])

    def _on_count(self, event: Event) -> None:
        self._count = event["value"]

    def _on_tool(self, event: Event) -> None:
        self._tool, self._first_end = event["value"], None

    def _on_cancel(self, event: Event) -> None:
        self._goal = self._first_end = None

    def _answer(self) -> tuple[Overlay, list[Space]]:
        """What to tint, and the route to the goal."""
        game, steps = self._game, self._steps
        if self._piece and self._count == "chance":
            chances = stop_chances(game, self._state, self._piece)
            return by_chance("The chance that it can stop on each space in one turn.", chances), []
        if self._piece:
            layers: Layers = move_layers(game, self._state, self._piece, steps)
        else:
            rules = [self._rule] if self._rule in exits(game.board) else []
            layers = edge_layers(game.board, self._start, rules, steps)
        far = soonest(layers)
        if self._count == "exactly":
            far = {space: far[space] for space in layers[-1]}
        unit = plural(steps, "move" if self._piece else f"“{self._rule}” edge")
        words = f"{plural(len(far), 'space')} {self._count.replace('exactly', 'in exactly')} {unit}"
        words += f" from {self._start}. The numbers are the fewest needed."
        route = []
        if self._goal in far:
            route = layers[steps if self._count == "exactly" else far[self._goal]][self._goal]
            self._message = self._message or " → ".join(map(str, route))
        elif self._goal is not None:
            self._message = (
                self._message
                or f"No route of {self._count} {unit} leads to {self._goal}. Try another k."
            )
        return by_distance(words, far, steps), route

    def _refresh(self) -> None:
        canvas, overlay = self._canvas, Overlay()
        route: list[Space] = []
        with self._reporting(), patience(self._game):
            overlay, route = self._answer()
        self._reached = set(overlay.tints)
        source = self._start if self._first_end is None else self._first_end
        ends = () if route else exits(self._game.board).get(self._rule, {}).get(source, ())
        marks = [
            canvas.shades(overlay.tints),
            canvas.frames([source], "chosen"),
            [canvas.route([source, end], "option") for end in ends if not self._piece],
            [
                canvas.route(e[:2], "added" if facts is None else "removed")
                for e, facts in self._edits.items()
            ],
            [canvas.route(ends, "option") for ends in zip(route, route[1:])],
            self._piece and canvas.pieces(self._pieces),
            canvas.labels(overlay.labels),
        ]
        advice = TOOLS[self._tool][1]
        if self._first_end is not None:
            advice = f"A “{self._rule}” edge from {self._first_end}: now click where it ends."
        top = tag(
            "div",
            tag("b", "Where can I get to?"),
            tag("span", overlay.words),
            css="turn",
            role="status",
        )
        spoken = {
            space: f"reached, {overlay.labels.get(space, 'the start')}" for space in overlay.tints
        }
        regions = {"marks": marks, "top": top, "under": tag("p", advice), "side": self._controls()}
        self._publish(regions, spoken, overlay.tints)

    def _controls(self) -> list[Markup]:
        game, names = self._game, seat_names(self._game.players)
        movers = [
            (f"rule {n}", f"“{rule}” edges, on the empty board")
            for n, rule in enumerate(self._rules)
        ]
        movers += [
            (f"piece {n}", f"{owned_name(game, p, names)} on {p.space}")
            for n, p in enumerate(self._pieces)
        ]
        mover = (
            f"piece {self._pieces.index(self._piece)}"
            if self._piece
            else f"rule {self._rules.index(self._rule)}"
        )
        counts = {"exactly": "Exactly", "within": "Within"}
        if self._piece and (game.chances(self._state) or game.dice_left(self._state)):
            counts["chance"] = "Chance"

        def switch(action: str, choices: dict[str, str], chosen: str) -> Markup:
            buttons = (
                button(words, action, key, aria_pressed=str(key == chosen).lower())
                for key, words in choices.items()
            )
            return tag("div", buttons, css="wrap")

        code = [
            f"board.{'add' if facts is None else 'remove'}_edge{edge!r}"
            for edge, facts in self._edits.items()
        ]
        steps = [
            slider("Number of moves", "steps", self._steps, max(MAX_STEPS, self._steps)),
            tag("b", f"k = {self._steps}", css="count"),
        ]
        return [
            tag("b", "What moves"),
            menu("What moves", "mover", movers, mover),
            tag("b", "How far"),
            switch("count", counts, self._count),
            tag("div", steps, css="row", hidden=self._count == "chance"),
            tag("b", "What a click does"),
            switch("tool", {key: words for key, (words, _) in TOOLS.items()}, self._tool),
            tag(
                "div",
                tag("b", "Your edits"),
                tag("code", "\n".join(code)),
                button("Undo them all", "reset"),
                css="form",
                hidden=not code,
            ),
        ]

    def _still(self) -> Picture:
        return draw(self._game, self._state, spaces=self._reached)
