"""Serve the app on loopback, to the browser's own tab and to no other web page."""

import re
import socket
from collections.abc import Callable
from contextlib import suppress

import streamlit as st
import uvicorn
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.web.bootstrap import load_config_options

from copresence.errors import UserError
from copresence.explorer import app
from copresence.explorer.charts import ACCENT, INK
from copresence.site import Site

_ADDRESS = "127.0.0.1"
# With any port, so that an SSH tunnel works.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")
# The browser itself then refuses to fetch from elsewhere, or to put the app in a frame.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'none'"

# These win over the user's own Streamlit configuration.
_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.disableDataExport": True,  # Its CSV would let a spreadsheet run a name as a formula.
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.level": "warning",
    "server.address": _ADDRESS,
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.enableCORS": True,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "theme.base": "light",
    "theme.font": "sans-serif",
    "theme.primaryColor": ACCENT,
    "theme.textColor": INK,
    "theme.secondaryBackgroundColor": "#f1f5f7",
    "theme.borderColor": "#dde4e9",
    "theme.headingFontSizes": ["2rem", "1.4rem", "1.1rem"],
    "theme.metricValueFontSize": "1.7rem",
}


class OwnPagesOnly:
    """Refuses a request that names another host (DNS rebinding) or comes from another origin.

    It runs before Streamlit's own check, which trusts every port of this machine, and which asks
    a web service for the machine's external address when it meets an unknown origin.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["content-security-policy"] = _POLICY
            await send(message)

        if scope["type"] == "lifespan" or _is_own(Headers(scope=scope)):
            await self.app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            refusal = PlainTextResponse(f"The explorer answers only at {_ADDRESS}.", 403)
            await refusal(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "")
    return bool(_OWN_HOST.fullmatch(host)) and headers.get("origin") in (None, f"http://{host}")


def serve(site: Site, port: int, echo: Callable[[str], None]) -> None:
    try:
        listener = socket.create_server((_ADDRESS, port))
    except OSError as error:
        raise UserError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from error

    def main() -> None:
        app.show(site.folder)

    with listener, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        explorer = st.App(main, middleware=[Middleware(OwnPagesOnly)])
        load_config_options({**_OPTIONS, "server.port": port})
        echo(f"Exploring {site.folder} at http://{_ADDRESS}:{port} (Ctrl+C stops it).")
        config = uvicorn.Config(explorer, log_level="warning", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([listener])
