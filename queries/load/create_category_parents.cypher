// Creates SUBCATEGORY_OF edges that are known to be absent, from each node to the nodes in its list.
// :param {lists: [[0, [1, 2]]]}
UNWIND $lists AS list
MATCH (a) WHERE id(a) = list[0]
UNWIND list[1] AS head
MATCH (b) WHERE id(b) = head AND NOT EXISTS { (a)-[:CUT_SUBCATEGORY_OF]->(b) }  // a cut edge is present
CREATE (a)-[:SUBCATEGORY_OF]->(b)
RETURN count(*) AS created
