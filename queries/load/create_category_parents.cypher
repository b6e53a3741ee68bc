// Creates SUBCATEGORY_OF edges that are known to be absent, between the node ids of two lists.
// :param {tails: [0, 0], heads: [1, 2]}
UNWIND range(0, size($tails) - 1) AS i
MATCH (a) WHERE id(a) = $tails[i]
MATCH (b) WHERE id(b) = $heads[i]
WITH a, b WHERE NOT EXISTS { (a)-[:CUT_SUBCATEGORY_OF]->(b) }  // a cut edge is present
CREATE (a)-[:SUBCATEGORY_OF]->(b)
RETURN count(*) AS created
