"""What each page shows, without a browser."""

import html
import json
import math
import re
from datetime import date

import pytest
from streamlit.testing.v1 import AppTest

from copresence.explorer import building_map
from copresence.explorer.app import PAGES
from copresence.explorer.publication import open_publication
from copresence.site import Site
from pulls import session, text

DAY = date(2025, 3, 4)


def script(folder, name):
    from copresence.explorer.app import show_page

    show_page(folder, name)


def run(page):
    page.run(timeout=120)
    assert not page.exception
    assert "published.duckdb lacks" not in words(page)
    return page


def opened(site, name):
    return run(AppTest.from_function(script, args=(site.folder, name)))


def words(page):
    bodies = " ".join(element.proto.body for element in page.get("html"))
    return html.unescape(re.sub("<[^>]*>", "", bodies))


def figures(page):
    known = [metric for metric in page.metric if metric.value != "—"]
    return {metric.label: int(metric.value.replace(",", "")) for metric in known}


@pytest.mark.parametrize(
    ("name", "feed"),
    [
        ("crowds", "wifi"),
        ("trace", "wifi"),
        ("graph", "bluetooth"),
        ("usage", "web"),
        ("phones", "phones"),
        ("health", "nmon"),
    ],
)
def test_an_absent_feed_says_how_to_add_it(new_site, name, feed):
    page = opened(new_site(built=True), name)
    assert f"inbox/{feed}/" in words(page)
    assert "copresence run" in words(page)
    assert "Simulated" not in str(page.markdown.values)


def test_a_missing_damaged_or_outdated_file_is_explained(new_site, campus):
    site = new_site()
    assert "Nothing is published yet" in words(opened(site, "crowds"))
    site.write("published.duckdb", "not a database" * 1000)
    assert "published.duckdb cannot be read" in words(opened(site, "crowds"))
    campus.republish("drop table wifi.fct_building_flows")
    page = AppTest.from_function(script, args=(campus.folder, "crowds")).run(timeout=120)
    assert "Run copresence run" in words(page)
    assert not page.exception


def test_a_new_publication_shows_while_the_old_one_is_still_open(campus):
    with open_publication(Site(campus.folder)) as old:
        campus.republish("update audit.publication set site_name = 'renamed'")
        assert "renamed" in words(opened(campus, "phones"))
        assert old.value("select site_name from audit.publication") == "example-campus"


def test_a_small_site_on_the_day_that_its_clock_goes_back(new_site):
    """Two people, no map, and sightings with no scans. 6 April 2025 has two 02:30s."""
    site = new_site(built=True, site_timezone="Australia/Adelaide")
    shift = date(2025, 4, 5) - date(2025, 3, 2)
    lines = [
        *session("NA", "aa:00:00:00:00:01", "SCI-01-AP01", "02 13:00", "02 17:30"),
        *session("007", "aa:00:00:00:00:02", "SCI-01-AP01", "02 16:50", "02 17:20"),
    ]
    site.write(
        "inbox/wifi/pulls.tsv",
        text(
            line._replace(start=line.start + shift, end=line.end + shift, pull=line.pull + shift)
            for line in lines
        ),
    )
    site.write("inbox/bluetooth/seen.csv", "timestamp,receiver,sender\n1743897600,a,b\n")
    site.cli("run")

    crowds = opened(site, "crowds")
    assert "seeds/building.geojson" in words(crowds)
    crowds.date_input[0].set_value(date(2025, 4, 6))
    run(crowds).select_slider[0].set_value("02:30")
    assert figures(run(crowds))["People"] == 1
    crowds.select_slider[0].set_value("02:30 again")
    assert figures(run(crowds))["People"] == 2
    crowds.select_slider[0].set_value("12:00")
    assert "People" not in figures(run(crowds))
    assert "counts are unknown" in words(crowds)

    trace = opened(site, "trace")
    assert not trace.metric  # Nobody real is traced unasked.
    trace.text_input[0].set_value(" na ")
    (contact,) = run(trace).dataframe[0].value.to_numpy().tolist()
    assert contact[:4] == ["007", 30, 1, "2025-04-06 02:20"]
    trace.text_input[0].set_value("%")
    assert "No username contains that" in words(run(trace))

    graph = opened(site, "graph")
    assert figures(graph) == {"Nodes": 2, "Pairs": 1, "Edges": 1}
    assert "inbox/wifi_scans/" in words(graph)
    usage = opened(site, "usage")
    assert figures(usage) == {"Wi-Fi sessions": 1, "Meetings": 1}
    assert "inbox/web/" in words(usage)
    assert figures(opened(site, "health"))["Files loaded"] == 2


