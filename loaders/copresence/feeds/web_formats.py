"""The web log formats: how to tell them, and the SQL that takes a request from a line.

Each query gives file_id, line_number, logged_at, has_no_zone, host, method, target, status,
content_type, files_added, files_deleted and fault. None selects an address or a user agent.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from copresence.ingest.feed import SKIPPED
from copresence.sql import literal


@dataclass(frozen=True)
class WebFormat:
    name: str
    is_line: Callable[[str], bool]  # Whether the server wrote this line, and wrote it whole.
    is_request: Callable[[str], bool]
    gist: Callable[[str], str]  # What tells it from others, less all that points to a visitor.
    query: str


_LOG_TIME = "'%d/%b/%Y:%H:%M:%S %z'"

_CADDY_MESSAGES = ("handled request", "NOP")
_CADDY_FIELDS = {
    "ts": "$.ts",
    "logger": "$.logger",
    "message": "$.msg",
    "status": "$.status",
    "host": "$.request.host",
    "method": "$.request.method",
    "target": "$.request.uri",
    "content_type": "$.resp_headers.Content-Type[0]",
    "files_added": "$.resp_headers.X-Tfm-Files-Added[0]",
    "files_deleted": "$.resp_headers.X-Tfm-Files-Deleted[0]",
}
_CADDY_QUERY = rf"""
    select
        file_id, line_number,
        case
            when epoch is null then coalesce(
                try_strptime(ts, {_LOG_TIME}),
                case when regexp_matches(ts, '^\d{{4}}[-/].*:') then try_cast(ts as timestamptz) end
            )::timestamp
            -- Seconds, milliseconds or nanoseconds. As seconds, 1e11 is the year 5138.
            when epoch between 0 and 1e19 then make_timestamp(1000 * floor(
                epoch * case when epoch < 1e11 then 1e3 when epoch < 1e14 then 1 else 1e-6 end
            )::bigint)
        end as logged_at,
        epoch is null and regexp_full_match(ts, '[\d/-]+[ T][\d:.]+') as has_no_zone,
        host, method, target,
        case when message = 'NOP' then 0 else try_cast(status as smallint) end as status,
        content_type,
        try_cast(files_added as uinteger) as files_added,
        try_cast(files_deleted as uinteger) as files_deleted,
        case
            when not is_json
                then if(trim(line) = '', {literal(SKIPPED)}, 'the line is not a JSON object')
            -- Errors and proxy traces repeat a request that the access log has as well.
            when not coalesce(
                message in {_CADDY_MESSAGES} or logger like 'http.log.access%'
                or (message is null and logger is null and target is not null),
                false
            ) then {literal(SKIPPED)}
        end as fault
    from (
        select
            file_id, line_number, line, is_object and fields is not null as is_json,
            {", ".join(f"fields[{n}] as {name}" for n, name in enumerate(_CADDY_FIELDS, 1))},
            try_cast(fields[1] as double) as epoch
        from (
            select
                file_id, line_number, line, regexp_matches(line, '^\s*\{{') as is_object,
                try(json_extract_string(line, {list(_CADDY_FIELDS.values())})) as fields
            from lines
        )
    )
