"""The course's variants, taken from the worked solutions, and two that the course does not have."""

import ast
import json

import boardkit as bk
from tests.helpers import ROOT


def solution_cells():
    for path in sorted(ROOT.glob("exercises/solutions/*.ipynb")):
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            if "### BEGIN SOLUTION" in (source := "".join(cell["source"])):
                yield source


def definitions():
    """The text of each function, class and list in the solutions, by name."""
    found = {}
    for source in solution_cells():
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                found[node.name] = ast.get_source_segment(source, node)
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.List):
                found[node.targets[0].id] = ast.get_source_segment(source, node)
    return found


SOLVED = {"bk": bk, "__name__": __name__}
for name, source in definitions().items():
    exec(compile(source, f"<solution {name}>", "exec"), SOLVED)


class Tired(bk.Alf):
    @bk.rule("Mrs. Ochmonek may not go straight back to where she came from.")
    def does_not_return(self, state, move):
        return move.piece != "ochmonek" or move.target != state.came_from

    def start(self):
        return super().start().remember(came_from=None)

    def move_ochmonek(self, state, move):
        return super().move_ochmonek(state, move).replace(came_from=move.source)


class Costly(bk.AlphaOmega):
    """Whoever loses a piece has to begin the word again."""

    def take(self, state, field):
        missing = bk.put_at(state.missing, self.owner(state, field), self.letters)
        return super().take(state, field).replace(missing=missing)
