"""oct2py's interface, with no Octave process: `from pyoctlike.oct2py import octave`."""

from pyoctlike.oct2py.containers import Cell, Struct, StructArray
from pyoctlike.oct2py.engine import Oct2PyError
from pyoctlike.oct2py.session import Oct2Py, get_log
from pyoctlike.oct2py.settings import Oct2PySettings

__all__ = [
    "Cell",
    "Oct2Py",
    "Oct2PyError",
    "Oct2PySettings",
    "Struct",
    "StructArray",
    "get_log",
    "octave",
]

octave = Oct2Py()
