"""Layouts that a site declares in its settings."""

from datetime import datetime

import pytest

TEN = datetime(2025, 3, 4, 10)
BY_NAME = {"columns": {"mac_address": "Client MAC", "started_at": "Début", "duration": "Length"}}
STORED = """
    select mac_address, started_at, is_local, lines[1].duration
    from raw.wifi_sessions join raw.wifi_clients using (client_id) order by all
"""


def load(new_site, layout, content, exit_code=0, **settings):
    site = new_site(wifi_layouts={"mine": layout}, **settings)
    site.write("inbox/wifi/a.csv", content)
    return site, site.cli("load", exit_code=exit_code)


def test_times_with_and_without_a_zone_and_durations(new_site):
    site, _ = load(
        new_site,
        BY_NAME,
        "length;DEBUT;client_mac\n"
        "60;2025-03-04 10:00;001\n"
        "1,5;2025-03-04T15:30:00+05:30;002\n"
        "01:00:05;1741082400;003\n"
        "NULL;1741082400000;NA\n"
        "1;04/03/2025 10:00;ambiguous\n"
        "2.072;2025-03-04 10:00;ambiguous\n"
        "1;04.03.2025 10:00;dots\n"
        "1;Mar 4, 2025 10:00 AM;words\n",
    )
    assert site.raw(STORED) == [
        ("001", TEN, True, 60),
        ("002", TEN, False, 1.5),
        ("003", TEN, False, 3605),
        ("NA", TEN, False, None),
        ("dots", TEN, True, 1),
        ("words", TEN, True, 1),
    ]
    assert site.raw("select line_number from raw.rejected_lines order by 1") == [(6,), (7,)]


def test_positions_a_time_format_and_quoted_cells(new_site):
    layout = {"header": True, "time_format": "%d/%m/%Y %H:%M"}
    layout["columns"] = {"mac_address": 3, "started_at": 1}
    site, _ = load(new_site, layout, 'a,b,c\n04/03/2025 10:00,"x,y","say ""hi"""\n')
    assert site.raw(STORED) == [('say "hi"', TEN, True, None)]


def test_an_encoding_can_be_named(new_site):
    content = "Client MAC,Début,Length\ncafé,2025-03-04 10:00,1\n".encode("utf-16")
    site, _ = load(new_site, BY_NAME, content, text_encoding="utf-16")
    assert site.raw(STORED) == [("café", TEN, True, 1)]


def test_correcting_a_layout_reads_the_files_again(new_site):
    layout = {"time_format": "%m/%d/%Y %H:%M", "columns": {"mac_address": 1, "started_at": 2}}
    site, _ = load(new_site, layout, "m,04/03/2025 10:00\n")
    settings = (site.folder / "dbt_project.yml").read_text()
    site.write("dbt_project.yml", settings.replace("%m/%d", "%d/%m"))
    site.cli("load")
    assert site.raw(STORED) == [("m", TEN, True, None)]
    assert site.raw("select count(*) from raw.files") == [(1,)]


def test_correcting_the_encoding_replaces_what_was_read(new_site):
    content = "Client MAC,Debut,Length\ncafé,2025-03-04 10:00,1\n"
    site, _ = load(new_site, BY_NAME, content, text_encoding="cp1252")
    settings = (site.folder / "dbt_project.yml").read_text()
    site.write("dbt_project.yml", settings.replace("cp1252", "utf-8"))
    site.cli("load")
    assert site.raw(STORED) == [("café", TEN, True, 1)]


def test_a_refused_file_loads_once_its_name_fits_a_layout(new_site):
    layout = {"files": "radius*", "columns": {"mac_address": 1, "started_at": 2}}
    site, _ = load(new_site, layout, "m,2025-03-04 10:00\n", exit_code=1)
    (site.folder / "inbox/wifi/a.csv").rename(site.folder / "inbox/wifi/radius.csv")
    site.cli("load")
    assert site.raw(STORED) == [("m", TEN, True, None)]


@pytest.mark.parametrize(
    ("layout", "remedy"),
    [
        ({"columns": {"started_at": 1}}, "must include mac_address"),
        ({"columns": {**BY_NAME["columns"], "user": 1}}, "user is not a known field"),
        ({**BY_NAME, "separator": ";"}, "separator is not a known option"),
        ({**BY_NAME, "time_format": "dd/mm/yyyy"}, "strptime pattern"),
        ({**BY_NAME, "time_format": "%Q"}, "time_format"),
        ({"columns": {"mac_address": 0, "started_at": 1}}, "counted from 1"),
        ({"columns": {"mac_address": {"column": 1, "pattern": "("}, "started_at": 2}}, "pattern"),
        (
            {"columns": {"mac_address": {"column": 1, "pattern": "(?=a)(b)"}, "started_at": 2}},
            "pattern",
        ),
    ],
)
def test_a_wrong_layout_stops_the_load_with_the_remedy(new_site, layout, remedy):
    _, output = load(new_site, layout, "Client MAC,Début,Length\nm,1,1\n", exit_code=2)
    assert "wifi_layouts.mine" in output
    assert remedy in output
