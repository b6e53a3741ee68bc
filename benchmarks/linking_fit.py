"""Fits the linker's weights on the tuning half of each set, and rewrites weights.csv.

Maximum likelihood, with a Gaussian prior around the weights in the file's `prior` column. No weight
may change its sign, and evidence that these sets lack or distort keeps its prior. A real profile's
likelihood has a floor, so that a wrong label cannot drag the weights.
"""

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from benchmarks.linking_sets import DATA, described, private_people, strangers, swapped
from tests.linking_sets import followed, real, wiki_of, written
from twixonomy.loader.linking import auto
from twixonomy.loader.linking.evaluation import as_profiles
from twixonomy.loader.linking.evidence import VETOES

PRIOR_SPREAD = 0.7  # chosen by four-fold cross-validation within the tuning half
STRAY_LABELS = 0.02  # about so many real labels name another subject, or its other title
KEPT = (
    "common name, unconfirmed",  # rare names get as many generated namesakes as common ones
    "handle says that this is the real one",  # no set has impostors
    "name is only a variant",  # the slice has no redirects, which would match the true variants
    "page is of an unknown kind",  # most of the slice's pages have lost all but one category
)


def tuning_sets():
    """(profiles, pages, weight of an account, floor). Other fields count more: they are fewer."""
    everyone, pages = real(DATA)
    gold = everyone[~everyone["held_out"]]
    others, all_pages = described(gold, pages)
    private = private_people(pages, 4000, held_out=False)
    yield gold, pages, 1, STRAY_LABELS
    yield others, all_pages, 2, 0
    yield others.assign(description=""), all_pages, 1, 0
    yield others.assign(description="", name=""), all_pages, 0.3, 0
    yield followed(DATA), pages, 1, STRAY_LABELS
    yield *strangers(everyone, pages, held_out=False), 0.2, STRAY_LABELS
    yield *written(), 2, 0
    yield private, pages, 0.45, 0
    yield private.head(1000).assign(description="", name=""), pages, 0.1, 0
    for seed in range(3):
        yield *swapped(pd.concat([gold, others]), all_pages, seed), 0.1, 0


def examples(names):
    """For each candidate: its evidence, its account, whether it is right, its weight and floor."""
    first_account = 0
    for profiles, pages, *terms in tuning_sets():
        for candidates, found in auto.examined(as_profiles(profiles), wiki_of(pages)):
            accounts = np.asarray(candidates["account"])
            is_right = profiles["title"].to_numpy()[accounts] == np.asarray(candidates["title"])
            evidence = np.column_stack([found.get(name, 0 * accounts) for name in names])
            kept = ~np.any([found[name] for name in VETOES], axis=0)
            repeated = (np.full(kept.sum(), term) for term in terms)
            yield evidence[kept], first_account + accounts[kept], is_right[kept], *repeated
        first_account += len(profiles)


def main():
    table = pd.read_csv(auto.WEIGHTS_FILE)
    prior = table["prior"].to_numpy()
    evidence, accounts, is_right, weight, floor = map(
        np.concatenate, zip(*examples(table["evidence"]), strict=True)
    )
    _, firsts, groups = np.unique(accounts, return_index=True, return_inverse=True)
    weight, floor = weight[firsts], floor[firsts]

    def loss(weights):
        scores = evidence @ weights
        odds = np.exp(np.bincount(groups, is_right * scores))
        likelihood = odds / (1 + np.bincount(groups, np.exp(scores)))
        pull = (weights - prior) / PRIOR_SPREAD**2
        value = pull @ (weights - prior) / 2 - weight @ np.log(likelihood + floor)
        trust = weight * likelihood / (likelihood + floor)
        errors = auto.confidences(accounts, scores) - is_right
        return value, evidence.T @ (trust[groups] * errors) + pull

    bounds = [(0, None) if value > 0 else (None, 0) for value in prior]
    for row in np.flatnonzero(table["evidence"].isin(KEPT)):
        bounds[row] = (prior[row], prior[row])
    table["weight"] = minimize(loss, prior, jac=True, bounds=bounds).x.round(2)
    table.to_csv(auto.WEIGHTS_FILE, index=False)


if __name__ == "__main__":
    main()
