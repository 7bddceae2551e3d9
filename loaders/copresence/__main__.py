"""`python -m copresence`."""

from copresence.cli import main

main(prog_name="copresence")
