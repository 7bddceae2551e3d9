"""Find the other identifiers of the person that one of them names."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from copresence.database import Connection, open_published
from copresence.ingest.forgotten import Kind, plain_sql
from copresence.site import Site

Identifiers = dict[Kind, set[str]]

# How database dumps write a missing label.
_NO_LABEL = {"\\n", "null"}


def identifiers_of(site: Site, raw: Connection, given: Mapping[Kind, Sequence[str]]) -> Identifiers:
    """Links are followed one step, and never to something that another person has too."""
    person: Identifiers = defaultdict(set, {kind: set(texts) for kind, texts in given.items()})
    if site.published.exists():
        with open_published(site) as published:
            _add_study_identifiers(published, person)
    person[Kind.NODE] |= _own_registry_labels(raw, person)
    person[Kind.DEVICE] |= _own_wifi_devices(raw, person)
    return {kind: person[kind] for kind in Kind if person[kind]}


def _add_study_identifiers(published: Connection, person: Identifiers) -> None:
    devices = """(
        select imei as device, node_id as participant from proximity.dim_proximity_devices
        union all select hashed_mac, participant_id from phones.dim_phone_addresses
    )"""
    person[Kind.PARTICIPANT] |= _values(
        published,
        f"select participant from {devices} where {_is_one_of(Kind.DEVICE, 'device')}",
        person[Kind.DEVICE],
    )
    person[Kind.DEVICE] |= _values(
        published,
        f"select device from {devices} where {_is_one_of(Kind.PARTICIPANT, 'participant')}",
        person[Kind.PARTICIPANT],
    )
    # Android 6 and 7 registered the hash of the hash that other phones log.
    person[Kind.DEVICE] |= _values(
        published,
        """
        from (select distinct hashed_mac from phones.fct_bluetooth)
        where translate(to_base64(from_hex(sha256(hashed_mac))), '+/', '-_') in $1::varchar[]
        """,
        person[Kind.DEVICE],
    )


def _own_registry_labels(raw: Connection, person: Identifiers) -> set[str]:
    registry = "select trim(node) from raw.bluetooth_registry where"
    is_theirs = _is_one_of(Kind.DEVICE, "imei")
    theirs = _values(raw, f"{registry} {is_theirs}", person[Kind.DEVICE])
    others = _values(raw, f"{registry} not {is_theirs}", person[Kind.DEVICE])
    taken = {label.lower() for label in others} | _NO_LABEL
    return {label for label in theirs | person[Kind.PARTICIPANT] if label.lower() not in taken}


def _own_wifi_devices(raw: Connection, person: Identifiers) -> set[str]:
    return _values(
        raw,
        f"""
        select unnest(list(distinct trim(mac_address))) from raw.wifi_clients
        group by {plain_sql(Kind.DEVICE, "mac_address")}
        having bool_and({_is_one_of(Kind.USER, "username")}) filter (trim(username) <> '')
        """,
        person[Kind.USER],
    )


def _is_one_of(kind: Kind, column: str) -> str:
    texts = f"select {plain_sql(kind, 'text')} from unnest($1::varchar[]) as texts (text)"
    return f"{plain_sql(kind, column)} in ({texts})"


def _values(connection: Connection, query: str, texts: set[str]) -> set[str]:
    return {value for (value,) in connection.execute(query, [sorted(texts)]).fetchall() if value}
