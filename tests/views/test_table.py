"""The Table, driven by the messages that its page sends. tests/browser uses the real page."""

import json
import re
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.examples import ChutesAndLadders, Pig, TicTacToe
from boardkit.views.widgets import panel
from tests.helpers import FIXTURES, NASTY, played
from tests.variants import SOLVED


def send(widget, action, value=None, data=None, **more):
    widget._receive(widget, {"action": action, "value": value, **more}, [data] if data else [])


def page(widget):
    return "".join(widget._view["regions"].values())


def spoken(widget):
    return {widget._canvas.spaces[int(n)]: said for n, said in widget._view["spoken"].items()}


def test_a_clicked_piece_lights_its_options_with_their_dice_and_hits():
    table = bk.Table(played(bk.Alf(), (2, 3), "0-2", "19-16", (4, 6), "0-4", "16-10", (1, 6)))
    table.click(10)
    lit = {space: said for space, said in spoken(table).items() if "move here" in said}
    assert set(lit) == {4, 9, 11, 16}
    assert "move here with the 6, hits Player 2's ALF" in lit[4]


def test_a_click_on_another_space_gives_the_reason_and_changes_nothing():
    table = bk.Table(played(bk.Alf(), (2, 3)))
    table.click(19), table.click(22)
    assert "may not stop on START or on a family member" in table.message
    assert len(table.match.steps) == 1
    table.click(21)
    assert (table.match.state.ochmonek, table.message) == (21, "")
    assert "die 2, spent" in page(table) and "die 3, spent" not in page(table)


def test_an_ambiguous_click_offers_the_choice():
    game = bk.Alf(board="cottage")
    game.board.add_edge(6, 10, "forward")
    table = bk.Table(played(game, (1, 4)))
    table.click(6), table.click(10)
    assert "more than one way" in table.message and "ochmonek 6-10 (forward 4)" in page(table)
    send(table, "move", "ochmonek 6-10 (forward 1)")
    assert table.match.state.dice == (4,)


def test_letters_and_taken_pieces_are_shown_and_a_piece_is_put_back():
    steps = ["a9-c8", "i1-h3", "b9-c9", "h3-g5", "a8-a7", "g5-e4", "c8-d6"]
    table = bk.Table(played(bk.AlphaOmega(), *steps))
    assert "E pending" in page(table) and "O missing" in page(table)
    table.play("e4-d6")
    assert "E reached" in page(table) and "Put back Player 1" in page(table)
    send(table, "hand", "0 o")
    assert table.click("a9").state.pieces[0][2] == "a9"


def test_stacked_pawns_each_have_a_place():
    marks = bk.Table(bk.Alf(4))._view["regions"]["marks"]
    assert len(set(re.findall(r"translate\([^)]*\) ?scale\(0\.60\)", marks))) == 4


def test_the_timeline_and_side_lines():
    table = bk.Table(played(bk.AlphaOmega(), "a9-b7", "i1-h3"))
    send(table, "goto", "0")
    table.play("a9-c8")
    assert "Line 2: a9-c8 at step 1" in page(table)
    send(table, "line", "0")
    send(table, "undo"), send(table, "undo"), send(table, "redo")
    assert list(map(str, table.match.steps)) == ["a9-b7"]


def test_a_new_game_keeps_the_old_one_within_reach():
    table = bk.Table(played(bk.AlphaOmega(), "a9-b7"))
    old = table.match
    send(table, "new", fields={"players": "3", "word": "R2D2", "_names": ""})
    assert "no field for '2'" in table.message and table.match is old
    send(table, "new", fields={"players": "3", "word": "Zoë", "_names": "Ada, Ben"})
    assert (table.match.game.letters, table.match.names) == ("ZOE", ("Ada", "Ben", "Player 3"))
    send(table, "previous")
    assert table.match is old


def test_a_bot_plays_at_a_tick_and_waits_while_you_look_back():
    table = bk.Table(bk.AlphaOmega())
    send(table, "seat", "greedy", seat="0")
    token = table._view["tick"]["token"]
    send(table, "tick", token), send(table, "tick", token)
    assert len(table.match.steps) == 1
    send(table, "undo")
    assert table._view["tick"] is None and "Let the bot play" in page(table)


def test_tables_do_not_disturb_each_other():
    game = bk.AlphaOmega()
    one, other = bk.Table(game), bk.Table(game)
    game.board.remove_edge("a9", "b7", "o")
    assert (len(one.play("a9-b7").steps), other.match.steps) == (1, [])


def test_an_error_in_a_rule_shows_under_the_board_with_its_line():
    class Faulty(bk.Alf):
        @bk.rule("Faulty.")
        def faulty(self, state, move):
            return 1 / (move.die - 6) != 0

    table = bk.Table(Faulty())
    send(table, "type", fields={"text": "6 6"})
    message = table._view["regions"]["message"]
    assert "ZeroDivisionError" in message and "return 1 / (move.die - 6)" in message
    assert table.match.state.alfs == (0, 0)
    send(table, "undo")
    assert table.message == ""


def test_an_error_in_an_effect_or_a_bot_leaves_the_position_unchanged(monkeypatch):
    class Faulty(bk.Alf):
        def after_roll(self, state, roll):
            return state.replace(die=roll)

    def dreamer(game, state, rng):
        while True:
            pass

    monkeypatch.setattr("boardkit.views.widgets.seats.PATIENCE", 0.2)
    for table, action, words in [
        (bk.Table(Faulty()), "roll", 'no field "die"'),
        (bk.Table(bk.AlphaOmega(), {0: dreamer}), "tick", "dreamer failed"),
    ]:
        send(table, action, "")
        assert words in table.message and table.match.steps == []
        assert table._view["tick"] is None


