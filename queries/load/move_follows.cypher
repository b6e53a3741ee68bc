// Moves each placeholder's follows, out and in, to the user that it turned out to be.
// :param {pairs: [[0, 1]]}
UNWIND $pairs AS pair
MATCH (placeholder)-[old:FOLLOWS]-(other) WHERE id(placeholder) = pair[0]
MATCH (real) WHERE id(real) = pair[1]
WITH old, real, other, startNode(old) = placeholder AS outgoing
LIMIT 20000
WITH old, head(collect([real, other, outgoing])) AS move
WITH old, CASE WHEN move[2] THEN move[0] ELSE move[1] END AS a,
          CASE WHEN move[2] THEN move[1] ELSE move[0] END AS b
DELETE old
FOREACH (_ IN CASE WHEN a <> b THEN [1] ELSE [] END | MERGE (a)-[:FOLLOWS]->(b))
RETURN count(*) AS moved
