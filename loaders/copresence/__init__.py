"""Loaders and the command line of the copresence warehouse."""
