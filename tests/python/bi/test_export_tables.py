"""`copresence export tables`."""

import csv
import subprocess

import duckdb
import pytest

from copresence.site import Site
from sites import UV, needs_uv

TABLES = "select table_schema || '.' || table_name from information_schema.tables order by 1"
AGGREGATES = [
    "audit.publication",
    "usage.rpt_top_packages",
    "usage.rpt_uptime",
    "usage.rpt_usage",
    "wifi.dim_buildings",
    "wifi.dim_days",
    "wifi.fct_building_flows",
    "wifi.fct_occupancy",
    "wifi.rpt_daily_occupancy",
]


def export(site, out, *arguments, exit_code=0):
    return site.cli("export", "tables", "--out", out, *arguments, exit_code=exit_code)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


@pytest.fixture
def small(new_site):
    """A site whose published file is written here, with a case on each side of every rule."""
    site = new_site()
    with duckdb.connect(site.folder / "published.duckdb") as connection:
        connection.execute("""
            create schema audit;
            create table audit.publication as select 'test' as site_name;
            create table "it's/odd" as select '=1+1' as "a ""b", -1 as number;
            create table rooms as from (values
                ('empty', 0, 0, true, 'x'), ('four', 4, 9, true, 'x'), ('gap', null, 9, true, 'x'),
                ('five', 5, 4, true, 'x'), ('six', 6, 5, true, 'x'), ('shut', 9, 9, false, 'x')
            ) as rooms (room, people, guests, is_open, owner);
            create table audit.aggregate_rules as select
                'main.rooms' as table_name, ['room', 'people', 'guests'] as columns,
                'is_open' as row_filter, 'people' as group_size, ['guests'] as counts
        """)
    return site


def test_parquet_has_every_row_and_type_of_every_table(demo, tmp_path):
    export(demo, tmp_path)
    tables = [name for (name,) in demo.query(TABLES)]
    assert names(tmp_path) == sorted(["columns.csv", *(f"{name}.parquet" for name in tables)])
    with duckdb.connect(demo.folder / "published.duckdb", read_only=True) as connection:
        for name in tables:
            file = f"read_parquet('{tmp_path}/{name}.parquet')"
            assert connection.sql(f"from {file}").types == connection.sql(f"from {name}").types
            digest = "select count(*), sum(hash(t)) from {} as t"
            assert (
                connection.sql(digest.format(file)).fetchall()
                == connection.sql(digest.format(name)).fetchall()
            ), name


@needs_uv
def test_a_duckdb_export_opens_in_a_1_1_client_with_its_comments(demo, tmp_path):
    out = tmp_path / "marts.duckdb"
    export(demo, out)
    script = f"""
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
for (name,) in connection.sql("{TABLES}").fetchall():
    print(name, connection.sql(f"select count(*), max(columns(*)) from {{name}}").fetchone()[0])
print(connection.sql("from duckdb_columns() where not internal and comment is null").fetchall())
"""
    client = [UV, "run", "--no-project", "--isolated", "--with", "duckdb==1.1.3", "python"]
    output = subprocess.check_output([*client, "-c", script, out], text=True, cwd=tmp_path)
    counts = [f"{t} {demo.value(f'select count(*) from {t}')}" for (t,) in demo.query(TABLES)]
    assert output.splitlines() == [*counts, "[]"]


def test_the_demos_aggregates_name_nobody_and_keep_every_group_of_five(demo, tmp_path):
    export(demo, tmp_path, "--aggregates", "--format", "csv")
    assert names(tmp_path) == sorted(["columns.csv", *(f"{name}.csv" for name in AGGREGATES)])
    identifiers = demo.query("""
        select username from wifi.dim_users union select mac_address from wifi.dim_devices
        union select person_key::varchar from wifi.dim_people
        union select unnest([imei, node_id]) from proximity.dim_proximity_devices
        union select participant_id from phones.fct_phone_days
    """)
    files = {name: read_csv(tmp_path / f"{name}.csv") for name in AGGREGATES}
    cells = {cell for rows in files.values() for row in rows for cell in row}
    assert not cells & {name for (name,) in identifiers}
    companions = {"device_count", "people_at_least", "devices_at_least", "mean_people"}
    assert not cells & {*companions, "session_count", "number_of_missing_hours", "(all sites)"}

    for table, column, rows in (
        ("wifi.fct_occupancy", "people_count", "level = 'building'"),
        ("wifi.rpt_daily_occupancy", "peak_people", "level = 'building'"),
        ("wifi.fct_building_flows", "people_count", "true"),
    ):
        header, *written = files[table]
        counts = [n or 0 for (n,) in demo.query(f"select {column} from {table} where {rows}")]
        assert min(counts) < 5 <= max(counts)
        assert sorted(int(row[header.index(column)]) for row in written) == sorted(
            count for count in counts if count >= 5
        )


