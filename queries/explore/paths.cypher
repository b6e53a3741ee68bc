// A shortest path from a page or category to each top category above it.
// :param {title: 'Taylor Swift'}
OPTIONAL MATCH (page:Page {title: $title})
OPTIONAL MATCH (category:Category {title: replace($title, 'Category:', '')})
WITH coalesce(page, category) AS start
MATCH route = (start)-[:IN_CATEGORY|SUBCATEGORY_OF*0..]->(below)
WHERE all(node IN nodes(route) WHERE node = start OR node.depth > 0)
WITH start, below, min(length(route)) AS level
WITH start, below, level, below.title AS title
// Each category keeps one way in, from its nearest child, ties by title. That leaves a tree.
MATCH (below)-[step:IN_CATEGORY|SUBCATEGORY_OF]->(above)
WITH start, above, min([level, title, step])[2] AS way_in WHERE above.depth > 0
WITH start, collect(way_in) AS tree
MATCH path = (start)(()-[step:IN_CATEGORY|SUBCATEGORY_OF]->() WHERE step IN tree)*(top)
WHERE top.depth = 1
RETURN top.title AS top, length(path) AS steps, path
ORDER BY steps, top
