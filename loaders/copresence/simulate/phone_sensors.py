"""Lines of a phone's motion sensors."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from copresence.simulate.arrays import Ints


def motion_lines(rng: np.random.Generator, times: Ints, *leading: str) -> list[str]:
    """A phone lying nearly still: time, the `leading` fields, then x, y and z."""
    # A sensor counts in binary steps, which the apps print in full.
    axes = np.round(rng.normal([[0], [0], [-1]], 0.1, (3, len(times))) * 65536) / 65536
    time, x, y, z = (pa.array(values).cast(pa.string()) for values in (times, *axes))
    lines: list[str] = pc.binary_join_element_wise(time, *leading, x, y, z, ",").to_pylist()
    return lines
