"""The two games that come with boardkit."""

from .alf import Alf
from .alphaomega import AlphaOmega

# The games that a saved file may name. Any other game has to be passed in.
BUILT_IN = {"Alf": Alf, "AlphaOmega": AlphaOmega}

__all__ = ["BUILT_IN", "Alf", "AlphaOmega"]
