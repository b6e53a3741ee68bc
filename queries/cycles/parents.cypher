// The parents of these categories, cut or not: one more round of peeling.
// :param {nodes: [0, 1, 2]}
UNWIND $nodes AS node
MATCH (c)-[:SUBCATEGORY_OF|CUT_SUBCATEGORY_OF]->(parent) WHERE id(c) = node
RETURN collect(DISTINCT id(parent)) AS nodes
