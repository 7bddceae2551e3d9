"""`make bench`, or `make bench ARGS="wifi --scale 0.1"`."""

import importlib
import tempfile
from pathlib import Path

import click

# Each module here has run(folder, scale).
NAMES = [path.stem.removeprefix("bench_") for path in sorted(Path(__file__).parent.glob("bench_*"))]


@click.command()
@click.argument("names", type=click.Choice(NAMES), nargs=-1)
@click.option("--scale", default=1.0, help="Multiplies every input's size.")
@click.option("--keep", type=click.Path(path_type=Path), help="Work in this folder, and leave it.")
def main(names: tuple[str, ...], scale: float, keep: Path | None) -> None:
    """Run the named benchmarks, or all that take minutes rather than an hour."""
    for name in names or NAMES:
        module = importlib.import_module(f"benchmarks.bench_{name}")
        if names or not getattr(module, "ONLY_WHEN_NAMED", False):
            print(f"{name}: {module.__doc__}", flush=True)
            with tempfile.TemporaryDirectory() as scratch:
                folder = keep.resolve() / name if keep else Path(scratch)
                folder.mkdir(parents=True, exist_ok=True)
                module.run(folder, scale)


main()
