"""Play a learner's variant beside the expected game, and find the earliest difference."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any

from boardkit.engine.story import faces
from boardkit.errors import brief, plural
from boardkit.game import Game, advance
from boardkit.scene import seat_names
from boardkit.state import Move, State, Step
from boardkit.teaching.judging import NotStarted, Wrong, run
from boardkit.views.svg.picture import draw

GAMES, STEPS = 5, 60
# What a player at the table can see. A variant may keep its memory in any way it likes.
VISIBLE = {
    "alfs": "the ALFs are on",
    "ochmonek": "Mrs. Ochmonek is on",
    "passed": "having passed LUCKY is",
    "pieces": "the pieces are on",
    "missing": "the letters still missing are",
    "dice": "the dice left are",
    "winner": "the winning seat is",
    "player": "the seat to play is",
}
Setting = dict[str, Any]
Difference = tuple[State, Step, str]


def _try_all(game: Game, state: State) -> dict[Step, State]:
    """Every next step. All are worked out before one is followed, as a bot would do."""
    steps = [] if game.is_over(state) else list(game.chances(state) or game.moves(state))
    return {step: advance(game, state, step) for step in steps}


def _name(step: Step) -> str:
    if isinstance(step, Move):
        return str(step)
    return f"a roll of {' and '.join(map(str, faces(step)))}"


def _legality(
    model: Game, state: State, wanted: Collection[Step], got: Collection[Step]
) -> Difference | None:
    """A step that only one game allows. One that the task forbids outright is the clearest."""
    differing = [step for step in (*wanted, *got) if (step in wanted) != (step in got)]
    if not differing:
        return None
    offered = list(model.candidates(state))
    step = min(differing, key=lambda step: step in offered)
    if step in wanted:
        return state, step, f"{_name(step)} should be allowed, and your game forbids it."
    return state, step, f"{_name(step)} should be forbidden, and your game allows it."


def _difference(
    model: Game, game: Game, state: State, wanted: dict[Step, State], got: dict[Step, State]
) -> Difference | None:
    if found := _legality(model, state, wanted, got):
        return found
    for step, after in wanted.items():
        for field, words in VISIBLE.items():
            right, yours = getattr(after, field, None), getattr(got[step], field, None)
            if right == yours or (field == "player" and model.is_over(after)):
                continue
            # Some rulings look a move ahead, so the fault may lie in what is allowed next.
            alike = vars(after).keys() == vars(got[step]).keys()
            if alike and (
                found := _legality(model, after, model.moves(after), run(game.moves, after))
            ):
                return found
            expected = f"after {_name(step)}, it was expected that {words} {right!r}."
            return state, step, f"{expected} In your game {words} {yours!r}."
    return None


def _eventful(model: Game, state: State, steps: dict[Step, State], rng: Random) -> Step:
    """A random step, but more often one that meets a piece or gains a letter."""
    taken = {piece.space for piece in model.pieces(state)}
    weights = [
        1
        + 4 * (step.target in taken)
        + 4 * (model.look(step.target).tone == "goal" and after.winner is None)
        if isinstance(step, Move) and step.target is not None
        else 1
        for step, after in steps.items()
    ]
    return rng.choices(list(steps), weights)[0]


def _differences(
    kind: type[Game], model_kind: type[Game], settings: Sequence[Setting]
) -> Iterator[tuple[Game, State, Step, str]]:
    """Differences from the model, each earlier in its game than the one before."""
    limit = STEPS
    for setting in settings:
        game, model = run(lambda: kind(**setting)), model_kind(**setting)  # noqa: B023
        for number in range(GAMES):
            rng = Random(number)
            ours, theirs = model.start(), run(game.start)
            for count in range(limit):
                wanted, got = _try_all(model, ours), run(_try_all, game, theirs)
                if found := _difference(model, game, ours, wanted, got):
                    state, step, words = found
                    where = f"On {setting['board']}, with {plural(model.players, 'player')}"
                    whose = f"seat {state.player} ({seat_names(model.players)[state.player]})"
                    yield model, state, step, f"{where} and {whose} to play, {words}"
                    limit = count
                if found or not wanted:
                    break
                step = _eventful(model, ours, wanted, rng)
                ours, theirs = wanted[step], got[step]


def plays_like(
    kind: Any, model: type[Game], original: type[Game], settings: Sequence[Setting]
) -> None:
    """Raise Wrong unless a learner's class plays like the model under every setting."""
    if not (isinstance(kind, type) and issubclass(kind, original)):
        raise Wrong(f"Expected a class that builds on bk.{original.__name__}, not {brief(kind)}.")
    found = list(_differences(kind, model, settings))
    if not found:
        return
    if next(_differences(kind, original, settings), None) is None:
        raise NotStarted(
            "Your class still plays exactly like the original game. If you have written something: "
            "did you run its cell, and keep or return what each call gave you?"
        )
    game, state, step, words = found[-1]
    raise Wrong(words, draw(game, state, moves=[step] if isinstance(step, Move) else []))
