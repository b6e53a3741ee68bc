"""A small wiki, as SQL dumps of several eras and as an Action API on loopback."""

import gzip
from collections import Counter, defaultdict

from loopback import Reply

# id, namespace, title, and for a redirect its target's namespace, title and interwiki prefix
PAGES = [
    (1, 0, "Ada_Lovelace", None),
    (2, 0, "Mercury", None),
    (3, 0, "Mercury_(planet)", None),
    (4, 0, "NA", None),
    (5, 0, "Ada_Byron", (0, "Ada_Lovelace", "")),
    (6, 0, "Lady_Byron's_daughter", (0, "Ada_Byron", "")),
    (7, 0, "Loop_A", (0, "Loop_B", "")),
    (8, 0, "Loop_B", (0, "Loop_A", "")),
    (9, 0, "Dangling", (0, "Deleted", "")),
    (10, 0, "Elsewhere", (0, "Mercury", "fr")),
    (11, 1, "Ada_Lovelace", None),
    (12, 14, "Mathematicians", None),
    (13, 14, "Science", None),
    (14, 14, "Stubs", None),
    (15, 14, "Worlds", (14, "Planets", "")),
    (16, 14, "Planets", None),
    (17, 0, "Science", None),
]
LINKS = [
    (1, "Mathematicians"),
    (1, "Stubs"),
    (1, "Pageless_é"),
    (3, "Worlds"),
    (4, "Science"),
    (5, "Redirects_from_names"),
    (11, "Talk_pages"),
    (12, "Science"),
    (13, "Main_topic_classifications"),
    (15, "Category_redirects"),
    (16, "Science"),
]
PROPS = [
    (1, "wikibase-shortdesc", "English mathematician (1815–1852)"),
    (1, "wikibase_item", "Q7259"),
    (1, "templatedata", b"\x1f\x8b\x00\xff"),
    (2, "disambiguation", ""),
    (14, "hiddencat", ""),
]
LISTED = {"Mercury": ["Mercury (planet)", "Mercury (unwritten)"]}

_ESCAPES = {0: b"\\0", 10: b"\\n", 13: b"\\r", 26: b"\\Z", 34: b'\\"', 39: b"\\'", 92: b"\\\\"}


def sql(table, columns, rows, between=b","):
    """A table as mysqldump writes it. `columns` is like "id int, title varbinary(255)"."""
    declared = ",\n".join("  `{}` {}".format(*column.split()) for column in columns.split(", "))
    tuples = between.join(b"(%b)" % b",".join(map(_literal, row)) for row in rows)
    insert = b"INSERT INTO `%b` VALUES%b%b;\n" % (table.encode(), between[1:] or b" ", tuples)
    create = f"-- MySQL dump 10.13\nCREATE TABLE `{table}` (\n{declared}\n) ENGINE=InnoDB;\n"
    return create.encode() + (insert if rows else b"") + b"-- Dump completed on 2026-01-01\n"


def _literal(value):
    if isinstance(value, str | bytes):
        raw = value.encode() if isinstance(value, str) else value
        return b"'%b'" % b"".join(_ESCAPES.get(byte, bytes([byte])) for byte in raw)
    return b"NULL" if value is None else repr(value).encode()


