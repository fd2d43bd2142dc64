"""Claims in the lessons and the teacher's guide that no cell computes."""

from collections import Counter

import pytest

import boardkit as bk
from tests.helpers import play, rolled

ALF, WORDS = bk.Alf(), bk.AlphaOmega()


def endings(roll, **fields):
    return sorted(map(len, bk.explore.turn_choices(ALF, rolled(ALF, roll, **fields)).values()))


def test_lesson_1():
    assert (endings((3, 3)), endings((3, 5))) == ([2], [2, 2, 2])
    assert 1 in endings((2, 5), alfs=(12, 0)) and 1 not in endings((2, 5), alfs=(10, 0))
    puzzle = rolled(ALF, (2, 6), alfs=(33, 28), ochmonek=35)
    assert play(ALF, "35-33", "30-36", state=puzzle).winner == 0


def test_lesson_2():
    letters = {
        facts["letter"]: field for field, facts in WORDS.board.nodes.items() if "letter" in facts
    }
    attacks = {
        letter: len(bk.neighbours(WORDS.board, field, "o")) for letter, field in letters.items()
    }
    assert {letter for letter in attacks if attacks[letter] == 4} == set("BDGK")
    assert attacks["A"] == 8


def test_lesson_3():
    assert [len(bk.neighbours(WORDS.board, field, "o")) for field in ("a9", "i1")] == [2, 2]
    assert Counter(len(bk.neighbours(WORDS.board, f, "+")) for f in WORDS.board) == {
        2: 4,
        3: 28,
        4: 49,
    }


def test_lesson_4():
    board = bk.AlphaOmega().board
    assert len(bk.reach(board, "e5", "o", 10)) == 41
    board.add_edge("e5", "f6", "o")
    assert len(bk.reach(board, "e5", "o", 10)) > 75


def test_lesson_5():
    passage = bk.Alf()
    passage.board.add_edge(3, 25, "forward")
    before, after = (sum(bk.simulate(game, bk.bots.greedy, 200).lengths) for game in (ALF, passage))
    assert ALF.board.number_of_edges() == 115 and after < before / 2


def test_lesson_6():
    def good(faces):
        return 36 * sum(chance for roll, chance in bk.dice(2).items() if set(roll) & faces)

    assert [good({4}), good({2, 4}), good({2, 4, 6})] == pytest.approx([11, 20, 27])
    cottage = bk.Alf(board="cottage")
    cottage.board.add_edge(3, 2, "forward")
    danger = bk.explore.danger(cottage, cottage.start().replace(ochmonek=2))
    assert danger[3] == pytest.approx(0.75)


def test_lesson_7():
    alone = bk.Alf(1)
    solution = bk.solve(alone)
    turns = [solution.expected_turns(alone.start().replace(alfs=(space,))) for space in range(36)]
    assert (
        all(3.05 < wait < 3.15 for wait in turns[30:]) and turns[0] > turns[15] > turns[29] > 3.35
    )
    chutes = bk.examples.ChutesAndLadders(1)
    wait = bk.solve(chutes).expected_turns
    assert wait(chutes.start().replace(spaces=(29,))) > wait(chutes.start().replace(spaces=(27,)))


def test_lesson_8():
    assert bk.interval(5100, 10_000)[0] > 0.5 > bk.interval(4590, 9000)[0]
    assert bk.simulate(bk.Alf(board="cottage"), bk.bots.greedy, 2000, seed=1).interval(0)[0] > 0.5


def test_lesson_9():
    choices = bk.explore.turn_choices(ALF, rolled(ALF, (4, 5), alfs=(11, 13), ochmonek=18))
    assert max(choices, key=bk.solve(ALF).win_chance).alfs == (15, 7)
