"""Judges for the exercises on chance."""

from __future__ import annotations

import math
import statistics
from functools import partial
from random import Random
from typing import Any

from boardkit.alf import Alf
from boardkit.analysis.explore import stop_chances
from boardkit.analysis.solver.solution import solve
from boardkit.errors import brief
from boardkit.game import Game
from boardkit.state import Roll, State, dice
from boardkit.teaching.checking import exercise
from boardkit.teaching.judging import Wrong, expect, is_number, require_start, run
from boardkit.views.svg.picture import Picture, draw

TRIALS = 3000


@exercise(
    "P1",
    "Can she stop there?",
    [
        "First find the good faces: those with which she can walk to the space, either way round.",
        "She never stops on a safe space. game.is_safe(space) tells you.",
        "Go through all 36 throws, and count those in which at least one die shows a good face.",
    ],
)
def _p1(stop_chance: Any) -> None:
    require_start(run(stop_chance, Alf(), 19, 20), run(stop_chance, Alf(), 19, 0))
    passage = Alf(board="cottage")
    passage.board.add_edge(3, 11, "forward")
    for name, game, starts in (
        ("cottage", Alf(board="cottage"), (6, 13)),
        ("house", Alf(), (19, 38)),
        ("cottage with a passage from 3 to 11", passage, (2, 1)),
    ):
        for her in starts:
            state = game.start().replace(ochmonek=her)
            chances = stop_chances(game, state, "ochmonek")
            for space in sorted(game.board, key=lambda space: abs(space - her) or 99):
                picture = partial(draw, game, state, spaces={space: "?"})
                question = f"On {name}, the chance that she can go from {her} to {space}"
                expect(question, run(stop_chance, game, her, space), chances.get(space, 0), picture)


class _Walk(Game):
    """ALF alone, as a game for the solver. The exercise's own method is left to the learner."""

    players = 1

    def start(self) -> State:
        return State(far=12)

    def chances(self, state: State) -> dict[Roll, float]:
        return dice(2)

    def after_roll(self, state: State, roll: Roll) -> State:
        far = min(abs(state.far - die) for die in roll)
        return State(far=far, winner=None if far else 0)


def _from_lucky(distance: int) -> Picture:
    game = Alf(players=1)
    return draw(game, game.start().replace(alfs=(36 - distance,)))


@exercise(
    "P2",
    "The wait for Lucky",
    [
        "One turn: roll a and b. The new distance is the smaller of abs(distance - a) and the "
        "same with b.",
        "From 1 to 6 spaces away, every turn has the same chance p of winning: the wait is 1 / p.",
        "From further away: one turn, plus the average over all 36 throws of the wait from "
        "where that throw leaves him.",
    ],
)
def _p2(exact_turns: Any, play_once: Any) -> None:
    require_start(run(exact_turns, 3), run(play_once, 3, Random(0)))
    solution = solve(_Walk())
    for distance in (1, 2, 6, 7, 8, 10, 12):
        wanted = solution.expected_turns(State(far=distance))
        picture = partial(_from_lucky, distance)
        expect(
            f"exact_turns({distance})", run(exact_turns, distance, lines=3_000_000), wanted, picture
        )
    for distance in (1, 6, 12):
        rng = Random(distance)
        turns = [run(play_once, distance, rng, lines=20_000) for _ in range(TRIALS)]
        for count in turns:
            if not is_number(count) or count != int(count):
                words = f"should give one game's turns, a whole number, and gave {brief(count)}"
                raise Wrong(f"play_once({distance}, rng) {words}.", _from_lucky(distance))
        mean, wanted = statistics.fmean(turns), solution.expected_turns(State(far=distance))
        if abs(mean - wanted) > 4.5 * 2.8 / math.sqrt(TRIALS):  # the wait's deviation is under 2.8
            raise Wrong(
                f"{TRIALS:,} games of play_once({distance}, rng) took {mean:.2f} turns on average. "
                f"About {wanted:.2f} was expected, and luck cannot explain the gap.",
                _from_lucky(distance),
            )
