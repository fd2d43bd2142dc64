"""Dice that fall the same way for the same seed."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Mapping

from ..board import order
from ..errors import BoardkitError, whole
from ..state import Roll


def choose_seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else whole(seed, "seed", -(2**128), 2**128)


def nth_roll(seed: int, number: int, chances: Mapping[Roll, float]) -> Roll:
    """A roll that depends on the seed and its number alone, on any machine and any Python."""
    digest = hashlib.sha256(f"{seed}:{number}".encode()).digest()
    left = int.from_bytes(digest[:6], "big") / 2**48
    try:
        rolls = sorted(chances)
    except TypeError:
        rolls = sorted(chances, key=order)
    for roll in rolls:
        left -= chances[roll]
        if left < 0:
            return roll
    if left > 1e-9:
        raise BoardkitError(
            f"The chances add up to {sum(chances.values())}. They must add up to 1."
        )
    return rolls[-1]
