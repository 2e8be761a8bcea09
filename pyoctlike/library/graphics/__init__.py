"""Plots.

Drawing functions only build a tree of objects with Octave's properties (`objects`). matplotlib
sees that tree (`rendering`) when `session` has a window, a notebook or a file to put it in.
"""
