"""Array types and the few vector idioms that the simulator shares."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Texts = NDArray[np.str_]


@dataclass(frozen=True, eq=False)
class Columns:
    """A table whose fields are numpy arrays of one length."""

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def take(self, rows: Ints | Flags) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def concatenate(cls, *parts: Self) -> Self:
        names = [field.name for field in fields(cls)]
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))


def expand(counts: Ints) -> tuple[Ints, Ints]:
    """Repeat each row `counts` times. Returns each copy's row and its position from 0."""
    row = np.repeat(np.arange(len(counts)), counts)
    return row, np.arange(len(row)) - (np.cumsum(counts) - counts)[row]


def groups_needed(members: int, group_size: int) -> int:
    return max(1, -(-members // group_size))


def random_hashes(rng: np.random.Generator, count: int) -> Texts:
    """Strings of 64 hex digits, as a SHA-256 of an identifier would look."""
    return np.frombuffer(rng.bytes(32 * count).hex().encode(), dtype="S64").astype(np.str_)


def arrow_text(values: NDArray[Any]) -> pa.Array:
    # Given a large numpy string array, pyarrow returns chunks instead of one array.
    return pa.array(values.astype(np.str_).tolist(), pa.string())
