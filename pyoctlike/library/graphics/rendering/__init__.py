"""Drawing the tree of graphics objects with matplotlib, which only this package imports."""
