"""Running a rational filter over data, in transposed direct form II."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.values.array_types import Elements, Floats

# Importing scipy.signal takes as long as Python takes for this many steps, so those come first.
_steps_before_scipy = 1_000_000


def filtered(
    b: Floats, a: Elements, x: Any, state: Elements | None = None
) -> tuple[Elements, Elements]:
    """The output along axis 0 of `x`, and the final state. All are floats of one precision."""
    global _steps_before_scipy
    order = max(len(a), len(b)) - 1
    dtype = np.result_type(b, a, x, *(() if state is None else (state,)))
    weights = np.zeros((2, order + 1), dtype)
    weights[0, : len(b)], weights[1, : len(a)] = b / a[0], a / a[0]
    state = np.zeros((order, *x.shape[1:]), dtype) if state is None else state.astype(dtype)
    if not x.size or not order:
        return weights[0, 0] * x, state
    if len(a) == 1 and x.size == len(x):
        whole = np.convolve(x.ravel(), weights[0])
        whole[:order] += state.ravel()
        return whole[: len(x)].reshape(x.shape), whole[len(x) :].reshape(state.shape)
    _steps_before_scipy -= x.size * (order + 2)
    if _steps_before_scipy > 0 and x.size == len(x) and dtype.char in "dD":
        delays = [*state.ravel().tolist(), 0.0]
        outputs = _step_by_step(
            weights[0].tolist(), weights[1].tolist(), x.ravel().tolist(), delays
        )
        return np.reshape(outputs, x.shape), np.reshape(delays[:-1], state.shape)
    from scipy.signal import lfilter

    _steps_before_scipy = 0
    return lfilter(*weights, x, 0, state)


def _step_by_step(b: list[float], a: list[float], x: list[Any], delays: list[Any]) -> list[float]:
    outputs, taps = [], list(enumerate(zip(b[1:], a[1:], strict=True)))
    for sample in x:
        output = delays[0] + b[0] * sample
        for at, (forward, back) in taps:
            delays[at] = delays[at + 1] + forward * sample - back * output
        outputs.append(output)
    return outputs
