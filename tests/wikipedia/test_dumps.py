import gzip
import hashlib

import pytest
from loopback import Reply, serving
from mediawiki import LINKS, contents, dump_tables, sql, write_dump

from twixonomy.loader.wikipedia.sources import wikipedia_input, wikipedia_inputs
from twixonomy.store import InputError, ServiceError

WHOLE = {
    "pages": {
        ("Ada Lovelace", "English mathematician (1815–1852)", "Q7259", False),
        ("Mercury", None, None, True),
        ("Mercury (planet)", None, None, False),
        ("NA", None, None, False),
        ("Science", None, None, False),
    },
    "aliases": {("Ada Byron", "Ada Lovelace"), ("Lady Byron's daughter", "Ada Lovelace")},
    "categories": {
        ("Mathematicians", False),
        ("Science", False),
        ("Stubs", True),
        ("Planets", False),
    },
    "page_categories": {
        ("Ada Lovelace", "Mathematicians"),
        ("Ada Lovelace", "Stubs"),
        ("Ada Lovelace", "Pageless é"),
        ("Mercury (planet)", "Planets"),
        ("NA", "Science"),
    },
    "category_parents": {
        ("Mathematicians", "Science"),
        ("Planets", "Science"),
        ("Science", "Main topic classifications"),
    },
}


@pytest.mark.parametrize("era", [2009, 2025, 2026])
def test_every_era_gives_the_same_tables(tmp_path, era):
    source = wikipedia_input(write_dump(tmp_path, era=era))
    assert source.root == "Main topic classifications"
    assert contents(source) == (
        WHOLE,
        {
            "neither an article nor a category": 1,
            "redirect that leads to no article": 5,
            "category link of a redirect, file or other page": 3,
        },
    )


def test_files_side_by_side_are_the_folder_s_dump(tmp_path):
    folder = wikipedia_input(write_dump(tmp_path, wiki="mtwiki"))
    (files,) = wikipedia_inputs(sorted(tmp_path.iterdir(), reverse=True))
    assert (files.sha256, files.root) == (folder.sha256, None)


def test_tracking_categories_stand_in_for_missing_flags(tmp_path):
    links = [*LINKS, (2, "All_disambiguation_pages"), (14, "Hidden_categories")]
    tables, _ = contents(wikipedia_input(write_dump(tmp_path, era=2009, links=links, props=[])))
    assert {page[0] for page in tables["pages"] if page[3]} == {"Mercury"}
    assert {title for title, hidden in tables["categories"] if hidden} == {"Stubs"}


@pytest.mark.parametrize("table", ["page", "linktarget"])
def test_a_missing_table_is_named(tmp_path, table):
    (write_dump(tmp_path) / f"enwiki-20260101-{table}.sql.gz").unlink()
    with pytest.raises(InputError, match=f"without the dump's {table} table"):
        wikipedia_input(tmp_path)


def test_files_that_do_not_belong_together_are_refused(tmp_path):
    targets = write_dump(tmp_path) / "enwiki-20260101-linktarget.sql.gz"
    others = sql("linktarget", "lt_id int, lt_namespace int, lt_title blob", [(9, 14, "X")])
    targets.write_bytes(gzip.compress(others.replace(b"blob", b"varbinary(255)")))
    with pytest.raises(InputError, match="8 of 8 links name a category that is not in"):
        contents(wikipedia_input(tmp_path))
    targets.rename(tmp_path / "dewiki-20260101-linktarget.sql.gz")
    with pytest.raises(InputError, match="different wikis"):
        wikipedia_input(tmp_path)
    with pytest.raises(InputError, match="both hold the table linktarget"):
        wikipedia_input(write_dump(tmp_path))


def test_the_real_toy_wiki(data):
    names = ("page", "categorylinks", "redirect")
    (source,) = wikipedia_inputs([data / f"formats/mediawiki-sql/localdump-{n}.sql" for n in names])
    tables, _ = contents(source)
    assert tables["aliases"] == {(f"REDIR{n}", "Real page") for n in (1, 2, 3)}
    assert ("This is hidden", True) in tables["categories"]
    assert len(tables["page_categories"]) == 5


