"""Run a learner's cells in a kernel of their own, under limits of time and memory."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError


@dataclass(frozen=True)
class Failure:
    """`kind` is an exception's name, "time", "memory" or "crash". A fatal one ends the kernel."""

    kind: str
    words: str
    fatal: bool = False


class _ThisPython(KernelSpecManager):
    """Whatever kernel a file asks for, it gets the Python that has this boardkit."""

    def get_kernel_spec(self, kernel_name: str, *_: object) -> KernelSpec:
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*argv, "--HistoryManager.enabled=False"], language="python")


class Kernel(ExitStack):
    """One kernel, in a folder. Use it in a `with` block."""

    def __init__(self, folder: Path, megabytes: int) -> None:
        super().__init__()
        self._megabytes = megabytes
        self._manager = AsyncKernelManager(kernel_spec_manager=_ThisPython())
        self._client = NotebookClient(
            nbformat.v4.new_notebook(),
            km=self._manager,
            allow_errors=True,
            store_widget_state=False,
            shutdown_kernel="immediate",
            resources={"metadata": {"path": str(folder)}},
        )
        self._client.log.disabled = True
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        env = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        self.enter_context(self._client.setup_kernel(cleanup_kc=True, env=env, **quiet))
        self._process = psutil.Process(self._manager.provisioner.pid)  # type: ignore[union-attr]
        self.callback(self._kill)

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [*self._process.children(recursive=True), self._process]
        return []

    def _kill(self) -> None:
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()

    def _watch(self, seconds: float, done: threading.Event, found: list[Failure]) -> None:
        """psutil and not resource limits or signals, since this has to work on Windows too."""
        deadline, family, looks = time.monotonic() + seconds, self._family(), 0
        while not done.wait(0.02):
            looks += 1
            family = family if looks % 25 else self._family()
            used = 0
            for process in family:
                with suppress(psutil.Error):
                    used += process.memory_info().rss
            if used > self._megabytes * 1e6:
                found.append(
                    Failure("memory", f"It used over {self._megabytes} MB of memory.", True)
                )
            elif time.monotonic() > deadline:
                words = (
                    f"It was stopped after {seconds:g} seconds. Is there a loop that never ends?"
                )
                found.append(Failure("time", words, True))
            if found:
                return self._kill()

    def run(self, code: str, seconds: float) -> Failure | None:
        """Run one cell, and say how it failed if it did."""
        cell = nbformat.v4.new_code_cell(code)
        self._client.nb.cells = [cell]
        done = threading.Event()
        found: list[Failure] = []
        watcher = threading.Thread(target=self._watch, args=(seconds, done, found), daemon=True)
        watcher.start()
        try:
            self._client.execute_cell(cell, 0)
        except DeadKernelError:
            found.append(Failure("crash", "It made Python stop altogether.", True))
        finally:
            done.set()
            watcher.join()
        errors = (output for output in cell.outputs if output.output_type == "error")
        found += [Failure(error.ename, f"{error.ename}: {error.evalue[:300]}") for error in errors]
        return found[0] if found else None
