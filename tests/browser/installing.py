"""A clone of what is shipped, and fresh environments to install it in."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from tests.helpers import ROOT

SHIPPED = "boardkit notebooks exercises docs binder pyproject.toml README.md LICENSE"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make_clone():
    folder = Path("clone").resolve()
    for name in SHIPPED.split():
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
        run(*git, *step, cwd=folder)
    return folder


def install(*what, cwd=None):
    """A fresh environment, as the variables that put it first on the path."""
    folder = Path("env").resolve()
    run(find_uv_bin(), "venv", "--python", sys.executable, folder)
    run(find_uv_bin(), "pip", "install", "--python", folder, *what, cwd=cwd)
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    env = {
        name: value
        for name, value in os.environ.items()
        if name not in ("PYTHONPATH", "VIRTUAL_ENV")
    }
    return scripts, env | {"PATH": f"{scripts}{os.pathsep}{env['PATH']}"}
