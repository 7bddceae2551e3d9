"""Ratios against a bare scan and against other tools, each from one run."""
