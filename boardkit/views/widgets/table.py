"""The Table: click to play, step back, try another line."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...analysis.bots import Bot
from ...analysis.coach import Coach
from ...analysis.explore import Option, options
from ...analysis.solver.solution import Solution
from ...board import Space, require_space
from ...engine import referee
from ...errors import BoardkitError, IllegalMove, whole
from ...formats import saving
from ...game import Game
from ...match import Match
from ...scene import Piece
from ...state import Move, Step
from ..svg.markup import Markup, tag
from ..svg.picture import Picture, draw
from . import table_parts as parts
from .overlays import HELP, Help, Overlay, review_chart
from .panel import Panel, button, menu, patience
from .seats import Seats

Event = dict[str, Any]
Picked = tuple[Space, str | None] | None  # a space, or None and the kind of a piece in hand
BOT_PAUSE = 650  # milliseconds, so that a bot's steps can be followed
MAX_BOT_STEPS = 3000


class Table(Panel):
    """A game to play by clicking. `bots` gives some seats to bots: `{1: bk.bots.greedy}`.

    `overlay` is "reach", "danger", "coach" or "reasons". A `solution` saves the coach time.
    Every click can be typed too, and then the bots answer at once:

    >>> import boardkit as bk
    >>> table = Table(bk.AlphaOmega(), bots={1: bk.bots.random})
    >>> len(table.play("a9-b7").steps)
    2
    """

    _match: Match

    def __init__(
        self,
        game_or_match: Game | Match,
        bots: Mapping[int, Bot] | None = None,
        *,
        seed: int | None = None,
        names: Sequence[str] | None = None,
        overlay: str | None = None,
        solution: Solution | None = None,
    ) -> None:
        match = game_or_match
        if not isinstance(match, Match):
            match = Match(match, seed, names=names)
        elif seed is not None or names is not None:
            raise BoardkitError("A match has its seed and names already. Give them to bk.Match.")
        self._seats = Seats(bots, match.game.players)
        self._help = Help(overlay)
        coach = None if solution is None else Coach(match.game, solution)
        super().__init__()
        self._previous: Match | None = None
        self._busy, self._ticks = False, 0
        self._sit_at(match)
        self._help.coach = coach
        self._refresh()

    @property
    def match(self) -> Match:
        """The match on the table now."""
        return self._match

    def roll(self) -> Match:
        """Roll the dice."""
        return self._typed(self._match.roll)

    def play(self, step: Step) -> Match:
        """Play a move, a move's text or a roll."""
        return self._typed(lambda: self._match.play(step))

    def click(self, space: Space) -> Match:
        """Do what a click on this space does. A refusal goes to `message`."""
        require_space(self._match.game.board or (), space)
        self._handle(lambda: self._click(space))
        return self._match if self._message else self._typed(lambda: None)

    def _typed(self, action: Callable[[], object]) -> Match:
        self._busy = True
        try:
            action()
            for _ in range(MAX_BOT_STEPS):
                if not self._bot_is_due():
                    break
                self._seats.bot_step(self._match)
        finally:
            self._busy = False
            self._handle(lambda: None)
        return self._match

    def _sit_at(self, match: Match) -> None:
        self._lay_out(match.game)
        if hasattr(self, "_match"):
            self._previous = self._match
            self._match.history.unwatch(self._match_changed)
        self._match, self._shown, self._help.coach = match, match.history.now, None
        self._forget()
        match.history.watch(self._match_changed)

    def _forget(self) -> None:
        self._picked: Picked = None
        self._asking: list[Move] = []
        self._review: Markup | None = None

    def _match_changed(self) -> None:
        self._forget()
        if not self._busy:
            self._handle(lambda: None)

    def _handle(self, action: Callable[[], None]) -> None:
        self._busy = True
        try:
            super()._handle(action)
        finally:
            self._busy = False

    # Clicks.

    def _on_space(self, event: Event) -> None:
        self._click(self._space(event))

    def _click(self, space: Space) -> None:
        game, state = self._match.game, self._match.state
        self._require_person()
        with patience(game):
            if game.is_over(state):
                raise IllegalMove("The game is over. Go back a step, or start a new game.")
            if game.chances(state):
                raise IllegalMove("The dice come first. Press Roll.")
            moves, self._asking = game.moves(state), []
            picked = self._selection(moves)
            ways = [move for move in _of(picked, moves) if move.target == space]
            if len(ways) == 1:
                self._match.play(ways[0])
            elif ways:
                self._asking = ways
                self._message = f"There is more than one way to {space}. Choose one."
            elif any(move.source == space for move in moves):
                self._picked = None if self._picked == (space, None) else (space, None)
            elif picked:
                kind = _of(picked, moves)[0].piece
                raise IllegalMove(
                    game.why_not(state, Move(piece=kind, source=picked[0], target=space))
                )
            else:
                raise IllegalMove(referee.why_not_from(game, state, space))

    def _selection(self, moves: list[Move]) -> Picked:
        """What the player has picked up. If only one piece can move, it picks itself."""
        sources = {
            (m.source, m.piece if m.source is None else None) for m in moves if m.target is not None
        }
        return self._picked or (sources.pop() if len(sources) == 1 else None)

    def _require_person(self) -> None:
        if self._bot_is_due():
            name = self._match.names[self._match.state.player]
            raise IllegalMove(
                f"A bot is playing for {name}. To take over, set that seat to “person”."
            )

    def _on_hand(self, event: Event) -> None:
        seat, kind = event["value"].split(" ", 1)
        self._require_person()
        if int(seat) != self._match.state.player:
            raise IllegalMove("A taken piece can be put back only in its owner's turn.")
        if not _of((None, kind), self._match.game.moves(self._match.state)):
            raise IllegalMove("That piece cannot be put back now: there is nowhere that it may go.")
        self._picked = None if self._picked == (None, kind) else (None, kind)

    def _on_cancel(self, event: Event) -> None:
        self._picked, self._asking = None, []

    def _on_roll(self, event: Event) -> None:
        self._require_person()
        with patience(self._match.game):
            self._match.roll()

    def _on_move(self, event: Event) -> None:
        self._require_person()
        with patience(self._match.game):
            self._match.play(event["value"])

    def _on_type(self, event: Event) -> None:
        self._on_move({"value": event["fields"]["text"]})

    def _on_undo(self, event: Event) -> None:
        self._match.undo()

    def _on_redo(self, event: Event) -> None:
        self._match.redo()

    def _on_goto(self, event: Event) -> None:
        self._match.goto(min(int(event["value"]), len(self._match.history.line()) - 1))

    def _on_line(self, event: Event) -> None:
        self._match.switch(int(event["value"]))

    def _on_seat(self, event: Event) -> None:
        self._seats.taken[int(event["seat"])] = event["value"]

    def _on_help(self, event: Event) -> None:
        self._help.kind = event["value"]

    def _on_review(self, event: Event) -> None:
        game = self._match.game
        review = self._help.coaching(game).review(
            self._match, self._seats.first_person(game.players)
        )
        self._review = review_chart(review)

    def _on_new(self, event: Event) -> None:
        game, fields = self._match.game, dict(event["fields"])
        names = [name for name in fields.pop("_names", "").split(",") if name.strip()]
        for option, typed in fields.items():
            if isinstance(getattr(game, option), int):
                fields[option] = whole(
                    int(typed) if re.fullmatch(r"\s*\d{1,9}\s*", typed) else typed, option
                )
        game = game.copy(**fields)
        coach = self._help.coach if repr(game) == repr(self._match.game) else None
        names = [*(names or self._match.names), *[""] * game.players]
        self._sit_at(Match(game, names=names[: game.players]))
        self._help.coach = coach

    def _on_previous(self, event: Event) -> None:
        self._sit_at(self._previous or self._match)

    def _on_download(self, event: Event) -> None:
        name = re.sub(r"\W+", "-", type(self._match.game).__name__.lower())
        text = saving.dumps(self._match).encode(errors="backslashreplace").decode()
        self.send(
            {"sender": event["sender"], "name": f"{name}-{self._match.seed}.json", "text": text}
        )

    def _on_upload(self, event: Event) -> None:
        self._sit_at(saving.loads(Match, event["data"], None, variant=self._match.game))

    # Bots.

    def _bot_is_due(self) -> bool:
        return self._seats.bot_is_due(self._match)

    def _on_tick(self, event: Event) -> None:
        if self._bot_is_due():
            with patience(self._match.game):
                self._seats.bot_step(self._match)

    def _receive(self, widget: object, event: Event, buffers: list[Any]) -> None:
        # A tick that was already on its way when something else happened is dropped.
        if event.get("action") != "tick" or event.get("value") in ("", self._ticks):
            super()._receive(widget, event, buffers)

    # What is shown.

    def _refresh(self) -> None:
        match, bot = self._match, self._bot_is_due()
        game, state = match.game, match.state
        # Each part is tried by itself: a fault in a learner's rule must not blank the rest.
        offered: list[Option] = []
        pieces: list[Piece] = []
        with self._reporting(), patience(game):
            pieces = list(game.pieces(state))
            offered = options(game, state)
        moves = [option.move for option in offered]
        picked = None if bot else self._selection(moves)
        own = _of(picked, moves)
        overlay = Overlay()
        if offered or not self._failed:
            with self._reporting():
                movers = {(move.piece, move.source) for move in own if move.source is not None}
                held = (p for p in pieces if (p.kind, p.space) in movers)
                piece = next((p for p in held if p.seat in (None, state.player)), None)
                overlay = self._help.overlay(match, piece, self._seats.adviser(state.player))
        lit = [o for o in offered if o.move in own or (overlay.values and not picked)]
        ready = [] if bot else [move.source for move in moves if move.source is not None]
        scene = parts.Scene(pieces, lit, ready, picked[0] if picked else None, overlay)
        browsing = match.history.here.onward is not None
        waits = browsing or self._failed

        regions: dict[str, object] = {"top": tag("b", game.title), "side": None, "marks": None}
        with self._reporting(), patience(game):
            regions["marks"] = parts.marks(self._canvas, match, scene, self._shown)
            can_roll = not bot and not game.is_over(state) and bool(game.chances(state))
            regions["top"] = parts.top(match, self._prompt(browsing), can_roll)
            regions["side"] = self._side(picked, overlay, moves)
        regions["under"] = self._under([] if bot else offered, overlay, bot and waits)
        self._shown, self._ticks = match.history.now, self._ticks + 1
        self._publish(
            regions,
            parts.spoken(match, scene),
            [*ready, *(option.move.target for option in lit)],
            tick={"token": self._ticks, "wait": BOT_PAUSE} if bot and not waits else None,
        )

    def _under(self, offered: list[Option], overlay: Overlay, bot_waits: bool) -> list[object]:
        match, spaces = self._match, self._canvas.at
        buttons = [o for o in offered if o.move.target not in spaces or o.move in self._asking]
        to_review = match.game.is_over(match.state) and not self._review
        actions = [
            *parts.choices(buttons, overlay.values),
            bot_waits and button("Let the bot play", "tick", "", css="go"),
            to_review and button("Review this game", "review", css="go"),
        ]
        return [
            tag("div", actions, css="wrap", hidden=not any(actions)),
            parts.timeline(match),
            parts.side_lines(match),
            self._review,
        ]

    def _prompt(self, browsing: bool) -> str:
        game, state = self._match.game, self._match.state
        if game.is_over(state):
            return "Review the game, step back, or start a new one."
        if self._bot_is_due():
            return "The bot waits while you look back." if browsing else "The bot is playing…"
        return game.prompt(state)

    def _side(self, picked: Picked, overlay: Overlay, moves: list[Move]) -> list[object]:
        match, seats, in_hand = self._match, self._seats, picked[1] if picked else None
        players = [
            parts.player(match, seat, seats.known, seats.taken.get(seat, ""), in_hand)
            for seat in range(match.game.players)
        ]
        return [
            tag("div", players, css="form"),
            menu("Help on the board", "help", HELP.items(), self._help.kind),
            tag("p", overlay.words, css="small", hidden=not overlay.words),
            parts.log(match),
            parts.forms(match, str(moves[0]) if moves else "", self._previous is not None),
        ]

    def _still(self) -> Picture:
        return draw(self._match)


def _of(picked: Picked, moves: list[Move]) -> list[Move]:
    """The moves of whatever has been picked up."""
    if picked is None:
        return []
    source, kind = picked
    return [
        m for m in moves if m.source == source and m.target is not None and kind in (None, m.piece)
    ]
