"""The Table and the Explorer in real JupyterLab."""

import json
from pathlib import Path

from playwright.sync_api import expect

import boardkit as bk
from boardkit.examples import ChutesAndLadders, Pig, TicTacToe
from tests.browser.jupyter import command, outputs, press, space
from tests.helpers import NASTY, random_match


def tables(lab, page, *cells):
    lab.run(page, "import boardkit as bk", *cells)
    expect(page.locator(".bk-panel")).to_have_count(len(cells))
    return page.locator(".bk-panel").all()


def at_step(table, number, last=None):
    expect(table.locator(".bk-count")).to_have_text(f"{number} / {last or number}")


def click_through(table, match):
    """Play a finished match again, by clicking."""
    for number, (state, step) in enumerate(zip(match.states, match.steps), start=1):
        if not isinstance(step, bk.Move):
            press(table, "Roll")
        elif step.target is None:
            press(table, str(step))
        else:
            if step.source is not None:
                space(table, step.source).click()
            elif any(piece.space is None for piece in match.game.pieces(state)):
                table.locator(
                    f'[data-action=hand][value="{state.player} {step.piece}"]'
                ).first.click()
            space(table, step.target).click()
        at_step(table, number)
    winner = match.game.winner(match.state)
    expect(table.locator(".bk-turn b")).to_have_text(f"{match.names[winner]} wins!")


def test_both_games_are_played_to_a_win_by_clicking(lab, page):
    alf, words = tables(
        lab, page, "bk.Table(bk.Alf(), seed=3)", 'bk.Table(bk.AlphaOmega("OMEGA"), seed=3)'
    )
    click_through(alf, random_match(bk.Alf(), 3, 300, bk.bots.greedy))
    at_step(words, 0)
    match = random_match(bk.AlphaOmega("OMEGA"), 3, 300, bk.bots.greedy)
    assert any(move.source is None for move in match.steps), "a piece should be put back"
    click_through(words, match)
    press(alf, "Review this game")
    expect(alf).to_contain_text("Luck of the dice")


def test_the_three_examples_are_played_to_the_end(lab, page):
    games = {
        "TicTacToe()": TicTacToe(),
        "Pig(15)": Pig(15),
        "ChutesAndLadders()": ChutesAndLadders(),
    }
    found = tables(lab, page, *(f"bk.Table(bk.examples.{name}, seed=2)" for name in games))
    for table, game in zip(found, games.values()):
        click_through(table, random_match(game, 2, 300, bk.bots.greedy))


