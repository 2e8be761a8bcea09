"""Calling Octave code from Python, and the values that cross over."""
