"""How long a learner waits, and in how much memory: every lesson, and a few large jobs.

    uv run python -m benchmarks.classroom

Each row runs in a fresh kernel. CPU time includes the kernel's start, and memory is its peak.
"""

import shutil
import tempfile
import time
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tests.kernels import Client

ROOT = Path(__file__).parents[1]
PEAK = """
import resource, time
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
print(f"{time.process_time():.1f} s of CPU, {peak} MB")
"""
SETUP = """
import boardkit as bk
def ring(size):
    rows = ["space,role", "0,start", "1,ochmonek", *map(str, range(2, size))]
    rows[-1] += ",lucky"
    open("ring.csv", "w").write("\\n".join(rows))
    return bk.Alf(board="ring.csv")
"""
LIMITS = [
    "bk.AlphaOmega('BLACKSMITH').shortest_route()",
    "bk.draw(ring(200))",
    "bk.draw(ring(2000))",
]


def measure(name, notebook):
    notebook.cells.append(new_code_cell(PEAK))
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ROOT / "notebooks/my-game.ipynb", folder)
        client = Client(
            notebook, timeout=300, allow_errors=True, resources={"metadata": {"path": folder}}
        )
        client.on_cell_execute = lambda **_: seconds.append(-time.perf_counter())
        client.on_cell_executed = lambda **_: seconds.append(seconds.pop() + time.perf_counter())
        client.execute()
    errors = [o.ename for c in notebook.cells for o in c.get("outputs", []) if "ename" in o]
    used = notebook.cells[-1].outputs[0].text.strip()
    print(f"{name}: {sum(seconds):.1f} s, slowest cell {max(seconds):.1f} s, {used}", *errors)


if __name__ == "__main__":
    for path in [
        *sorted(ROOT.glob("notebooks/0[0-2]*")),
        *sorted(ROOT.glob("*/solutions/*.ipynb")),
    ]:
        measure(path.stem, nbformat.read(path, 4))
    for code in LIMITS:
        measure(code, new_notebook(cells=[new_code_cell(SETUP), new_code_cell(code)]))
