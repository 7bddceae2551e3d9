"""Parts that several pages use.

Streamlit reads labels, captions and alerts as Markdown, and finds links and emoji in them even
when they are escaped. So text from the data goes only through the functions here, which write
escaped HTML, or into table cells, select boxes and charts.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from copresence.explorer.publication import Publication

_STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 1.5rem 2.5rem 3rem; max-width: 100rem; }
[data-testid="stHeader"] { background: none; pointer-events: none; }
[data-testid="stHeader"] button { pointer-events: auto; }
h3 { padding: 0 0 1.25rem !important; }
.note { padding: .7rem 1rem; border-radius: .5rem; background: #e8f3f5; overflow-wrap: anywhere; }
.note.warning { background: #fdf3dc; }
.caption { font-size: .875rem; color: #5b6b78; overflow-wrap: anywhere; }
.caption div + div { margin-top: .2rem; }
.note code, .caption code { color: inherit; background: #0000000d; font-size: .85em; }
.swatch { display: inline-block; width: 1.1em; height: .3em; margin: 0 .5em .2em 0; }
</style>"""
_ROW_PIXELS = 35
_ROWS_VISIBLE = 10
# A page sends no more rows of a table to the browser.
MOST_ROWS = 1000


def add_style() -> None:
    st.html(_STYLE)


def _html(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def note(text: str) -> None:
    st.html(f'<div class="note" role="status">{_html(text)}</div>')


def warn(text: str) -> None:
    st.html(f'<div class="note warning" role="alert">{_html(text)}</div>')


def caption(*lines: str) -> None:
    body = "".join(f"<div>{_html(line)}</div>" for line in lines)
    st.html(f'<div class="caption">{body}</div>')


def legend_entry(colour: str, text: str) -> None:
    st.html(f'<span class="swatch" style="background: {colour}"></span><b>{escape(text)}</b>')


def absent(what: str, files: str, feed: str, page: str) -> None:
    note(
        f"This site has no {what} yet. Put {files} in `inbox/{feed}/` and run `copresence run`. "
        f"`docs/{page}.md` describes the files."
    )


def absent_wifi() -> None:
    absent("Wi-Fi sessions", "the controller's logs", "wifi", "wifi")


@contextmanager
def card(title: str) -> Iterator[None]:
    with st.container(border=True, height="stretch", gap="xsmall"):
        st.subheader(title, anchor=False)
        yield


def figures(values: Mapping[str, float | str | None]) -> None:
    """A row of headline numbers. None is one that is unknown."""
    for column, (label, value) in zip(st.columns(len(values)), values.items(), strict=True):
        text = value if value is None or isinstance(value, str) else f"{value:,.0f}"
        column.metric(label, text, border=True)


def table(rows: pd.DataFrame, narrow: Sequence[str] = ()) -> None:
    """`narrow` names columns that would otherwise take the room, such as hashes."""
    config: dict[str, Any] = {
        str(name): st.column_config.NumberColumn(format="localized")
        for name in rows.select_dtypes("number")
    }
    config |= {name: st.column_config.TextColumn(width="medium") for name in narrow}
    height = _ROW_PIXELS * (min(len(rows), _ROWS_VISIBLE) + 1) + 3
    st.dataframe(rows, hide_index=True, column_config=config, height=height, placeholder="")


def pick_day(publication: Publication, activity: str, key: str) -> date:
    """`activity` is a query for `day` and `amount`. It opens on the busiest of the last 28 days."""
    days = publication.rows(f"select day, amount from ({activity}) where amount > 0 order by day")
    busiest = max(days[-28:], key=lambda each: each["amount"])
    day: date = st.date_input(
        "Date", busiest["day"], days[0]["day"], days[-1]["day"], key=key, format="YYYY-MM-DD"
    )
    return day
