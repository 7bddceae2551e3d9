"""Vega-Lite charts that several pages use.

Times are given as text or as numbers of hours, as a browser would move a timestamp into its own
time zone.
"""

from typing import Any

import pandas as pd
import streamlit as st

Spec = dict[str, Any]

ACCENT = "#0f7b8a"
HIGHLIGHT = "#e4762f"
INK = "#1d2b36"
UNKNOWN = "#d5d9dd"
RAMP = ["#eef7f4", "#a9dcd0", "#4fb3b0", "#1a7f96", "#17456b"]
# Okabe and Ito's colours, which stay apart for colour-blind readers, with a grey and two more.
CATEGORIES = [
    *("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#98a3ad"),
    *("#e69f00", "#56b4e9", "#6a51a3", "#8c6d31"),
]
HOUR_OF_DAY: Spec = {
    "type": "quantitative",
    "title": None,
    "scale": {"domain": [0, 24], "nice": False},
    "axis": {"values": list(range(0, 25, 3)), "labelExpr": "format(datum.value, '02') + ':00'"},
}


def draw(rows: pd.DataFrame | None, spec: Spec, height: int) -> None:
    config = {
        "axis": {"labelLimit": 140, "labelColor": "#5b6b78"},
        "axisBand": {"labelFlush": False, "labelOverlap": False},
        "legend": {"labelFontSize": 12, "titleFontSize": 12},
        "rect": {"opacity": 1},
        "view": {"stroke": None},
    }
    spec = {"height": height, "config": config, "padding": {"bottom": 4}, **spec}
    st.vega_lite_chart(rows, spec, width="stretch")


def tooltip(rows: pd.DataFrame, *names: str) -> list[Spec]:
    numbers = rows.select_dtypes("number")
    return [
        {"field": name, "type": "quantitative", "format": ",.1~f"}
        if name in numbers
        else {"field": name, "type": "nominal"}
        for name in names or rows.columns
    ]


def names(field: str, **axis: object) -> Spec:
    """An axis of names, in the order of the rows."""
    return {"field": field, "type": "nominal", "sort": None, "title": None, "axis": axis}


def shade(field: str, most: float | None = None, *, legend: bool = True) -> Spec:
    """Darker for more, and grey for unknown."""
    scale = {"range": RAMP, "interpolate": "lab", "domainMin": 0}
    return {
        "condition": {"test": f"!isValid(datum['{field}'])", "value": UNKNOWN},
        "field": field,
        "type": "quantitative",
        "scale": scale if most is None else {**scale, "domainMax": max(most, 1)},
        "legend": {"gradientThickness": 10, "format": ",d", "tickMinStep": 1} if legend else None,
    }


def ranking(rows: pd.DataFrame, label: str, value: str, height: int) -> None:
    """A bar for each row, with its number at the end."""
    scale = {"domain": [0, 1.15 * max(float(rows[value].max()), 1)]}
    encoding = {
        "y": names(label),
        "x": {"field": value, "type": "quantitative", "axis": None, "scale": scale},
        "tooltip": tooltip(rows),
    }
    bars = {"mark": {"type": "bar", "color": ACCENT, "cornerRadiusEnd": 3, "height": 18}}
    numbers = {
        "mark": {"type": "text", "align": "left", "dx": 5, "color": INK},
        "encoding": {"text": {"field": value, "type": "quantitative", "format": ",.0f"}},
    }
    draw(rows, {"encoding": encoding, "layer": [bars, numbers]}, min(48 * len(rows) + 16, height))


def columns(rows: pd.DataFrame, label: str, value: str, marked: str, height: int) -> None:
    """A column for each row. Those whose `marked` is true stand out."""
    encoding = {
        "x": names(label, labelAngle=0, labelOverlap="greedy", labelSeparation=12),
        "y": {"field": value, "type": "quantitative", "title": None, "axis": {"tickCount": 4}},
        "color": {"condition": {"test": f"datum['{marked}']", "value": HIGHLIGHT}, "value": ACCENT},
        "tooltip": tooltip(rows.drop(columns=marked)),
    }
    mark = {"type": "bar", "cornerRadiusEnd": 2, "width": {"band": min(len(rows) / 6, 1)}}
    draw(rows, {"mark": mark, "encoding": encoding}, height)
