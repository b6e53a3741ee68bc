// What the last build wrote on these nodes, as lists in their order, with -1 for nothing.
// :param {nodes: [0, 1, 2]}
UNWIND $nodes AS node
MATCH (n) WHERE id(n) = node
RETURN collect(CASE WHEN n.excluded THEN 1 ELSE -1 END) AS excluded,
       collect(coalesce(n.depth, -1)) AS depth,
       collect(coalesce(n.level, -1)) AS level,
       collect(coalesce(n.audience, -1)) AS audience
