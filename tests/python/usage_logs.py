"""Web logs and nmon recordings for tests."""

import json
from datetime import UTC, datetime, timedelta

ADDRESS = "203.0.113.77"
AGENT = "Agent/9.9 (telltale)"
HOST = "kiwix.test"


def utc(time):
    return (datetime.fromisoformat(time) if isinstance(time, str) else time).replace(tzinfo=UTC)


def caddy(time, uri="/content/wiki/A/Moon", *, host=HOST, status=200, request=None, **fields):
    entry = {
        "level": "info",
        "ts": utc(time).timestamp(),
        "logger": "http.log.access.log0",
        "msg": "handled request",
        "request": {
            **(request or {"remote_ip": ADDRESS}),
            **{"method": "GET", "host": host, "uri": uri, "headers": {"User-Agent": [AGENT]}},
        },
        "status": status,
        "resp_headers": {"Content-Type": ["text/html; charset=utf-8"]},
    }
    return json.dumps(entry | fields) + "\n"


def combined(time, request="GET /a.html HTTP/1.1", status=200, zone="+0000"):
    stamp = f"{utc(time):%d/%b/%Y:%H:%M:%S} {zone}"
    return f'{ADDRESS} - - [{stamp}] "{request}" {status} 12 "-" "{AGENT}"\n'


def every(first, count, **step):
    return [datetime.fromisoformat(first) + number * timedelta(**step) for number in range(count)]


def nmon(times, *, interval=600, host="box", busy=10.0):
    """Snapshots at these clock times, each with `busy` percent of CPU and 2 KB/s received."""
    lines = [
        *(f"AAA,host,{host}", "AAA,OS,Linux,6.1", f"AAA,interval,{interval}"),
        *(f"AAA,time,{times[0]:%H:%M.%S}", f"AAA,date,{times[0]:%d-%b-%Y}".replace("Oct", "OCT")),
        'BBBP,001,lscpu,"Model name, with a comma"',
        f"CPU_ALL,CPU Total {host},User%,Sys%,Wait%,Idle%,Steal%,Busy,CPUs",
        f"NET,Network I/O {host},lo-read-KB/s,br-0-read-KB/s,lo-write-KB/s,br-0-write-KB/s,",
    ]
    for number, time in enumerate(times, 1):
        lines += [
            f"ZZZZ,T{number:04d},{time:%H:%M:%S},{time:%d-%b-%Y}".upper(),
            f"CPU_ALL,T{number:04d},{busy - 1},1.0,0.0,{100 - busy},0.0,,4",
            f"NET,T{number:04d},50.0,2.0,50.0,0.0,",
        ]
    return "\n".join(lines) + "\n"


def line_counts(site):
    """Read, loaded, skipped and rejected, over all files."""
    (counts,) = site.raw("""
        select sum(lines_read), sum(lines_loaded), sum(lines_skipped), sum(lines_rejected)
        from raw.files
    """)
    return counts


def damaged(rng, line):
    text = line.encode().rstrip(b"\n")
    cut = rng.randrange(len(text))
    noise = rng.choice([b"", b'"', b"\\", b"\0", b"\xff", b",", b"[", b"}", b"9" * 30, b"-", b" "])
    return text[:cut] + noise + text[cut + rng.choice([0, 1, 5, 1000]) :] + b"\n"


def files_holding(site, *texts):
    """The files that copresence wrote with one of these texts in their bytes or in a table."""
    found = [
        path
        for path in site.folder.rglob("*")
        if path.is_file() and not {"inbox", "project", "dbt_packages"} & set(path.parts)
        if any(text.encode() in path.read_bytes() for text in texts)
    ]
    # Compression can hide a text from a search of the bytes.
    for file in (path.name for path in site.folder.glob("*.duckdb")):
        names = site.query("select schema_name, table_name from duckdb_tables()", file=file)
        holding = " union all ".join(
            f"select '{table}' from {schema}.{table} as stored "
            "where len(list_filter($1, lambda text: contains(stored::varchar, text))) > 0"
            for schema, table in names
        )
        found += site.query(holding, [list(texts)], file=file)
    return found