def test_an_illegal_click_undo_fast_clicks_keys_and_touch(lab, page):
    words, alf = tables(
        lab, page, "bk.Table(bk.AlphaOmega())", "bk.Table(bk.Alf(), {1: bk.bots.random}, seed=1)"
    )
    space(words, "b9").click()
    space(words, "c8").click()
    expect(words.locator(".bk-note")).to_contain_text("+ cannot go from b9 to c8.")
    at_step(words, 0)

    boxes = [space(words, field).bounding_box() for field in ("a9", "b7", "i1", "h3", "b7", "d6")]
    for box in boxes:  # with no wait between them, and each slipping 3 px
        page.mouse.move(box["x"] + 20, box["y"] + 20)
        page.mouse.down()
        page.mouse.move(box["x"] + 23, box["y"] + 20)
        page.mouse.up()
    at_step(words, 3)
    expect(words.get_by_label("E reached")).to_have_count(1)

    press(words, "Step back")
    at_step(words, 2, 3)
    space(words, "a9").focus()
    for key in ("ArrowRight", "Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(words.locator(".bk-log")).to_contain_text("moves + from b9 to b8")
    page.keyboard.press("z")
    at_step(words, 2, 3)
    words.get_by_label("Side lines").select_option(index=0)
    expect(words.locator(".bk-log")).to_contain_text("from b7 to d6")

    space(words, "h3").tap()
    space(words, "g5").tap()
    at_step(words, 4)
    words.get_by_label("Timeline").fill("1")
    at_step(words, 1, 4)

    alf.get_by_text("Type a move, or real dice").click()
    alf.get_by_label("A move, or real dice").fill("5 2")
    page.keyboard.press("Enter")
    for name in (0, 5, 21):
        space(alf, name).click()
    at_step(alf, 6)  # the bot has answered
    assert page.locator(".jp-Cell").count() <= 4  # no key reached the notebook


def test_download_upload_errors_and_names_as_text(lab, page):
    faulty = (
        "def faulty(game, state, rng):\n    return 1 / 0\nbk.Table(bk.AlphaOmega(), {0: faulty})"
    )
    first, second = tables(
        lab, page, f"bk.Table(bk.Alf(), seed=1, names=[{NASTY!r}, 'Zoë'])", faulty
    )
    expect(second.locator(".bk-error")).to_contain_text("At line 2, in faulty:  return 1 / 0")
    press(first, "Roll")
    with page.expect_download() as download:
        press(first, "Download game")
    download.value.save_as("game.json")
    assert bk.Match.load("game.json").steps == [bk.Match(bk.Alf(), 1).roll()]

    second.get_by_label("Who plays Player 1").select_option("")
    Path("cut.json").write_bytes(Path("game.json").read_bytes()[:300])
    for name, words in (("cut.json", "cut off"), ("game.json", f"{NASTY}'s turn")):
        with page.expect_file_chooser() as chooser:
            press(second, "Open a saved game")
        chooser.value.set_files(name)
        expect(second).to_contain_text(words)
    assert page.locator(".bk-panel img").count() == 0


def test_it_fits_360_px_and_follows_the_dark_theme(lab, page):
    (table,) = tables(lab, page, "bk.Table(bk.AlphaOmega(players=4))")
    paper = "panel => getComputedStyle(panel).backgroundColor.match(/\\d+/)[0]"
    assert int(table.evaluate(paper)) > 200
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
    assert int(table.evaluate(paper)) < 60
    command(page, "apputils:change-theme", theme="JupyterLab Light")
    page.wait_for_selector("body[data-jp-theme-light=true]", state="attached")
    page.set_viewport_size({"width": 360, "height": 2200})
    page.wait_for_function("panel => panel.clientWidth < 360", arg=table.element_handle())
    assert table.evaluate("panel => panel.scrollWidth <= panel.clientWidth")


def test_a_reopened_notebook_shows_a_still_picture(lab, page):
    tables(lab, page, "bk.Table(bk.Alf())")
    expect(page.get_by_text("This is a still picture")).to_be_hidden()
    saved = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")
    (lab.folder / "reopened.ipynb").write_text(json.dumps(saved), encoding="utf-8")
    lab.open(page, "reopened.ipynb")
    expect(page.get_by_alt_text("The ALF Game: Player 1's turn")).to_be_visible()


def test_the_explorer(lab, page):
    (explorer,) = tables(lab, page, 'bk.Explorer(bk.AlphaOmega(), rule="o", steps=1)')
    answer = explorer.locator(".bk-turn")
    space(explorer, "a9").click()
    expect(answer).to_contain_text("2 spaces in exactly 1 “o” edge from a9")
    explorer.get_by_label("Number of moves").fill("2")
    expect(answer).to_contain_text("10 spaces")
    press(explorer, "Within")
    expect(answer).to_contain_text("12 spaces within 2")
    press(explorer, "Show a route")
    space(explorer, "d8").click()
    expect(explorer.locator(".bk-note")).to_have_text("a9 → b7 → d8")
    press(explorer, "Switch an edge")
    for wanted in ("7 spaces", "12 spaces"):
        space(explorer, "a9").click()
        space(explorer, "b7").click()
        expect(answer).to_contain_text(wanted)
    explorer.get_by_label("What moves").select_option(label="Player 1's + on a8")
    expect(answer).to_contain_text("6 spaces within 2 moves from a8")


def test_a_class_from_a_cell_reaches_workers(lab, page):
    cell = """
import boardkit as bk
class Free(bk.Alf):
    def walks_clockwise(self, state, move):
        return True
runs = [bk.simulate(Free(), bk.bots.greedy, 20, workers=n, progress=False) for n in (1, 2)]
print(runs[0].lengths == runs[1].lengths, runs[1].games)
"""
    lab.run(page, cell)
    assert [output.get("text") for output in outputs(page)] == ["True 20\n"]
