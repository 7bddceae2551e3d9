"""Tabs of rows of charts, as the flat tree in which Superset stores a dashboard's layout."""

from collections.abc import Callable
from itertools import count
from typing import Any

_HEIGHT = 46  # In Superset's units of 8 pixels.


def layout(
    tabs: dict[str, list[list[dict[str, Any]]]], uuid_of: Callable[[str], str]
) -> dict[str, Any]:
    tree: dict[str, Any] = {"DASHBOARD_VERSION_KEY": "v2"}
    numbers = count(1)

    def add(kind: str, parent: dict[str, Any] | None, **meta: object) -> dict[str, Any]:
        name = f"{kind}_ID" if kind in ("ROOT", "GRID") else f"{kind}-{next(numbers)}"
        parents = [*parent["parents"], parent["id"]] if parent else []
        node = {"id": name, "type": kind, "parents": parents, "children": [], "meta": meta}
        if parent:
            parent["children"].append(name)
        tree[name] = node
        return node

    tab_bar = add("TABS", add("GRID", add("ROOT", None)))
    for title, rows in tabs.items():
        tab = add("TAB", tab_bar, text=title)
        for charts in rows:
            row = add("ROW", tab, background="BACKGROUND_TRANSPARENT")
            for chart in charts:
                add(
                    "CHART",
                    row,
                    uuid=uuid_of(chart["title"]),
                    chartId=next(numbers),
                    sliceName=chart["title"],
                    width=chart["width"],
                    height=chart.get("height", _HEIGHT),
                )
    return tree
