"""Values as Octave prints them."""

from pyoctlike.values.display.layout import disp_text, display_text
from pyoctlike.values.display.numbers import settings

__all__ = ["disp_text", "display_text", "settings"]
