// Creates IN_CATEGORY edges that are known to be absent, between the node ids of two lists.
// :param {tails: [0, 0], heads: [1, 2]}
UNWIND range(0, size($tails) - 1) AS i
MATCH (a) WHERE id(a) = $tails[i]
MATCH (b) WHERE id(b) = $heads[i]
CREATE (a)-[:IN_CATEGORY]->(b)
RETURN count(*) AS created
