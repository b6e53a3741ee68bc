import bz2
import json

import pytest
from mediawiki import contents

from twixonomy.loader.sources import as_inputs
from twixonomy.loader.wikipedia import dbpedia
from twixonomy.loader.wikipedia.sources import wikipedia_input
from twixonomy.loader.wikipedia.wikidata import is_wikidata
from twixonomy.store import InputError

R, SKOS = "http://dbpedia.org/resource", "http://www.w3.org/2004/02/skos/core#"
TRIPLES = f"""# started 2016-06-16
<{R}/Category:Pop_singers> <{SKOS}broader> <{R}/Category:Star_Trek:_Voyager> .
<{R}/Category:Pop_singers> <{SKOS}related> <{R}/Category:Pop> .
<{R}/Category:Pop_singers> <{SKOS}prefLabel> "Pop \\"singers\\""@en .
<{R}/Beyonc\\u00E9> <http://purl.org/dc/terms/subject> <{R}/Category:Pop_singers> .
<{R}/AC/DC> <{SKOS}subject> <http://nl.dbpedia.org/resource/Kategória:Caf%C3%A9s> <http://x/y> .
<{R}/Queen_B> <http://dbpedia.org/ontology/wikiPageRedirects> <{R}/Beyoncé> .
<{R}/Template:A> <http://dbpedia.org/ontology/wikiPageRedirects> <{R}/Template:B> .
<{R}/Mercury> <http://dbpedia.org/ontology/wikiPageDisambiguates> <{R}/Mercury_(planet)> .
"""


@pytest.mark.parametrize("block", [50, 1 << 20])
def test_dbpedia_triples(tmp_path, monkeypatch, block):
    monkeypatch.setattr(dbpedia, "_BLOCK", block)
    (tmp_path / "categories_en.ttl.bz2").write_bytes(bz2.compress(TRIPLES.encode()))
    assert contents(wikipedia_input(tmp_path)) == (
        {
            "category_parents": {("Pop singers", "Star Trek: Voyager")},
            "page_categories": {("Beyoncé", "Pop singers"), ("AC/DC", "Cafés")},
            "aliases": {("Queen B", "Beyoncé")},
            "pages": {("Mercury", None, None, True)},
        },
        {"triple of another kind": 3},
    )
    (tmp_path / "cut.nt").write_text(TRIPLES[:-10])
    with pytest.raises(InputError, match=r"cut\.nt, line 9: .* is not a whole triple"):
        contents(wikipedia_input(tmp_path / "cut.nt"))


def test_triples_about_other_things_are_refused(tmp_path):
    (tmp_path / "labels.nt").write_text(f'<{R}/A> <{SKOS}prefLabel> "A" .\n')
    with pytest.raises(InputError, match="no category triples"):
        contents(wikipedia_input(tmp_path / "labels.nt"))


def snak(value):
    return (
        {"snaktype": "value", "datavalue": {"value": value}} if value else {"snaktype": "novalue"}
    )


def claim(value, rank="normal", **qualifiers):
    return {
        "mainsnak": snak(value),
        "rank": rank,
        "qualifiers": {p: [snak(v)] for p, v in qualifiers.items()},
    }


def entity(title, **claims):
    links = {"enwiki": {"title": title}, "dewiki": {"title": f"{title} (de)"}} if title else []
    return {"type": "item", "id": "Q1", "claims": claims, "sitelinks": links}


ENTITIES = [
    entity("Ada", P2002=[claim("Ada", P6552="12"), claim("wrong", "deprecated"), claim(None)]),
    entity("NA", P2002=[claim("former", P582="2020", P6552="13")], P6552=[claim("14")]),
    entity(None, P2002=[claim("unwritten")]),
    entity("Nobody"),
]
DUMP = "[\n" + ",\n".join(map(json.dumps, ENTITIES)) + "\n]\n"


