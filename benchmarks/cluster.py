"""The same run on one worker and on a local Dask cluster. The results must be equal.

uv run --group bench python benchmarks/cluster.py
"""

import sys
import time

import joblib
from distributed import Client

import boardkit as bk


class Free(bk.Alf):
    def walks_clockwise(self, state, move):
        return True


def run(workers):
    start = time.perf_counter()
    results = bk.simulate(Free(), bk.bots.greedy, 4000, workers=workers, progress=False)
    return (results.wins, results.lengths, results.visits), time.perf_counter() - start


if __name__ == "__main__":
    alone, slow = run(1)
    local = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **local), joblib.parallel_config(backend="dask"):
        shared, quick = run(-1)
    print(f"Equal results: {alone == shared}. Two workers are {slow / quick:.1f} times as fast.")
    sys.exit(alone != shared)
