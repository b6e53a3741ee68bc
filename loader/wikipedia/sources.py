"""Whatever a user gives as Wikipedia, as an input for the loader."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from twixonomy.loader.files import fingerprint
from twixonomy.loader.readers.sources import (
    Source,
    files_of,
    plain_name,
    source_fingerprint,
    source_name,
)
from twixonomy.loader.tables import Input, Rows
from twixonomy.loader.wikipedia import dbpedia, plain, wikidata, wikis
from twixonomy.loader.wikipedia.download import download, find_release
from twixonomy.loader.wikipedia.dump_files import Dump, dump_of
from twixonomy.store import InputError, progress

Reader = Callable[[Counter[str]], Iterable[Rows]]


class _Part(NamedTuple):
    sha256: str
    read: Reader
    root: str | None = None


def wikipedia_input(source: Source, *, wiki: str = "enwiki", encoding: str = "utf-8") -> Input:
    """A folder, a file, a DataFrame, or the name of a wiki whose dump is to be downloaded.

    A folder may hold plain tables, a SQL dump, DBpedia's triples and Wikidata's accounts. `wiki`
    says whose articles Wikidata's items stand for, and `encoding` is that of plain tables.

        wikipedia_input("wikipedia/"), wikipedia_input("simplewiki-20260101")
    """
    if isinstance(source, pd.DataFrame):
        return _input("DataFrame", [_part(source, None, wiki, encoding)])
    path = Path(source).expanduser()
    if path.is_dir():
        return _input(source_name(path), _folder_parts(path, wiki, encoding))
    if not path.exists() and wikis.NAME.fullmatch(str(source)):
        return _downloaded(wikis.wiki_named(str(source)))
    (file,) = files_of(path)
    if _is_sql(file):
        return _input(path.name, [_dump_part([file])])
    return _input(path.name, [_part(file, plain.table_named(path.name), wiki, encoding)])


def wikipedia_inputs(
    sources: Sequence[Source], *, wiki: str = "enwiki", encoding: str = "utf-8"
) -> list[Input]:
    """As `wikipedia_input` for each source, but SQL files given side by side make one dump."""
    dump: list[Path] = []
    inputs = []
    for source in sources:
        if not isinstance(source, pd.DataFrame) and _is_sql(Path(source)):
            dump += files_of(source)
        else:
            inputs.append(wikipedia_input(source, wiki=wiki, encoding=encoding))
    if dump:
        inputs.append(_input(", ".join(path.name for path in dump), [_dump_part(dump)]))
    return inputs


def _input(name: str, parts: Sequence[_Part]) -> Input:
    def read(skipped: Counter[str]) -> Iterator[Rows]:
        return (rows for part in parts for rows in part.read(skipped) if len(rows.batch))

    digests = sorted(part.sha256 for part in parts)
    sha256 = fingerprint(*digests) if len(parts) > 1 else digests[0]
    return Input("wikipedia", name, sha256, read, next((p.root for p in parts if p.root), None))


def _is_sql(path: Path) -> bool:
    return plain_name(path).endswith(".sql") and not path.is_dir()


def _folder_parts(folder: Path, wiki: str, encoding: str) -> list[_Part]:
    files = files_of(folder)
    dump = [path for path in files if _is_sql(path)]
    parts = [_dump_part(dump)] if dump else []
    others = []
    for path in sorted(set(files) - set(dump)):
        # Spark and Dask write a table as a folder of parts.
        table = plain.table_named(path.name) or plain.table_named(path.relative_to(folder).parts[0])
        if table or _is_triples(path) or wikidata.is_wikidata(path):
            parts.append(_part(path, table, wiki, encoding))
        else:
            others.append(path.name)
    if not parts and (table := plain.table_named(folder.name)):
        return [_part(folder, table, wiki, encoding)]
    if not parts:
        raise InputError(
            f"{folder} holds no Wikipedia data. It needs page_categories.csv (page, category) and "
            "category_parents.csv (child, parent), a wiki's SQL dump, or DBpedia's triples."
        )
    if others and not dump:
        progress.note(
            f"Passed over in {folder}: {', '.join(others[:5])}{', ...' * (len(others) > 5)}. "
            f"Tables are known by their names: {', '.join(plain.TABLES)}."
        )
    return parts


def _is_triples(path: Path) -> bool:
    return plain_name(path).endswith(dbpedia.SUFFIXES)


def _part(source: Source, table: str | None, wiki: str, encoding: str) -> _Part:
    if isinstance(source, Path) and _is_triples(source):
        return _Part(fingerprint(source), partial(dbpedia.dbpedia_rows, source))
    if not table and wikidata.is_wikidata(source):
        read = partial(wikidata.wikidata_rows, source, wikis.wiki_named(wiki), encoding)
        return _Part(source_fingerprint(source, wiki), read)
    table = table or plain.table_by_header(source, encoding)
    return _Part(
        source_fingerprint(source, table, encoding),
        partial(plain.plain_rows, table, source, encoding),
    )


def _dump_part(paths: Sequence[Path]) -> _Part:
    dump = dump_of(paths)
    return _Part(fingerprint(*dump.files.values()), partial(_dump_rows, dump), _root(dump.wiki))


def _downloaded(wiki: wikis.Wiki) -> Input:
    release = find_release(wiki)
    part = _Part(
        fingerprint(*sorted(release.checksums.values())),
        lambda skipped: _dump_rows(dump_of(download(release)), skipped),
        _root(wiki.name),
    )
    return _input(f"{wiki.name}-{release.wiki.date}", [part])


def _dump_rows(dump: Dump, skipped: Counter[str]) -> Iterator[Rows]:
    from twixonomy.loader.wikipedia.dump_join import dump_rows  # numba is slow to import

    return dump_rows(dump.files, skipped)


def _root(wiki: str | None) -> str | None:
    if wiki not in wikis.ROOTS:
        progress.note(
            f"The root category of {wiki or 'this wiki'} is not known. Name it with --root."
        )
    return wikis.ROOTS.get(wiki or "")