def test_a_rule_picks_columns_and_rows_and_blanks_small_counts(small, tmp_path):
    export(small, tmp_path / "shared.duckdb", "--aggregates")
    with duckdb.connect(tmp_path / "shared.duckdb") as connection:
        assert connection.sql(TABLES).fetchall() == [("audit.publication",), ("main.rooms",)]
        assert connection.sql("from rooms").fetchall() == [("five", 5, None), ("six", 6, 5)]


def test_aggregates_replace_all_of_an_earlier_export(small, tmp_path):
    export(small, tmp_path, "--format", "csv")
    assert read_csv(tmp_path / "main.it%27s%2Fodd.csv") == [['a "b', "number"], ["'=1+1", "-1"]]
    export(small, tmp_path, "--aggregates")
    assert names(tmp_path) == ["audit.publication.parquet", "columns.csv", "main.rooms.parquet"]
    assert "under 5 are left out" in read_csv(tmp_path / "columns.csv")[-1][-1]


def test_names_pick_tables_while_a_run_holds_the_site(small, tmp_path):
    with Site(small.folder).lock():
        export(small, tmp_path, "ROOMS")
    assert names(tmp_path) == ["audit.publication.parquet", "columns.csv", "main.rooms.parquet"]


@pytest.mark.parametrize(
    ("out", "arguments", "message"),
    [
        (".", [], "which is not part of an earlier export"),
        ("dbt_project.yml", [], "is a file"),
        ("seeds", ["--format", "duckdb"], "is a folder"),
        ("published.duckdb", [], "the name of a site's own file"),
        ("audit.duckdb", [], "could not tell the file audit.duckdb from its schema"),
        ("all.csv", [], "Name a folder: --format csv"),
        ("new", ["roms"], "roms is not one of the tables"),
        ("new", ["--aggregates", "it's/odd"], "can be exported: audit.publication, main.rooms."),
    ],
)
def test_a_bad_request_is_explained_and_changes_nothing(small, out, arguments, message):
    before = {path: path.stat().st_mtime_ns for path in small.folder.rglob("*")}
    assert message in export(small, small.folder / out, *arguments, exit_code=2)
    assert {path: path.stat().st_mtime_ns for path in small.folder.rglob("*")} == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("alter table rooms drop people", "meta.aggregate of main.rooms does not fit"),
        ("drop table audit.aggregate_rules", "Run `copresence run` first"),
    ],
)
def test_without_a_rule_that_fits_nothing_is_written(small, tmp_path, change, message):
    with duckdb.connect(small.folder / "published.duckdb") as connection:
        connection.execute(change)
    assert message in export(small, tmp_path, "--aggregates", exit_code=2)
    assert names(tmp_path) == []


@pytest.mark.slow
def test_a_sites_own_rule_is_published_and_a_misspelt_one_stops_the_run(new_site, tmp_path):
    site = new_site(built=True)
    site.write("models/rooms.sql", "select unnest([4, 5]) as people, 'ann' as owner")
    rule = "models: [{name: rooms, config: {meta: {aggregate: {columns: [people], %s: people}}}}]"
    site.write("models/rooms.yml", rule % "groupsize")
    assert "meta.aggregate of rooms needs" in site.cli("run", exit_code=2)
    site.write("models/rooms.yml", rule % "group_size")
    site.cli("run")
    export(site, tmp_path, "--aggregates", "--format", "csv")
    assert read_csv(tmp_path / "main.rooms.csv") == [["people"], ["5"]]
