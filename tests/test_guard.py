import sys

import pytest

from boardkit.engine.guard import Endless, budget

LOOPS = [
    "while True:\n    pass",
    "while True: pass",
    "import itertools\nsum(n for n in itertools.count())",
    "while True:\n    try:\n        n = 1\n        n = 2\n    except:\n        pass",
    "def work():\n    n = 1\n    n = 2\n"
    "while True:\n    try:\n        work()\n    except:\n        pass",
]


@pytest.mark.parametrize("code", LOOPS)
@pytest.mark.parametrize("lines", range(100, 104))
def test_any_endless_loop_is_stopped(code, lines):
    before = sys.gettrace()
    with pytest.raises(Endless), budget(lines=lines):
        exec(compile(code, "cell", "exec"), {})
    assert sys.gettrace() is before
