"""The one way by which a module of `values` reaches a module above it.

The classes come first, yet their methods need the general routes, which need the classes. So a
module says `from pyoctlike.values import upward`, and uses `upward.name` only inside functions.
The package imports this module before any other, and its names are there once that is done.
"""

from pyoctlike.values.assignment import assign, delete
from pyoctlike.values.base import Value
from pyoctlike.values.calls import as_arguments, take
from pyoctlike.values.classes import trimmed, type_name
from pyoctlike.values.conversion import first_value, from_array, owned_value, rows_of, stored
from pyoctlike.values.end_keyword import End
from pyoctlike.values.fast.read import block, column_of, element, element_at, extent, row_of
from pyoctlike.values.fast.write import set_block, set_element, set_element_at
from pyoctlike.values.handles import Handle, handle
from pyoctlike.values.indexing import read
from pyoctlike.values.matrix import Diagonal, Matrix
from pyoctlike.values.operators import binary, in_common_class, is_true, unary
from pyoctlike.values.paths import DELETE, write, write_contents, write_field
from pyoctlike.values.ranges import Range
from pyoctlike.values.scalar import bare

# Display and sparse matrices load on first use.


def disp_text(value: Value) -> str:
    from pyoctlike.values import display

    return display.disp_text(value)


def abridged_text(value: Value) -> str:
    from pyoctlike.values import display

    return display.abridged_text(value)


def from_scipy(matrix: object) -> Value:
    from pyoctlike.values import sparse

    return sparse.from_scipy(matrix)
