"""Sem and homophily straight from their definitions, with networkx and dictionaries."""

import math
from itertools import combinations
from statistics import fmean

import networkx as nx


class Oracle:
    """Takes lists of (user, page), (page, category) and (child, parent)."""

    def __init__(self, user_pages, page_categories, category_parents, alpha=0.5, levels="user"):
        self.alpha = alpha
        graph = nx.DiGraph()
        graph.add_edges_from((("user", u), ("page", p)) for u, p in user_pages)
        graph.add_edges_from((("page", p), ("category", c)) for p, c in page_categories)
        graph.add_edges_from((("category", c), ("category", p)) for c, p in category_parents)
        self.graph, self.known = graph, {}
        followed = {("page", page) for _, page in user_pages}
        self.fixed = self.above(followed) if levels == "population" else None

    def above(self, pages):
        layers = nx.bfs_layers(self.graph, list(pages))
        return {node: level for level, layer in enumerate(layers) for node in layer}

    def levels(self, user):
        """{(kind, title): level}, empty for a user who follows no page."""
        if user not in self.known:
            node = ("user", user)
            own = self.above(self.graph[node]) if node in self.graph else {}
            self.known[user] = {node: self.fixed[node] for node in own} if self.fixed else own
        return self.known[user]

    def vector(self, user, level, exact=False):
        return {
            node: 2 * math.exp(-self.alpha * (d + 1))
            for node, d in self.levels(user).items()
            if d == level or (d < level and not exact)
        }

    def sem(self, a, b, level, exact=False):
        """None if either vector is empty."""
        x, y = self.vector(a, level, exact), self.vector(b, level, exact)
        if not x or not y:
            return None
        dot = sum(weight * y.get(node, 0) for node, weight in x.items())
        return dot / (math.hypot(*x.values()) * math.hypot(*y.values()))

    def mean_sem(self, pairs, level, exact=False):
        return mean(self.sem(a, b, level, exact) for a, b in pairs)

    def homophily(self, friendships, memberships, level):
        """Clique, Connected, Random and friends' Sem_k; each None if it has no pair."""
        friends = {frozenset(pair) for pair in friendships}
        communities = {}
        for user, community in memberships:
            communities.setdefault(community, set()).add(user)
        everyone = [list(combinations(members, 2)) for members in communities.values()]
        linked = [[pair for pair in pairs if frozenset(pair) in friends] for pairs in everyone]
        return (
            mean(self.mean_sem(pairs, level) for pairs in everyone),
            mean(self.mean_sem(pairs, level) for pairs in linked),
            self.mean_sem(combinations({user for user, _ in memberships}, 2), level),
            mean(self.mean_sem(pairs, level, exact=True) for pairs in linked),
        )


def mean(values):
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
