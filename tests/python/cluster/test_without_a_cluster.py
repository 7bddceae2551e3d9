"""The parts of the Trino target that need no server."""

import duckdb
import pytest
from benchmarks.trino_cluster import free_port

from copresence.cluster.landing import Landing
from copresence.cluster.storage import Storage
from copresence.database import open_raw
from copresence.errors import UserError
from copresence.site import Site
from pulls import session, text
from trino_expressions import CASES, render
from usage_logs import caddy


class AcceptingCluster:
    name, raw_catalog = "campus", '"campus_raw"'

    def query(self, sql):
        return []


def land(site, secret="secret"):
    landing = Landing(opened := Site(site.folder), AcceptingCluster(), Storage(opened), secret)
    with open_raw(opened) as raw:
        landing.land_raw(raw)
    return {path.relative_to(site.folder / "lake/raw") for path in site.folder.glob("lake/raw/*/*")}


def landed(site, table, columns):
    files = [str(path) for path in (site.folder / "lake/raw" / table).iterdir()]
    return duckdb.execute(f"select {columns} from read_parquet(?) order by all", [files]).fetchall()


def pulls(user, day):
    return text(session(user, user, "LIB-1-a", f"{day} 10:00", f"{day} 11:00"))


def test_expressions_mean_on_duckdb_what_they_must_on_trino():
    with duckdb.connect() as connection:
        found = {
            c: connection.sql(f"select {render(c, 'default')}").fetchall()[0][0] for c in CASES
        }
    assert found == CASES


def test_landing_follows_the_raw_tables_and_rewrites_only_changed_days(new_site):
    site = new_site(trino_storage="lake")
    site.write("inbox/wifi/a.tsv", pulls("ann", "03") + pulls("ann", "04"))
    site.write("inbox/web/a.json", caddy("2025-03-03 10:00"))
    site.cli("load")
    before = land(site)
    assert land(site) == before

    site.write("inbox/wifi/b.tsv", pulls("bob", "04"))
    site.write("inbox/web/a.json", caddy("2025-03-03 10:00") + caddy("2025-03-05 10:00"))
    site.cli("load")
    site.write("lake/raw/wifi_sessions/_draft", "what a killed run left")
    written = {(path.parent.name, path.name[:10]) for path in land(site) - before}
    assert {each for each in written if each[0] in ("wifi_sessions", "web_requests")} == {
        ("wifi_sessions", "2025-03-04"),
        ("web_requests", "2025-03-05"),
    }
    assert landed(site, "wifi_sessions", "day(started_at), len(lines)") == [
        (3, 12),
        (4, 12),
        (4, 12),
    ]

    site.cli("unload", "inbox/wifi/a.tsv")
    land(site)
    assert landed(site, "wifi_sessions", "day(started_at), len(lines)") == [(4, 12)]
    assert landed(site, "wifi_clients", "username") == [("bob",)]


@pytest.mark.parametrize(("mode", "file_mode"), [(None, 0o600), (0o750, 0o640)])
def test_landed_files_are_no_more_open_than_their_folder(new_site, mode, file_mode):
    site = new_site(trino_storage="lake")
    if mode:
        (site.folder / "lake").mkdir()
        (site.folder / "lake").chmod(mode)
    site.cli("load")
    assert {(site.folder / "lake/raw" / path).stat().st_mode & 0o777 for path in land(site)} == {
        file_mode
    }


def test_landing_leaves_a_place_with_other_files_alone(new_site):
    site = new_site(trino_storage="lake")
    theirs = site.write("lake/raw/files/theirs.parquet", "not ours")
    site.cli("load")
    with pytest.raises(UserError, match="holds other files"):
        land(site)
    assert theirs.exists()


def test_two_sites_cannot_share_their_storage(new_site):
    site = new_site(trino_storage="lake")
    site.cli("load")
    land(site)
    with pytest.raises(UserError, match="holds another site's data"):
        land(site, "another secret")


def test_each_missing_part_of_the_set_up_is_named(new_site, monkeypatch):
    monkeypatch.setenv("TRINO_HOST", "127.0.0.1")
    monkeypatch.setenv("TRINO_PORT", str(port := free_port()))
    site = new_site()
    assert "needs the setting trino_storage" in site.cli("run", "--target", "trino", exit_code=2)
    site = new_site(trino_storage="lake")
    output = site.cli("run", "--target", "trino", exit_code=2)
    assert f"Trino at 127.0.0.1:{port} cannot be reached" in output
    profile = (site.folder / "profiles.yml").read_text()
    site.write("profiles.yml", profile.replace("method: none", "method: ldap"))
    assert "'password' is a required property" in site.cli("run", "--target", "trino", exit_code=2)
    site.write("profiles.yml", profile.replace("    trino:", "    other:"))
    assert "has no output named trino" in site.cli("run", "--target", "trino", exit_code=2)
