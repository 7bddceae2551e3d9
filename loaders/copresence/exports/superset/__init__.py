"""Expand dashboard.yml into the ZIP of YAML files that Superset imports."""

from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZIP_DEFLATED, ZipFile

import yaml

from copresence.database import open_published, scalar
from copresence.errors import UserError
from copresence.exports.files import writing
from copresence.exports.superset.layout import layout
from copresence.exports.tables import Table, published_tables
from copresence.project import read_yaml
from copresence.site import Site

Asset = dict[str, Any]

_VERSION = "1.0.0"
_NEVER_CACHE = -1
_NOT_PARAMETERS = ("title", "description", "table", "width", "height", "where")
_LOCAL_DATES = ("local_date", "day")


def dashboard_tabs() -> dict[str, list[list[Asset]]]:
    return dict(read_yaml(Path(__file__).with_name("dashboard.yml"))["tabs"])


def write_bundle(site: Site, out: Path, database: str) -> None:
    if "?" in database:
        raise UserError(f"Superset cannot open {database}, as it takes `?` for the path's end.")
    with open_published(site) as published:
        tables = {table.full_name: table for table in published_tables(published)}
        site_name = scalar(published, "select site_name from audit.publication")
    tabs = dashboard_tabs()
    charts = [chart for rows in tabs.values() for row in rows for chart in row]
    read = sorted({chart["table"] for chart in charts})
    if missing := [name for name in read if name not in tables]:
        raise UserError(f"The dashboard needs {missing[0]}, which is not published.")
    bundle = _Bundle(f"copresence: {site_name}")
    files = {
        "metadata": {"type": "Dashboard"},
        "databases/published": bundle.database(database),
        **{f"datasets/published/{name}": bundle.dataset(tables[name]) for name in read},
        **{f"charts/{n}": bundle.chart(c, tables[c["table"]]) for n, c in enumerate(charts)},
        "dashboards/copresence": bundle.dashboard(tabs),
    }
    with writing(out) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        for name, asset in files.items():
            archive.writestr(f"copresence/{name}.yaml", yaml.dump(asset | {"version": _VERSION}))


class _Bundle:
    """Ids come from names, so a second import finds the first, and sites can share a Superset."""

    def __init__(self, title: str) -> None:
        self.title = title

    def uuid(self, name: str) -> str:
        return str(uuid5(NAMESPACE_URL, f"{self.title}/{name}"))

    def database(self, path: str) -> Asset:
        # Without external access, SQL Lab cannot read the raw data that lies beside the file.
        connect_args = {"read_only": True, "config": {"enable_external_access": False}}
        return {
            "uuid": self.uuid("database"),
            "database_name": self.title,
            "sqlalchemy_uri": f"duckdb:///{path}",
            "extra": {"engine_params": {"connect_args": connect_args}},
            "cache_timeout": _NEVER_CACHE,
            "expose_in_sqllab": True,
            "allow_csv_upload": False,
            "allow_dml": False,
        }

    def dataset(self, table: Table) -> Asset:
        return {
            "uuid": self.uuid(table.full_name),
            "database_uuid": self.uuid("database"),
            "schema": table.schema,
            "table_name": table.name,
            "description": table.description,
            "main_dttm_col": _local_date(table),
            "metrics": [{"metric_name": "count", "expression": "count(*)"}],
            "columns": [
                {
                    "column_name": column.name,
                    "type": column.type,
                    "description": column.description,
                    "is_dttm": column.type in ("DATE", "TIMESTAMP"),
                    "groupby": True,
                    "filterable": True,
                }
                for column in table.columns
            ],
        }

    def chart(self, chart: Asset, table: Table) -> Asset:
        parameters = {
            name: _expanded(value) for name, value in chart.items() if name not in _NOT_PARAMETERS
        }
        filters = []
        if "where" in chart:
            filters.append({"expressionType": "SQL", "sqlExpression": chart["where"]})
        if date := _local_date(table):  # Where the dashboard's range of dates takes hold.
            filters.append(
                {
                    "expressionType": "SIMPLE",
                    "subject": date,
                    "operator": "TEMPORAL_RANGE",
                    "comparator": "No filter",
                }
            )
        return {
            "uuid": self.uuid(chart["title"]),
            "dataset_uuid": self.uuid(table.full_name),
            "slice_name": chart["title"],
            "description": chart.get("description"),
            "viz_type": chart["viz_type"],
            "params": parameters | {"adhoc_filters": [f | {"clause": "WHERE"} for f in filters]},
        }

    def dashboard(self, tabs: dict[str, list[list[Asset]]]) -> Asset:
        dates = {
            "id": "NATIVE_FILTER-dates",
            "type": "NATIVE_FILTER",
            "name": "Local dates",
            "filterType": "filter_time",
            "targets": [{}],
            "controlValues": {},
            "cascadeParentIds": [],
            "defaultDataMask": {"extraFormData": {}, "filterState": {}},
            "scope": {"rootPath": ["ROOT_ID"], "excluded": []},
        }
        return {
            "uuid": self.uuid("dashboard"),
            "dashboard_title": self.title,
            "published": True,
            "position": layout(tabs, self.uuid),
            "metadata": {
                "native_filter_configuration": [dates],
                "filter_bar_orientation": "HORIZONTAL",
                "cross_filters_enabled": False,
            },
        }


def _local_date(table: Table) -> str | None:
    dates = (c.name for c in table.columns if c.name in _LOCAL_DATES and c.type == "DATE")
    return next(dates, None)


def _expanded(value: Any) -> Any:
    """{label: SQL} becomes what Superset calls an ad hoc metric or column."""
    if isinstance(value, list):
        return [_expanded(item) for item in value]
    if not isinstance(value, dict):
        return value
    ((label, sql),) = value.items()
    return {"expressionType": "SQL", "sqlExpression": sql, "label": label, "hasCustomLabel": True}