def dump_tables(era=2026, links=LINKS, props=PROPS):
    """The content of each table's file. In 2025 half the links have a target id."""
    targets = {title: 100 + n for n, title in enumerate(sorted({title for _, title in links}))}
    redirects = [(page_id, *target) for page_id, _, _, target in PAGES if target]
    text, key = "varbinary(255)", b"\xff\x00'),(\n"
    tables = {
        "page": (
            f"page_id int, page_namespace int, page_title {text}, page_is_redirect tinyint",
            [(*page, int(bool(target))) for *page, target in PAGES],
        ),
        "redirect": (
            f"rd_from int, rd_namespace int, rd_title {text}, rd_interwiki {text}",
            redirects,
        ),
        "page_props": (f"pp_page int, pp_propname {text}, pp_value blob", props),
        "linktarget": (
            f"lt_id bigint, lt_namespace int, lt_title {text}",
            [(1, 0, "Ada_Lovelace"), *((n, 14, title) for title, n in targets.items())],
        ),
        "categorylinks": {
            2009: (f"cl_from int, cl_to {text}, cl_sortkey {text}", [(*row, key) for row in links]),
            2025: (
                f"cl_from int, cl_to {text}, cl_sortkey {text}, cl_target_id bigint",
                [(p, c, key, None) if p % 2 else (p, "", key, targets[c]) for p, c in links],
            ),
            2026: (
                f"cl_from int, cl_sortkey {text}, cl_target_id bigint",
                [(page, key, targets[category]) for page, category in links],
            ),
        }[era],
    }
    if era == 2009:
        del tables["linktarget"]
        columns = f"rd_from int, rd_namespace int, rd_title {text}"
        tables["redirect"] = (columns, [row[:3] for row in redirects if not row[3]])
    between = b",\n" if era == 2026 else b","
    return {
        name: gzip.compress(sql(name, *table, between), mtime=0) for name, table in tables.items()
    }


def write_dump(folder, wiki="enwiki", **options):
    folder.mkdir(exist_ok=True)
    for table, content in dump_tables(**options).items():
        (folder / f"{wiki}-20260101-{table}.sql.gz").write_bytes(content)
    return folder


def contents(source):
    """Read an `Input`: a set of tuples for each table, and the skipped rows by reason."""
    tables, skipped = defaultdict(set), Counter()
    for table, batch in source.read(skipped):
        tables[table] |= {tuple(row.values()) for row in batch.to_pylist()}
    return dict(tables), dict(+skipped)


def action_api(request, prefix="Kategorie:", limit=2):
    """Answers as MediaWiki does, with at most `limit` categories or links in a reply."""
    query = request.query
    titles = query["titles"].split("|")
    assert len(titles) <= 50
    assert (query["action"], query["formatversion"], query["redirects"]) == ("query", "2", "1")

    def shown(namespace, title):
        return {0: "", 1: "Talk:", 14: prefix}[namespace] + title.replace("_", " ")

    wiki = {shown(ns, title): (page_id, ns, target) for page_id, ns, title, target in PAGES}
    hidden = {page for page, name, _ in PROPS if name == "hiddencat"}
    answer, pages, items = {"normalized": [], "redirects": []}, {}, []
    for title in titles:
        if title.startswith("Category:"):
            answer["normalized"].append({"from": title, "to": prefix + title[9:]})
            title = prefix + title[9:]
        while title in wiki and (target := wiki[title][2]):
            move = {"from": title, "to": f"{target[2]}:" * bool(target[2]) + shown(*target[:2])}
            if move in answer["redirects"]:
                break
            answer["redirects"].append(move)
            title = move["to"]
        if title not in wiki:
            pages[title] = {"ns": 14 * title.startswith(prefix), "title": title, "missing": True}
        elif not wiki[title][2] and title not in pages:
            page_id, namespace, _ = wiki[title]
            pages[title] = {"pageid": page_id, "ns": namespace, "title": title}
            if query["prop"] == "links":
                items += [(title, "links", {"ns": 0, "title": to}) for to in LISTED.get(title, ())]
                continue
            wanted = query["ppprop"].split("|")
            if "continue" not in query:
                pages[title]["pageprops"] = {
                    n: v for p, n, v in PROPS if p == page_id and n in wanted
                }
            for category in (shown(14, name) for page, name in LINKS if page == page_id):
                is_hidden = wiki.get(category, [0])[0] in hidden
                items.append(
                    (title, "categories", {"ns": 14, "title": category, "hidden": is_hidden})
                )

    start = int(query.get("clcontinue", 0))
    for title, prop, item in items[start : start + limit]:
        pages[title].setdefault(prop, []).append(item)
    reply = {"query": answer | {"pages": list(pages.values())}}
    if start + limit < len(items):
        reply["continue"] = {"clcontinue": str(start + limit), "continue": "||pageprops"}
    return Reply(reply)
