"""Runs docs/tutorial.md: its `sh` and `python` blocks, and checks its `text` blocks as output."""

import re
import shlex
from pathlib import Path

from twixonomy.store.server import DEFAULT_STUDY

TUTORIAL = Path(__file__).parents[1] / "docs" / "tutorial.md"


def test_the_tutorial_runs_as_written(db, cli, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The tests' own study stands in for the tutorial's, which saves starting a second server.
    text = re.sub(
        r'(--study |connect\(")tutorial', rf"\1{DEFAULT_STUDY}", TUTORIAL.read_text("utf-8")
    )
    names, output = {}, ""
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```$", text, re.DOTALL | re.MULTILINE):
        if language == "python":
            exec(block, names)
            output = capsys.readouterr().out
        elif language == "sh":
            output = ""
            for command in block.replace("\\\n", "").splitlines():
                outcome = cli(*shlex.split(command)[1:])
                assert outcome.code == 0, f"{command}\n{outcome.err}"
                output += outcome.out
        elif language == "text":
            assert block in output
    written = {"demo_001.svg", "report", "friendships.gexf", "homophily.pdf"}
    assert written <= {path.name for path in tmp_path.iterdir()}
