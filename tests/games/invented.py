"""Games that a class might invent, each written as a learner would write it."""

import networkx as nx

import boardkit as bk
from boardkit.examples.chutes import CHUTES, LADDERS

UP, DOWN = [(1, 1), (-1, 1)], [(1, -1), (-1, -1)]


def chutes_and_ladders(players=2):
    board = bk.track(101)
    for foot, top in LADDERS.items():
        board.add_edge(foot, top, "ladder")
    for top, foot in CHUTES.items():
        board.add_edge(top, foot, "chute")
    pieces = [bk.Piece("pawn", seat, 0) for seat in range(players)]
    return bk.GraphGame(board, pieces, dice=bk.dice(1), goal=100, exact=True)


def ludo(size=16, each=2, sides=4):
    """Each player comes in on their own side of a ring, and leaves after one lap."""
    board = bk.track(size, ring=True)
    return bk.GraphGame(
        board,
        [bk.Piece("pawn", seat, None) for seat in (0, 1) for _ in range(each)],
        dice=bk.dice(1, sides),
        enter={0: 0, 1: size // 2},
        goal={0: size - 1, 1: size // 2 - 1},
        landing="send back",
        leave=True,
    )


def fox_and_hounds(size=8):
    board = bk.grid(size, size, {"fox": UP + DOWN, "hound": DOWN})
    top = [f"{column}{size}" for column in "bdfh"[: size // 2]]
    pieces = [bk.Piece("fox", 0, "c1", art="🦊")]
    pieces += [bk.Piece("hound", 1, field, art="🐶") for field in top]
    return bk.GraphGame(board, pieces, landing="block", goal={"fox": top}, win_by_blocking=True)


def pong_hau_ki():
    board = nx.Graph(["ac", "ad", "bc", "be", "cd", "ce", "de"])
    places = {"a": (0, 2), "b": (2, 2), "c": (1, 1), "d": (0, 0), "e": (2, 0)}
    nx.set_node_attributes(board, places, "pos")
    pieces = [bk.Piece("stone", seat, at) for seat, at in [(0, "a"), (0, "b"), (1, "d"), (1, "e")]]
    return bk.GraphGame(board, pieces, landing="block", win_by_blocking=True)


class Hexapawn(bk.GraphGame):
    @bk.rule("A pawn steps straight ahead to an empty field, and takes diagonally.")
    def takes_diagonally(self, state, move):
        is_diagonal = move.source[0] != move.target[0]
        return is_diagonal == (self.owner(state, move.target) is not None)


def hexapawn():
    board = bk.grid(3, 3, {"white": [(0, 1), *UP], "black": [(0, -1), *DOWN]})
    top, bottom = ["a3", "b3", "c3"], ["a1", "b1", "c1"]
    pieces = [bk.Piece("white", 0, field, art="♙") for field in bottom]
    pieces += [bk.Piece("black", 1, field, art="♟") for field in top]
    return Hexapawn(board, pieces, landing="take", goal={0: top, 1: bottom}, win_by_blocking=True)


class Ur(bk.GraphGame):
    @bk.rule("A piece on a rosette is safe.")
    def spares_the_rosette(self, state, move):
        return move.target != "c2" or self.owner(state, "c2") is None

    def goes_again(self, state, move):
        return move.target == "c2"


def ur(each=2):
    board = bk.grid(". . # .\n. . ✿ .\n. . # .", steps={})
    for kind, row in [("light", 1), ("dark", 3)]:
        way = [f"b{row}", f"a{row}", "a2", "b2", "c2", "d2", f"d{row}"]
        board.add_edges_from((a, b, kind, {}) for a, b in zip(way, way[1:]))
    pieces = [bk.Piece("light", 0, None), bk.Piece("dark", 1, None)] * each
    ends = {"enter": {0: "b1", 1: "b3"}, "goal": {0: "d1", 1: "d3"}}
    coins = {0: 1 / 4, 1: 1 / 2, 2: 1 / 4}
    return Ur(board, pieces, dice=coins, landing="send back", exact=True, leave=True, **ends)


def push():
    """One counter that belongs to both players, pushed one or two spaces."""
    board = bk.track(8)
    for space in range(6):
        board.add_edge(space, space + 2, "forward")
    return bk.GraphGame(board, [bk.Piece("counter", None, 0)], goal=7)


def mu_torere():
    """A Māori game on a star: only a piece beside a rival may move to the middle."""

    class MuTorere(bk.GraphGame):
        @bk.rule("Only a piece that is beside a rival may go to the middle.")
        def is_beside_a_rival(self, state, move):
            beside = [self.owner(state, space) for space in self.board[move.source]]
            return move.target != 0 or 1 - state.player in beside

    pieces = [bk.Piece("stone", point // 5, point) for point in range(1, 9)]
    return MuTorere(nx.wheel_graph(9), pieces, landing="block", win_by_blocking=True)


def maze():
    """A mouse races a cat to the cheese, through a typed maze that has a trapdoor."""
    board = bk.grid("""
        . . . # 🧀
        . # . . .
        . . . # .
    """)
    board.add_edge("c1", "a3", "trapdoor")
    pieces = [bk.Piece("mouse", 0, "a1", art="🐭"), bk.Piece("cat", 1, "a3", art="🐱")]
    return bk.GraphGame(board, pieces, dice=bk.dice(1, 3), goal="e3", landing="send back")


class Kalah(bk.Game):
    """Sow the seeds of a pit. The last seed in your store earns another turn."""

    def __init__(self, pits=6, seeds=4):
        board = bk.track(2 * pits + 2, ring=True)
        for pit in range(pits + 1):
            board.nodes[pit]["pos"] = (pit + 1, 0 if pit < pits else 0.5)
            board.nodes[pit + pits + 1]["pos"] = (pits - pit, 1 if pit < pits else 0.5)
        super().__init__(2, board)
        self.pits, self.seeds = pits, seeds

    def start(self):
        return bk.State(seeds=((self.seeds,) * self.pits + (0,)) * 2)

    def side(self, seat):
        return range(seat * (self.pits + 1), seat * (self.pits + 1) + self.pits)

    def candidates(self, state):
        return [bk.Move(source=pit) for pit in self.side(state.player) if state.seeds[pit]]

    def after_move(self, state, move):
        seeds, pit, own = list(state.seeds), move.source, self.side(state.player)
        hand, seeds[pit] = seeds[pit], 0
        while hand:
            (pit,) = bk.neighbours(self.board, pit, "forward")
            if pit != self.side(1 - state.player).stop:
                seeds[pit], hand = seeds[pit] + 1, hand - 1
        across = 2 * self.pits - pit
        if pit in own and seeds[pit] == 1 and seeds[across]:
            seeds[own.stop] += 1 + seeds[across]
            seeds[pit] = seeds[across] = 0
        state = state.replace(seeds=tuple(seeds))
        return state if pit == own.stop else self.end_turn(state)

    def is_over(self, state):
        return not all(any(state.seeds[pit] for pit in self.side(seat)) for seat in (0, 1))

    def winner(self, state):
        lead = sum(state.seeds[: self.pits + 1]) - sum(state.seeds[self.pits + 1 :])
        return int(lead < 0) if lead and self.is_over(state) else None

    def pieces(self, state):
        return [bk.Piece("seed", None, pit) for pit, n in enumerate(state.seeds) for _ in range(n)]


class Hex(bk.GraphGame):
    """Join your two sides of the board: left to right for seat 0, bottom to top for seat 1."""

    def move_piece(self, state, move):
        state = super().move_piece(state, move)
        own = [space for _, seat, space in state.pieces if seat == state.player and space]
        chain = nx.descendants(self.board.subgraph(own), move.target) | {move.target}
        lines = {space[state.player] for space in chain}
        return state.replace(winner=state.player) if len(lines) ** 2 == len(self.board) else state


def hex_game(size=3):
    board = bk.hexagons(size, size)
    pieces = [bk.Piece("stone", turn % 2, None) for turn in range(size * size)]
    return Hex(board, pieces, follows=[], enter=list(board), landing="block")


GAMES = {
    "chutes and ladders": chutes_and_ladders,
    "ludo": ludo,
    "fox and hounds": fox_and_hounds,
    "pong hau ki": pong_hau_ki,
    "hexapawn": hexapawn,
    "ur": ur,
    "push": push,
    "mu torere": mu_torere,
    "maze": maze,
    "kalah": Kalah,
    "hex": hex_game,
}
