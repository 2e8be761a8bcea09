"""The types of ndarrays, by what they may hold."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]
# Single or double, real or complex.
Floats = NDArray[np.inexact]
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]
Objects = NDArray[np.object_]
# Floats or integers. Chars are uint8.
Numbers = NDArray[np.number]
# The elements of any full array: numbers, logicals, a cell's values or a struct's records.
Elements = NDArray[np.generic]

# A computation on ndarrays, such as a ufunc.
Kernel = Callable[..., Numbers]
