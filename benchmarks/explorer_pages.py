"""Time each page of the explorer on a published site: `python -m benchmarks.explorer_pages DIR`.

A time runs from a request to the page's last element. It leaves out the browser's drawing, and
the imports, which the server does as it starts.
"""

import resource
import sys
import time
from pathlib import Path

from streamlit.logger import set_log_level
from streamlit.testing.v1 import AppTest

from benchmarks.harness import Cost, report
from copresence.explorer.app import PAGES
from copresence.explorer.publication import open_publication
from copresence.site import Site


def _script(site, name):
    from copresence.explorer.app import show_page

    show_page(site, name)


def _timed(label: str, page: AppTest, target: str = "under 2 s") -> None:
    started = time.perf_counter()
    page.run(timeout=600)
    seconds = time.perf_counter() - started
    if page.exception:
        sys.exit(f"{label} failed: {page.exception[0].message}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    report(
        label, Cost(seconds, peak / (1 << (20 if sys.platform == "darwin" else 10))), None, target
    )


def _most_seen_user(site: Path) -> str | None:
    """Someone with many stays, who is a hard case for a trace."""
    with open_publication(Site.open(site)) as publication:
        return publication.value("""
            select username from wifi.fct_stays inner join wifi.dim_people using (person_key)
            where not is_device group by username order by count(*) desc, username limit 1
        """)


def run(site: Path) -> None:
    set_log_level("error")
    pages = {name: AppTest.from_function(_script, args=(site, name)) for name in PAGES}
    AppTest.from_string("import streamlit as st; st.dataframe({'warm': [1]})").run(timeout=60)
    for name, page in pages.items():
        _timed(f"{name}: opening", page)

    for slider in pages["crowds"].select_slider:
        slider.set_value(slider.options[len(slider.options) // 3])
        _timed("crowds: another time", pages["crowds"])
    if username := _most_seen_user(site):
        pages["trace"].text_input(key="username").set_value(username)
        _timed("trace: the user with the most stays", pages["trace"])
        pages["trace"].selectbox(key="depth").set_value(2)
        _timed("trace: the same to depth 2", pages["trace"], target="")
    for slider in pages["graph"].slider[:1]:
        slider.set_value(0.0)
        _timed("graph: another threshold", pages["graph"])
    for horizon in pages["usage"].segmented_control:
        horizon.set_value("year")
        _timed("usage: another horizon", pages["usage"])


if __name__ == "__main__":
    run(Path(sys.argv[1]))
