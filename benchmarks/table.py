"""Click to repaint: the Table beside a plain plotly FigureWidget board, in one JupyterLab.

    uv run --group bench python -m benchmarks.table

Each board shows AlphaOmega's 81 fields, and each click moves a mark. The time runs in the page,
from the mouse button going up to the first frame after the board has changed.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from tests.browser.jupyter import Server, chromium, space

CLICKS = 40
TABLE = "import boardkit as bk\nbk.Table(bk.AlphaOmega())"
FIGURE = """
import plotly.graph_objects as go
xs, ys = zip(*[(x, y) for x in range(9) for y in range(9)])
fields = go.Scatter(x=xs, y=ys, mode="markers", marker={"size": 40, "symbol": "square"})
figure = go.FigureWidget([fields], {"width": 600, "height": 600})
def clicked(trace, points, state):
    trace.marker.color = ["red" if n in points.point_inds else "tan" for n in range(81)]
figure.data[0].on_click(clicked)
figure
"""
STOPWATCH = """watched => { window.repainted = new Promise(done => {
  let start;
  addEventListener("mouseup", () => { start = performance.now() }, {capture: true, once: true});
  const observer = new MutationObserver(() => {
    if (!start) return;
    observer.disconnect();
    requestAnimationFrame(() => done(performance.now() - start));
  });
  const everything = {subtree: true, childList: true, attributes: true};
  observer.observe(document.querySelector(watched), everything);
  setTimeout(done, 3000);
})}"""


def timed_click(page, target, watched):
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.wait_for_timeout(400)  # plotly needs the hover first, and would see a double click
    page.evaluate(STOPWATCH, watched)
    page.mouse.down()
    page.mouse.up()
    return page.evaluate("window.repainted")


def shown(lab, browser, cell, selector):
    """A page with a board on it, and the bytes that the kernel sent to show it."""
    page, frames = browser.new_page(viewport={"width": 1300, "height": 1300}), []
    page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda data: frames.append(len(data))),
    )
    lab.open(page, lab.write(cell))
    page.wait_for_timeout(2000)
    frames.clear()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.wait_for_selector(selector, timeout=120_000)
    page.wait_for_timeout(2000)
    return page, sum(frames)


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch, "lab")
        folder.mkdir()
        with Server(folder) as lab:
            table, table_bytes = shown(lab, browser, TABLE, ".bk-marks g")
            figure, figure_bytes = shown(lab, browser, FIGURE, ".scatterlayer .point")
            fields = "a9 b7 i1 h3 b7 a9 h3 i1".split()  # noqa: SIM905
            ours, theirs = [], []
            for number in range(CLICKS):  # by turns, so that both meet the same machine
                ours.append(timed_click(table, space(table, fields[number % 8]), ".bk-marks"))
                point = figure.locator(".scatterlayer .point").nth(number)
                theirs.append(timed_click(figure, point, ".scatterlayer"))
    medians = []
    for name, times, sent in (("Table", ours, table_bytes), ("FigureWidget", theirs, figure_bytes)):
        arrived = list(filter(None, times))
        medians.append(statistics.median(arrived))
        print(
            f"{name}: {medians[-1]:.0f} ms, {len(arrived)} of {CLICKS} clicks, {sent / 1e3:.0f} KB"
        )
    print(f"ratio {medians[0] / medians[1]:.2f} (target: at most 0.7, and under 100 KB)")
    return medians[0] > 0.7 * medians[1] or table_bytes >= 100_000


if __name__ == "__main__":
    sys.exit(main())
