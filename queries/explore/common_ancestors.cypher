// The lowest categories that two pages or categories are both under, nearest first.
// :param {title: 'LeBron James', other_title: 'Stephen Curry'}
UNWIND [0, 1] AS side
WITH side, [$title, $other_title][side] AS title
OPTIONAL MATCH (page:Page {title: title})
OPTIONAL MATCH (category:Category {title: replace(title, 'Category:', '')})
WITH side, coalesce(page, category) AS start
MATCH path = (start)-[:IN_CATEGORY|SUBCATEGORY_OF*0..]->(above)
WHERE all(node IN nodes(path) WHERE node = start OR node.depth > 0)
WITH side, above, min(length(path)) AS level
WITH above, min(CASE side WHEN 0 THEN level END) AS level,
     min(CASE side WHEN 1 THEN level END) AS other_level
WHERE level + other_level >= 0 AND above.depth > 0
// A common ancestor is lowest unless it is the parent of another.
WITH collect([above, level, other_level]) AS common
CALL (common) {
  UNWIND common AS one
  WITH one[0] AS child
  MATCH (child)-[:SUBCATEGORY_OF]->(parent)
  RETURN collect(DISTINCT parent) AS higher
}
UNWIND common AS one
WITH one WHERE NOT one[0] IN higher
RETURN one[0].title AS category, one[1] AS level, one[2] AS other_level
ORDER BY level + other_level, category
