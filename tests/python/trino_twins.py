"""The simulated campus twice, on DuckDB and on Trino, fed the same files."""

import shutil
from datetime import date

from copresence.simulate import Campus, simulate
from sites import SiteUnderTest, copresence
from trino_comparison import assert_same_marts
from usage_logs import caddy, every

# The clocks go forward in its last night.
CAMPUS = Campus(people=40, days=3, first_day=date(2025, 3, 7), timezone="America/New_York")
# Enough recent dates to have the old ones purged.
OLD_LOG = "".join(map(caddy, every("2022-12-30 10:00", 4, days=1)))
RECENT_LOG = "".join(map(caddy, every("2025-02-20 10:00", 7, days=1)))
OWN_FILES = {
    "seeds/notes.csv": "note\nours\n",
    "models/daily_stays.sql": """
        select local_date, count(*) as stay_count from {{ ref('fct_stays') }} group by local_date
    """,
    # Below the graph measures, and below a feed that they do not read.
    "models/nodes_and_sessions.sql": """
        {{ config(materialized='table') }}
        select (select count(*) from {{ ref('fct_nodes') }}) as nodes, count(*) as sessions
        from {{ ref('fct_sessions') }}
    """,
    # Once the seed has changed, no build can make this one's rows again.
    "models/classes_ever.sql": """
        {{ config(materialized='incremental') }}
        select distinct user_class from {{ ref('dim_ssids') }} where name = 'Staff'
        {% if is_incremental() %} except select user_class from {{ this }} {% endif %}
    """,
}


class Twins:
    def __init__(self, folder, cluster, catalog, storage, *, held_back=lambda name: False):
        """Builds on DuckDB, with a purge and a changed snapshot, and copies that site."""
        self.cluster, self.catalog, self.held = cluster, catalog, folder / "held"
        settings = (
            f"site_timezone={CAMPUS.timezone}",
            f"trino_storage={storage}",
            "site_name=a",
            "default_web_host=it's; odd\\",
        )
        copresence("init", folder / "duckdb", *(f"--set={each}" for each in settings))
        self.duckdb = site = SiteUnderTest(folder / "duckdb")
        simulate(CAMPUS, site.folder, truth=False)
        for path in [path for path in site.folder.glob("inbox/**/*") if path.is_file()]:
            if held_back(name := str(path.relative_to(site.folder))):
                (self.held / name).parent.mkdir(parents=True, exist_ok=True)
                path.rename(self.held / name)
        site.write("inbox/web/old.json", OLD_LOG)
        site.write("inbox/web/recent.json", RECENT_LOG)
        for name, content in OWN_FILES.items():
            site.write(name, content)
        site.cli("run")
        self.change_seed(site, "802.1X,staff", "802.1X,faculty")
        site.dbt(
            "build",
            "--select",
            "ssid",
            "dim_ssids",
            "snap_ssids",
            "classes_ever",
            "--indirect-selection=empty",
        )
        site.cli("publish")
        self.trino = site.copy(folder / "trino")
        self.both = (self.duckdb, self.trino)

    def change_seed(self, site, old, new):
        text = (site.folder / "seeds/ssid.csv").read_text()
        assert old in text
        site.write("seeds/ssid.csv", text.replace(old, new))

    def release_files(self):
        for site in self.both:
            shutil.copytree(self.held, site.folder, dirs_exist_ok=True)

    def run_and_compare(self, *arguments):
        self.duckdb.cli("run")
        output = self.trino.cli("run", *arguments)
        self.compare()
        return output

    def compare(self):
        assert_same_marts(self.duckdb, self.trino, self.cluster, self.catalog)
