"""Saving and loading variables, a module a file format."""