"""


def _caddy_entry(line: str) -> dict[str, object] | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    is_caddys = isinstance(entry, dict) and "ts" in entry
    return entry if is_caddys and ("msg" in entry or _has_request(entry)) else None


def _has_request(entry: dict[str, object] | None) -> bool:
    return entry is not None and isinstance(entry.get("request"), dict)


def _bare(target: object) -> str:
    """Without the query, and without the user that a request to a proxy may name."""
    return re.sub(r"//[^/@]*@", "//", str(target)).partition("?")[0]


def _caddy_gist(line: str) -> str:
    if not (entry := _caddy_entry(line)):
        return ""
    fields = [entry.get(name) for name in ("ts", "status", "size", "duration")]
    if isinstance(request := entry.get("request"), dict):
        fields += [request.get("host"), request.get("method"), _bare(request.get("uri"))]
    return repr(fields)


CADDY = WebFormat(
    "caddy_json",
    lambda line: _caddy_entry(line) is not None,
    lambda line: _has_request(_caddy_entry(line)),
    _caddy_gist,
    _CADDY_QUERY,
)

# Apache's vhost_combined opens with name:port. It must have a letter, as an address has none.
_VIRTUAL_HOST = r"^([\d.-]*[A-Za-z][\w.-]*:\d+) \S+ \S+ \S"
_QUOTED = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_HTTP_REQUEST = r"^[A-Z][A-Z_-]* \S"
# A load balancer's preamble, logged as a request by a server that expects none. It has an address.
_PROXY_HEADER = "PROXY "
_COMMON = (
    rf"^\S+ \S[^\[]* \[\d\d?/\w+/\d+:[^\]]+\] {_QUOTED} \d{{3}} (?:\d+|-)"
    rf'(?:\s+(?:{_QUOTED}|[^\s"]+))*\s*$'
)
# One test of the whole line and then plain splitting is several times faster than capture groups.
_COMMON_QUERY = rf"""
    select
        file_id, line_number,
        try_strptime(time, {_LOG_TIME})::timestamp as logged_at,
        false as has_no_zone,
        case when contains(split_part(before, ' ', 1), ':')
            then nullif(regexp_extract(before, {literal(_VIRTUAL_HOST)}, 1), '')
        end as host,
        split_part(request, ' ', 1) as method,
        -- Servers write a byte outside ASCII as \xC3, which a browser would have sent as %C3.
        replace(
            case when request[-9:-4] = ' HTTP/' then request[:-10]
                else regexp_replace(request, ' +HTTP/[\d.]* *$', '')
            end[strpos(request, ' ') + 1:],
            '\x', '%'
        ) as target,
        try_cast(rest[length(request) + 3:length(request) + 5] as smallint) as status,
        null::varchar as content_type,
        null::uinteger as files_added, null::uinteger as files_deleted,
        case
            when not is_whole then if(
                trim(line) = '', {literal(SKIPPED)}, 'the line is not a common or combined log line'
            )
            -- A connection that sent nothing, or something other than HTTP.
            when not regexp_matches(request, '{_HTTP_REQUEST}')
                or starts_with(request, '{_PROXY_HEADER}') then {literal(SKIPPED)}
        end as fault
    from (
        select *, split_part(rest, '"', 1) as request
        from (
            select
                file_id, line_number, line, is_whole, line[:opening - 1] as before,
                line[opening + 1:closing - 1] as time,
                replace(replace(line[closing + 3:], '\\', '%5C'), '\"', '%22') as rest
            from (
                select
                    *, regexp_matches(line, {literal(_COMMON)}) as is_whole,
                    strpos(line, '[') as opening, strpos(line, '] "') as closing
                from lines
            )
        )
    )
"""


def _is_common(line: str) -> bool:
    return re.match(_COMMON, line) is not None


def _common_gist(line: str) -> str:
    fields = re.search(rf"\[([^\]]+)\] ({_QUOTED}) (\d+ \S+)", line)
    if not fields or not _is_common(line):
        return ""
    time, request, answer = fields.groups()
    is_http = re.match(_HTTP_REQUEST, request[1:]) and not request[1:].startswith(_PROXY_HEADER)
    return repr([re.findall(_VIRTUAL_HOST, line), time, _bare(request) if is_http else "", answer])


COMMON = WebFormat("common_or_combined", _is_common, _is_common, _common_gist, _COMMON_QUERY)

FORMATS = (CADDY, COMMON)

_UNSUPPORTED = {
    r"#(Software|Version|Fields):": "a W3C extended log, as IIS and CloudFront write",
    r"[\d/.]+( [\d:.]+)?\t\S*[A-Za-z]{4,5}\S*\t": "Caddy's console format; set `format json`",
    r"\d{4}/\d\d/\d\d [\d:]+ \[\w+\]": "an nginx error log",
    r"\[\w{3} \w{3} ": "an Apache error log",
    r"\d+\.\d{3} +\d+ \S+ \w+/\d{3} ": "a Squid log",
    r".*haproxy\[\d+\]": "an HAProxy log",
    r"AAA,": "an nmon recording, which belongs in inbox/nmon",
    r"\s*[\[{]": "JSON, but not Caddy's log with one object on each line",
}


def unsupported_cause(lines: list[str]) -> str:
    for pattern, name in _UNSUPPORTED.items():
        if any(re.match(pattern, line) for line in lines[:10]):
            return f"it is {name}"
    return "it is neither a Caddy JSON log nor a common or combined log"
