"""The report of a small study whose names and titles are hostile."""

import csv
import json
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
from chromium import chromium_page
from studies import fill

from twixonomy.report.contents import gather
from twixonomy.report.page import publish, write_report
from twixonomy.report.sentences import CAUTION, sentences, verdict
from twixonomy.study.steps import build

SCRIPT = "<script>document.title='run'</script>"
FORMULA = "=1+$\\frac$ 音楽\x07"
TOPICS = {
    "left": "<img src=x onerror=document.title='run'>",
    "right": "=$\\x$ & {{ 7*7 }}" + "w" * 90,
}
LABELS = {"left": SCRIPT, "right": FORMULA}
OPTIONS = {"min_size": 5, "draws": 39, "max_level": 3}


@pytest.fixture(scope="module")
def db(module_db):
    """Two cliques of 12 that follow pages of their own topic. One member has a secret."""
    sides = {side: [f"private-{side}-{n}" for n in range(12)] for side in TOPICS}
    friends = [pair for members in sides.values() for pair in combinations(members, 2)]
    friends.append((sides["left"][0], sides["right"][0]))
    filed = [(f"Page {side} {n}", topic) for side, topic in TOPICS.items() for n in range(4)]
    secrets = [(f"Secret page {n}", "Secret interest") for n in range(30)]
    likes = [
        (member, f"Page {side} {n}")
        for side, members in sides.items()
        for place, member in enumerate(members)
        for n in range(4)
        if n != place % 4
    ]
    likes += [(sides["left"][3], page) for page, _ in secrets]
    account = {page: f"account-{n}" for n, (page, _) in enumerate(filed + secrets)}
    fill(
        module_db,
        follows=[*friends, *(pair[::-1] for pair in friends), *((m, account[p]) for m, p in likes)],
        members=["private-loner"],
        users=[
            {"id": member, "description": SCRIPT, "side": LABELS[side], "planet": "Earth"}
            for side, members in sides.items()
            for member in members
        ],
        links=[(name, page) for page, name in account.items()],
        page_categories=filed + secrets,
    )
    build(module_db, "given")
    return module_db


@pytest.fixture(scope="module")
def contents(db):
    return gather(db, "side", False, **OPTIONS)


@pytest.fixture(scope="module")
def out(contents, tmp_path_factory):
    return publish(contents, tmp_path_factory.mktemp("report")).path.parent


def test_the_sentences_state_the_numbers(contents, out):
    data = json.loads((out / "report.json").read_text(encoding="utf-8"))
    said, finding = data["sentences"], data["finding"]
    assert data["modularity"]["q"] == pytest.approx(132 / 133 - 1 / 2)
    assert said["verdict"] == "Friends’ interests are more alike than chance would give."
    assert f"{finding['connected']:.3f}" in said["effect"]
    assert f"+{finding['connected'] - finding['expected']:.3f}" in said["effect"]
    assert "132 pairs of friends in 2 communities" in said["basis"]
    assert "too few for an interval" in said["basis"]
    assert said["mixing"].startswith("By side, 99.2% of friendships lie inside a group")
    assert said["coverage"].startswith("24 of 25 members (96%)")
    assert set(data["tables"]) == {path.stem for path in (out / "tables").iterdir()}


def test_no_file_names_a_member_or_one_members_interest(contents, out):
    assert set(contents.interests["category"]) == set(TOPICS.values())
    assert contents.interests["members"].tolist() == [12, 12]
    for path in out.rglob("*.*"):
        assert b"private-" not in path.read_bytes() and b"Secret" not in path.read_bytes(), path


def test_names_stay_text_in_tables_and_figures(out):
    with (out / "tables/groups.csv").open(encoding="utf-8", newline="") as stream:
        assert [row["group"] for row in csv.DictReader(stream)] == [SCRIPT, f"'{FORMULA}"]
    for svg in (out / "figures").glob("*.svg"):
        assert not ElementTree.parse(svg).findall(".//{*}script")
        assert svg.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
    texts = [
        text.text for text in ElementTree.parse(out / "figures/mixing.svg").iterfind(".//{*}text")
    ]
    assert FORMULA.replace("\x07", " ") in texts


def test_the_page_works_alone_and_offline_wide_and_narrow(out, tmp_path):
    alone = tmp_path / "report.html"
    alone.write_bytes((out / "report.html").read_bytes())
    with chromium_page() as (page, requested):
        page.goto(alone.as_uri())
        text = page.inner_text("body")
        assert page.title() == "Homophily report"
        assert (
            SCRIPT in text and CAUTION in text and all(topic in text for topic in TOPICS.values())
        )
        assert page.locator("script, [onerror]").count() == 0
        assert page.locator("article").count() == 2
        widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
        assert len(widths) == len(list((out / "figures").glob("*.svg"))) and min(widths) > 0
        for link in page.evaluate("[...document.links].map(link => link.getAttribute('href'))"):
            assert page.locator(link).count() == 1 if link[0] == "#" else (out / link).is_file()
        for width in (1400, 760, 320):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert [url for url in requested if not url.startswith("data:")] == [alone.as_uri()]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"effect": 0.2, "p": 0.005}, "are more alike than chance would"),
        ({"effect": 0.002, "p": 0.005}, "slightly more alike"),
        ({"effect": 0.2, "p": 0.005, "interval": (-0.1, 0.5)}, "not consistently"),
        ({"effect": 0.2, "p": 0.3}, "no clear sign"),
        ({"effect": 0.0, "p": 1.0}, "no clear sign"),
        ({"effect": -0.2, "p": 1.0, "interval": (-0.5, 0.1)}, "no clear sign"),
        ({"effect": -0.2, "p": 1.0}, "less alike"),
        ({"effect": 0.2, "p": 0.1, "draws": 9}, "too few draws"),
    ],
)
def test_the_verdict_claims_only_what_the_numbers_show(contents, changes, words):
    assert words in verdict(replace(contents.findings.finding, expected=0.4, **changes))


def test_a_negative_effect_is_called_lower(contents):
    finding = replace(contents.findings.finding, effect=-0.1, relative_effect=-0.25, p=1.0)
    said = sentences(replace(contents, findings=replace(contents.findings, finding=finding)))
    assert said["effect"].endswith("an effect of -0.100 (25% lower; p = 1).")


def test_one_community_and_one_group(db, tmp_path):
    report = write_report(db, tmp_path, "planet", method="planet", **OPTIONS)
    text = " ".join(report.sentences)
    assert "in a single community (planet)" in text and "assortativity is undefined" in text
    assert "Community 1: <bdi>Earth</bdi>" in report.path.read_text(encoding="utf-8")


def test_ego_networks_are_not_named_after_their_egos(db):
    contents = gather(db, None, False, method="ego", **OPTIONS)
    assert "They overlap" in sentences(contents)["basis"]
    assert contents.names == {} and contents.mixing is None


def test_with_no_community_the_report_says_why(db, cli, tmp_path):
    said = cli("report", "--out", tmp_path, "--min-size", 50, "--json").json["sentences"]
    assert said[0] == "Homophily could not be measured in this data."
    assert "12" in said[1]  # the sizes found
    assert said[0] in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert not (tmp_path / "figures/homophily.svg").exists()


def test_a_mistyped_attribute_writes_nothing(db, cli, tmp_path):
    outcome = cli("report", "--out", tmp_path / "report", "--by", "sid")
    assert outcome.code == 1 and "side" in outcome.err
    assert not list(tmp_path.iterdir())
