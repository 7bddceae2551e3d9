"""Logged sessions as the bytes of the source's ten tab-separated columns."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from copresence.simulate.access_points import AccessPoints
from copresence.simulate.arrays import Ints, arrow_text, expand
from copresence.simulate.clock import SECOND
from copresence.simulate.wifi_clients import Clients
from copresence.simulate.wifi_pulls import LoggedSessions

OPEN_END = 4_102_444_800_000  # 2100-01-01
RSSI_JITTER = 7


class LineFormatter:
    """Formats each device, place and pull once, and assembles lines from those pieces."""

    def __init__(self, clients: Clients, access_points: AccessPoints, pulls: Ints) -> None:
        self._device = _tab_joined(
            arrow_text(clients.usernames).take(clients.account),
            arrow_text(clients.mac_address),
            arrow_text(clients.protocol),
        )
        self._ssid = arrow_text(clients.ssid)
        self._place = _tab_joined(arrow_text(access_points.name), arrow_text(access_points.path))
        self._pull = arrow_text(pulls // SECOND)
        self._rssi_and_newline = pa.array([f"{-loss}\n" for loss in range(100)])

    def lines(self, logged: LoggedSessions, pulls: range) -> pa.Buffer:
        """The lines of these pulls, in pull order."""
        shown = logged.take((logged.first_pull < pulls.stop) & (logged.last_pull >= pulls.start))
        first = np.maximum(shown.first_pull, pulls.start)
        session, position = expand(np.minimum(shown.last_pull + 1, pulls.stop) - first)
        pull = first[session] + position
        order = np.argsort(pull, kind="stable")
        line, pull = shown.take(session[order]), pull[order]

        is_closing = line.is_closed & (pull == line.last_pull)
        # Not drawn from a stream, so that the lines are the same however they are cut into files.
        jitter = line.start // (pull + 1) % RSSI_JITTER - RSSI_JITTER // 2
        text = _tab_joined(
            self._device.take(line.device),
            self._place.take(np.where(pull == line.first_pull, line.first_room, line.room)),
            self._ssid.take(line.device),
            pa.array(line.start).cast(pa.string()),
            pa.array(np.where(is_closing, line.end, OPEN_END)).cast(pa.string()),
            self._pull.take(pull),
            self._rssi_and_newline.take(-(line.rssi + jitter)),
        )
        # Arrow stores the strings end to end, which is already the file's content.
        _, offsets, characters = text.buffers()
        return characters[: np.frombuffer(offsets, np.int32)[len(text)]]


def _tab_joined(*columns: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*columns, "\t")
