"""The sessions that a correct reading of the pull files gives."""

import numpy as np
import pyarrow as pa

from copresence.simulate.access_points import AccessPoints
from copresence.simulate.arrays import Ints
from copresence.simulate.truth import labels, timestamps
from copresence.simulate.wifi_clients import Clients
from copresence.simulate.wifi_pulls import LoggedSessions


def session_truth(
    logged: LoggedSessions, clients: Clients, access_points: AccessPoints, pulls: Ints
) -> pa.Table:
    """The last line decides. An open session ends at its last pull, and none before it starts."""
    end = np.where(logged.is_closed, logged.end, pulls[logged.last_pull])
    line_count = logged.last_pull - logged.first_pull + 1
    last_room = np.where(line_count == 1, logged.first_room, logged.room)
    return pa.table(
        {
            "username": labels(clients.usernames, clients.account[logged.device]),
            "mac_address": labels(clients.mac_address, logged.device),
            "access_point": labels(access_points.name, last_room),
            "started_at": timestamps(logged.start),
            "ended_at": timestamps(np.maximum(end, logged.start)),
            "is_open": ~logged.is_closed,
            "has_clock_fault": end < logged.start,
            "has_access_point_conflict": logged.first_room != last_room,
            "line_count": line_count,
        }
    )
