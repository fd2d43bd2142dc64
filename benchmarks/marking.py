"""The CPU time of `boardkit grade`, now and in the first release, on one class.

    uv run python benchmarks/marking.py --pupils 30

Every pupil hands in the release's six solved notebooks, with comments and names of their own, so
that no two files are alike. The time is that of the command and of every process that it starts.
Today's is measured before and after the release, since a machine's speed drifts.
"""

import argparse
import csv
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASE = "6ef18cc"


def make_class(folder, pupils):
    for number in range(pupils):
        (folder / f"pupil {number}").mkdir(parents=True)
        for path in ROOT.glob("tests/fixtures/release-1/solutions/*.ipynb"):
            notebook = json.loads(path.read_text("utf-8"))
            for cell in notebook["cells"]:
                own = rf"\1mine = {number}  # pupil {number}"
                cell["source"] = re.sub("( *)### BEGIN SOLUTION", own, "".join(cell["source"]))
            (folder / f"pupil {number}" / path.name).write_text(json.dumps(notebook), "utf-8")


def measure(package, folder, out):
    """CPU seconds, and the marks by file."""
    env = os.environ | {"PYTHONPATH": str(package), "OPENBLAS_NUM_THREADS": "1"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    python = [sys.executable, "-P"]
    subprocess.run([*python, "-m", "compileall", "-q", package / "boardkit"], check=True)
    command = [*python, "-m", "boardkit", "grade", folder, "--out", out, "--seconds", "200"]
    before = os.times()
    subprocess.run(command, env=env, check=True, capture_output=True)
    after = os.times()
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return sum(after[2:4]) - sum(before[2:4]), list(csv.DictReader(file))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=30)
    pupils = parser.parse_args().pupils
    with tempfile.TemporaryDirectory() as scratch:
        folder, release = Path(scratch, "class"), Path(scratch, "release")
        make_class(folder, pupils)
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(release)
        first, _ = measure(ROOT, folder, Path(scratch, "first"))
        old, old_marks = measure(release, folder, Path(scratch, "old"))
        second, new_marks = measure(ROOT, folder, Path(scratch, "new"))
        again, _ = measure(ROOT, folder, Path(scratch, "new"))
    new = (first + second) / 2
    assert new_marks == old_marks and sum(int(row["passed"]) for row in new_marks) == 20 * pupils
    print(f"{pupils} pupils with six notebooks each, and the same marks from both")
    print(f"{RELEASE}: {old:.1f} s")
    print(f"now: {first:.1f} s and {second:.1f} s, {old / new:.1f} times as fast")
    print(f"again, with nothing changed: {again:.1f} s")
