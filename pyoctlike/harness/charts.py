"""The plots of the HTML report, as SVG."""

from __future__ import annotations

import base64
import io
import math
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyoctlike.harness.report import Curve, Row, Verdict

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PASS, SENSITIVE, FAIL, OCTAVE, PYTHON = "#1a7f37", "#9a6700", "#cf222e", "#8c959f", "#0969da"
MOST_BARS = 30
# Where an error of zero is drawn.
FLOOR = 1e-17
_LONGEST_LABEL = 34


def error_chart(rows: Sequence[Row]) -> str:
    """Each row's error against its tolerance; of many rows, each group's worst. May be empty."""
    measured = [row for row in rows if row.error is not None and row.tolerance]
    measured.sort(key=lambda row: (row.verdict.passes, -(row.error or 0) / (row.tolerance or 1)))
    is_one_group = len({row.group for row in measured}) == 1
    shown: dict[str, Row] = {}
    for row in measured:
        label = row.name if is_one_group else row.title if len(measured) <= MOST_BARS else row.group
        shown.setdefault(label, row)
    bars = list(shown.items())[:MOST_BARS]
    if not bars:
        return ""
    axes = _axes(1.0 + 0.24 * len(bars))
    errors = [min(max(row.error or 0, FLOOR), 1e3) for _, row in bars]
    colours = [
        SENSITIVE if row.verdict == Verdict.SENSITIVE else PASS if row.verdict.passes else FAIL
        for _, row in bars
    ]
    places = range(len(bars))
    axes.hlines(places, FLOOR, errors, colors=colours, alpha=0.35, linewidth=3)
    axes.scatter(errors, places, c=colours, zorder=3, clip_on=False)
    axes.scatter(
        [row.tolerance or 0 for _, row in bars],
        places,
        marker="|",
        c="black",
        s=110,
        label="tolerance",
    )
    axes.set_yticks(places, [_label(label) for label, _ in bars], parse_math=False)
    axes.set(xscale="log", xlim=(FLOOR, max(1.0, 3 * max(errors))), ylim=(len(bars) - 0.4, -0.6))
    axes.set_xlabel("largest error, over the largest element; the mark is the tolerance")
    return _encoded(axes)


def curve_chart(curve: Curve) -> str:
    axes = _axes(2.3)
    axes.plot(*zip(*curve.octave, strict=True), color=OCTAVE, linewidth=3, label="Octave")
    if curve.python:
        # A port is replayed on a sample of the calls: those are points, and no path.
        style = "o" if curve.axis == "call" else ".--"
        axes.plot(
            *zip(*curve.python, strict=True),
            style,
            color=PYTHON,
            linewidth=1,
            markersize=4,
            label="Python",
        )
    values = [value for _, value in (*curve.octave, *curve.python)]
    if min(values) > 0 and math.log10(max(values)) - math.log10(min(values)) > 2:
        axes.set_yscale("log")
    axes.set_xlabel(curve.axis)
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.legend(frameon=False)
    return _encoded(axes)


def _label(text: str) -> str:
    text = "".join(each if each.isprintable() else "?" for each in text)
    return text if len(text) <= _LONGEST_LABEL else "…" + text[1 - _LONGEST_LABEL :]


def _axes(height: float) -> Axes:
    from matplotlib.figure import Figure

    axes = Figure(figsize=(6.4, height), layout="constrained").add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _encoded(axes: Axes) -> str:
    drawing = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        axes.figure.savefig(drawing, format="svg", metadata={"Date": None})  # type: ignore[union-attr]
    return "data:image/svg+xml;base64," + base64.b64encode(drawing.getvalue()).decode()
