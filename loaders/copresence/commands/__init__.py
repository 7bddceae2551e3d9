"""Each command checks its arguments and calls the library."""
