"""Octave's functions, a module a topic."""
