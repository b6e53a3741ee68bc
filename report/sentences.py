"""The findings in plain sentences. Each claims only what its numbers show."""

import math

from twixonomy.analysis.experiments.intervals import FEWEST_COMMUNITIES
from twixonomy.analysis.experiments.results import Finding
from twixonomy.report.contents import Contents
from twixonomy.report.mixing import Mixing
from twixonomy.report.words import counted, method_title, p_value, percent, signed, span

CAUTION = (
    "Similarity among friends does not show which caused which: people may befriend those like "
    "them, grow like their friends, or share surroundings that shape both."
)
_SIGNIFICANT = 0.05
_SLIGHT = 0.05  # of Expected. The null's spread is so small that far less can be significant.


def sentences(contents: Contents) -> dict[str, str]:
    """A sentence or two on each topic that the data has something to say about."""
    finding = contents.findings.finding
    said = {
        "verdict": verdict(finding),
        "effect": finding and _effect(finding),
        "basis": finding and _basis(finding, contents),
        "clique": finding and _clique(finding),
        "member_pages": _member_pages(contents),
        "mixing": contents.mixing and mixing_sentence(contents.mixing),
        "auc": _auc(contents),
        "density": _density(contents),
        "categories": _categories(contents),
        "inference": _inference(contents),
        "coverage": _coverage(contents),
    }
    return {topic: text for topic, text in said.items() if isinstance(text, str)}


def verdict(finding: Finding | None) -> str:
    if finding is None:
        return "Homophily could not be measured in this data."
    if 1 / (finding.draws + 1) > _SIGNIFICANT:
        return "There were too few draws to tell friends’ similarity from chance."
    low, high = finding.interval or (finding.effect, finding.effect)
    is_slight = abs(finding.effect) < _SLIGHT * finding.expected
    if finding.p <= _SIGNIFICANT and finding.effect > 0:
        if low <= 0:
            return "Friends’ interests are more alike than chance on average, but not consistently."
        degree = "slightly more" if is_slight else "more"
        return f"Friends’ interests are {degree} alike than chance would give."
    if finding.p > 1 - _SIGNIFICANT and high < 0 and not is_slight:
        return "Friends’ interests are less alike than chance would give."
    return "There is no clear sign that friends’ interests are more alike than chance would give."


def mixing_sentence(mixing: Mixing) -> str:
    inside = f"{percent((1 - mixing.ei_index) / 2)} of friendships"
    if mixing.by is None:
        text = f"Among the communities’ members, {inside} lie inside a community"
    else:
        text = f"By {mixing.by}, {inside} lie inside a group"
    text += f": modularity Q = {mixing.q:.3f}"
    if mixing.r is None:
        return f"{text}. With only one group, assortativity is undefined."
    text += f", and assortativity r = {mixing.r:.3f}"
    if mixing.r_interval:
        text += " (95% interval {:.3f} to {:.3f})".format(*mixing.r_interval)
    if mixing.shuffled:
        text += f". Shuffled labels give Q = {mixing.shuffled.mean:z.3f}"
        text += f" ({p_value(mixing.shuffled.p)} for a Q as high as the true one)"
    return text + "."


def _effect(finding: Finding) -> str:
    return (
        f"Friends’ mean similarity up to level {finding.level} (Connected) is "
        f"{finding.connected:.3f}, where list lengths and pages’ popularity alone would give "
        f"{finding.expected:.3f} (Expected): "
        f"{_size(finding)}."
    )


def _size(finding: Finding) -> str:
    details = []
    if finding.relative_effect:
        side = "higher" if finding.relative_effect > 0 else "lower"
        details.append(f"{percent(abs(finding.relative_effect))} {side}")
    if finding.interval:
        details.append(f"95% interval {span(*finding.interval)}")
    return f"an effect of {signed(finding.effect)} ({'; '.join([*details, p_value(finding.p)])})"


def _basis(finding: Finding, contents: Contents) -> str:
    pairs, method = counted(finding.pairs, "pair"), method_title(finding.method)
    if finding.communities == 1:
        return (
            f"This rests on {pairs} of friends in a single community ({method}), so it has no "
            "interval, and may not hold for others."
        )
    above = int((contents.communities["effect"] > 1e-9).sum())
    how_many = {0: "none", finding.communities: "each"}.get(above, f"{above:,}")
    text = (
        f"This rests on {pairs} of friends in {finding.communities:,} communities ({method}), and "
        f"friends are more alike than expected in {how_many} of them."
    )
    if finding.interval:
        return text
    if finding.communities < FEWEST_COMMUNITIES:
        return f"{text} They are too few for an interval, so each one’s value is shown."
    return f"{text} They overlap, so each one’s value is shown in place of an interval."


def _clique(finding: Finding) -> str:
    text = f"Two members of one community, friends or not, average {finding.clique:.3f} (Clique)"
    if finding.random is None:
        return text + "."
    return f"{text}, and two drawn from all the communities {finding.random:.3f} (Random)."


def _member_pages(contents: Contents) -> str | None:
    share, without = contents.findings.member_page_share, contents.findings.without_member_pages
    if not share:
        return None
    text = (
        f"{percent(share)} of the follows of pages are follows of members, which count as both "
        "friendship and interest."
    )
    if without is None:
        return text
    return (
        f"{text} Without them, friends average {without.connected:.3f} against "
        f"{without.expected:.3f}: {_size(without)}."
    )


def _auc(contents: Contents) -> str | None:
    if not len(table := contents.findings.auc):
        return None
    best = table.to_dict("records")[table["auc"].round(3).to_numpy().argmax()]  # the lowest of ties
    if round(best["auc"], 2) <= 0.5:
        return f"No level tells friends from strangers: the best AUC is {best['auc']:.3f}."
    text = (
        f"Interests up to level {best['level']} best tell friends from strangers: the AUC is "
        f"{best['auc']:.3f}, where guessing gives 0.5"
    )
    if math.isnan(best["auc_matched"]):
        return text + "."
    return f"{text}, and {best['auc_matched']:.3f} against strangers with as many friends."


def _density(contents: Contents) -> str | None:
    if (trend := contents.findings.trend) is None:
        return None
    return (
        f"Across {trend.communities:,} K-core communities, the trend in friends’ similarity is "
        f"{signed(trend.slope / 10)} for each 0.1 of density (Pearson’s r = {trend.r:z.2f})."
    )


def _categories(contents: Contents) -> str | None:
    if not len(table := contents.findings.categories):
        return None
    return (
        "Friends who share a category are more alike than friends in general for "
        f"{(table['difference'] > 1e-9).sum():,} of "
        f"{counted(len(table), 'well-populated category', 'well-populated categories')}."
    )


def _inference(contents: Contents) -> str | None:
    if not len(table := contents.findings.inference):
        return None
    rows = table[table["level"] == table["level"].min()].set_index("method").to_dict("index")
    friends, popularity = rows["friends"], rows["popularity"]
    return (
        f"With the interests of {counted(friends['users'], 'user')} hidden, "
        f"{percent(friends['precision'])} of the {friends['top']} pages inferred from their "
        f"friends are right, against {percent(popularity['precision'])} of the most popular ones."
    )


def _coverage(contents: Contents) -> str:
    members, without = contents.findings.members, contents.findings.without_interests
    if not without:
        return (
            f"All of the population ({counted(members, 'member')}) follows an account with a page."
        )
    return (
        f"{members - without:,} of {counted(members, 'member')} "
        f"({percent(1 - without / members)}) follow an account that has a page. Members with no "
        "known interests are left out of every mean."
    )
