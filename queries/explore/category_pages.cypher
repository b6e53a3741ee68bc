// The most followed pages under a category.
// :param {category: 'Music', limit: 25}
MATCH (top:Category {title: $category}) WHERE top.depth >= 0
MATCH path = (top)<-[:IN_CATEGORY|SUBCATEGORY_OF*1..]-(page:Page)
WHERE all(step IN relationships(path) WHERE startNode(step):Twixonomy)
WITH page, min(length(path)) AS level
RETURN page.title AS page, page.audience AS audience, level
ORDER BY audience DESC, page LIMIT toInteger($limit)
