"""A stand-in for an outside HTTP service, on a free loopback port.

def answer(request):
    return Reply({"echo": request.query["q"]})

with serving(answer) as server:
    requests.get(server.url + "/search?q=1")
    assert server.requests[0].path == "/search"
"""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit


class Request(NamedTuple):
    method: str
    path: str
    query: dict  # of the URL, and of a form that was posted
    headers: Message
    body: bytes


@dataclass
class Reply:
    body: object = b""  # bytes and text are sent as they are, anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_after: int | None = None  # drop the connection after this many bytes of the body


class Server(NamedTuple):
    url: str
    requests: list


@contextmanager
def serving(answer):
    """Serve `answer(Request) -> Reply`. What it raises is raised again when the block ends."""
    seen, failures = [], []

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            seen.append(request := _request(self))
            try:
                reply = answer(request)
            except Exception as error:
                failures.append(error)
                reply = Reply(repr(error), 418)  # a status that no client retries
            with suppress(ConnectionError):  # a test may have killed the client
                _send(self, reply)

        do_GET = do_HEAD = do_POST = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield Server(f"http://127.0.0.1:{server.server_port}", seen)
        finally:
            server.shutdown()
            if failures:
                raise failures[0]


def _request(handler):
    url = urlsplit(handler.path)
    body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
    is_form = handler.headers.get_content_type() == "application/x-www-form-urlencoded"
    query = parse_qsl(f"{url.query}&{body.decode() if is_form else ''}", keep_blank_values=True)
    return Request(handler.command, unquote(url.path), dict(query), handler.headers, body)


def _send(handler, reply):
    body, headers = reply.body, {}
    if not isinstance(body, bytes | str):
        body, headers = json.dumps(body), {"Content-Type": "application/json"}
    body = body.encode() if isinstance(body, str) else body
    handler.send_response(reply.status)
    for name, value in {**headers, "Content-Length": len(body), **reply.headers}.items():
        handler.send_header(name, str(value))
    handler.end_headers()
    if handler.command != "HEAD":
        handler.wfile.write(body[: reply.cut_after])
