"""Fits the linker's weights on the tuning half of each set, and rewrites weights.csv.

Maximum likelihood, with a Gaussian prior around the weights in the file's `prior` column. No weight
may change its sign, and evidence that these sets lack keeps its prior.
"""

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from benchmarks.linking_sets import DATA, described, private_people, swapped
from tests.linking_sets import real, wiki_of, written
from twixonomy.loader.linking import auto
from twixonomy.loader.linking.evaluation import as_profiles
from twixonomy.loader.linking.evidence import VETOES

PRIOR_SPREAD = 0.25


def tuning_sets():
    """(profiles, pages, weight of an account). Other fields count more: there are fewer of them."""
    gold, pages = real(DATA)
    gold = gold[~gold["held_out"]]
    others, all_pages = described(gold, pages)
    stars = pd.concat([others, gold[(gold["quality"] == "silver") & (gold["title"] != "")]])
    everyone = pd.concat([gold[gold["quality"] == "gold"], stars])
    yield gold[gold["quality"] == "gold"], pages, 1
    yield stars, all_pages, 2
    yield stars.assign(description=""), all_pages, 1
    yield stars.assign(description="", name=""), all_pages, 0.3
    yield *written(), 2
    yield private_people(pages, 3000, held_out=False), pages, 0.6
    for seed in range(3):
        yield *swapped(everyone, all_pages, seed), 0.1


def examples(names):
    """For each candidate: its evidence, its account, whether it is right, and its weight."""
    first_account = 0
    for profiles, pages, weight in tuning_sets():
        for candidates, found in auto.examined(as_profiles(profiles), wiki_of(pages)):
            accounts = np.asarray(candidates["account"])
            is_right = profiles["title"].to_numpy()[accounts] == np.asarray(candidates["title"])
            evidence = np.column_stack([found.get(name, 0 * accounts) for name in names])
            kept = ~np.any([found[name] for name in VETOES], axis=0)
            weights = np.full(kept.sum(), weight)
            yield evidence[kept], first_account + accounts[kept], is_right[kept], weights
        first_account += len(profiles)


def main():
    table = pd.read_csv(auto.WEIGHTS_FILE)
    prior = table["prior"].to_numpy()
    evidence, accounts, is_right, weight = map(
        np.concatenate, zip(*examples(table["evidence"]), strict=True)
    )
    _, firsts, groups = np.unique(accounts, return_index=True, return_inverse=True)

    def loss(weights):
        scores = evidence @ weights
        totals = np.log1p(np.bincount(groups, np.exp(scores)))
        pull = (weights - prior) / PRIOR_SPREAD**2
        value = (
            weight[firsts] @ totals - weight @ (is_right * scores) + pull @ (weights - prior) / 2
        )
        errors = auto.confidences(accounts, scores) - is_right
        return value, evidence.T @ (weight * errors) + pull

    bounds = [(0, None) if value > 0 else (None, 0) for value in prior]
    table["weight"] = minimize(loss, prior, jac=True, bounds=bounds).x.round(2)
    table.to_csv(auto.WEIGHTS_FILE, index=False)


if __name__ == "__main__":
    main()
