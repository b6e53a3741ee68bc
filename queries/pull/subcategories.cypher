// The walked children of these categories, as two lists of node ids.
// :param {nodes: [0, 1, 2]}
MATCH (a) WHERE id(a) IN $nodes
MATCH (a)<-[:SUBCATEGORY_OF]-(b) WHERE b.depth > 0
RETURN collect(id(a)) AS sources, collect(id(b)) AS targets
