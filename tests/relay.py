"""A TCP relay on loopback, in front of a test's Neo4j, that breaks connections when told to."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

COMMIT = b"\x00\x02\xb0\x12\x00\x00"  # Bolt's message, as one chunk


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, uri):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behind = ("127.0.0.1", urlsplit(uri).port)
        self.uri = f"neo4j://127.0.0.1:{self.server_address[1]}"
        self.sent = []  # by the clients
        self.faults = {}  # those that are yet to happen
        self.clients = []

    def lose_answer(self, text, *, to_commit=False):
        """Once, drop the answer to the statement that holds `text`, or to the commit after it."""
        self.faults[text.encode()] = to_commit

    def drop_all(self):
        for client in self.clients:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        relay, client = self.server, self.request
        relay.clients.append(client)
        awaits_commit = is_doomed = False
        with socket.create_connection(relay.behind) as server, suppress(OSError):
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            while data := (ready := select.select([client, server], [], [])[0][0]).recv(1 << 20):
                if ready is server:
                    if is_doomed:
                        return
                    client.sendall(data)
                    continue
                relay.sent.append(data)
                is_doomed |= awaits_commit and COMMIT in data
                for text in [text for text in list(relay.faults) if text in data]:
                    to_commit = relay.faults.pop(text, None)
                    awaits_commit, is_doomed = to_commit is True, to_commit is False
                server.sendall(data)


@contextmanager
def relaying(uri):
    with Relay(uri) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield relay
        finally:
            relay.shutdown()
            relay.drop_all()
    assert not relay.faults, "a statement that was to fail was never sent"
