"""Move Octave code to Python: the same names, the same numbers, and the proof.

Each name loads on first use, so that `import pyoctlike` costs nothing, not even NumPy.
Editors and type checkers read the generated `__init__.pyi`.
"""

import importlib

__version__ = "0.2.0"

__all__ = [
    "OctaveRandom",
    "checkGradient",
    "computeNumericalGradient",
    "costFunction",
    "costFunctionReg",
    "costSlope",
    "featureNormalize",
    "fmincg",
    "fminunc",
    "gradientDescent",
    "grown",
    "lrCostFunction",
    "mapFeature",
    "mfiles",
    "oneVsAll",
    "optimget",
    "optimset",
    "plotData",
    "plotDecisionBoundary",
    "predict",
    "predictOneVsAll",
    "printf",
    "run_octave",
    "save_figures_to",
    "sigmoid",
    "sprintf",
]

# Where the names live that are not in `logistic`.
_HOMES = {
    **dict.fromkeys(["OctaveRandom", "grown", "printf", "run_octave", "sprintf"], "interop.plain"),
    "fmincg": "optimize",
    "fminunc": "optimize",
    "mfiles": "interop.mfiles",
    "optimget": "optimize",
    "optimset": "optimize",
    "save_figures_to": "library.graphics.session",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = importlib.import_module(f"{__name__}.{_HOMES.get(name, 'logistic')}")
    value = globals()[name] = getattr(home, name)
    return value


def load_ipython_extension(shell: object) -> None:
    """`%load_ext pyoctlike`."""
    importlib.import_module(f"{__name__}.notebook").register(shell)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
