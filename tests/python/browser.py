"""Headless Chromium, for pages that a test serves or writes."""

import shutil
from contextlib import contextmanager

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
QUIET_BROWSER = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@contextmanager
def chromium_page(origin):
    """A page, and the list of its requests outside `origin`, none of which is sent."""
    from playwright.sync_api import sync_playwright

    refused = []

    def refuse(route):
        refused.append(route.request.url)
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)
        context = browser.new_context(viewport={"width": 1400, "height": 1200})
        context.set_default_timeout(120_000)
        context.route(lambda url: not url.startswith(origin), refuse)
        yield context.new_page(), refused
        browser.close()
