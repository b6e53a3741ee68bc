import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from linking_sets import judged, pages_of, wiki_of

from twixonomy.loader.linking import names, text


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("✨ Beyoncé ✨", "beyonce"),
        ("𝓐𝓭𝓪 𝓛𝓸𝓿𝓮𝓵𝓪𝓬𝓮", "ada lovelace"),
        ("Dr. Ada Lovelace, PhD | Engines", "ada lovelace"),
        ("Archive: U.S. Rep. Ada Lovelace Press Office", "ada lovelace"),
        ('Earvin "Magic" Johnson™', "earvin johnson"),
        ("TheRealAdaLovelace", "ada lovelace"),
        ("Søren Kierkegaard (official)", "soren kierkegaard"),
        ("宇多田ヒカル", "宇多田ヒカル"),
        ("P!nk", "pink"),
        ("", ""),
    ],
)
def test_what_people_add_to_a_name_is_removed(name, expected):
    assert names.trimmed(pa.array([name])).to_pylist() == [expected]


def test_a_handle_is_split_into_words_but_a_name_in_mc_stays_whole():
    assert names.handle_words(pa.array(["TheRealMcCoy_99"])).to_pylist() == ["the real mccoy 99"]


@given(st.lists(st.text("abé ", max_size=4), max_size=20), st.integers(0, 3))
def test_hashes_are_equal_just_when_strings_are(strings, skipped):
    hashes = text.hashed(pa.array(strings, pa.string())[skipped:])
    strings = np.array(strings[skipped:], object)
    assert ((hashes[:, None] == hashes) == (strings[:, None] == strings)).all()


@pytest.mark.parametrize(
    ("handle", "name", "bio", "title"),
    [
        ("pinballwizard", "", "", "Pinball Wizard (band)"),
        ("TheRealPinballWizard", "", "", "Pinball Wizard (band)"),
        ("pinballwizard77", "", "", "Pinball Wizard (band)"),
        ("pinballwizard.bsky.social", "", "", "Pinball Wizard (band)"),
        ("x", "The Silver Balls", "", "Pinball Wizard (band)"),
        ("x", "Bill H. Quarles", "", "William Quarles Jr."),
        ("x", "Team Quarles", "Working for William Quarles's return", "William Quarles Jr."),
        ("x", "William F. Q. Quarles", "", "William Quarles Jr."),
        ("x", "Coach W. Quarles", "", "William Quarles Jr."),
        ("x", "Quarles for Mayor", "", "William Quarles Jr."),
        ("x", "x", "The official account of William Quarles.", "William Quarles Jr."),
        ("x", "x", "The official account of William Quarles haters.", ""),
        ("x", "Coach Ada Quarles", "", ""),
        ("x", "Quarles", "", ""),
    ],
)
def test_candidates(handle, name, bio, title):
    pages = pages_of(["Pinball Wizard (band)", "William Quarles Jr."])
    wiki = wiki_of(pages.assign(aliases=[["Silver Balls"], []]))
    profile = pd.DataFrame({"screen_name": [handle], "name": [name], "description": [bio]})
    assert judged(profile, wiki)["candidate"].tolist() == [title]
