"""The offline linker: a conditional logit over an account's candidates and "no page".

A candidate's score s is the weighted sum of its evidence, and its confidence is
exp(s) / (1 + the sum of exp(s) over the account's candidates).
"""

import csv
import hashlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.linking import evidence
from twixonomy.loader.linking.accounts import account_traits
from twixonomy.loader.linking.index import Candidates
from twixonomy.loader.linking.pairs import Evidence, Pairs
from twixonomy.loader.linking.text import Floats, Integers, numbers
from twixonomy.loader.linking.wiki import Wiki

THRESHOLD = 0.75  # the least confidence of a link
WEIGHTS_FILE = Path(__file__).with_name("weights.csv")
WEIGHTS = {
    row["evidence"]: float(row["weight"])
    for row in csv.DictReader(WEIGHTS_FILE.read_text(encoding="utf-8").splitlines())
} | dict.fromkeys(evidence.VETOES, -30.0)
SCORED = pa.schema(
    {
        "account": pa.int64(),
        "page": pa.int64(),
        "title": pa.string(),
        "fields": pa.int64(),
        "score": pa.float64(),
        "reason": pa.string(),
    }
)

_HOPELESS = -4.0  # a lower score neither makes a link nor takes much from a rival
_THREADS = 4
_PAIRS_AT_ONCE = 200_000
_WORTH_A_MENTION = 0.4


def digest() -> str:
    """Changes with the weights, the word lists and the rules, and so outdates earlier links."""
    files = sorted(file for file in WEIGHTS_FILE.parent.iterdir() if file.is_file())
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def examined(profiles: pa.RecordBatch, wiki: Wiki) -> Iterator[tuple[pa.RecordBatch, Evidence]]:
    """The candidates (account, page, title, fields) of these profiles, with their evidence."""
    found = wiki.index.candidates(profiles)
    starts = np.unique(np.searchsorted(found.rows, found.rows[::_PAIRS_AT_ONCE]))
    for start, end in pairwise([*starts, len(found.rows)]):  # an account's pairs stay together
        pairs = Candidates._make(column[start:end] for column in found)
        rows, account_of = np.unique(pairs.rows, return_inverse=True)
        pages, page_of = np.unique(pairs.pages, return_inverse=True)
        accounts, traits = profiles.take(rows), wiki.traits(pages)
        candidates = {
            "account": accounts["account"].take(account_of),
            "page": pairs.pages,
            "title": traits["title"].take(page_of),
            "fields": traits["main_fields"].take(page_of),
        }
        pairs = pairs._replace(rows=account_of, pages=page_of)
        yield (
            pa.record_batch(candidates),
            evidence.gather(Pairs(pairs, account_traits(accounts), traits)),
        )


def scored(profiles: pa.RecordBatch, wiki: Wiki, least: float = -np.inf) -> pa.Table:
    """Every candidate that scores at least `least` on the profile alone, with the reason."""
    batches = []
    for candidates, found in examined(profiles, wiki):
        scores = sum((WEIGHTS[name] * values for name, values in found.items()), np.zeros(1))
        keep = np.flatnonzero(scores >= least)
        reasons = _reasons({name: values[keep] for name, values in found.items()})
        batches.append(pa.record_batch([*candidates.take(keep), scores[keep], reasons], SCORED))
    return pa.Table.from_batches(batches, SCORED)


def hopeful(batches: Iterable[pa.RecordBatch], wiki: Wiki) -> Iterator[tuple[int, pa.Table]]:
    """For each batch of profiles, its size and the candidates that have a chance."""
    waiting = iter(batches)
    with ThreadPoolExecutor(_THREADS) as pool:
        while some := list(islice(waiting, _THREADS)):
            yield from pool.map(lambda batch: (len(batch), scored(batch, wiki, _HOPELESS)), some)


def _reasons(found: Evidence) -> pa.Array:
    """The evidence that counted, weightiest first. Few combinations occur; each is worded once."""
    names = sorted(found.keys() - {"candidate"}, key=lambda name: (-abs(WEIGHTS[name]), name))
    counted = [np.abs(WEIGHTS[name] * found[name]) >= _WORTH_A_MENTION for name in names]
    packed = np.packbits(np.column_stack(counted), axis=1)
    _, firsts, which = np.unique(packed, axis=0, return_index=True, return_inverse=True)
    wordings = [
        _worded([name for name, flags in zip(names, counted, strict=True) if flags[row]])
        for row in firsts
    ]
    return pa.array(wordings, pa.string()).take(which)


def _worded(names: list[str]) -> str:
    against = "; ".join(name for name in names if WEIGHTS[name] < 0) or "nothing"
    favour = "; ".join(name for name in names if WEIGHTS[name] > 0) or "nothing"
    return f"For: {favour}. Against: {against}."


def added(candidates: pa.Table, name: str, values: Floats) -> pa.Table:
    """The candidates with one more piece of evidence in their scores and reasons."""
    effects = WEIGHTS[name] * values
    remarks = np.select(
        [effects >= _WORTH_A_MENTION, effects <= -_WORTH_A_MENTION],
        [f" Also {name}.", f" Seldom {name}."],
        "",
    )
    scores = numbers(candidates["score"]) + effects
    reasons = pc.binary_join_element_wise(candidates["reason"], pa.array(remarks, pa.string()), "")
    return pa.table([*candidates.columns[:-2], scores, reasons], SCORED)


def confidences(accounts: Integers, scores: Floats) -> Floats:
    """Each candidate's probability, against its account's other candidates and "no page"."""
    groups = np.unique(accounts, return_inverse=True)[1]
    odds = np.exp(scores)
    return odds / (1 + np.bincount(groups, odds)[groups])


def ranked(candidates: pa.Table) -> pa.Table:
    """The candidates with a confidence, each account's likeliest first."""
    confidence = confidences(numbers(candidates["account"]), numbers(candidates["score"]))
    table = candidates.append_column("confidence", pa.array(confidence.round(3)))
    return table.sort_by(
        [("account", "ascending"), ("score", "descending"), ("title", "ascending")]
    )


def best(candidates: pa.Table) -> pa.Table:
    """Each account's likeliest candidate."""
    table = ranked(candidates)
    return table.take(np.unique(numbers(table["account"]), return_index=True)[1])


def links(likeliest: pa.Table) -> pa.Table:
    """The candidates that are likely enough to be links."""
    return likeliest.filter(pc.field("confidence") >= THRESHOLD)
