"""The `%!` blocks of .m files: reading them, running them, and `test`."""
