"""Points, polygons and fields."""
