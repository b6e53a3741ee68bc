// The pages in these categories, as two lists of node ids.
// :param {nodes: [0, 1, 2]}
MATCH (a) WHERE id(a) IN $nodes
MATCH (a)<-[:IN_CATEGORY]-(b)
RETURN collect(id(a)) AS sources, collect(id(b)) AS targets
