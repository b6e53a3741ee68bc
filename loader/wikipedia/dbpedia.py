"""DBpedia's category, redirect and disambiguation files: one triple to a line."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.readers.cells import category_titles, page_titles
from twixonomy.loader.readers.sources import open_text, utf8
from twixonomy.loader.tables import Rows, rows
from twixonomy.store import InputError

SUFFIXES = (".nt", ".ttl", ".nq", ".tql")

_BLOCK = 1 << 24
_TERM = r"(?:<[^>]*>|_:\S+)"
_TRIPLE = rf'^{_TERM}\s+<[^>]*>\s+(?:{_TERM}|".*"\S*)(?:\s+{_TERM})?\s*\.$'
_RESOURCE = r"<https?://[^/>]*/resource/(?P<{}>[^>]+)>"
_LINK = rf"^{_RESOURCE.format('subject')}\s+<(?P<predicate>[^>]*)>\s+{_RESOURCE.format('object')}"
_ESCAPE = re.compile(r"\\u([0-9A-Fa-f]{4})|\\U(000[0-9A-Fa-f]{5})")

_BROADER = ["http://www.w3.org/2004/02/skos/core#broader"]
# Releases before 2011 used skos:subject.
_SUBJECT = ["http://purl.org/dc/terms/subject", "http://www.w3.org/2004/02/skos/core#subject"]
_REDIRECTS = ["http://dbpedia.org/ontology/wikiPageRedirects"]
_DISAMBIGUATES = ["http://dbpedia.org/ontology/wikiPageDisambiguates"]


def dbpedia_rows(path: Path, skipped: Counter[str]) -> Iterator[Rows]:
    """Memberships, parents, aliases and disambiguation pages. Other triples are tallied."""
    used = 0
    for triples in _triples(path):
        links = pa.RecordBatch.from_struct_array(pc.extract_regex(triples, _LINK).drop_null())
        parts = list(_rows(links))
        kept = sum(len(part.batch) for part in parts)
        skipped["triple of another kind"] += len(triples) - kept
        used += kept
        yield from parts
    if not used:
        raise InputError(
            f"{path} has no category triples. Give article_categories and skos_categories."
        )


def _rows(links: pa.RecordBatch) -> Iterator[Rows]:
    def ends(predicates: list[str]) -> tuple[pa.Array, pa.Array]:
        chosen = links.filter(pc.is_in(links["predicate"], pa.array(predicates)))
        return chosen["subject"], chosen["object"]

    def complete(table: str, *columns: pa.Array) -> Rows:
        return Rows(table, rows(table, *columns).batch.drop_null())

    children, parents = ends(_BROADER)
    yield complete("category_parents", _categories(children), _categories(parents))
    pages, categories = ends(_SUBJECT)
    yield complete("page_categories", page_titles(pages), _categories(categories))
    aliases, targets = ends(_REDIRECTS)
    # The file also holds the redirects of templates and categories.
    articles = pc.invert(pc.match_substring_regex(targets, r"^\pL+:[^_]"))
    yield complete("aliases", *(page_titles(end.filter(articles)) for end in (aliases, targets)))
    lists = page_titles(ends(_DISAMBIGUATES)[0]).drop_null()
    unknown = pa.nulls(len(lists), pa.string())
    yield rows("pages", lists, unknown, unknown, pa.repeat(True, len(lists)))


def _categories(names: pa.Array) -> pa.Array:
    """Without the namespace, whatever its language."""
    return category_titles(pc.replace_substring_regex(names, r"^[^:]*:", "", max_replacements=1))


def _triples(path: Path) -> Iterator[pa.Array]:
    first_line = 1
    with open_text(path, "utf-8") as stream:
        while block := stream.read(_BLOCK) + stream.readline():
            lines = pc.split_pattern(pa.array([utf8(block, path, first_line)], pa.string()), "\n")
            lines = pc.ascii_trim_whitespace(lines.flatten())
            is_triple = pc.match_substring_regex(lines, _TRIPLE)
            others = pc.indices_nonzero(pc.invert(is_triple)).to_pylist()
            for index in others:
                if (line := lines[index].as_py()) and not line.startswith("#"):
                    raise InputError(
                        f"{path}, line {first_line + index}: {line[:80]!r} is not a whole triple. "
                        "Download the file again, or convert it to N-Triples."
                    )
            first_line += len(lines) - 1
            yield _unescaped(lines.filter(is_triple))


def _unescaped(triples: pa.Array) -> pa.Array:
    """N-Triples may write a character as \\u00E9. Percent-encoded, titles' own rules decode it."""
    escaped = pc.match_substring(triples, "\\")
    plain = [_ESCAPE.sub(_percent_encoded, line) for line in triples.filter(escaped).to_pylist()]
    return pc.replace_with_mask(triples, escaped, pa.array(plain, pa.string()))


def _percent_encoded(escape: re.Match[str]) -> str:
    return "%" + chr(int(escape[1] or escape[2], 16)).encode(errors="replace").hex("%")
