// Creates FOLLOWS edges that are known to be absent, from each node to the nodes in its list.
// :param {lists: [[0, [1, 2]]]}
UNWIND $lists AS list
MATCH (a) WHERE id(a) = list[0]
UNWIND list[1] AS head
MATCH (b) WHERE id(b) = head
CREATE (a)-[:FOLLOWS]->(b)
RETURN count(*) AS created
