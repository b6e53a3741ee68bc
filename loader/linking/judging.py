"""Runs the offline linker on a study."""

from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.linking import auto, company
from twixonomy.loader.linking.text import Integers, numbers
from twixonomy.loader.linking.wiki import Wiki, wiki_of
from twixonomy.queries import linking, load, pull
from twixonomy.store import Database, progress

_SURE = 0.95


def judge(db: Database) -> pa.Table:
    """The likeliest page of each account that neither the user nor Wikidata has settled."""
    users, found = pull.nodes(db, "users"), [auto.SCORED.empty_table()]
    batches = filter(len, linking.open_profiles(db, users))
    if (first := next(batches, None)) is None:  # spare the index of all titles
        return auto.best(found[0])
    wiki = wiki_of(db)
    with progress.task("Linking accounts to pages", len(users)) as advance:
        for accounts, hopeful in auto.hopeful(chain([first], batches), wiki):
            found.append(hopeful)
            advance(accounts)
    candidates = without_rejected(db, pa.concat_tables(found))
    with progress.task("Weighing what else their followers follow"):
        return auto.best(_with_company(db, candidates, wiki))


def without_rejected(db: Database, candidates: pa.Table) -> pa.Table:
    """The rows (account, page, ...) that the user has not ruled out."""
    rejections = linking.rejections(db, np.unique(numbers(candidates["account"])))
    pages = load.pages_by_title(db, {title for _, title in rejections})
    ruled_out = [{"account": user, "page": pages.get(title)} for user, title in rejections]
    keys = candidates.select(["account", "page"]).schema
    return candidates.join(pa.Table.from_pylist(ruled_out, keys), keys.names, join_type="left anti")


def _with_company(db: Database, candidates: pa.Table, wiki: Wiki) -> pa.Table:
    """Adds to the scores of the accounts that the profile alone leaves in doubt."""
    likeliest = auto.best(candidates)
    sure = likeliest.filter(pc.field("confidence") >= _SURE)
    is_sure = pc.is_in(candidates["account"], sure["account"])
    doubts = candidates.filter(pc.invert(is_sure))
    if not len(doubts):
        return candidates
    known, fields = _known_fields(db, wiki)
    settled = np.append(known, sure["account"]), np.append(fields, sure["fields"])
    follows = pull.edge_chunks(db, "follows", pull.nodes(db, "members"))
    lifts = company.lifts(follows, settled, (numbers(doubts["account"]), numbers(doubts["fields"])))
    return pa.concat_tables(
        [candidates.filter(is_sure), auto.added(doubts, company.EVIDENCE, lifts)]
    )


def _known_fields(db: Database, wiki: Wiki) -> tuple[Integers, Integers]:
    accounts, pages = linking.known_links(db)
    if not len(pages):
        return accounts, pages
    distinct, page_of = np.unique(pages, return_inverse=True)
    return accounts, numbers(wiki.traits(distinct)["main_fields"])[page_of]
