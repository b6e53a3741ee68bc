"""Every public name imports, and stands in the reference."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

REFERENCE = (Path(__file__).parents[1] / "docs" / "api.md").read_text()


@pytest.mark.parametrize("package", ["store", "queries", "loader", "analysis", "report", "study"])
def test_public_names_import_and_are_documented(package):
    module = import_module(f"twixonomy.{package}")
    section = REFERENCE.split(f"## twixonomy.{package}\n")[1].split("\n## ")[0]
    assert [name for name in module.__all__ if not getattr(module, name).__doc__] == []
    assert [name for name in module.__all__ if f"`{name}" not in section] == []


def test_the_command_starts_without_the_heavy_libraries():
    check = (
        "import sys, twixonomy.cli.main;"
        "sys.exit(sorted({'neo4j', 'numpy', 'pandas', 'duckdb'} & sys.modules.keys()) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", check], capture_output=True).stderr == b""
