"""Octave text to a tree, with its comments and positions."""

from pyoctlike.syntax.parser import parse
from pyoctlike.syntax.printing import unparse
from pyoctlike.syntax.source import ParseError, read_source
from pyoctlike.syntax.traversal import children, walk

__all__ = ["ParseError", "children", "parse", "read_source", "unparse", "walk"]
