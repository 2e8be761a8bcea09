"""Coordinate systems and rotations."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pyoctlike.library.arguments.reading import number_argument
from pyoctlike.library.data_types.predicates import is_numeric
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import floats, in_class_of, of_common_size
from pyoctlike.values import EMPTY, OctaveError, Value, invalid_call
from pyoctlike.values.array_types import Floats, Numbers


def _coordinates(
    caller: str, names: Sequence[str], fewest: int, given: Sequence[Value]
) -> list[Numbers]:
    """The separate arguments, or the columns of a single one."""
    if len(given) not in (1, fewest, 3):
        raise invalid_call(caller)
    if len(given) == 1:
        table = floats(given[0], caller) if is_numeric(given[0]) else np.empty((0, 0))
        table = table.T if table.shape[1:] == (1,) else table
        if table.ndim != 2 or table.shape[1] not in (fewest, 3):
            count = "2- or 3" if fewest == 2 else "3"
            allowed = f"a {count}-element vector or a {count}-column array"
            raise OctaveError(f"{caller}: matrix input must be {allowed}")
        return np.hsplit(table, table.shape[1])
    listed = ", ".join(names[: len(given)])
    if not all(map(is_numeric, given)):
        raise OctaveError(f"{caller}: {listed} must be numeric arrays or scalars")
    arrays = [floats(each, caller) for each in given]
    arrays = [in_class_of(each, *arrays) for each in arrays]
    return of_common_size(arrays, f"{caller}: {listed} must be the same size or scalars")


@builtin(numpy="coordinates np.arctan2({1}, {0}) and np.hypot({0}, {1})")
def cart2pol(*given: Value) -> Result:
    """[theta, r] = cart2pol(x, y), [theta, r, z] = cart2pol(x, y, z): to polar coordinates."""
    x, y, *z = _coordinates("cart2pol", "XYZ", 2, given)
    return np.arctan2(y.real, x.real), np.sqrt(x * x + y * y), z[0] if z else EMPTY


@builtin(numpy="coordinates {1} * np.cos({0}) and {1} * np.sin({0})")
def pol2cart(*given: Value) -> Result:
    """[x, y] = pol2cart(theta, r), [x, y, z] = pol2cart(theta, r, z): from polar coordinates."""
    theta, r, *z = _coordinates("pol2cart", ("THETA", "R", "Z"), 2, given)
    return r * np.cos(theta), r * np.sin(theta), z[0] if z else EMPTY


@builtin
def cart2sph(*given: Value) -> Result:
    """[theta, phi, r] = cart2sph(x, y, z): to azimuth, elevation and radius."""
    x, y, z = (each.real for each in _coordinates("cart2sph", "XYZ", 3, given))
    squared = x * x + y * y
    return np.arctan2(y, x), np.arctan2(z, np.sqrt(squared)), np.sqrt(squared + z * z)


@builtin
def sph2cart(*given: Value) -> Result:
    """[x, y, z] = sph2cart(theta, phi, r): from azimuth, elevation and radius."""
    theta, phi, r = _coordinates("sph2cart", ("THETA", "PHI", "R"), 3, given)
    return r * np.cos(phi) * np.cos(theta), r * np.cos(phi) * np.sin(theta), r * np.sin(phi)


def _rotation(caller: str, angle: Value, start: int, goal: int) -> Floats:
    """The matrix that turns the axis `start` towards the axis `goal`."""
    radians = number_argument(angle, caller, "ANGLE") * np.pi / 180
    matrix = np.eye(3)
    matrix[start, start] = matrix[goal, goal] = np.cos(radians)
    matrix[goal, start], matrix[start, goal] = np.sin(radians), -np.sin(radians)
    return matrix


@builtin
def rotx(angle: Value) -> Result:
    """rotx(angle): the 3x3 matrix of a rotation about the x axis, in degrees."""
    return _rotation("rotx", angle, 1, 2)


@builtin
def roty(angle: Value) -> Result:
    """roty(angle): the 3x3 matrix of a rotation about the y axis, in degrees."""
    return _rotation("roty", angle, 2, 0)


@builtin
def rotz(angle: Value) -> Result:
    """rotz(angle): the 3x3 matrix of a rotation about the z axis, in degrees."""
    return _rotation("rotz", angle, 0, 1)
