"""The table in which the simulator says who was where."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from copresence.simulate.arrays import Columns, Ints


@dataclass(frozen=True, eq=False)
class Stays(Columns):
    """People in rooms, over half-open intervals of epoch milliseconds."""

    person: Ints
    room: Ints
    start: Ints
    end: Ints

    def in_order(self) -> Self:
        return self.take(np.lexsort((self.start, self.person)))
