"""What the Table and the Explorer share: a live board with controls round it.

Python writes all the markup. static/panel.js only shows it, and reports what was clicked.
"""

from __future__ import annotations

import base64
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from typing import Any

import anywidget
import traitlets

from ...board import Space
from ...engine.guard import Endless, Printed, budget
from ...errors import BoardkitError, IllegalMove, explain, is_library
from ...game import Game
from ..svg.canvas import Canvas
from ..svg.markup import Markup, safe, static, style, tag
from ..svg.picture import Picture

PATIENCE = 20  # seconds that a learner's rule or bot may take


def button(
    label: object, action: str, value: object = None, *, on: bool = True, **more: object
) -> Markup:
    """A button that is off is only marked so: it keeps the focus, and loses no fast click."""
    off = None if on else "true"
    return tag(
        "button", label, type="button", data_action=action, value=value, aria_disabled=off, **more
    )


def menu(
    label: str,
    action: str,
    choices: Iterable[tuple[object, object]],
    chosen: object,
    **more: object,
) -> Markup:
    options = [
        tag("option", words, value=value, selected=value == chosen) for value, words in choices
    ]
    return tag("select", options, data_action=action, aria_label=label, **more)


def slider(label: str, action: str, value: int, most: int, least: int = 0) -> Markup:
    return tag(
        "input",
        type="range",
        min=least,
        max=most,
        value=value,
        data_action=action,
        aria_label=label,
    )


def patience(game: Game) -> AbstractContextManager[None]:
    """Stop an endless loop in a learner's rules. Watching slows Python, so ours go unwatched."""
    codes = (
        getattr(item, "__code__", None)
        for kind in type(game).__mro__
        for item in vars(kind).values()
    )
    theirs = any(code and not is_library(code.co_filename) for code in codes)
    return budget(seconds=PATIENCE) if theirs else nullcontext()


class Panel(anywidget.AnyWidget):
    _esm = str(static("panel.js"))
    _css = str(style("board.css", "panel.css"))
    _ground = traitlets.Dict().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._message = ""
        self._failed = False
        self._printed = Printed()
        self.on_msg(self._receive)

    @property
    def message(self) -> str:
        """What it says under the board: a refusal, an error, or nothing."""
        return self._message

    def _lay_out(self, game: Game) -> None:
        self._canvas = canvas = Canvas(game)
        _, _, wide, high = canvas.box
        self._ground = {
            "markup": str(canvas.ground(live=True)) if canvas.at else "",
            "box": canvas.view_box,
            "shape": wide / high,
            "widest": round(wide * 1.6),
            "id": self.model_id,
            "label": f"{game.title}. Arrow keys move, Enter clicks, N finds the next lit space.",
        }

    def _refresh(self) -> None:
        raise NotImplementedError

    def _still(self) -> Picture:
        raise NotImplementedError

    def _publish(
        self,
        regions: Mapping[str, object],
        spoken: Mapping[Space, str],
        lit: Iterable[Space],
        **more: object,
    ) -> None:
        numbers = {space: number for number, space in enumerate(self._canvas.spaces)}
        printed = str(self._printed)
        message = [
            self._message and tag("p", self._message, css="error" if self._failed else "note"),
            printed and tag("code", printed),
        ]
        self._view = {
            "regions": {
                name: str(safe(part)) for name, part in {**regions, "message": message}.items()
            },
            "spoken": {
                str(numbers[s]): said.encode(errors="replace").decode()
                for s, said in spoken.items()
                if s in numbers
            },
            "lit": sorted({numbers[space] for space in lit if space in numbers}),
            **more,
        }

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Put any error under the board. In a callback it would go to a log that nobody reads."""
        try:
            yield
        except (Exception, Endless, KeyboardInterrupt, SystemExit) as error:
            self._failed = not isinstance(error, IllegalMove)
            self._message = explain(error) if self._failed else str(error)
            if isinstance(error, BoardkitError):  # its message is a sentence already
                self._message = self._message.removeprefix(f"{type(error).__name__}: ")

    def _receive(self, _: object, event: dict[str, Any], buffers: list[Any]) -> None:
        handler = getattr(self, f"_on_{event.get('action')}", None)
        if handler:
            self._handle(lambda: handler({**event, "data": bytes(buffers[0]) if buffers else b""}))

    def _handle(self, action: Callable[[], None]) -> None:
        self._printed = Printed()  # in a callback, a print() too would go to that log
        with self.hold_sync(), redirect_stdout(self._printed):
            self._message, self._failed = "", False
            with self._reporting():
                action()
            self._refresh()

    def _space(self, event: dict[str, Any]) -> Space:
        return self._canvas.spaces[int(event["value"])]

    def _repr_mimebundle_(self, **keywords: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**keywords) or ({}, {})
        return {**data, "image/svg+xml": self._still().svg}, metadata

    def _ipython_display_(self) -> None:
        """Show the widget, then a still picture that the widget hides once it is alive.

        A reopened notebook, or an editor with no widgets, is left with the picture.
        """
        from IPython.display import display

        data, metadata = super()._repr_mimebundle_() or ({}, {})
        still = self._still()
        source = "data:image/svg+xml;base64," + base64.b64encode(still.svg.encode()).decode()
        advice = "This is a still picture. Run the cell to bring it to life."
        picture = tag(
            "div",
            tag("img", src=source, alt=repr(still).partition("\n")[0]),
            tag("p", advice),
            css=f"still-{self.model_id}",
        )
        display(data, metadata=metadata, raw=True)
        display({"text/html": str(picture), "text/plain": repr(still)}, raw=True)

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} of {self._canvas.game!r}>"
            if hasattr(self, "_canvas")
            else "<Panel>"
        )
