// The categories above a page or category, nearest first.
// :param {title: 'Taylor Swift', level: 4}
OPTIONAL MATCH (page:Page {title: $title})
OPTIONAL MATCH (category:Category {title: replace($title, 'Category:', '')})
WITH coalesce(page, category) AS start
// Only lengths are used, so Neo4j searches breadth first and lists no path.
MATCH path = (start)-[:IN_CATEGORY|SUBCATEGORY_OF*1..]->(above)
WHERE all(node IN nodes(path) WHERE node = start OR node.depth > 0)
WITH above, min(length(path)) AS level
WHERE level <= $level
RETURN level, above.title AS category, above.depth AS depth,
       coalesce(above.audience, 0) AS audience
ORDER BY level, category
