"""Running what `backends.native` compiles. Nothing here is imported until a loop is hot."""
