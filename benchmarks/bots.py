"""How strong the bots are in two-player AlphaOmega, with seats swapped.

uv run python benchmarks/bots.py
"""

import sys
import time

import boardkit as bk

GAMES = 200


def contest(bot, rival, least):
    thought = []

    def timed(game, state, rng):
        start = time.process_time()
        move = bot(game, state, rng)
        thought.append(time.process_time() - start)
        return move

    bk.simulate(bk.AlphaOmega(), [timed, rival], 2, progress=False)
    results = bk.simulate(
        bk.AlphaOmega(), [bot, rival], GAMES, swap_seats=True, workers=-1, progress=False
    )
    wins, (low, high) = results.wins_by_bot[bot.__name__], results.interval(bot.__name__)
    print(
        f"{bot.__name__} against {rival.__name__}: {wins} of {GAMES} ({low:.0%} to {high:.0%}), "
        f"{results.unfinished} unfinished, {1000 * sum(thought) / len(thought):.0f} ms a move",
        flush=True,
    )
    return wins >= least * GAMES


if __name__ == "__main__":
    bots = bk.bots
    met = [contest(bots.greedy, bots.random, 0.95), contest(bots.search, bots.greedy, 0.6)]
    sys.exit(not all(met))
