// Pins an edge as 'keep' or 'cut', or unpins it (null). It is then cut only if it is pinned so.
// :param {child: 'Jazz', parent: 'Music', pin: 'keep'}
MATCH (c:Category {title: $child})-[r:SUBCATEGORY_OF|CUT_SUBCATEGORY_OF]->(parent:Category {title: $parent})
DELETE r
FOREACH (_ IN CASE WHEN $pin = 'cut' THEN [1] END |
  CREATE (c)-[:CUT_SUBCATEGORY_OF {strategy: 'pin', pin: 'cut'}]->(parent))
FOREACH (_ IN CASE WHEN $pin IS NULL OR $pin = 'keep' THEN [1] END |
  CREATE (c)-[:SUBCATEGORY_OF {pin: $pin}]->(parent))
