"""Numerical solvers: minimising, zeros, integrals and differential equations."""
