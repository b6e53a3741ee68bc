"""A slice of a wiki through its API: the pages that some names may mean, and all above them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from string import capwords

import pyarrow as pa

from twixonomy.loader.files import fingerprint
from twixonomy.loader.linking.names import trimmed
from twixonomy.loader.linking.text import plain
from twixonomy.loader.tables import Input, Rows, rows
from twixonomy.loader.wikipedia.api_client import DETAILS, LINKS, Client, Entry, api_client
from twixonomy.loader.wikipedia.wikis import ARTICLE, CATEGORY, ROOTS, wiki_named
from twixonomy.store import InputError
from twixonomy.store.titles import category_title, page_title

MOST_NAMES = 200_000  # some hours of requests; a dump is quicker well before this

# MediaWiki allows none of these in a title, and | would split one in two.
_NO_TITLE = re.compile(r"[#<>\[\]|{}\x00-\x1f\x7f\ufffd]")
_LONGEST_TITLE = 255
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_MIDDLE_INITIAL = re.compile(r" [A-Z]\.?(?= )")
_AROUND_A_WORD = re.compile(r"^\W+|[^\w.]+$")


def api_input(wiki: str, names: Iterable[str]) -> Input:
    """The articles that `names` are or may mean, with every category above them.

    A name is looked up as it is and without honorifics, emoji or shouting, through redirects. The
    pages that its disambiguation page lists come too, so that the linker sees its namesakes.

        loader.load(db, wikipedia=api_input("enwiki", ["Taylor Swift", "NASA"]))
    """
    site = wiki_named(wiki)
    if site.date != "latest":
        raise InputError(
            f"The API has only today's {site.name}. Leave out the date, or use the dump."
        )
    wanted = sorted({page_title(name) for name in names} - {""})
    if not wanted:
        raise InputError(
            "There are no names to look up. Load the follows, and the users' names or links, first."
        )
    if len(wanted) > MOST_NAMES:
        raise InputError(
            f"{len(wanted):,} names are too many for the API (the limit is {MOST_NAMES:,}). "
            f"Load the dump: twixonomy load wikipedia {site.name}"
        )
    root = ROOTS.get(site.name)

    def read(skipped: Counter[str]) -> Iterator[Rows]:
        with api_client(site.api_url) as client:
            spellings = _spellings(wanted)
            found = _candidates(client, {title for titles in spellings for title in titles})
            skipped["name with no article"] += sum(found.keys().isdisjoint(s) for s in spellings)
            pages = {page_title(entry.title): entry for entry in found.values()}
            yield from _page_rows(found, pages)
            yield from _category_rows(client, pages, root)

    sha256 = fingerprint(site.api_url, "\n".join(wanted))
    return Input("wikipedia", f"{site.name} API", sha256, read, root)


def _spellings(names: list[str]) -> list[set[str]]:
    """The titles to try for each name."""
    spaced = [name if " " in name else _WORD_START.sub(" ", name) for name in names]
    spellings = []
    for name, bare in zip(names, _trimmed_keeping_case(spaced), strict=True):
        cased = capwords(bare) if bare.isupper() or bare[1:].islower() else bare
        variants = (name, bare, cased, _MIDDLE_INITIAL.sub("", cased))
        spellings.append(set(map(page_title, variants)) - {""})
    return spellings


def _trimmed_keeping_case(names: list[str]) -> Iterator[str]:
    """The words that the linker's trimming keeps, with the case and accents that the API needs."""
    words = [name.split() for name in names]
    plain_words = iter(plain(pa.array([word for name in words for word in name])).to_pylist())
    for its_words, core in zip(words, trimmed(pa.array(names)).to_pylist(), strict=True):
        kept = []
        for word, plain_word in zip(its_words, plain_words, strict=False):
            if plain_word and f"{core} ".startswith(f"{plain_word} "):
                kept.append(_AROUND_A_WORD.sub("", word))
                core = core[len(plain_word) + 1 :]
        yield " ".join(kept)


def _articles(client: Client, titles: Iterable[str], task: str) -> dict[str, Entry]:
    possible = (t for t in titles if not _NO_TITLE.search(t) and len(t.encode()) <= _LONGEST_TITLE)
    found = client.look_up(possible, DETAILS, task)
    return {title: entry for title, entry in found.items() if entry.namespace == ARTICLE}


def _candidates(client: Client, names: set[str]) -> dict[str, Entry]:
    found = _articles(client, names, "Looking up names")
    # Where one subject has the plain title, its namesakes are listed under another.
    others = [f"{name} (disambiguation)" for name, page in found.items() if not page.disambiguation]
    found |= _articles(client, others, "Looking for namesakes")
    lists = (page.title for page in found.values() if page.disambiguation)
    listed = client.look_up(lists, LINKS, "Reading disambiguation pages").values()
    return found | _articles(
        client, (t for page in listed for t in page.links), "Looking up namesakes"
    )


def _page_rows(found: dict[str, Entry], pages: dict[str, Entry]) -> Iterator[Rows]:
    yield from _table(
        "pages", [(t, p.description, p.wikidata_id, p.disambiguation) for t, p in pages.items()]
    )
    aliases = ((page_title(asked), page_title(page.title)) for asked, page in found.items())
    yield from _table("aliases", [(alias, title) for alias, title in aliases if alias != title])


def _category_rows(client: Client, pages: dict[str, Entry], root: str | None) -> Iterator[Rows]:
    known: dict[str, Entry | None] = {}  # None for a category that has members but no page
    hidden: dict[str, bool] = {}
    below, level = list(pages.values()), 0
    while below:
        level += 1
        hidden |= {name: flag for entry in below for name, flag in entry.categories.items()}
        asked = {name: f"Category:{name}" for name in hidden if name not in known and name != root}
        answers = client.look_up(asked.values(), DETAILS, f"Climbing categories, level {level}")
        answers = {t: entry for t, entry in answers.items() if entry.namespace == CATEGORY}
        known |= {name: answers.get(title) for name, title in asked.items()}
        below = list(answers.values())

    def spelled(name: str) -> str:
        """A redirected category's members belong to its target."""
        entry = known.get(name)
        return category_title(entry.title if entry else name)

    categories = {category_title(entry.title): entry for entry in known.values() if entry}
    for table, members in (("page_categories", pages), ("category_parents", categories)):
        yield from _table(
            table, [(t, spelled(c)) for t, m in members.items() for c in m.categories]
        )
    unmoved = (name for name in hidden if spelled(name) == category_title(name))
    yield from _table("categories", [(spelled(name), hidden[name]) for name in unmoved])


def _table(name: str, records: list[tuple[object, ...]]) -> Iterator[Rows]:
    if records:
        yield rows(name, *zip(*records, strict=True))
