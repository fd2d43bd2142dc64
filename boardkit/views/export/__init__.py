"""Keep a still picture beside each plotly figure of a notebook, to be seen when it is exported."""

from __future__ import annotations

import sys
from typing import Any

PLOTLY = "application/vnd.plotly.v1+json"


def keep_stills() -> None:
    """Watch the notebook's outputs. A plotly renderer would have to load plotly to be in time."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if not shell:
        return
    publish = shell.display_pub.publish

    def with_still(data: dict[str, Any], *others: Any, **named: Any) -> Any:
        if PLOTLY in data and "image/svg+xml" not in data:
            from .still import still

            data = data | {"image/svg+xml": str(still(data[PLOTLY]))}
        return publish(data, *others, **named)

    shell.display_pub.publish = with_still
