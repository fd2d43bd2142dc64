"""Build the course as a static JupyterLite site that makes no request outside itself."""

from __future__ import annotations

import email
import hashlib
import importlib.metadata
import importlib.util
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from .... import __version__
from ....errors import BoardkitError
from ..course import PACKAGE, RECORD, WELCOME, copy_course

KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
# The halves of these that run in the page come from this installation, so the versions must match.
PAIRED = ("anywidget", "ipywidgets", "plotly")
LIBRARIES = ("networkx", "tqdm", "micropip", "jedi", "ipython", "comm", "nbformat")
# Pyodide's kernel brings its own stand-in for the first, and none is ever imported there.
LEFT_OUT = (
    "widgetsnbextension",
    "jupyterlab-widgets",
    "psutil",
    "pexpect",
    "ptyprocess",
    "colorama",
)
MARK = "boardkit-site.txt"


def _run(doing: str, *command: object, cwd: Path) -> None:
    print(f"{doing} ...", flush=True)
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True)
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace")[-1500:]
        raise BoardkitError(f"{doing} failed. Building needs the network, and said:\n{said}")


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _runtime(work: Path, npm: str) -> Path:
    """Pyodide, in the version that the kernel was made for. Its npm package has no wheels."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    _run("Fetching Pyodide", npm, "pack", "--silent", f"pyodide@{PYODIDE_VERSION}", cwd=work)
    folder = work / "static" / "pyodide"
    folder.mkdir(parents=True)
    with tarfile.open(next(work.glob("pyodide-*.tgz"))) as archive:
        for member in archive:
            wanted = member.name.endswith((".mjs", ".wasm", ".zip", ".json"))
            if wanted and (file := archive.extractfile(member)):
                (folder / Path(member.name).name).write_bytes(file.read())
    return folder


def _own_wheel(folder: Path) -> None:
    """This very boardkit, without the course, and so without the solutions."""
    info = f"boardkit-{__version__}.dist-info"
    with zipfile.ZipFile(
        folder / f"boardkit-{__version__}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED
    ) as wheel:
        for path in sorted(PACKAGE.rglob("*")):
            inside = path.relative_to(PACKAGE)
            if path.is_file() and not {"course", "__pycache__"} & set(inside.parts):
                wheel.write(path, f"boardkit/{inside.as_posix()}")
        needs = "".join(
            f"Requires-Dist: {name}\n" for name in (*PAIRED, "networkx", "numpy", "tqdm")
        )
        wheel.writestr(
            f"{info}/METADATA",
            f"Metadata-Version: 2.1\nName: boardkit\nVersion: {__version__}\n{needs}",
        )
        wheel.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(f"{info}/RECORD", "")


def _wheels(folder: Path) -> None:
    """Fetch the wheels, and list them in Pyodide's lock file, so that an import loads them."""
    lock_file = folder / "pyodide-lock.json"
    lock = json.loads(lock_file.read_text(encoding="utf-8"))
    python, platform = lock["info"]["python"], f"pyemscripten_{lock['info']['abi_version']}_wasm32"
    download = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--only-binary=:all:",
        f"--python-version={python}",
        f"--platform={platform}",
    ]
    pinned = [f"{name}=={importlib.metadata.version(name)}" for name in PAIRED]
    # The IPython that the kernel was made for. Later ones need psutil, which has no browser build.
    pinned.append(f"ipython=={lock['packages']['ipython']['version']}")
    _run("Fetching the libraries", *download, *pinned, *LIBRARIES, cwd=folder)
    _run("Fetching numpy", *download, "--pre", "--no-deps", "numpy", cwd=folder)
    _own_wheel(folder)
    packages: dict[str, dict[str, Any]] = {}
    for path in sorted(folder.glob("*.whl")):
        name, version = _canonical(path.name.split("-")[0]), path.name.split("-")[1]
        if name in LEFT_OUT:
            path.unlink()
            continue
        with zipfile.ZipFile(path) as wheel:
            files = wheel.namelist()
            facts = email.message_from_bytes(
                wheel.read(next(f for f in files if re.fullmatch(r"[^/]+\.dist-info/METADATA", f)))
            )
        needs = [
            need
            for need in facts.get_all("Requires-Dist", [])
            if "extra" not in need.partition(";")[2]
        ]
        packages[name] = {
            "name": name,
            "version": version,
            "file_name": path.name,
            "install_dir": "site",
            "package_type": "package",
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "imports": sorted(
                {re.split("[/.]", file)[0] for file in files if file.endswith(".py")}
            ),
            "depends": [_canonical(re.split(r"[^\w.-]", need)[0]) for need in needs],
            "unvendored_tests": False,
        }
    packages["plotly"]["depends"].append("nbformat")  # it shows no figure without it
    for package in packages.values():
        package["depends"] = sorted(set(package["depends"]) & set(packages))
    lock_file.write_text(json.dumps({**lock, "packages": packages}), encoding="utf-8")


def _configure(work: Path) -> None:
    data = {
        "appName": "boardkit",
        # One name wherever the site is served, so that a rebuilt site finds the learners' work.
        "contentsStorageName": "boardkit",
        "exposeAppInBrowser": True,
        "litePluginSettings": {
            KERNEL: {"pyodideUrl": "./static/pyodide/pyodide.mjs", "disablePyPIFallback": True}
        },
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": data}
    (work / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")
    saving = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 10}}
    (work / "overrides.json").write_text(json.dumps(saving), encoding="utf-8")


def build_site(folder: Path) -> None:
    npm = shutil.which("npm")
    if not all(map(importlib.util.find_spec, ("jupyterlite_pyodide_kernel", "pip"))):
        raise BoardkitError(
            'Building the site needs more tools. In the clone, run: pip install ".[site]"'
        )
    if npm is None:
        raise BoardkitError("Building the site needs npm, to fetch Pyodide. Install Node.js first.")
    if folder.exists() and any(folder.iterdir()) and not (folder / MARK).exists():
        raise BoardkitError(f"{folder} has other files in it. Name a new or empty folder.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        work = Path(scratch)
        _wheels(_runtime(work, npm))
        copy_course(work / "files")
        (work / "files" / RECORD).unlink()
        _configure(work)
        build = [sys.executable, "-m", "jupyterlite_core", "build", "--apps=lab", "--no-sourcemaps"]
        _run("Building the site", *build, "--output-dir=site", cwd=work)
        site = work / "site"
        # JupyterLite's own front page holds the configuration, so it stays and only leads on.
        front = (site / "index.html").read_text(encoding="utf-8")
        onward = f'<script>location.replace("lab/index.html?path={WELCOME}")</script>'
        (site / "index.html").write_text(
            front.replace("<head>", f"<head>{onward}", 1), encoding="utf-8"
        )
        (site / MARK).write_text(f"Built by boardkit {__version__}.\n", encoding="utf-8")
        shutil.copytree(site, folder, dirs_exist_ok=True)
