"""One loader for each inbox folder."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from copresence.ingest.feed import Feed

# Named rather than imported, so that a command loads only the feeds that it uses.
_FEEDS = {
    "wifi": "wifi:WifiFeed",
    "bluetooth": "bluetooth:BluetoothFeed",
    "wifi_scans": "wifi_scans:WifiScansFeed",
    "phones": "phones.feed:PhonesFeed",
    "web": "web:WebFeed",
    "nmon": "nmon:NmonFeed",
    "indicators": "indicators:IndicatorsFeed",
}
FEED_NAMES = tuple(_FEEDS)


def feed_class(name: str) -> "type[Feed]":
    found: type[Feed] = resolve_name(f"copresence.feeds.{_FEEDS[name]}")
    return found
