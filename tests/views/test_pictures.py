"""Plots and stills: each shows the data that it claims to, for any game."""

import re
from xml.etree import ElementTree

import networkx as nx
import plotly.graph_objects as go
import pytest

import boardkit as bk
from boardkit import plot
from boardkit.examples import ChutesAndLadders, Pig, TicTacToe
from tests.helpers import NASTY, random_match, renamed, rolled

ALF, WORDS = bk.Alf(), bk.AlphaOmega()
COTTAGE = bk.Alf(board="cottage")
RESULTS = bk.simulate(COTTAGE, [bk.bots.greedy, bk.bots.random], 40, swap_seats=True)
FIGURES = {
    "graph": lambda: plot.graph(ALF),
    "changes": lambda: plot.changes(ALF, COTTAGE),
    "options": lambda: plot.options(WORDS),
    "reach": lambda: plot.reach(WORDS, "a9", "o", 3),
    "stop_chances": lambda: plot.stop_chances(ALF, None, "alf"),
    "danger": lambda: plot.danger(ALF),
    "heatmap": lambda: plot.heatmap(ALF, {3: 1.5}),
    "tree": lambda: plot.tree(WORDS),
    "turn": lambda: plot.turn(ALF, rolled(ALF, (2, 5))),
    "replay": lambda: plot.replay(RESULTS.match(0)),
    "wins": lambda: plot.wins(RESULTS),
    "lengths": lambda: plot.lengths(RESULTS),
    "visits": lambda: plot.visits(RESULTS),
    "review": lambda: plot.review(RESULTS.match(0)),
}


def trace(figure, name):
    (found,) = [part for part in figure.data if part.name == name]
    return found


def title(figure):
    return figure.layout.title.text.replace("<br>", " ")


@pytest.mark.parametrize("name", plot.__all__)
def test_every_figure_has_a_title_a_legend_and_hover_text(name):
    figure = FIGURES[name]()
    assert isinstance(figure, go.Figure) and len(title(figure)) > 12 and figure.layout.showlegend
    assert any(part.name and part.showlegend is not False for part in figure.data)
    assert any(part.hovertext or part.hovertemplate for part in figure.data)


def test_the_graph_has_a_switch_for_each_rule_in_either_layout():
    for layout in ("board", "graph"):
        figure = plot.graph(COTTAGE, "hide", layout=layout)
        switches = {part.name: part.visible for part in figure.data if part.showlegend}
        assert switches == {
            "forward (14)": "legendonly",
            "back (14)": "legendonly",
            "hide (11)": True,
        }


def test_reach_groups_spaces_by_their_distance():
    graph = nx.Graph((a, b) for a, b, rule in WORDS.board.edges(keys=True) if rule == "o")
    figure = plot.reach(WORDS, "a9", "o", 3, within=True)
    for distance in (1, 2, 3):
        shown = {text[:2] for text in trace(figure, f"{distance} away").hovertext}
        assert shown == nx.descendants_at_distance(graph, "a9", distance)


def test_the_heat_maps_carry_their_numbers():
    assert list(trace(plot.heatmap(ALF, {5: 2, 3: 1.5}), "value").marker.color) == [1.5, 2]
    assert list(trace(plot.danger(ALF), "chance").marker.color) == pytest.approx([11 / 36] * 10)
    assert {"START", "Kate", "Lynn", "LUCKY"} < set(trace(plot.danger(ALF), "spaces").text)
    assert sum(trace(plot.visits(RESULTS), "visits").marker.color) == sum(RESULTS.visits.values())


def test_titles_count_what_is_shown():
    variant = bk.Alf()
    variant.board.add_edge(3, 11, "forward")
    assert "0 edges removed and 1 added" in title(plot.changes(ALF, variant))
    assert "8 ways to play 2 and 5, and 4 different endings" in title(FIGURES["turn"]())
    assert "6 legal moves" in title(plot.options(WORDS))


def test_the_charts_carry_the_results():
    shares = [round(40 * share) for share in trace(plot.wins(RESULTS), "measured").x]
    assert shares == [*RESULTS.wins, *RESULTS.wins_by_bot.values(), 0]
    assert list(plot.lengths(RESULTS).data[0].x) == RESULTS.lengths
    assert len(FIGURES["replay"]().frames) == len(RESULTS.match(0).states)


@pytest.mark.parametrize(
    "game",
    [TicTacToe(), Pig(), ChutesAndLadders(), bk.Alf(3, renamed(COTTAGE, lambda s: (s, 0)))],
    ids=repr,
)
def test_any_game_gets_the_pictures(game):
    match = random_match(game, 1, 3)
    figures = [plot.options(game, match.state), plot.tree(game, match.state), plot.replay(match)]
    if game.board:
        figures += [
            plot.graph(game),
            plot.danger(game, match.state),
            plot.reach(game, min(game.board)),
        ]
    assert all(figure.data or figure.frames for figure in figures)
    assert ElementTree.fromstring(bk.draw(match).svg).tag.endswith("svg")


def test_a_bare_graph_gets_the_pictures_and_its_names_stay_text():
    board = nx.MultiDiGraph([(NASTY, "hall", NASTY), ("hall", "hall", "wait"), ("hall", 3, "walk")])
    figures = [
        plot.graph(board),
        plot.reach(board, NASTY, steps=2),
        plot.heatmap(board, {NASTY: 1}, NASTY, unit=NASTY),
        plot.changes(board, board),
        plot.replay(random_match(COTTAGE, 1, 3, names=[NASTY, "b"])),
    ]
    for figure in figures:
        assert "&lt;img" in str(figure.to_dict()) and "<img" not in str(figure.to_dict())
    assert "<img" not in bk.draw(board, caption=NASTY).svg
    assert bk.Explorer(board, start="hall", rule="walk", steps=1).reached == {3}


def test_colour_is_never_the_only_sign_of_a_seat():
    from boardkit.views.svg.shapes import token

    for kind, art in [("+", ""), ("o", ""), ("alf", "alien"), ("pawn", "")]:
        tokens = [token(bk.Piece(kind, seat, None, art=art)) for seat in range(4)]
        assert len({re.sub(r"seat\d|#\w+|var\([^)]*\)", "", drawn) for drawn in tokens}) == 4
    pieces = [part for part in plot.danger(bk.Alf(4)).data if part.name and "Player" in part.name]
    assert len({part.marker.symbol for part in pieces}) == 4


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: plot.graph(Pig()), "no board"),
        (lambda: plot.heatmap(ALF, {99: 1}), "no space 99"),
        (lambda: plot.heatmap(ALF, {1: "a"}), "needs numbers"),
        (lambda: plot.wins(ALF), "what bk.simulate returns"),
        (lambda: bk.draw(ALF, moves=[3]), "use spaces="),
        (lambda: bk.printable(ALF, "x.html", "A3"), '"A4" or "Letter"'),
    ],
)
def test_a_bad_argument_is_explained(mistake, words):
    with pytest.raises(bk.BoardkitError, match=words):
        mistake()
