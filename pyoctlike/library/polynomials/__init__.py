"""Polynomials and interpolation."""
