import json
from dataclasses import replace
from datetime import UTC, date, datetime

import duckdb
import pytest

from copresence.simulate import Campus, simulate, wifi

SMALL = Campus(people=40, days=2)
CONVENTIONAL_NAME = r"'[A-Z0-9]+-\d\d-AP\d\d'"


def files_in(folder):
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def pull_files(campus, site, **options):
    wifi.write(campus, site, truth=False, **options)
    return files_in(site / "inbox" / "wifi")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    simulate(Campus(days=4, outage_days=(1,)), site, ["wifi"])
    return site


@pytest.fixture(scope="module")
def ask(site):
    with duckdb.connect() as db:
        db.execute(f"""
            create table lines as
            from read_csv('{site}/inbox/wifi/*.tsv', delim='\t', header=false, columns={{
                username: text, mac: text, protocol: text, ap: text, path: text, ssid: text,
                start_ms: bigint, end_ms: bigint, pull_s: bigint, rssi: int}});
            create view truth as from '{site}/truth/wifi_sessions.parquet';
            create view presence as from '{site}/truth/presence.parquet';
        """)
        for seed in ("ap", "ssid", "protocol", "shared_accounts"):
            db.execute(f"""
                create view {seed}_seed as from read_csv('{site}/seeds/{seed}.csv', header=true)
            """)
        yield lambda query: db.execute(query).fetchone()[0]


def test_the_seed_decides_every_byte(tmp_path):
    for name, seed in [("first", 1), ("again", 1), ("other", 2)]:
        simulate(replace(SMALL, seed=seed), tmp_path / name)
    assert files_in(tmp_path / "first") == files_in(tmp_path / "again")
    assert files_in(tmp_path / "first" / "inbox") != files_in(tmp_path / "other" / "inbox")


def test_a_shorter_run_is_a_prefix_of_a_longer_one(tmp_path):
    shorter = pull_files(Campus(days=2), tmp_path / "shorter")
    assert shorter.items() < pull_files(Campus(days=3), tmp_path / "longer").items()


@pytest.mark.parametrize("file_minutes", [5, 60])
def test_smaller_files_hold_the_same_lines_when_the_clocks_go_back(tmp_path, file_minutes):
    campus = replace(SMALL, first_day=date(2025, 10, 25), timezone="Europe/London")
    daily = pull_files(campus, tmp_path / "daily")
    smaller = pull_files(campus, tmp_path / "smaller", file_minutes=file_minutes)
    assert len(daily) == 2
    assert b"".join(smaller.values()) == b"".join(daily.values())


def test_files_are_in_pull_order_and_named_by_their_last_pull(tmp_path):
    for name, content in pull_files(SMALL, tmp_path).items():
        pulls = [int(line.split(b"\t")[8]) for line in content.splitlines()]
        assert pulls == sorted(pulls)
        assert name == f"{datetime.fromtimestamp(pulls[-1], UTC):%Y_%m_%d_%H_%M_%S}.tsv"


def test_truth_can_be_switched_off(tmp_path):
    simulate(Campus(people=1, days=1), tmp_path, truth=False)
    assert not (tmp_path / "truth").exists()


def test_bad_arguments_are_refused_before_anything_is_written(tmp_path):
    with pytest.raises(ValueError, match="radar"):
        simulate(SMALL, tmp_path, ["radar"])
    with pytest.raises(ValueError, match="file_minutes"):
        wifi.write(SMALL, tmp_path, file_minutes=7)
    assert not list(tmp_path.iterdir())


def test_the_truth_matches_the_lines(ask):
    differences = ask("""
        with sessions as (
            select username, mac, arg_max(ap, pull_s), epoch_ms(start_ms),
                epoch_ms(greatest(start_ms, if(
                    min(end_ms) = 4102444800000, max(pull_s) * 1000, min(end_ms)))),
                min(end_ms) = 4102444800000, min(end_ms) < start_ms,
                count(distinct ap) > 1, count(*)
            from lines group by username, mac, start_ms)
        select count(*) from (
            (from sessions except all from truth) union all (from truth except all from sessions))
    """)
    assert differences == 0


def test_most_sessions_start_where_their_owner_is(ask):
    share = ask("""
        select avg((truth.access_point = presence.access_point)::int)
        from truth asof join presence using (username, started_at)
    """)
    assert 0.8 < share < 0.97


@pytest.mark.parametrize(
    "oddity",
    [
        "from lines where start_ms > end_ms",
        "from lines where start_ms > pull_s * 1000",
        "from lines where username is null",
        "from lines anti join ssid_seed on ssid = name",
        "from truth where has_access_point_conflict",
        "from truth where is_open and ended_at < '2025-03-04'",
        "from truth where ended_at - started_at > interval 2 days",
        "select 1 from lines join shared_accounts_seed using (username)"
        " having count(distinct mac) > 5",
        f"from lines where ap not similar to {CONVENTIONAL_NAME} and path like '% > % > %'",
        "from lines join ap_seed on ap = name and lines.path = ap_seed.path",
        "from lines anti join ap_seed on ap = name where path not like '%>%'",
    ],
)
def test_the_log_has_the_oddities_of_a_real_one(ask, oddity):
    assert ask(f"select exists ({oddity})")


def test_single_pulls_and_some_hours_are_missing(ask):
    gaps = ask("""
        select list(distinct gap) from (
            select pull_s - lag(pull_s) over (order by pull_s) as gap from lines)
        where gap > 300
    """)
    assert min(gaps) == 600
    assert max(gaps) > 4 * 3600


def test_the_log_has_the_proportions_of_a_real_one(ask, site):
    size = sum(path.stat().st_size for path in (site / "inbox" / "wifi").iterdir())
    assert 210 < size / ask("select count(*) from lines") < 222
    assert 6 < ask("select avg(line_count) from truth") < 8
    names = "select distinct ap from lines"
    assert 0.91 < ask(f"select avg((ap similar to {CONVENTIONAL_NAME})::int) from ({names})") < 0.95


def test_the_seeds_list_every_building_and_protocol(ask, site):
    features = json.loads((site / "seeds" / "building.geojson").read_text())["features"]
    named = ask("select list(distinct split_part(ap, '-', 1)) from lines where ap like '%-%'")
    assert set(named) == {feature["properties"]["key"] for feature in features}
    assert ask("select count(*) from lines anti join protocol_seed on protocol = name") == 0