@pytest.mark.parametrize("name", PAGES)
def test_every_page_says_that_the_demo_is_simulated(demo, name):
    assert "Simulated data" in str(opened(demo, name).markdown.values)


def test_crowds_follow_the_date_and_time(demo):
    page = opened(demo, "crowds")
    page.date_input[0].set_value(DAY)
    run(page).select_slider[0].set_value("12:15")
    page.segmented_control[0].set_value("This hour")
    page.selectbox(key="place").set_value("LIB")
    assert figures(run(page))["People"] == demo.value("""
        select count(distinct person_key) from wifi.fct_stays
        where started_at < '2025-03-04 12:30' and ended_at > '2025-03-04 12:15'
    """)
    assert page.dataframe[0].value["Moves"].sum() == demo.value(
        "select sum(move_count) from wifi.fct_building_flows "
        "where hour_started_at = '2025-03-04 12:00'"
    )


def test_a_map_of_many_buildings_can_show_one_area(campus):
    campus.republish("""
        insert into wifi.dim_buildings
        select hut.* replace ('B' || range as building_key, 'Far' as area, 'Hut' as description)
        from wifi.dim_buildings as hut, range(20) where building_key = 'LIB'
    """)
    page = opened(campus, "crowds")
    assert "Science" in page.get("vega_lite_chart")[0].proto.spec
    page.selectbox(key="area").set_value("Far")
    drawn = run(page).get("vega_lite_chart")[0].proto.spec
    assert "Hut (B19)" in drawn
    assert "Science" not in drawn


def test_a_trace_is_the_commands(demo):
    page = opened(demo, "trace")
    page.date_input[0].set_value((DAY, DAY))
    page.selectbox(key="depth").set_value(2)
    page.number_input[0].set_value(5)
    username = run(page).selectbox[0].value
    options = ("--depth", 2, "--cumulative-minutes", 5, "--format", "json")
    answer = json.loads(demo.cli("trace", username, "--from", DAY, "--to", DAY, *options))
    expected = [[each["person"], each["depth"]] for each in answer["subjects"][0]["contacts"]]
    assert page.dataframe[0].value[["Person", "Depth"]].to_numpy().tolist() == expected


def test_the_graph_starts_at_the_seeds_thresholds_and_follows_the_sliders(demo):
    page = opened(demo, "graph")
    page.date_input[0].set_value(DAY)
    counts = dict(
        demo.query(
            "select edge_code, count(*) from proximity.fct_relationships "
            "where local_date = ? group by all",
            [DAY],
        )
    )
    assert figures(run(page))["Edges"] == sum(counts.values())
    page.slider(key="f_minutes").set_value(1.0)
    page.slider(key="f_meetings").set_value(1)
    for code in ("c", "sg", "s", "fs"):
        page.toggle(key=f"{code}_shown").set_value(False)
    friends = demo.value(
        """
        select count(distinct list_sort([one.node_id, other.node_id]))
        from proximity.fct_meetings
        inner join proximity.dim_proximity_devices as one on imei_1 = one.imei
        inner join proximity.dim_proximity_devices as other on imei_2 = other.imei
        where local_date = ? and location = 'public' and duration_minutes > 1
            and one.node_id <> other.node_id
        """,
        [DAY],
    )
    assert figures(run(page))["Edges"] == friends > counts["f"]
    page.toggle(key="f_shown").set_value(False)
    assert figures(run(page))["Edges"] == 0
    page.text_input[0].set_value("nobody'")
    assert "No node with the label nobody'" in words(run(page))


