"""The CSV writer, the report's folder and the demo's sample. None of them needs a database."""

import csv

import networkx as nx
import pandas as pd
import pyarrow as pa
import pytest

from twixonomy.loader.readers.table import Column, read_frame
from twixonomy.report.folder import check_folder, publishing
from twixonomy.report.spreadsheet import write_csv
from twixonomy.store import InputError
from twixonomy.study.sample import ROOT, write_sample


def cells(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.reader(stream))


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", "\r=1", " =1", "'=1"])
def test_a_formula_stays_text_in_every_kind_of_cell(tmp_path, text):
    table = pd.DataFrame({text: [text], "category": pd.Categorical([text]), "list": [[text, "b"]]})
    write_csv(table, tmp_path / "t.csv")
    assert cells(tmp_path / "t.csv") == [
        [f"'{text}", "category", "list"],
        [f"'{text}", f"'{text}", f"'{text} | b"],
    ]


def test_numbers_and_harmless_text_are_left_alone(tmp_path):
    table = pd.DataFrame({"x": [-1.5, None], "id": ["-100", "'Til Tuesday"], "n": ["é,\n", None]})
    write_csv(table, tmp_path / "t.csv")
    assert cells(tmp_path / "t.csv")[1:] == [["-1.5", "-100", "é,\n"], ["", "'Til Tuesday", ""]]


def test_our_reader_undoes_the_escaping(tmp_path):
    table = pd.DataFrame({"user": ["@jack", "12", "13"], "title": ["+44 (band)", "'=a", "'Til"]})
    write_csv(table, tmp_path / "t.csv")
    columns = [Column("user", holds="user"), Column("title", holds="page")]
    assert read_frame(tmp_path / "t.csv", columns).to_dict("list") == table.to_dict("list")


def test_a_stream_that_fails_leaves_the_old_file(tmp_path):
    def chunks():
        yield pa.table({"a": [3]})
        raise OSError("lost")

    write_csv([pa.table({"a": [1]}), pa.table({"a": [2]})], tmp_path / "t.csv")
    with pytest.raises(OSError, match="lost"):
        write_csv(chunks(), tmp_path / "t.csv")
    assert files(tmp_path) == {"t.csv": b'"a"\n1\n2\n'}


def put(folder, *names, text="ours"):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_text(text)


def visible(folder):
    return {name: text for name, text in files(folder).items() if not name.startswith(".")}


def test_a_report_replaces_the_last_one_and_nothing_else(tmp_path):
    put(tmp_path, "notes.txt", "tables/mine.csv", text="mine")
    with publishing(tmp_path) as draft:
        put(draft, "report.html", "tables/mixing.csv")
    with publishing(tmp_path) as draft:
        put(draft, "report.html", text="new")
    assert visible(tmp_path) == {
        "notes.txt": b"mine",
        "tables/mine.csv": b"mine",
        "report.html": b"new",
    }


def test_a_file_in_the_way_is_refused_before_anything_is_written(tmp_path):
    put(tmp_path, "tables/auc.csv", text="mine")
    with pytest.raises(InputError, match=r"auc\.csv is not from"), publishing(tmp_path) as draft:
        put(draft, "report.html", "tables/auc.csv")
    assert files(tmp_path) == {"tables/auc.csv": b"mine"}
    with pytest.raises(InputError, match="is a file"):
        check_folder(tmp_path / "tables/auc.csv/deeper")


def test_a_report_that_fails_leaves_the_last_one(tmp_path):
    with publishing(tmp_path) as draft:
        put(draft, "report.html")
    before = files(tmp_path)
    with pytest.raises(KeyboardInterrupt), publishing(tmp_path) as draft:
        put(draft, "report.html", text="half")
        raise KeyboardInterrupt
    assert files(tmp_path) == before


def test_a_damaged_manifest_deletes_nothing_outside_the_report(tmp_path):
    put(tmp_path, "thesis.tex", "out/notes.txt")
    put(tmp_path, "out/.twixonomy-report", text="../thesis.tex\nnotes.txt\ntables/gone.csv\n")
    with publishing(tmp_path / "out") as draft:
        put(draft, "report.html")
    assert {"thesis.tex", "out/notes.txt"} < set(files(tmp_path))


def test_the_sample_is_the_same_every_time_and_plainly_synthetic(tmp_path):
    sources = write_sample(tmp_path / "a")
    write_sample(tmp_path / "b")
    assert files(tmp_path / "a") == files(tmp_path / "b")
    users = pd.read_csv(sources["users"])
    assert users["id"].str.startswith("synthetic-").all()
    assert users["screen_name"].str.startswith("demo_").all() and users["screen_name"].is_unique
    assert users["group"].value_counts().min() >= 50


def test_the_samples_hierarchy_is_deep_and_has_cycles(tmp_path):
    wiki = write_sample(tmp_path)["wikipedia"]
    parents = nx.DiGraph(cells(wiki / "category_parents.csv")[1:])
    depths = nx.shortest_path_length(parents, target=ROOT)
    assert max(depths.values()) == 7
    assert {len(cycle) for cycle in nx.simple_cycles(parents)} == {2, 3}
    filed = cells(wiki / "page_categories.csv")[1:]
    assert {page for page, category in filed if category in depths} == {page for page, _ in filed}
