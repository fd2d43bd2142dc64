"""Judges for the exercises on search."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import Any

from boardkit.alf import Alf
from boardkit.alphaomega import AlphaOmega
from boardkit.analysis import bots
from boardkit.analysis.intervals import interval
from boardkit.analysis.simulation import simulate
from boardkit.analysis.solver.solution import solve
from boardkit.board import Space, routes, spaces_where
from boardkit.engine.copies import same_board
from boardkit.errors import BotError, brief, plural
from boardkit.game import Game
from boardkit.match import Match
from boardkit.state import State
from boardkit.teaching.checking import exercise
from boardkit.teaching.judging import NotStarted, Wrong, is_number, require_start, run
from boardkit.views.svg.picture import draw

from .variants import edited

ROUND, MOST_GAMES = 20, 100
STRICT = 2.4  # in place of 1.96, since a bot has five tries to be far enough ahead
FAIR_ENOUGH = 0.54


def _nearest_first(game: AlphaOmega, fields: tuple[Space, ...], letters: str) -> int:
    """The moves that "nearest letter first" takes, with every tie broken in its favour."""
    trips = []
    for slot, kind in enumerate("++o" * bool(letters)):
        ways = routes(game.board, fields[slot], kind)
        for letter in set(letters):
            for field in spaces_where(game.board, "letter", letter):
                trips.append((len(ways[field]) - 1 or 2, slot, field, letter))
    return min(
        (
            far
            + _nearest_first(
                game, (*fields[:slot], field, *fields[slot + 1 :]), letters.replace(letter, "", 1)
            )
            for far, slot, field, letter in trips
            if far == min(trips)[0]
        ),
        default=0,
    )


@exercise(
    "G5",
    "Spell it alone",
    [
        "This is G3 again. The spaces are now states, and the edges are game.moves(state).",
        "Keep (state, moves so far) in the queue, and a set of the states that you have seen.",
        "For the word, try short ones in a loop. Look for letters on opposite sides of the middle.",
    ],
)
def _g5(spell: Any, tricky_word: Any) -> str:
    games = [AlphaOmega(word, 1, "pocket") for word in ("A", "AT", "SO", "TOO", "HEN", "CARD")]
    require_start(run(spell, games[0].copy()), tricky_word or None)
    for game in games:
        moves, match = run(spell, game.copy(), lines=5_000_000), Match(game)
        question = f'On pocket, spell for "{game.word}"'
        if not isinstance(moves, Iterable) or isinstance(moves, str):
            raise Wrong(
                f"{question} should give a list of moves, and gave {brief(moves)}.", draw(game)
            )
        for move in moves:
            if refusal := game.why_not(match.state, move):
                raise Wrong(f"{question} plays {brief(move)}. {refusal}", draw(match))
            match.play(move)
        if not game.is_over(match.state):
            raise Wrong(
                f"{question} stops with {match.state.missing[0]} still missing.", draw(match)
            )
        if len(match.steps) > (fewest := len(game.shortest_route())):
            raise Wrong(
                f"{question} takes {len(match.steps)} moves, and {fewest} are enough.", draw(match)
            )
    if not tricky_word or not isinstance(tricky_word, str):
        raise Wrong("spell is right. Now set tricky_word to a word, in quotes.")
    game = AlphaOmega(tricky_word, players=1)
    if len(game.letters) > 6:
        raise Wrong("spell is right. Choose a tricky word of at most 6 letters.")
    hasty, fewest = (
        _nearest_first(game, game.start().pieces[0], game.letters),
        len(game.shortest_route()),
    )
    if hasty <= fewest:
        words = f'"nearest letter first" spells "{tricky_word}" in {hasty} moves'
        raise Wrong(
            f"spell is right. But {words}, and nothing is quicker. Try another word.", draw(game)
        )
    return (
        f'"Nearest letter first" takes {hasty} moves for "{tricky_word}", and {fewest} are enough.'
    )


@exercise(
    "S1",
    "Beat greedy",
    [
        "Play greedy at the Table and watch how it loses. It never asks what you will do next.",
        "For each of your moves, try each reply, and suppose that the worst one for you is played.",
        "Judge a position by game.progress(state, me) - game.progress(state, rival).",
    ],
)
def _s1(my_bot: Any) -> str:
    game = AlphaOmega("CAT")
    require_start(run(my_bot, game, game.start(), Random(0), lines=3_000_000))

    def yours(game: Game, state: State, rng: Random) -> Any:
        move = run(my_bot, game, state, rng, lines=3_000_000)
        if refusal := game.why_not(state, move):
            raise Wrong(f"Your bot chose {brief(move)}. {refusal}", draw(game, state))
        return move

    wins = 0
    losses: list[Match] = []
    for games in range(ROUND, MOST_GAMES + 1, ROUND):
        try:
            results = simulate(
                game,
                [yours, bots.greedy],
                ROUND,
                games,
                swap_seats=True,
                max_steps=120,
                progress=False,
            )
        except BotError as error:
            raise (error.__cause__ or error) from None
        if results.interrupted:
            raise KeyboardInterrupt
        wins += results.wins_by_bot["yours"]
        if interval(wins, games, z=STRICT)[0] > 0.5:
            return f"It won {wins} of {games} games against greedy, with seats swapped."
        for number, record in enumerate(results._records):
            if record.winner is not None and record.seating[record.winner]:
                losses.append(results.match(number))
        if interval(wins + MOST_GAMES - games, MOST_GAMES, z=STRICT)[0] <= 0.5:
            break
    needed = next(n for n in range(MOST_GAMES) if interval(n, MOST_GAMES, z=STRICT)[0] > 0.5)
    lost = min(losses, key=lambda match: len(match.steps), default=None)
    caption = f"Its quickest loss, in {plural(len(lost.steps), 'move')}." if lost else ""
    raise Wrong(
        f"It won {wins} of {games} games against greedy, with seats swapped. To rule out luck it "
        f"needs {needed} of {MOST_GAMES}.",
        draw(lost or game, caption=caption),
    )


@exercise(
    "S2",
    "Make it fairer",
    [
        "Going first is worth about half a turn. When does half a turn matter less?",
        "The longer and wilder the race, the less a head start counts. What sends players back?",
        "A seen ALF could run further, and one who misses LUCKY could have to go round again.",
    ],
)
def _s2(make_fairer: Any, first_player_chance: Any) -> str:
    game = edited(make_fairer, Alf(board="cottage"))
    if same_board(game.board, Alf(board="cottage").board):
        raise NotStarted("Your function does not change the board yet.")
    solution = solve(game)
    first, second = (solution.win_chance(player=seat) for seat in (0, 1))
    picture = partial(draw, game, caption="Your board.")
    if solution.draw_chance() > 0.01:
        raise Wrong(
            f"Nobody wins {solution.draw_chance():.0%} of the games. LUCKY must stay in reach.",
            picture(),
        )
    if max(first, second) > FAIR_ENOUGH:
        chances = f"the first player wins {first:.2%} and the second {second:.2%}"
        raise Wrong(
            f"With best play, {chances}. Neither should be over {FAIR_ENOUGH:.0%}.", picture()
        )
    if not is_number(first_player_chance) or abs(float(first_player_chance) - first) > 1e-3:
        raise Wrong(
            f"Your board is fair enough, but first_player_chance is {brief(first_player_chance)}, "
            "which is not what the solver says of it. Solve the edited game, and ask for seat 0.",
            picture(),
        )
    return f"The first player now wins {first:.2%} of games with best play."
