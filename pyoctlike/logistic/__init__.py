"""The machine-learning course's logistic regression on NumPy, under the course's names."""

from pyoctlike.logistic.binary import gradientDescent, predict
from pyoctlike.logistic.cost import (
    costFunction,
    costFunctionReg,
    costSlope,
    lrCostFunction,
    sigmoid,
)
from pyoctlike.logistic.features import featureNormalize, mapFeature
from pyoctlike.logistic.gradient_check import checkGradient, computeNumericalGradient
from pyoctlike.logistic.one_vs_all import oneVsAll, predictOneVsAll
from pyoctlike.logistic.plots import plotData, plotDecisionBoundary

__all__ = [
    "checkGradient",
    "computeNumericalGradient",
    "costFunction",
    "costFunctionReg",
    "costSlope",
    "featureNormalize",
    "gradientDescent",
    "lrCostFunction",
    "mapFeature",
    "oneVsAll",
    "plotData",
    "plotDecisionBoundary",
    "predict",
    "predictOneVsAll",
    "sigmoid",
]
