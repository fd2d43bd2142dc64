"""The static site, from a plain web server, with every outside request blocked."""

import json
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

import boardkit as bk
from boardkit.teaching.cli import main
from tests.browser.jupyter import command, outputs, press, run_all
from tests.browser.welcome import make_a_move

CELLS = [
    "import boardkit as bk\nfrom boardkit.teaching import check\nbk.plot.graph(bk.Alf())",
    "def add_passage(board):\n    while True: pass\nprint(check('V1').status)",
    "def add_passage(board):\n    board.add_edge(9, 31, 'forward')\n"
    "    board.add_edge(31, 9, 'back')\nprint(check('V1').status)",
    "print(bk.simulate(bk.Alf(), bk.bots.greedy, 30, workers=2).lengths)",
    "print(*(round(bk.solve(g).win_chance(), 6) for g in (bk.Alf(), bk.examples.Pig(20))))",
    "match = bk.Match(bk.Alf(), seed=1)\nmatch.roll()\n"
    "print(bk.Match.load(match.save('game.json')).steps)",
]


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(browser):
    if not shutil.which("npm"):
        pytest.skip("Building the site needs npm, which was not found.")
    assert main(["site", "www/class"]) == 0
    handler = partial(Quiet, directory=Path("www").resolve())
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/class/"
        server.shutdown()


def test_the_course_runs_in_the_browser_and_keeps_work_there(site, page):
    (wheel,) = Path("www").rglob("boardkit-*.whl")
    handed_out = [*zipfile.ZipFile(wheel).namelist(), *map(str, Path("www/class/files").rglob("*"))]
    assert not [name for name in handed_out if "solutions" in name or "teaching.md" in name]

    page.goto(site)
    table = make_a_move(page)
    with page.expect_download() as download:
        press(table, "Download game")
    assert str(bk.Match.load(download.value.path()).steps[0]) == "a9-b7"

    page.evaluate(
        """cells => { const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
        notebook.deleteCellRange(1, notebook.cells.length);
        notebook.insertCells(1, cells.map(source => ({cell_type: "code", source}))) }""",
        CELLS,
    )
    run_all(page)
    found = outputs(page)
    assert not [o for o in found if o["output_type"] == "error" or o.get("name") == "stderr"], found
    assert "".join(output.get("text", "") for output in found).splitlines() == [
        "endless",
        "passed",
        json.dumps(bk.simulate(bk.Alf(), bk.bots.greedy, 30).lengths),
        "0.565042 0.615559",
        str([bk.Match(bk.Alf(), seed=1).roll()]),
    ]
    assert len(json.dumps(found)) < 500_000
    expect(page.locator(".js-plotly-plot .legend")).to_contain_text("forward (40)")

    command(page, "docmanager:save")
    page.goto(site)
    expect(page.locator(".jp-Notebook")).to_contain_text("0.565042 0.615559")
