"""The colours of faces under the lights of their axes, by Phong's model."""

from __future__ import annotations

import numpy as np

from pyoctlike.library.graphics.limits import direction
from pyoctlike.library.graphics.objects import Node
from pyoctlike.library.graphics.properties import Floats


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def lit(colors: Floats, corners: Floats, node: Node, axes: Node, sides: Floats) -> Floats:
    """`corners` has a row for each face. `sides` are the spans that are drawn equally long."""
    lights = [each for each in axes.children if each.kind == "light" and each["visible"] == "on"]
    if not lights or corners.shape[1] < 3:
        return colors
    eye = direction(*axes["view"])
    points = corners / sides
    normals = _unit(np.cross(points[:, 2] - points[:, 0], points[:, -1] - points[:, 1]))
    normals *= np.where(normals @ eye < 0, -1, 1)[:, None]
    own = colors[:, :3]
    mirrored = own + (1 - own) * node["specularcolorreflectance"]
    total = own * node["ambientstrength"]
    for light in lights:
        is_near = light["style"] == "local"
        ray = _unit(light["position"] / sides - points.mean(1) if is_near else light["position"])
        facing = (normals * ray).sum(axis=1, keepdims=True).clip(0)
        gleam = ((2 * facing * normals - ray) @ eye)[:, None].clip(0) ** node["specularexponent"]
        reflected = own * node["diffusestrength"] * facing
        reflected += mirrored * node["specularstrength"] * gleam * (facing > 0)
        total = total + reflected * light["color"]
    return total.clip(0, 1)
