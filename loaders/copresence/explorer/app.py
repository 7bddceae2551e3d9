"""The frame around every page: navigation, which publication this is, and failures."""

from functools import partial
from pathlib import Path

import duckdb
import streamlit as st

from copresence.errors import UserError
from copresence.explorer import widgets
from copresence.explorer.pages import crowds, graph, health, phones, trace, usage
from copresence.explorer.publication import Publication, open_publication
from copresence.site import Site

PAGES = {
    "crowds": ("Crowds", "location_city", crowds.show),
    "trace": ("Contact trace", "route", trace.show),
    "graph": ("Social graph", "hub", graph.show),
    "usage": ("Usage", "bar_chart", usage.show),
    "phones": ("Phone coverage", "smartphone", phones.show),
    "health": ("Data health", "monitor_heart", health.show),
}
_POLL_SECONDS = 5


def show(folder: Path) -> None:
    st.set_page_config(layout="wide", initial_sidebar_state=220)
    # Icons go on the links. Streamlit would fetch a page's own from a CDN, for the browser's tab.
    pages = [
        st.Page(partial(show_page, folder, name), title=title, url_path=name)
        for name, (title, _, _) in PAGES.items()
    ]
    page = st.navigation(pages, position="hidden")
    with st.sidebar:
        st.header("copresence", anchor=False)
        for each, (_, icon, _) in zip(pages, PAGES.values(), strict=True):
            st.page_link(each, icon=f":material/{icon}:")
    page.run()


def show_page(folder: Path, name: str) -> None:
    title, _, draw = PAGES[name]
    widgets.add_style()
    heading = st.container(horizontal=True, vertical_alignment="center")
    heading.title(title, anchor=False, width="content")
    published = Site(folder).published
    with st.sidebar:
        _redraw_when_replaced(published, _version(published))
    try:
        with open_publication(Site.open(folder)) as publication:
            _describe(publication)
            if publication.is_simulated:
                heading.badge("Simulated data: no real person or place", color="orange")
            draw(publication)
    except UserError as error:
        widgets.warn(str(error))
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        widgets.warn(
            "published.duckdb lacks something that this page reads, as after an upgrade. "
            f"Run `copresence run`. ({str(error).splitlines()[0]})"
        )
    except (duckdb.OperationalError, OSError) as error:
        widgets.warn(f"published.duckdb cannot be read: {error}")


def _describe(publication: Publication) -> None:
    with st.sidebar:
        st.divider()
        widgets.caption(
            publication.site_name,
            f"Time zone {publication.site_timezone}",
            "Last published",
            f"{publication.published_at:%Y-%m-%d %H:%M} UTC",
        )


def _version(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


@st.fragment(run_every=_POLL_SECONDS)
def _redraw_when_replaced(path: Path, drawn: tuple[int, int] | None) -> None:
    if _version(path) != drawn:
        st.rerun()
