"""Octave text to a tree that keeps comments and positions."""