def test_an_endless_rule_is_stopped(monkeypatch):
    class Stuck(bk.AlphaOmega):
        @bk.rule("Stuck.")
        def stuck(self, state, move):
            while True:
                pass

    monkeypatch.setattr(panel, "PATIENCE", 0.2)
    assert "never ends" in bk.Table(Stuck()).message


@pytest.mark.parametrize(
    ("overlay", "words"),
    [
        ("reach", "fewest moves from 0"),
        ("danger", "marked 31%"),
        ("coach", "plays best"),
        ("reasons", "search makes"),
    ],
)
def test_overlays(overlay, words):
    table = bk.Table(played(bk.Alf(board="cottage"), (3, 4)), overlay=overlay)
    table.click(0)
    assert table.message == "" and words in page(table) + str(spoken(table))


def test_the_coach_gives_the_solvers_chances_or_says_that_it_estimates():
    game = bk.Alf(board="cottage")
    solution = bk.solve(game)
    table = bk.Table(played(game, (3, 4)), overlay="coach", solution=solution)
    for move, chance in solution.move_chances(table.match.state).items():
        assert f"{chance:.1%}" in spoken(table)[move.target]
    assert "an estimate" in page(bk.Table(bk.AlphaOmega(players=3), overlay="coach"))


@pytest.mark.parametrize("game", [TicTacToe(), Pig(10), ChutesAndLadders(1)], ids=repr)
def test_a_finished_game_can_be_reviewed(game):
    table = bk.Table(game, dict.fromkeys(range(game.players), bk.bots.random), seed=1)
    while table._view["tick"]:
        send(table, "tick", "")
    send(table, "review")
    assert "Luck of the dice" in page(table) and table.message == ""


def test_an_upload_opens_a_game_and_a_bad_one_loses_nothing():
    table = bk.Table(SOLVED["Doubles"]())
    first = table.match
    send(table, "upload", data=b'{"format": "boardkit ma')
    assert "cut off" in table.message and table.match is first
    for name in ("variant", "alphaomega"):
        send(table, "upload", data=(FIXTURES / f"v1-{name}.json").read_bytes())
        assert table.match.names == ("Zoë", "Ben") and table.message == ""
    assert "AlphaOmega" in table._ground["label"]


def nasty_game():
    Path("board.csv").write_text(
        "space\trole\tname\n0\tstart\n1\tochmonek\n2\tfamily\t<img src=x>\n3\n4\tlucky", "utf-8"
    )
    game = bk.Alf(board="board.csv")
    game.board.add_edge(0, NASTY, "forward")
    game.board.graph["footnote"] = NASTY
    return game


def test_names_and_words_stay_text():
    for match in (
        played(nasty_game(), (1, 2), names=[NASTY, "b"]),
        played(bk.AlphaOmega("<img src>"), "a9-b7", names=["a", NASTY]),
    ):
        table = bk.Table(match)
        send(table, "type", fields={"text": NASTY})
        printed = bk.printable(match.game, "board.html").read_text(encoding="utf-8")
        assert "&lt;img" in page(table)
        for markup in (page(table), table._ground["markup"], bk.draw(match).svg, printed):
            assert "<img" not in markup


@pytest.mark.parametrize("game", [bk.Alf(4), bk.AlphaOmega(players=4)], ids=repr)
def test_a_table_sends_under_100_kb_to_appear(game, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, **_: shown.append(data))
    table = bk.Table(game)
    table._ipython_display_()
    assert "data:image/svg+xml" in shown[1]["text/html"]
    assert len(json.dumps([table.get_state(), shown]).encode()) < 100_000


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"bots": [bk.bots.random]}, "who sits where"),
        ({"bots": {2: bk.bots.random}}, "from 0 to 1"),
        ({"bots": {1: "greedy"}}, "A bot is a function"),
        ({"overlay": "x"}, "overlay must be"),
        ({"solution": 1}, "what bk.solve returns"),
        ({"names": "Ada"}, "list of 2 names"),
    ],
)
def test_a_bad_argument_is_explained(options, words):
    with pytest.raises(bk.BoardkitError, match=words):
        bk.Table(bk.Alf(), **options)


def test_the_explorer_follows_pieces_counts_and_edits():
    game = bk.Alf(board="cottage")
    explorer = bk.Explorer(game, start=2, rule="forward", steps=2)
    send(explorer, "tool", "edge"), send(explorer, "space", "3"), send(explorer, "space", "11")
    assert explorer.reached == {4, 11} and game.board.has_edge(3, 11, "forward")
    send(explorer, "reset")
    assert explorer.reached == {4} and not game.board.has_edge(3, 11)
    send(explorer, "mover", "piece 2"), send(explorer, "count", "chance")
    assert explorer.reached == set(bk.explore.stop_chances(game, None, "ochmonek"))


def test_what_a_rule_prints_shows_under_the_board():
    class Talkative(bk.Alf):
        def after_roll(self, state, roll):
            print("rolled", roll)
            return super().after_roll(state, roll)

    table = bk.Table(Talkative())
    send(table, "type", fields={"text": "1 2"})
    assert "Your code printed:\nrolled (1, 2)" in table._view["regions"]["message"]
