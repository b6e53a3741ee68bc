"""How many users have how many interests."""

import numpy as np
import pandas as pd

from twixonomy.analysis.semantics.interests import Interests
from twixonomy.store.arrays import distinct


def coverage(interests: Interests) -> pd.DataFrame:
    """The users who follow at least so many pages. Columns: interests, users, share.

    There is a row for 1 and for every larger number of pages that someone follows.
    """
    lengths = np.sort(interests.pages.lengths)
    steps = distinct(np.append(lengths[lengths > 0], 1))
    users = len(lengths) - np.searchsorted(lengths, steps)
    return pd.DataFrame({"interests": steps, "users": users, "share": users / max(len(lengths), 1)})
