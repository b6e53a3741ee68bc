import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from linking_sets import judged, pages_of, real, wiki_of, written

from twixonomy.loader.linking import auto, company
from twixonomy.loader.linking.evaluation import as_profiles, score


@pytest.fixture(scope="module")
def wiki():
    return wiki_of(written()[1])


def link(wiki, screen_name, name, description="", **more):
    profile = {"screen_name": screen_name, "name": name, "description": description} | more
    return judged(pd.DataFrame([profile]), wiki)["link"][0]


def test_namesakes_fans_and_parodies_get_no_link_and_most_subjects_do(wiki):
    results = judged(written()[0], wiki)
    scores = score(results["title"], results["link"])
    assert scores.precision == 1
    assert scores.recall >= 0.9


def test_the_bio_chooses_between_namesakes(wiki):
    assert link(wiki, "bw", "Brian Wilson", "Giants pitcher") == "Brian Wilson (baseball)"
    assert link(wiki, "bw", "Brian Wilson", "Songwriter") == "Brian Wilson"
    assert link(wiki, "bw", "Brian Wilson") == ""


def test_a_plain_handle_is_enough_for_a_star_or_a_brand_with_the_plain_title():
    band = "The Quarrymen|Band (1956–1960)|Decca artists|Parlophone artists|Award winners|Inductees"
    pages = ["Ada Quarles||Pop singers", "Zelia||Pop singers", "Flickr|Photo website", band]
    wiki = wiki_of(pages_of(pages))
    for title in ("Ada Quarles", "Zelia", "Flickr", "The Quarrymen"):
        assert link(wiki, title.replace(" ", "").lower(), title) == title
    assert link(wiki, "zelia93", "Zelia") == ""


def test_an_organisations_name_is_not_enough_under_an_unrelated_handle(wiki):
    assert link(wiki, "Lakers", "Los Angeles Lakers") == "Los Angeles Lakers"
    assert link(wiki, "goLAL", "Los Angeles Lakers") == "Los Angeles Lakers"
    assert link(wiki, "purplegold", "Los Angeles Lakers") == ""


def test_the_long_dead_may_have_an_estate_but_hold_no_office():
    pages = ["Ada Quarles||1908 births|1989 deaths|Singers|Mayors|Senators|Governors"]
    wiki, official = wiki_of(pages_of(pages)), "Official account of the "
    assert link(wiki, "adaquarles", "Ada Quarles", official + "senator and former mayor") == ""
    pages = ["Ada Quarles||1908 births|1989 deaths|Jazz singers|Jazz musicians"]
    bio = official + "jazz singer. Albums and songs"
    assert link(wiki_of(pages_of(pages)), "adaquarles", "Ada Quarles", bio) == "Ada Quarles"


def test_a_surname_needs_the_work_and_the_place():
    wiki = wiki_of(pages_of(["William Quarles||Basketball coaches from Ohio"]))
    bio = "Basketball coach. Hoops all day"
    assert link(wiki, "q", "Coach Quarles", bio) == ""
    assert link(wiki, "q", "Coach Quarles", bio, location="Akron, OH") == "William Quarles"


def test_one_person_under_two_titles_is_linked_to_the_plainer():
    twins = [f"{title}||1974 births|Singers" for title in ("José Quarles", "Jose Quarles")]
    assert link(wiki_of(pages_of(twins)), "q", "Jose Quarles", "Singer") == "Jose Quarles"


@pytest.mark.parametrize(
    ("handle", "name", "bio", "followers", "title"),
    [
        ("weightloss", "Weight Loss", "", 1e6, ""),  # a common noun
        ("darthvader", "Darth Vader", "", 1e6, ""),  # a character
        ("benwysocki", "Ben Wysocki", "I play drums in a band", None, ""),  # redirects to his band
        ("mjs", "Michael J. Smith", "Singer and songwriter", None, ""),  # another middle name
        ("x", "Muse", "Husband", None, ""),  # not the "band" of Muse (band)
        ("gaga_x", "Lady Gaga", "Her new album is out. My idol", None, ""),
        ("NPR", "NPR", "", None, "National Public Radio"),
        (
            "x",
            "AFI",
            "The American Film Institute is about movies",
            None,
            "American Film Institute",
        ),
        ("tfray", "tfray", "The official page of The Fray. On tour", None, "The Fray"),
        ("THE_REAL_SHAQ", "Shaquille O'Neal", "", None, "Shaquille O'Neal"),
        ("muse", "Muse", "New album and tour dates", None, "Muse (band)"),
        ("taylorswift13", "Taylor Swift", "I love cats", 3e6, "Taylor Swift"),
        ("taylorswift13", "Taylor Swift", "I love cats", None, ""),
        ("Pink", "P!nk", "", 1e6, "Pink (singer)"),  # far the best known of the name
    ],
)
def test_what_a_whole_wikipedia_brings(wiki, handle, name, bio, followers, title):
    assert link(wiki, handle, name, bio, followers_count=followers) == title