def test_a_large_graph_is_drawn_around_one_node(campus):
    campus.republish(f"""
        insert into proximity.fct_pair_days
        select pair.* replace ('hub' as node_1, 'leaf' || range as node_2)
        from (from proximity.fct_pair_days where local_date = '{DAY}' limit 1) as pair, range(500)
    """)
    page = opened(campus, "graph")
    page.date_input[0].set_value(DAY)
    assert "the circle of hub" in words(run(page))
    assert "the 119 most seen of 500" in words(page)


@pytest.mark.parametrize("horizon", ["day", "week", "month", "year"])
def test_usage_sums_the_latest_period_of_each_horizon(demo, horizon):
    page = opened(demo, "usage")
    page.selectbox(key="site").set_value("example-campus")
    page.segmented_control[0].set_value(horizon)
    assert figures(run(page))["Wi-Fi sessions"] == demo.value(f"""
        select sum(value) from usage.fct_indicators where indicator = 'wifi_sessions'
        group by date_trunc('{horizon}', local_date) order by max(local_date) desc limit 1
    """)


def test_many_phones_are_paged_and_can_be_found(campus):
    before = figures(opened(campus, "phones"))
    campus.republish("""
        insert into phones.fct_phone_days select day.* replace ('left' || range as participant_id)
        from (from phones.fct_phone_days order by local_date limit 1) as day, range(70)
    """)
    page = opened(campus, "phones")
    assert figures(page)["Gone quiet"] == before["Gone quiet"] + 70
    assert len(page.selectbox[0].options) == 30
    page.text_input[0].set_value("LEFT69")
    assert run(page).selectbox[0].options == ["left69"]


def test_health_names_refused_files_and_rejected_lines(campus):
    campus.republish("""
        update audit.fct_files set status = 'refused', refusal = 'a picture' where file_id = 1;
        insert into audit.fct_rejected_lines by name
        select 2 as file_id, 'wifi' as feed, 'a.tsv' as path, range as line_number, 'odd' as reason
        from range(7, 10)
    """)
    page = opened(campus, "health")
    assert figures(page)["Files refused"] == 1
    rows = [row for table in page.dataframe for row in table.value.to_numpy().tolist()]
    assert ["wifi", "odd", 3, "a.tsv:7"] in rows
    assert "a picture" in [row[-1] for row in rows]


def test_the_map_takes_any_geometry_and_passes_over_broken_ones():
    ring = [[10, 59, 5], [12, 59, 5], [12, 61, 5], [10, 59, 5]]
    polygon = {"type": "Polygon", "coordinates": [ring]}
    geometries = {
        "polygon": polygon,
        "several": {"type": "MultiPolygon", "coordinates": [[ring], [ring]]},
        "collection": {"type": "GeometryCollection", "geometries": [polygon]},
        "point": {"type": "Point", "coordinates": [11, 60]},
        "null": None,
        "flat": {"type": "Polygon", "coordinates": [1, 2]},
        "words": {"type": "Point", "coordinates": ["east", "north"]},
        "endless": {"type": "Point", "coordinates": [math.inf, 0]},
    }
    buildings = [
        {"building_key": key, "geometry": json.dumps(geometry), "lon": None, "lat": None}
        for key, geometry in geometries.items()
    ]
    buildings.append({"building_key": "centre", "geometry": None, "lon": 11, "lat": 60})
    shapes = building_map.shapes(buildings)
    rings = {key: len(shape.rings) for key, shape in shapes.items()}
    assert rings == {"polygon": 1, "several": 2, "collection": 1, "point": 0, "centre": 0}
    for shape in shapes.values():  # At 60 degrees north, a degree east is half as long.
        assert shape.centre == pytest.approx((5.5, 60))
