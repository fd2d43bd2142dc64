"""Each task as the lesson hands it out. Only an answer that is still like this is not started."""

STARTERS = {
    "3.1": """
def count_edges(board, wanted):
    count = 0
    for source, target, rule in board.edges(keys=True):
        pass
    return count
""",
    "3.2": """
def degrees(board, rule):
    degree = {}
    for field in board:
        pass
    return degree
""",
    "3.3": """
def join_up(board, spaces, rule):
    pass
""",
    "4.1": """
def spread(board, fields, rule):
    found = set()
    for field in fields:
        for neighbour in bk.neighbours(board, field, rule):
            pass
    return found
""",
    "4.2": """
def only_new(fields, distance):
    return set()
""",
    "4.3": """
def distances(board, start, rule):
    distance = {}
    ripple = {start}
    moves = 0
    while len(ripple) > 0:
        for field in ripple:
            distance[field] = moves
        ripple = set()
        moves += 1
    return distance
""",
    "5.1": """
def move_shelter(board, space, shelter):
    for target in bk.neighbours(board, space, "hide"):
        board.remove_edge(space, target, "hide")
""",
    "5.2": """
def add_springs(board, springs):
    pass
""",
    "5.3": """
def lower_ceiling(board):
    pass
""",
    "5b.1": """
def is_slow_enough(move):
    return True
""",
    "5b.2": """
class Homely(bk.Alf):
    def role_of(self, space):
        return self.board.nodes[space].get("role")
    def is_family(self, space):
        return None
""",
    "5b.3": """
class Tiptoe(bk.Alf):
    @bk.rule("ALF may not walk past Mrs. Ochmonek.")
    def does_not_pass(self, state, move):
        return True
""",
    "5b.4": """
class OnlyJumpers(bk.AlphaOmega):
    pass
""",
    "5c.1": """
def to_start(state, seat):
    alfs = bk.put_at(state.alfs, seat, 0)
    return state
""",
    "5c.2": """
class Nosy(bk.Alf):
    def move_ochmonek(self, state, move):
        after = super().move_ochmonek(state, move)
        for rule in ["forward", "back"]:
            for space in bk.neighbours(self.board, move.target, rule):
                pass
        return after
""",
    "5c.3": """
class Tag(bk.Alf):
    pass
""",
    "5c.4": """
class Restless(bk.Alf):
    def start(self):
        return super().start().remember(last_die=None)
    @bk.rule("Mrs. Ochmonek may not use the same number twice running.")
    def changes_number(self, state, move):
        if move.piece == "ochmonek" and move.die == state.last_die:
            return False
        return True
    def move_ochmonek(self, state, move):
        after = super().move_ochmonek(state, move)
        return after
""",
    "6.1": """
def count_good(faces):
    good = 0
    for red in range(1, 7):
        for blue in range(1, 7):
            pass
    return good
""",
    "6.2": """
def at_least_one(dice):
    return 0
""",
    "6.3": """
def chance_of_total(total):
    return 0
""",
    "6.4": """
def worries(board, danger):
    worry = {}
    for space in danger:
        for shelter in bk.neighbours(board, space, "hide"):
            worry[space] = 0
    return worry
""",
    "7.1": """
def tally(waits):
    counts = {}
    for turns in waits:
        pass
    return counts
""",
    "7.2": """
def still_to_go(waits, misses):
    return []
""",
    "7.3": """
def improve(expected):
    better = [0]
    for distance in range(1, len(expected)):
        total = 0
        for red in range(1, 7):
            for blue in range(1, 7):
                left = after_throw(distance, red, blue)
                pass
        better.append(1 + total / 36)
    return better
""",
    "7.4": """
def settle(size):
    return [0] * size
""",
    "8.1": """
def share_at_least(scores, least):
    count = 0
    for score in scores:
        pass
    return count / len(scores)
""",
    "8.2": """
def my_interval(wins, games):
    share = wins / games
    margin = 0
    return (share - margin, share + margin)
""",
    "8.3": """
def could_be_fair(wins, games):
    return None
""",
    "8.4": """
def keen(game, state, rng):
    return rng.choice(game.moves(state))
""",
    "9.1": """
def score(game, state, me):
    return 0
""",
    "9.2": """
def minimax(game, state, me):
    if game.is_over(state):
        return score(game, state, me)
    values = []
    for move in game.moves(state):
        after = game.play(state, move)
        values.append(0)
    if state.player == me:
        return max(values)
    return min(values)
""",
    "9.3": """
def perfect(game, state, rng):
    return rng.choice(game.moves(state))
""",
    "10.1": """
def shown_fair(wins, games):
    low, high = bk.interval(wins, games)
    return None
""",
    "10.2": """
def dash_with(head_start):
    runners = [bk.Piece("runner", 0, 0), bk.Piece("runner", 1, 0)]
    track = bk.track(12, columns=6)
    return bk.GraphGame(track, runners, dice=bk.dice(1), goal=11, title="Dash")
""",
    "10.3": """
def fairest(games):
    return games[0]
""",
}
