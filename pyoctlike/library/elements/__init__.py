"""Arrays element by element: maths, constants, constructors, shapes, classes, whole numbers."""