class Mirror:
    """Serves the dump of 20260101, which is also the latest."""

    def __init__(self):
        self.files = {f"enwiki-20260101-{t}.sql.gz": body for t, body in dump_tables().items()}
        self.listing = "".join(
            f"{hashlib.sha1(b).hexdigest()}  {n}\n" for n, b in self.files.items()
        )
        self.cut_after, self.honours_ranges = None, True

    def __call__(self, request):
        _, _, date, name = request.path.split("/")
        if name in ("enwiki-latest-sha1sums.txt", "enwiki-20260101-sha1sums.txt"):
            return Reply(self.listing)
        if date != "20260101" or name not in self.files:
            return Reply(status=404)
        body = self.files[name]
        if not self.honours_ranges:
            return Reply(body, cut_after=self.cut_after)
        start = int(request.headers["Range"].removeprefix("bytes=").removesuffix("-"))
        return Reply(body[start:], 206 if start < len(body) else 416, cut_after=self.cut_after)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    mirror = Mirror()
    with serving(mirror) as server:
        monkeypatch.setenv("TWIXONOMY_CACHE", str(tmp_path))
        monkeypatch.setenv("TWIXONOMY_DUMPS_URL", server.url)
        mirror.requests, mirror.folder = server.requests, tmp_path / "dumps" / "enwiki-20260101"
        yield mirror


def test_a_wiki_s_name_downloads_its_latest_dump_once(mirror):
    latest = wikipedia_input("enwiki")
    assert (latest.name, latest.root) == ("enwiki-20260101", "Main topic classifications")
    assert contents(latest)[0] == WHOLE
    assert len(mirror.requests) == 6
    dated = wikipedia_input("enwiki-20260101")
    assert (dated.sha256, contents(dated)[0], len(mirror.requests)) == (latest.sha256, WHOLE, 6)


def test_a_connection_that_keeps_dropping_is_resumed(mirror):
    mirror.cut_after = 100
    assert contents(wikipedia_input("enwiki"))[0] == WHOLE
    assert [r.headers["Range"] for r in mirror.requests[1:3]] == ["bytes=0-", "bytes=100-"]


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_the_next_run_carries_on_a_download_that_failed(mirror, honours_ranges):
    mirror.cut_after, mirror.honours_ranges = 100, False
    with pytest.raises(ServiceError, match="The same command carries on"):
        contents(wikipedia_input("enwiki"))
    mirror.cut_after, mirror.honours_ranges = None, honours_ranges
    mirror.requests.clear()
    assert contents(wikipedia_input("enwiki"))[0] == WHOLE
    assert mirror.requests[1].headers["Range"] == "bytes=100-"


def test_a_download_stopped_before_its_check_is_not_fetched_again(mirror):
    mirror.folder.mkdir(parents=True)
    name = "enwiki-20260101-page.sql.gz"
    (mirror.folder / f"{name}.part").write_bytes(mirror.files[name])
    assert contents(wikipedia_input("enwiki"))[0] == WHOLE


def test_a_file_that_fails_its_checksum_is_discarded(mirror):
    name = "enwiki-20260101-redirect.sql.gz"
    intact, mirror.files[name] = mirror.files[name], dump_tables(2009)["redirect"]
    with pytest.raises(
        ServiceError, match=r"redirect\.sql\.gz does not match its published checksum"
    ):
        contents(wikipedia_input("enwiki"))
    mirror.files[name] = intact
    assert contents(wikipedia_input("enwiki"))[0] == WHOLE


def test_absent_and_unfinished_dumps(mirror):
    with pytest.raises(InputError, match=r"no dump at .*enwiki-20090101"):
        wikipedia_input("enwiki-20090101")
    mirror.listing = mirror.listing.replace("categorylinks", "imagelinks")
    with pytest.raises(ServiceError, match="no categorylinks table"):
        wikipedia_input("enwiki")


def test_the_command_loads_a_dump(cli, db, tmp_path):
    assert cli("load", "wikipedia", *write_dump(tmp_path).iterdir()).code == 0
    stats = cli("stats", "--json").json
    assert (stats["pages"], stats["categories"], stats["subcategory_edges"]) == (5, 6, 3)
    ((aliases, item),) = db.run(
        "MATCH (p:Page {title: 'Ada Lovelace'}) RETURN p.aliases, p.wikidata_id"
    )
    assert (aliases, item) == (["Ada Byron", "Lady Byron's daughter"], "Q7259")
