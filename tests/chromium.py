"""Opens a page in the system's Chromium, and records every address that the page asks for."""

import shutil
from contextlib import contextmanager

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Chromium's own calls home are not the page's doing.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def chromium_page(width=1400, height=900):
    """`with chromium_page() as (page, requested):` gives a playwright page and a list of URLs."""
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        pytest.skip("there is no Chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=_QUIET)
        page = browser.new_page(viewport={"width": width, "height": height})
        requested = []

        def forget_if_forbidden(request):
            if request.failure == "csp":  # the page's own policy stopped it before the network
                requested.remove(request.url)

        page.on("request", lambda request: requested.append(request.url))
        page.on("requestfailed", forget_if_forbidden)
        page.on("websocket", lambda socket: requested.append(socket.url))
        yield page, requested
        browser.close()
