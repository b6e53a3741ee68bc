// Moves each placeholder's mentions, out and in, to the user that it turned out to be.
// :param {pairs: [[0, 1]]}
UNWIND $pairs AS pair
MATCH (placeholder)-[old:MENTIONS]-(other) WHERE id(placeholder) = pair[0]
MATCH (real) WHERE id(real) = pair[1]
WITH old, real, other, startNode(old) = placeholder AS outgoing
LIMIT 20000
WITH old, head(collect([real, other, outgoing])) AS move
WITH old, old.count AS count, old.sources AS sources,
     CASE WHEN move[2] THEN move[0] ELSE move[1] END AS a,
     CASE WHEN move[2] THEN move[1] ELSE move[0] END AS b
DELETE old
FOREACH (_ IN CASE WHEN a <> b THEN [1] ELSE [] END |
  MERGE (a)-[new:MENTIONS]->(b) ON CREATE SET new.count = 0, new.sources = []
  SET new.count = new.count + count,
      new.sources = new.sources + [source IN sources WHERE NOT source IN new.sources]
)
RETURN count(*) AS moved