def test_a_common_name_and_its_handle_are_enough_only_for_a_star():
    for categories, title in (("+3", ""), ("+40", "Dean Miller")):
        wiki = wiki_of(pages_of([f"Dean Miller||Country singers|{categories}"]))
        assert link(wiki, "deanmiller", "Dean Miller") == title


def test_only_a_person_has_a_surname_or_a_middle_name():
    wiki = wiki_of(pages_of(["Al Jazeera English|Qatari news channel"]))
    assert link(wiki, "x", "Al Arabiya English", "Official news channel. Breaking news") == ""


def test_threads_find_what_one_batch_does():
    profiles, pages = as_profiles(written()[0]), written()[1]
    batches = [profiles.slice(start, 5) for start in range(0, len(profiles), 5)]
    sizes, tables = zip(*auto.hopeful(batches, wiki_of(pages)), strict=True)
    expected = auto.links(auto.best(auto.scored(profiles, wiki_of(pages))))
    assert sum(sizes) == len(profiles)
    assert auto.links(auto.best(pa.concat_tables(tables)))["title"] == expected["title"]


def test_followers_speak_for_a_page_that_nothing_contradicts(wiki):
    assert link(wiki, "aroddick", "Andy Roddick") == ""
    assert link(wiki, "aroddick", "Andy Roddick", followers_count=900_000) == "Andy Roddick"
    assert link(wiki, "andyroddick", "Andy Roddick") == "Andy Roddick"
    assert link(wiki, "andyroddick", "Andy Roddick", followers_count=40) == ""


@pytest.mark.parametrize(
    ("handle", "name", "bio"),
    [
        ("Forbes", "Forbes", "Official account. Business news for entrepreneurs"),
        ("Forbes", "Forbes", ""),
        ("BrianWilson38", "Brian Wilson", "Official Twitter of a World Champion"),
    ],
)
def test_fame_is_no_reason_to_take_a_namesakes_page(handle, name, bio):
    pages = pages_of(["Forbes (band)||Swedish musical groups", "Brian Wilson|American musician"])
    assert link(wiki_of(pages), handle, name, bio, followers_count=9e6, verified=True) == ""


def test_results_do_not_depend_on_order_or_batching(wiki, monkeypatch):
    profiles, pages = written()
    expected = judged(profiles, wiki)
    monkeypatch.setattr(auto, "_PAIRS_AT_ONCE", 25)
    backwards = judged(profiles[::-1], wiki_of(pages[::-1]))
    pd.testing.assert_frame_equal(backwards[::-1].reset_index(drop=True), expected)


@settings(max_examples=15)
@given(st.text(), st.text())
def test_any_text_is_survived(before, text):
    wiki = wiki_of(pd.DataFrame({"title": ["Muse"], "description": text, "categories": [[before]]}))
    profile = pd.DataFrame([{"screen_name": "muse", "name": before, "description": text}])
    assert 0 <= judged(profile, wiki)["confidence"][0] <= 1


def test_every_piece_of_evidence_has_a_weight_and_none_is_left_over(wiki):
    _, evidence = next(auto.examined(as_profiles(written()[0]), wiki))
    assert {*evidence, company.EVIDENCE} == set(auto.WEIGHTS)


def test_confidence_is_shared_with_rivals_and_with_no_page():
    confidences = auto.confidences(np.array([7, 7, 2]), np.log([2, 1, 3]))
    assert confidences == pytest.approx([2 / 4, 1 / 4, 3 / 4])


def test_company_is_the_log_of_a_smoothed_ratio_of_shares():
    # Ten follow account 100 (field 1) and the doubtful 5; thirty follow 101 (field 2).
    edges = [(f, a) for f in range(10) for a in (100, 5)] + [(f, 101) for f in range(10, 40)]
    chunks = [tuple(np.array(part).T) for part in (edges[:10], edges[10:])]
    settled = np.array([100, 101]), np.array([1, 2])
    lifts = company.lifts(chunks, settled, (np.array([5, 5, 5, 6]), np.array([1, 2, 4, 1])))
    assert np.exp(lifts) == pytest.approx([(10 + 20 / 4) / 30 / (1 / 4), 15 / 30 / (3 / 4), 1, 1])


def test_scores():
    scores = score(pd.Series(["A", "B", "C", "", ""]), pd.Series(["A", "X", "", "", ""]))
    assert scores == (5, 3, 2, 1, 1 / 2, 1 / 3, 2 / 5)
    assert score(pd.Series([""]), pd.Series([""]))[4:] == (None, None, None)


def test_accuracy_on_real_profiles(data):
    gold, pages = real(data)
    wiki = wiki_of(pages)
    results = judged(gold[gold["held_out"]], wiki)
    scores = score(results["title"], results["link"])
    assert scores.precision > 0.975
    assert scores.f1 > 0.93
    users = pd.read_csv(data / "congress/users.csv.gz", dtype=str)
    namesakes = judged(users[users["screen_name"].isin(["Forbes", "BrianWilson38"])], wiki)
    assert sorted(namesakes["candidate"]) == ["Brian Wilson", "Forbes (band)"]
    assert namesakes["link"].tolist() == ["", ""]
