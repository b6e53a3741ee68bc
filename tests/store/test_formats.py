"""format-1.json is a small study as release 0.1.0 stored it, with that release's answers.

Never edit it: a later format gets a file of its own.
"""

import json
from pathlib import Path

import pandas as pd
import pytest

from twixonomy import analysis, loader, study

STORED = json.loads(Path(__file__).with_name("format-1.json").read_text())


def rounded(value):
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 6))


def format_of(db):
    return db.read("MATCH (s:Study) RETURN s.format")[0][0]


@pytest.fixture
def released(db):
    for kind, extra in (("CONSTRAINT", ""), ("INDEX", "AND owningConstraint IS NULL")):
        ours = f"SHOW {kind} YIELD * WHERE name STARTS WITH 'twixonomy' {extra} RETURN name"
        for (name,) in db.run(ours):
            db.run(f"DROP {kind} {name}")
    for statement in STORED["schema"]:
        db.run(statement)
    db.write(
        "UNWIND $nodes AS node CREATE (n:$(node[0])) SET n = node[1] WITH collect(n) AS made "
        "UNWIND $edges AS edge WITH edge, made[edge[0]] AS a, made[edge[2]] AS b "
        "CREATE (a)-[r:$(edge[1])]->(b) SET r = edge[3]",
        nodes=STORED["nodes"],
        edges=STORED["edges"],
    )
    return db


def test_format_1_gives_the_answers_that_it_gave(released, cli):
    assert format_of(released) == 1
    for question, answer in STORED["answers"]:
        assert rounded(cli(*question.split(), "--json").json) == rounded(answer), question


def test_format_1_takes_a_load_and_loses_nothing(released, cli):
    before = cli("stats", "--json").json
    loader.load(released, follows=pd.DataFrame({"follower": ["5"], "followee": ["7"]}))
    study.build(released)
    after = cli("stats", "--json").json
    assert format_of(released) == 2
    assert after["follows"] == before["follows"] + 1 == 16
    for kept in ("users", "mentions", "pages", "categories", "links", "cut_edges"):
        assert after[kept] == before[kept] > 0
    assert analysis.community_table(released, "given")["name"].tolist() == ["left", "right"]


def test_a_derived_write_renumbers_format_1_too(released):
    analysis.communities(released, "kcore", min_size=2)
    assert format_of(released) == 2
