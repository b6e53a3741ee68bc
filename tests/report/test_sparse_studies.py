"""A study with almost nothing in it still gets a report that says so."""

import pytest
from studies import fill

from twixonomy.report.page import write_report
from twixonomy.study.steps import build


@pytest.mark.parametrize(
    ("follows", "coverage"),
    [([("a", "x"), ("b", "x")], "All of the population"), ([("a", "b"), ("b", "a")], "0 of 2")],
    ids=["no friendships", "no interests"],
)
def test_the_report_explains_what_is_missing(db, tmp_path, follows, coverage):
    users = [{"id": "a", "party": "P"}]
    fill(db, follows=follows, users=users, links=[("x", "X")], page_categories=[("X", "C")])
    build(db, "given")
    report = write_report(db, tmp_path, "party", min_size=2)
    assert report.sentences[0] == "Homophily could not be measured in this data."
    assert any("no modularity by party" in sentence for sentence in report.sentences)
    assert coverage in report.path.read_text(encoding="utf-8")
