"""A routine run rebuilds the days whose inputs have other rows, and no more."""

import duckdb

from pulls import session, text

OCCUPANCY = "select day(period), fingerprint from state.periods where model = 'fct_occupancy'"


def day(number):
    return text(session("ann", "aa", "LIB-1-a", f"{number:02} 10:00", f"{number:02} 11:00"))


def test_a_new_day_restates_no_earlier_occupancy(new_site):
    site = new_site(built=True)
    site.write("inbox/wifi/first.tsv", day(3) + day(4) + day(5))
    site.cli("run")
    before = dict(site.query(OCCUPANCY, file="warehouse.duckdb"))
    # Stays look two days ahead, so those of the 4th are built again, with the same rows.
    site.write("inbox/wifi/next.tsv", day(6))
    site.cli("run")
    after = dict(site.query(OCCUPANCY, file="warehouse.duckdb"))
    assert [after[number] == before[number] for number in (3, 4, 6)] == [True, True, False]


def test_state_without_fingerprints_of_rows_is_upgraded(new_site):
    site = new_site(built=True)
    site.write("inbox/wifi/first.tsv", day(3))
    site.cli("load")
    for name in ("internal.duckdb", "warehouse.duckdb"):
        with duckdb.connect(site.folder / name) as connection:
            connection.execute("alter table state.periods drop column content")
    site.cli("run")
    assert site.query("select duration_seconds from wifi.fct_stays") == [(3600,)]
