// Those of these categories that have both a child and a parent among them, in order of title.
// :param {nodes: [0, 1, 2]}
UNWIND $nodes AS node
MATCH (c)-[:SUBCATEGORY_OF]->(parent) WHERE id(c) = node
WITH DISTINCT parent AS c
WHERE id(c) IN $nodes
  AND EXISTS { (c)-[:SUBCATEGORY_OF]->(parent) WHERE id(parent) IN $nodes }
WITH c ORDER BY c.title
RETURN collect(id(c)) AS nodes
