import logging

import pandas as pd
import pytest
from mediawiki import contents

from twixonomy.loader.wikipedia.sources import wikipedia_input
from twixonomy.store import InputError


def folder_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_a_folder_as_people_save_it(tmp_path, caplog):
    files = {
        "Page-Categories.CSV": "\ufeffMy slice\n\nPage;Category\n"
        "beyonc%C3%A9;Category:pop_singers\nNA;007\nnull;\n",
        "category_parents/part-0.tsv": "category\tparent\nPop singers\tSingers\n",
        "category_parents/part-1.tsv": "category\tparent\nSingers\tMusic\n",
        "pages.csv": "title,description\nhttps://en.wikipedia.org/wiki/Beyonce\u0301,Singer\n",
        "categories.csv": "title,hidden\n007,yes\nMusic,\n",
        "Redirects (1).csv": "from,to\nQueen_B,Beyoncé\n",
        "follows.csv": "from,to\n1,2\n",
    }
    with caplog.at_level(logging.INFO):
        source = wikipedia_input(folder_of(tmp_path, files))
    assert "follows.csv" in caplog.text
    assert source.root is None
    assert contents(source) == (
        {
            "page_categories": {("Beyoncé", "Pop singers"), ("NA", "007")},
            "category_parents": {("Pop singers", "Singers"), ("Singers", "Music")},
            "pages": {("Beyoncé", "Singer", None, None)},
            "categories": {("007", True), ("Music", None)},
            "aliases": {("Queen B", "Beyoncé")},
        },
        {"no category": 1},
    )


@pytest.mark.parametrize(
    ("columns", "table", "row"),
    [
        (("page", "category"), "page_categories", ("A", "Yes")),
        (("Parent", "Child"), "category_parents", ("Yes", "A")),
        (("category", "parent"), "category_parents", ("A", "Yes")),
        (("category", "subcategory"), "category_parents", ("Yes", "A")),
        (("title", "description"), "pages", ("A", "yes", None, None)),
        (("category", "hidden"), "categories", ("A", True)),
        (("alias", "title"), "aliases", ("A", "Yes")),
    ],
)
def test_a_lone_table_is_known_by_its_columns(tmp_path, columns, table, row):
    frame = pd.DataFrame([["a", "yes"]], columns=columns)
    frame.to_csv(tmp_path / "export.csv", index=False)
    for source in (frame, tmp_path / "export.csv"):
        assert contents(wikipedia_input(source))[0] == {table: {row}}


def test_the_fingerprint_follows_only_what_is_read(tmp_path):
    before = wikipedia_input(folder_of(tmp_path, {"page_categories.csv": "page,category\nA,B\n"}))
    assert wikipedia_input(folder_of(tmp_path, {"notes.txt": "x"})).sha256 == before.sha256
    assert wikipedia_input(tmp_path / "page_categories.csv").sha256 == before.sha256
    changed = folder_of(tmp_path, {"page_categories.csv": "page,category\nA,C\n"})
    assert wikipedia_input(changed).sha256 != before.sha256


def test_what_is_not_wikipedia_is_refused(tmp_path):
    folder_of(tmp_path, {"edges.csv": "source,target\nA,B\n"})
    with pytest.raises(InputError, match="holds no Wikipedia data"):
        wikipedia_input(tmp_path)
    for source in (tmp_path / "edges.csv", pd.read_csv(tmp_path / "edges.csv")):
        with pytest.raises(InputError, match=r"'source, ?target' are not the columns"):
            wikipedia_input(source)
    with pytest.raises(InputError, match="no such file"):
        wikipedia_input(tmp_path / "wikipedia")


def test_the_real_slice(data):
    tables, skipped = contents(wikipedia_input(data / "wikipedia"))
    sizes = {name: len(rows) for name, rows in tables.items()}
    assert (sizes, skipped) == (
        {"page_categories": 87_274, "category_parents": 37_784, "pages": 2_873},
        {},
    )
