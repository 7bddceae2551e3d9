"""What a user could write instead: keep each session's last line with Polars."""

import sys

import polars as pl

TEXT = ("username", "mac_address", "protocol", "access_point", "path", "ssid")
NUMBERS = ("started_at", "ended_at", "pulled_at", "rssi")

if __name__ == "__main__":
    files, out = sys.argv[1:]
    schema = dict.fromkeys(TEXT, pl.String) | dict.fromkeys(NUMBERS, pl.Int64)
    (
        pl.scan_csv(files, separator="\t", has_header=False, quote_char=None, schema=schema)
        .sort("pulled_at")
        .unique(["username", "mac_address", "started_at"], keep="last")
        .sink_parquet(out)
    )
