// For each edge that leaves these categories and is on a cycle, the titles along the shortest one.
// Of cycles of equal length it takes the first by title, a step at a time, without listing them.
// :param {nodes: [0, 1, 2], skipped: [['Jazz', 'Music']]}
UNWIND $nodes AS node
MATCH (c)-[:SUBCATEGORY_OF]->(parent) WHERE id(c) = node AND NOT [c.title, parent.title] IN $skipped
MATCH back = shortestPath((parent)-[:SUBCATEGORY_OF*0..]->(c))
WITH c, parent, reduce(way = [parent], step IN range(1, length(back)) | way + COLLECT {
  WITH way[-1] AS here
  MATCH (here)-[:SUBCATEGORY_OF]->(next)
  MATCH rest = shortestPath((next)-[:SUBCATEGORY_OF*0..]->(c))
  WITH next, length(rest) AS steps ORDER BY steps, next.title LIMIT 1
  RETURN next
}) AS way
RETURN [category IN way | category.title] AS cycle
ORDER BY c.title, parent.title
