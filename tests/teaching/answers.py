"""For each exercise, a right answer unlike the worked one."""

OTHER_WAYS = {
    "G1": """
def build_board(size):
    cells = {"abcdefghi"[x] + str(y + 1): complex(x, y) for x in range(size) for y in range(size)}
    board = nx.MultiDiGraph()
    for a in reversed(cells):
        for b in cells:
            if rule := {1: "+", 5: "o"}.get(round(abs(cells[a] - cells[b]) ** 2)):
                board.add_edge(a, b, key=rule)
    return board
""",
    "G2": """
def exactly(board, start, rule, k):
    if k == 0:
        yield start
    for _, end, key in board.edges(start, keys=True) if k else []:
        if key == rule:
            yield from exactly(board, end, rule, k - 1)
def within(board, start, rule, k):
    return [space for n in range(k, -1, -1) for space in exactly(board, start, rule, n)]
""",
    "G3": """
def shortest_route(board, start, goal, rule):
    ways, layer = {start: (start,)}, [start]
    for space in layer:
        for end in reversed(bk.neighbours(board, space, rule)):
            if end not in ways:
                ways[end] = ways[space] + (end,)
                layer.append(end)
    return ways.get(goal)
""",
    "G4": """
def colour(board, field):
    return "dark" if (ord(field[0]) + int(field[1])) % 2 else "light"
def even_fields(board, start):
    return (f for f in sorted(board, reverse=True) if colour(board, f) == colour(board, start))
""",
    "G5": """
def spell(game):
    layer = {game.start(): []}
    while not (won := [way for state, way in layer.items() if game.is_over(state)]):
        layer = {game.play(s, m): way + [str(m)] for s, way in layer.items() for m in game.moves(s)}
    return tuple(won[-1])
tricky_word = "dog, l"
""",
    "P1": """
from fractions import Fraction
def stop_chance(game, her, space):
    def works(die):
        walks = bk.walks(game.board, her, "back", die) + bk.walks(game.board, her, "forward", die)
        return any(walk[-1] == space for walk in walks) and not game.is_safe(space)
    return Fraction(sum(works(a) or works(b) for a in range(1, 7) for b in range(1, 7)), 36)
""",
    "P2": """
import numpy as np
def exact_turns(distance):
    matrix = np.eye(13)
    for far in range(1, 13):
        for roll, chance in bk.dice(2).items():
            matrix[far, min(abs(far - die) for die in roll)] -= chance
    return np.linalg.solve(matrix, [0] + [1] * 12)[distance]
def play_once(distance, rng):
    if not distance:
        return 0
    return 1 + play_once(min(abs(distance - rng.randrange(1, 7)) for _ in "ab"), rng)
""",
    "S1": """
def my_bot(game, state, rng):
    def worth(s):
        if game.is_over(s):
            return 9 * (1 if game.winner(s) == state.player else -1)
        return game.progress(s, state.player) - game.progress(s, 1 - state.player)
    afters = {str(move): game.play(state, move) for move in game.moves(state)}
    worst = {t: min([worth(game.play(s, m)) for m in game.moves(s)] or [worth(s)])
             for t, s in afters.items()}
    return rng.choice([text for text in worst if worst[text] == max(worst.values())])
""",
    "S2": """
def make_fairer(board):
    board = board.copy()
    board.remove_edges_from([e for e in board.edges(keys=True) if e[2] in ("hide", "back")])
    board.add_edges_from([(s, s - 1, "back", {}) for s in range(1, 13)])
    board.add_edges_from([(s, 0, "hide", {}) for s in range(1, 14) if s not in (4, 8)])
    return board
game = bk.Alf(board=make_fairer(bk.Alf(board="cottage").board))
first_player_chance = round(bk.solve(game).win_chance(), 3)
""",
    "V1": """
def add_passage(board):
    board.add_edges_from([(31, 9, "back", {"secret": True}), (9, 31, "forward", {})])
    return board
""",
    "V2": """
def run_to_start(board):
    board.remove_edges_from([edge for edge in board.edges(keys=True) if edge[2] == "hide"])
    for space in range(1, len(board)):
        board.add_edge(space, 0, key="hide")
""",
    "V3": """
def add_diagonals(board):
    diagonals = bk.grid(9, 9, {"+": [(1, 1), (1, -1), (-1, 1), (-1, -1)]})
    board.add_edges_from(diagonals.edges(keys=True, data=True))
""",
    "V4": """
def wrap_round(board):
    at = {pos: field for field, pos in board.nodes(data="pos")}
    for (x, y), field in at.items():
        for dx in range(-2, 3):
            for dy in range(-2, 3):
                end = at[(x + dx) % 9, (y + dy) % 9]
                if abs(dx) + abs(dy) == 1:
                    board.add_edge(field, end, "+")
                if abs(dx * dy) == 2:
                    via = at[(x + int(dx / 2)) % 9, (y + int(dy / 2)) % 9]
                    board.add_edge(field, end, "o", via=via)
""",
    "V5": """
class Polite(bk.Alf):
    def is_safe(self, space):
        return self.board.nodes[space]["role"] in ("start", "family", "lucky")
""",
    "V6": """
class NoJumping(bk.AlphaOmega):
    @bk.rule("Blocked.")
    def clear(self, state, move):
        if move.piece != "o" or move.source is None:
            return True
        via = self.board.edges[move.source, move.target, "o"]["via"]
        return not any(via in own for own in state.pieces)
""",
    "V7": """
class SafeAtHome(bk.AlphaOmega):
    def candidates(self, state):
        homes = [f for own in state.pieces for f in own if f and self.board.nodes[f].get("start")]
        return [move for move in super().candidates(state) if move.target not in homes]
""",
    "V8": """
class InOrder(bk.AlphaOmega):
    def needs(self, state, seat, letter):
        return letter == self.letters[len(self.letters) - len(state.missing[seat])]
""",
    "V9": """
class Doubles(bk.Alf):
    def start(self):
        return super().start().remember(last=(1, 2))
    def after_roll(self, state, roll):
        return super().after_roll(state.replace(last=roll), roll)
    def end_turn(self, state):
        after = super().end_turn(state)
        return after.replace(player=state.player) if len(set(state.last)) == 1 else after
""",
    "V10": """
class Watchful(bk.Alf):
    def move_ochmonek(self, state, move):
        state = state.replace(ochmonek=move.target)
        for space in reversed(move.path[1:]):
            state = self.send_back(state, space)
        return state
""",
    "V11": """
class WholeRound(bk.AlphaOmega):
    def letter_is_safe(self, state, seat, mover):
        return (mover + 1) % self.players == seat
""",
}
