"""Parquet files in a site's truth folder, against which the marts can be scored."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from copresence.simulate.access_points import access_points_of
from copresence.simulate.arrays import Ints, Texts, arrow_text
from copresence.simulate.campus import Campus


@contextmanager
def truth_writer(site_dir: Path, name: str) -> Iterator[Callable[[pa.Table], None]]:
    """Gives a function that appends to truth/<name>.parquet. If never called, there is no file."""
    path = site_dir / "truth" / f"{name}.parquet"
    writer: pq.ParquetWriter | None = None
    with ExitStack() as stack:

        def append(table: pa.Table) -> None:
            nonlocal writer
            if writer is None:
                path.parent.mkdir(parents=True, exist_ok=True)
                # Without Arrow's schema, readers see labels as plain text, not as categories.
                writer = pq.ParquetWriter(path, table.schema, store_schema=False)
                stack.callback(writer.close)
            writer.write_table(table)

        yield append


def labels(names: Texts, index: Ints) -> pa.Array:
    """`names[index]` without a copy of the text for each row. An empty name becomes null."""
    positions = pa.array(index, mask=(names == "")[index])
    return pa.DictionaryArray.from_arrays(positions, arrow_text(names))


def timestamps(milliseconds: Ints) -> pa.Array:
    return pa.array(milliseconds, pa.timestamp("ms"))


def write_presence(campus: Campus, site_dir: Path) -> None:
    """Write truth/presence.parquet: the population's stays, cut at the end of the run."""
    places = campus.places
    access_point = access_points_of(campus).name
    building_keys = np.array([building.key for building in places.buildings])
    kinds, kind_of_room = np.unique(places.kind, return_inverse=True)
    with truth_writer(site_dir, "presence") as append:
        for day in range(campus.days):
            stays = campus.presence(day)
            columns = {
                "username": labels(campus.population.username, stays.person),
                "room": stays.room,
                "room_kind": labels(kinds, kind_of_room[stays.room]),
                "access_point": labels(access_point, stays.room),
                "building": labels(building_keys, places.building[stays.room]),
                "started_at": timestamps(stays.start),
                "ended_at": timestamps(np.minimum(stays.end, campus.instant(campus.days))),
            }
            append(pa.table(columns))
