"""The managed server's configuration files and Java options."""

import hashlib
import os
import secrets
from pathlib import Path
from typing import NamedTuple

import psutil

from twixonomy.store.errors import InputError

HOST = "127.0.0.1"
_MEBIBYTE = 2**20


class Ports(NamedTuple):
    bolt: int
    http: int


def memory_budget() -> int:
    """MiB for heap and page cache together: `TWIXONOMY_MEMORY` (GiB), or 40% of the machine's."""
    gibibytes = os.environ.get("TWIXONOMY_MEMORY")
    if not gibibytes:
        return max(1024, int(psutil.virtual_memory().total * 0.4) // _MEBIBYTE)
    if not gibibytes.isdecimal() or int(gibibytes) < 1:
        raise InputError(f"TWIXONOMY_MEMORY is {gibibytes!r}. Give whole GiB, such as 8.")
    return int(gibibytes) * 1024


def heap_size() -> int:
    """MiB. Writes are batched, so beyond 8 GiB memory serves better as page cache."""
    return min(max(memory_budget() * 2 // 5, 768), 8192)


def java_options() -> list[str]:
    opened = ("java.nio", "java.io", "sun.nio.ch", "java.util.concurrent")
    return [
        f"-Xmx{heap_size()}m",
        "-XX:+UseParallelGC",  # the work is bulk loads and pulls: throughput over pauses
        "-XX:NewRatio=1",  # a transaction's state should die young
        "-XX:+ExitOnOutOfMemoryError",
        "-Dfile.encoding=UTF-8",
        "--enable-native-access=ALL-UNNAMED",
        *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in opened),
    ]


def class_path(jars: list[Path]) -> str:
    return os.pathsep.join(map(str, jars))


def admin_environment(neo4j_home: Path) -> dict[str, str]:
    return {**os.environ, "NEO4J_HOME": str(neo4j_home), "NEO4J_CONF": str(neo4j_home / "conf")}


def auth_ini(username: str, password: str) -> str:
    """The file that `neo4j-admin dbms set-initial-password` takes a second of Java to write."""
    salt, rounds = secrets.token_bytes(32), 1024
    digest = salt + password.encode()
    for _ in range(rounds):
        digest = hashlib.sha256(digest).digest()
    return f"{username}:SHA-256,{digest.hex()},{salt.hex()},{rounds}:\n"


def neo4j_conf(ports: Ports) -> str:
    # Browser calls outside hosts even with telemetry off, unless the page's policy forbids it.
    browser_policy = (
        "default-src 'self'; img-src 'self' data:; font-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; "
        f"connect-src 'self' ws://{HOST}:{ports.bolt} ws://localhost:{ports.bolt}; "
        "frame-ancestors 'none'"
    )
    settings = {
        "server.default_listen_address": HOST,
        "server.bolt.listen_address": f"{HOST}:{ports.bolt}",
        "server.bolt.advertised_address": f"{HOST}:{ports.bolt}",
        "server.http.enabled": "true",
        "server.http.listen_address": f"{HOST}:{ports.http}",
        "server.http.advertised_address": f"{HOST}:{ports.http}",
        "server.http.x_forward.enabled": "false",
        "dbms.security.auth_enabled": "true",
        "dbms.security.http_access_control_allow_origin": f"http://{HOST}:{ports.http}",
        "dbms.security.http_static_content_security_policy_header": browser_policy,
        "server.directories.import": "import",  # or LOAD CSV could read any local file
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "server.bolt.telemetry.enabled": "false",
        "dbms.fleet_manager.enabled": "false",
        "server.fleet_discovery.enabled": "false",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",  # or a stop idles
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "server.memory.pagecache.size": f"{memory_budget() - heap_size()}m",
    }
    return "".join(f"{name}={value}\n" for name, value in settings.items())