@pytest.mark.parametrize(
    "text",
    [
        DUMP,
        "\n".join(map(json.dumps, ENTITIES)),
        json.dumps(ENTITIES),
        json.dumps(ENTITIES, indent=1),
    ],
)
def test_wikidata_entities(tmp_path, text):
    (path := tmp_path / "latest-all.json").write_text(text)
    assert contents(wikipedia_input(path)) == (
        {"page_accounts": {("Ada", "@Ada"), ("Ada", "12"), ("NA", "13"), ("NA", "14")}},
        {"no article in enwiki": 1},
    )
    assert ("Ada (de)", "12") in contents(wikipedia_input(path, wiki="dewiki"))[0]["page_accounts"]


@pytest.mark.parametrize("cut", [2, 3, 30])
def test_a_wikidata_dump_that_is_cut_short(tmp_path, cut):
    (path := tmp_path / "latest-all.json").write_text(DUMP[:-cut])
    with pytest.raises(InputError, match="cut short"):
        contents(wikipedia_input(path))


ITEM, ARTICLE = "http://www.wikidata.org/entity/Q1", "https://en.wikipedia.org/wiki/Beyonc%C3%A9"
RESULT = [
    {"item": ITEM, "article": ARTICLE, "twitter": "Beyonce", "twitterId": "31239408"},
    {"item": ITEM, "article": "https://de.wikipedia.org/wiki/Anderes", "twitter": "other"},
    {"item": ITEM, "article": ARTICLE, "twitter": "not a handle"},
]
CSV = "item,article,twitter,twitterId\n" + "".join(
    ",".join(row.get(name, "") for name in RESULT[0]) + "\n" for row in RESULT
)
TSV = "?item\t?article\t?twitter\t?twitterId\n" + "".join(
    f'<{row["item"]}>\t<{row["article"]}>\t"{row["twitter"]}"\t{row.get("twitterId", "")}\n'
    for row in RESULT
)
BINDINGS = [
    {name: {"type": "literal", "value": value} for name, value in row.items()} for row in RESULT
]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("query.csv", CSV),
        ("query.tsv", TSV),
        ("query.json", json.dumps(RESULT)),
        ("sparql.json", json.dumps({"head": {}, "results": {"bindings": BINDINGS}}, indent=2)),
    ],
    ids=["csv", "tsv", "json", "sparql"],
)
def test_a_saved_query_result(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    assert contents(wikipedia_input(path)) == (
        {"page_accounts": {("Beyoncé", "@Beyonce"), ("Beyoncé", "31239408")}},
        {"no article in enwiki": 1, "not an account's name": 1},
    )
    with pytest.raises(InputError, match="no account to any article of frwiki"):
        contents(wikipedia_input(path, wiki="frwiki"))


def test_a_folder_of_links_is_wikidata_only_if_all_its_files_are(tmp_path):
    (tmp_path / "query.csv").write_text(CSV)
    (tmp_path / "query.json").write_text(json.dumps(RESULT))
    (links,) = as_inputs(links=tmp_path)
    assert contents(links)[0] == {
        "page_accounts": {("Beyoncé", "@Beyonce"), ("Beyoncé", "31239408")}
    }
    (tmp_path / "links.csv").write_text("id,title\n1,Beyoncé\n")
    assert not is_wikidata(tmp_path)


def test_an_id_that_a_spreadsheet_damaged_is_refused(tmp_path):
    (path := tmp_path / "query.csv").write_text(CSV.replace("31239408", "9.06E+17"))
    with pytest.raises(InputError, match=r"query\.csv, line 2: the id 9\.06E\+17"):
        contents(wikipedia_input(path))


def test_real_wikidata(data):
    assert not is_wikidata(data / "congress" / "links.csv")
    tables, _ = contents(wikipedia_input(data / "formats" / "wikidata"))
    assert len({title for title, _ in tables["page_accounts"]}) == 13
    assert {user for title, user in tables["page_accounts"] if title == "Lars Løkke Rasmussen"} == {
        "@larsloekke",
        "26201346",
        "@lars-loekke.bsky.social",
        "did:plc:p6xqqwl4acnybqr7ywqnwox3",
        "@LarsLoekke@mastodon.social",
    }
