"""The compose file, as far as it can be checked with no Docker engine."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

COMPOSE = Path(__file__).parents[1] / "docker" / "compose.yaml"

pytestmark = pytest.mark.skipif(not shutil.which("docker-compose"), reason="needs docker-compose")


def config(**variables):
    return subprocess.run(
        ["docker-compose", "--file", COMPOSE, "--profile", "command", "config"],
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )


def test_there_is_no_default_password():
    finished = config()
    assert finished.returncode != 0
    assert "set NEO4J_PASSWORD" in finished.stderr


def test_ports_are_published_on_loopback_only():
    finished = config(NEO4J_PASSWORD="long enough")
    assert finished.returncode == 0, finished.stderr
    services = yaml.safe_load(finished.stdout)["services"]
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert len(ports) == 2
    assert all("127.0.0.1" in str(port) for port in ports)
