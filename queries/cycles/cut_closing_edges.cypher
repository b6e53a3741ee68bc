// Algorithm 2: takes the edges that leave these categories in turn, and cuts each that is on a cycle.
// :param {nodes: [0, 1, 2]}
UNWIND $nodes AS node
MATCH (c)-[r:SUBCATEGORY_OF]->(parent) WHERE id(c) = node AND r.pin IS NULL
WITH c, r, parent ORDER BY c.title, parent.title
CALL (c, r, parent) {
  MATCH shortestPath((parent)-[:SUBCATEGORY_OF*0..]->(c))
  CREATE (c)-[:CUT_SUBCATEGORY_OF {strategy: 'paper'}]->(parent)
  DELETE r
}
