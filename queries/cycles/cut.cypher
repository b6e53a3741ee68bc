// Cuts these edges, each a pair of the child's and the parent's node id.
// :param {edges: [[0, 1]], strategy: 'hierarchy'}
UNWIND $edges AS edge
MATCH (c) WHERE id(c) = edge[0]
CALL (c, edge) {
  MATCH (c)-[r:SUBCATEGORY_OF]->(parent) WHERE id(parent) = edge[1]
  CREATE (c)-[:CUT_SUBCATEGORY_OF {strategy: $strategy}]->(parent)
  DELETE r
}
