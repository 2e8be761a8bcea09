"""Values as Octave prints them."""

from pyoctlike.values.display.abridged import abridged_text
from pyoctlike.values.display.layout import disp_text, display_text
from pyoctlike.values.display.numbers import settings

__all__ = ["abridged_text", "disp_text", "display_text", "settings"]
