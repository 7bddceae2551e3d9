"""How much of an inbox one load takes."""

import math
from typing import NamedTuple

# A small file costs about as much as this many bytes of a large one.
MIN_FILE_BYTES = 16 << 10


class Pace(NamedTuple):
    # A file that changed less than this long ago is left for the next load.
    settle_seconds: float = 0
    # A feed's other files are left for the next load once it has read this much, unpacked.
    batch_bytes: float = math.inf


AT_ONCE = Pace()
